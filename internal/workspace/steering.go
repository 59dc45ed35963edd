package workspace

import (
	"irls/internal/ir"
	"irls/internal/steering"
)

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
