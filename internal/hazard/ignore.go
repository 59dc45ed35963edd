package hazard

import (
	"slices"
	"strings"

	"irls/internal/diag"
	"irls/internal/source"
)

// IsIgnored reports whether "// irls:ignore CODE" names a code at the end of the line on which a span
// starts, or alone on the line above. Several codes may follow it, and then any other words.
func IsIgnored(text *source.Text, span source.Span, code diag.Code) bool {
	const longestComment = 1 << 10 // A line may be a whole file.
	line, _ := text.Position(span.Start)
	end := text.Line(line).End
	if ignores(text.Slice(source.Span{Start: min(max(span.Start, end-longestComment), end), End: end}), code) {
		return true
	}
	if line == 0 || text.Line(line-1).End-text.Line(line-1).Start > longestComment {
		return false
	}
	above := strings.TrimLeft(text.LineText(line-1), " \t\ufeff")
	return strings.HasPrefix(above, "//") && ignores(above, code)
}

func ignores(line string, code diag.Code) bool {
	for _, comment := range strings.Split(line, "//")[1:] {
		words := strings.Fields(strings.ReplaceAll(comment, ",", " "))
		if len(words) > 0 && words[0] == "irls:ignore" && slices.ContainsFunc(words, func(word string) bool { return strings.TrimRight(word, ":.;") == string(code) }) {
			return true
		}
	}
	return false
}
