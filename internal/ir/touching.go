package ir

import (
	"iter"
	"sort"

	"irls/internal/source"
)

// Touching yields the statements directly in op's regions that overlap a span of the file.
// It leaves out the implicit ones.
func (op *Op) Touching(span source.Span) iter.Seq[*Op] {
	return func(yield func(*Op) bool) {
		relative := span.Shift(-op.Offset())
		for _, region := range op.Regions {
			offsets := region.Body.Offsets
			first := max(0, sort.Search(len(offsets), func(i int) bool { return offsets[i] > relative.Start })-1)
			for i := first; i < len(offsets) && offsets[i] < relative.End; i++ {
				if inner := region.Ops[i]; !inner.Implicit && relative.Start < offsets[i]+inner.Len && !yield(inner) {
					return
				}
			}
		}
	}
}
