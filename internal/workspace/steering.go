package workspace

import (
	"fmt"

	"irls/internal/ir"
	"irls/internal/steering"
)

// completeSteering offers the steering attributes that an op does not have yet.
func completeSteering(at site) []Completion {
	if !steering.Applies(at.op.Stmt) || !at.startsEntry() {
		return nil
	}
	given := map[string]bool{}
	for _, entry := range at.op.Attrs {
		given[entry.Name] = at.op.Locate(entry.NameSpan) != at.word
	}
	for _, token := range at.before { // A broken op may have lost its attributes.
		given[token.Text] = true
	}
	var completions []Completion
	for _, attribute := range steering.All {
		if given[attribute.Name] {
			continue
		}
		c := Completion{Label: attribute.Name, Detail: attribute.Wants, Doc: attribute.Doc, Span: at.word, Text: attribute.Name, Snippet: attribute.Name}
		if at.after.Text != "=" {
			c.Text = attribute.Usage()
			c.Snippet = attribute.Spell(func(position int, n int64) string { return fmt.Sprintf("${%d:%d}", position+1, n) })
		}
		completions = append(completions, c)
	}
	return completions
}

// describeSteering tells of the steering attribute of op whose name or value is at an offset; nil if there is none.
func describeSteering(op *ir.Op, offset int32) *Description {
	for _, entry := range op.Attrs {
		if attribute := steering.Named(entry.Name); attribute != nil && !entry.NameSpan.Empty() {
			if span := op.Locate(entry.NameSpan.To(entry.Span)); span.Contains(offset) {
				return &Description{span, []Paragraph{{"mlir", attribute.Usage()}, {"", attribute.Doc + " It must be " + attribute.Wants + "."}}}
			}
		}
	}
	return nil
}
