package semantic

import (
	"regexp"
	"strconv"
	"strings"

	"irls/internal/diag"
	"irls/internal/source"
)

var expectation = regexp.MustCompile(`//.*expected-error(?:-re)? *(?:@([+-]\d+|above|below|unknown))?`)

// isExpected reports whether an "expected-error" comment, as MLIR's own tests have them, points
// at an error. MLIR blames a whole op, so any line from the op's first to the error's counts,
// and so does a related place.
func isExpected(text *source.Text, statement int32, d *diag.Diagnostic) bool {
	first, _ := text.Position(min(statement, d.Span.Start))
	last, _ := text.Position(d.Span.Start)
	if expectedAt(text, first, first) || expectedAt(text, max(first, last-commentReach), last) {
		return true
	}
	for _, related := range d.Related {
		if line, _ := text.Position(related.Span.Start); expectedAt(text, line, line) {
			return true
		}
	}
	return false
}

// commentReach is how many lines from its target a comment is looked for.
const commentReach = 8

func expectedAt(text *source.Text, first, last int32) bool {
	top := max(0, first-commentReach)
	lines := lineEnds(text, text.Line(top).To(text.Line(last+commentReach)))
	for i := range lines {
		if target, ok := expectationTarget(lines, i); ok && first <= top+int32(target) && top+int32(target) <= last {
			return true
		}
	}
	return false
}

// lineEnds returns the end of each line in a span, where a comment would be. A line may hold megabytes of weights.
func lineEnds(text *source.Text, span source.Span) (ends []string) {
	const longest = 4 << 10
	for span.Start < span.End {
		piece, start := text.Piece(span.Start)
		piece = piece[span.Start-start : min(int32(len(piece)), span.End-start)]
		for line := range strings.Lines(piece) {
			ends = append(ends, line[max(0, len(line)-longest):])
		}
		span.Start += int32(len(piece))
	}
	return ends
}

func expectationTarget(lines []string, i int) (int, bool) {
	if !strings.Contains(lines[i], "expected-error") {
		return 0, false
	}
	match := expectation.FindStringSubmatch(lines[i])
	if match == nil {
		return 0, false
	}
	step := map[string]int{"above": -1, "below": 1}[match[1]]
	if step == 0 {
		offset, _ := strconv.Atoi(match[1]) // Anything else means this very line.
		return i + offset, true
	}
	for i += step; 0 <= i && i < len(lines) && strings.Contains(lines[i], "expected-"); {
		i += step
	}
	return i, true
}
