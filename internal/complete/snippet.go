package complete

import (
	"fmt"
	"strings"

	"irls/internal/opdef"
)

// snippet builds a text with numbered placeholders.
type snippet struct {
	strings.Builder
	count int
}

var (
	escapeText = strings.NewReplacer(`\`, `\\`, `$`, `\$`)
	escapeHole = strings.NewReplacer(`\`, `\\`, `$`, `\$`, `}`, `\}`)
)

func (b *snippet) text(text string) { b.WriteString(escapeText.Replace(text)) }

func (b *snippet) hole(text string) {
	b.count++
	fmt.Fprintf(b, "${%d:%s}", b.count, escapeHole.Replace(text))
}

// holes writes a list of placeholders.
func (b *snippet) holes(texts []string) {
	for i, text := range texts {
		if i > 0 {
			b.text(", ")
		}
		b.hole(text)
	}
}

// closeGaps mends the spaces around what a snippet leaves out.
var closeGaps = strings.NewReplacer(" ,", ",", " )", ")", " ]", "]")

// formSnippet returns the name of an op with all that its form requires.
func formSnippet(name string, form []opdef.Piece) string {
	var b snippet
	if b.text(name); !strings.HasSuffix(name, `"`) {
		b.text(" ")
	}
	for _, piece := range form {
		switch {
		case piece.Optional:
		case piece.Kind == opdef.Fixed:
			b.text(piece.Text)
		case piece.Kind == opdef.RegionHole:
			b.count++
			fmt.Fprintf(&b, "{\n\t$%d\n}", b.count)
		case piece.Kind == opdef.TypeHole:
			b.hole("type")
		default:
			b.hole(strings.TrimSuffix(strings.TrimPrefix(piece.Text, "$"), "..."))
		}
	}
	return closeGaps.Replace(strings.Join(strings.FieldsFunc(b.String(), func(r rune) bool { return r == ' ' }), " "))
}
