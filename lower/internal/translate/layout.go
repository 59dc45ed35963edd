package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
)

// isRowMajor reports whether a view's elements follow each other in memory, from its offset on.
func isRowMajor(view *kir.View) bool {
	for i, stride := range kir.RowMajor(nil, view.Sizes).Strides {
		if !view.Sizes[i].Is(1) && !stride.Equal(view.Strides[i]) {
			return false
		}
	}
	return true
}

// hasLayout reports whether a view has all the strides and the offset that a memref type states.
func hasLayout(view *kir.View, t *ir.Type) bool {
	if !t.IsRanked() || t.Layout == nil {
		return isRowMajor(view) && view.Offset.Is(0)
	}
	layout, _ := t.Strides()
	agrees := func(actual kir.Index, stated int64) bool { return stated == ir.Dynamic || actual.Is(stated) }
	return agrees(view.Offset, layout.Offset) && slices.EqualFunc(view.Strides, layout.Strides, agrees)
}

// laidOut returns a view of a new buffer with the layout of v's type, and the elements that it needs.
// A stride that the type leaves open steps over all that the other axes cover.
func laidOut(v *ir.Value, buffer *kir.Buffer, sizes []kir.Index) (view *kir.View, count kir.Index) {
	view, t := kir.RowMajor(buffer, sizes), typeOf(v)
	if hasLayout(view, t) {
		return view, kir.Product(sizes)
	}
	layout, _ := t.Strides()
	if layout.Offset != ir.Dynamic {
		view.Offset = kir.Fixed(layout.Offset)
	}
	count, room := kir.Fixed(1), 0.0
	for i, stride := range layout.Strides {
		if stride == ir.Dynamic {
			continue
		}
		if room += float64(stride) * staticFactor(sizes[i:i+1]); stride < 0 || room > maxElements {
			refuse(v.Op, "memory cannot be allocated with the stride %d", stride)
		}
		view.Strides[i], count = kir.Fixed(stride), count.Plus(sizes[i].Scaled(stride))
	}
	for i, stride := range slices.Backward(layout.Strides) {
		if stride == ir.Dynamic {
			view.Strides[i], count = count, count.Times(sizes[i])
		}
	}
	if !view.Offset.IsNatural() || layout.Offset > maxElements {
		refuse(v.Op, "memory cannot be allocated with the offset %d", layout.Offset)
	}
	return view, count.Plus(view.Offset)
}
