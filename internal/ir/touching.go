package ir

import (
	"iter"

	"irls/internal/source"
)

// Touching yields the statements directly in op's regions that overlap a span of the file.
// It leaves out the implicit ones.
func (op *Op) Touching(span source.Span) iter.Seq[*Op] {
	return func(yield func(*Op) bool) {
		relative := span.Shift(-op.Offset())
		for _, region := range op.Regions {
			stmts := &region.Body.Stmts
			for i := max(0, stmts.Find(relative.Start)); i < stmts.Len() && stmts.Offset(i) < relative.End; i++ {
				if inner := region.Ops[i]; !inner.Implicit && relative.Start < stmts.Offset(i)+inner.Len && !yield(inner) {
					return
				}
			}
		}
	}
}
