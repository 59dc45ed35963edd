package view

import (
	"fmt"
	"strings"

	"irls/internal/ir"
)

// The methods in this file need a ranked source, and in each list an entry for each of its dimensions.

// Infer returns the type of the slice of a tensor or a memref, without the dropped dimensions.
// It returns nil for a memref that is not strided.
func (s Slice) Infer(source *ir.Type, dropped Dims) *ir.Type {
	shape := dropped.Remove(s.Sizes.Static)
	if source.IsTensor() {
		return ir.Tensor(shape, source.Elem, source.Encoding)
	}
	layout, ok := source.Strides()
	if !ok {
		return nil
	}
	layout = s.Layout(layout)
	layout.Strides = dropped.Remove(layout.Strides)
	return ir.MemRef(shape, source.Elem, layout, source.Space)
}

// Layout returns the strides and the offset of the slice, given those of its source.
func (s Slice) Layout(source ir.Strided) ir.Strided {
	layout := ir.Strided{Strides: make([]int64, len(source.Strides)), Offset: source.Offset}
	for dim, stride := range source.Strides {
		layout.Offset = ir.AddSize(layout.Offset, ir.MulSize(s.Offsets.Static[dim], stride))
		layout.Strides[dim] = ir.MulSize(stride, s.Steps.Static[dim])
	}
	return layout
}

// Dropped returns the dimensions of the slice that the part's type leaves out, or false if its
// shape is not the slice's less some sizes of 1. Strides decide between neighbours of size 1.
func (s Slice) Dropped(source, part *ir.Type) (Dims, bool) {
	if source.IsMemRef() && part.Rank() < source.Rank() {
		from, fromOK := source.Strides()
		if to, ok := part.Strides(); ok && fromOK {
			return reduce(s.Sizes.Static, part.Shape, s.Layout(from).Strides, to.Strides)
		}
	}
	return reduce(s.Sizes.Static, part.Shape, nil, nil)
}

// Check returns what is wrong with part as the type of the slice of source, or nil.
func (s Slice) Check(source, part *ir.Type) *Mismatch {
	if source.IsMemRef() && !source.IsStrided() && !source.HasUnknownLayout() {
		return mismatch(NoView, "a subview needs a source with strides, but %s is not one linear sum of the indices", source.Layout)
	}
	dropped, ok := s.Dropped(source, part)
	m := s.checkType(source, part, dropped, ok)
	if m == nil {
		return s.CheckBounds(source.Shape)
	}
	if !ok {
		dropped = leadingUnits(s.Sizes.Static, source.Rank()-part.Rank())
	}
	if want := s.Infer(source, dropped); want != nil && s.checkType(source, want, dropped, true) == nil {
		m.Want = want
	}
	return m
}

func (s Slice) checkType(source, part *ir.Type, dropped Dims, reducible bool) *Mismatch {
	if !reducible {
		return explainShape(s.Sizes.Static, part.Shape)
	}
	if m := checkContents(source, part); m != nil || source.IsTensor() || source.HasUnknownLayout() || part.HasUnknownLayout() {
		return m
	}
	from, _ := source.Strides()
	want := s.Layout(from)
	have, ok := part.Strides()
	if !ok {
		return mismatch(WrongLayout, "a subview has strides, but %s is not one linear sum of the indices", part.Layout)
	}
	stridesFit := passesAsReduced(s.Sizes.Static, want.Strides, have.Strides)
	switch {
	case stridesFit && want.Offset == have.Offset:
		return nil
	case stridesFit:
		return mismatch(WrongLayout, "the offset is %s, but the type %s", s.spellOffset(from, want.Offset), saying(part, have.Offset))
	}
	kept := 0
	for dim, stride := range want.Strides {
		if dropped.Has(dim) {
			continue
		}
		if said := have.Strides[kept]; said != stride {
			step, remark := s.Steps.Static[dim], unitRemark(s.Sizes.Static[dim])
			if step == said && said == from.Strides[dim] {
				remark = "; the third list holds steps within each dimension, not strides in memory"
			}
			return mismatch(WrongLayout, "dimension %d has stride %s x step %s = %s, but the type %s%s",
				dim, ir.SizeString(from.Strides[dim]), ir.SizeString(step), ir.SizeString(stride), saying(part, said), remark)
		}
		kept++
	}
	return mismatch(WrongLayout, "the strides are right, but of the dimensions of size 1 that share a stride in %s MLIR can drop only the first; keep them all, and use memref.collapse_shape",
		ir.SizesString(want.Strides))
}

// spellOffset shows the sum that gives a subview's offset, without the terms that are zero.
func (s Slice) spellOffset(source ir.Strided, total int64) string {
	var terms []string
	if source.Offset != 0 {
		terms = append(terms, "the source's "+ir.SizeString(source.Offset))
	}
	for dim, offset := range s.Offsets.Static {
		if offset != 0 {
			terms = append(terms, fmt.Sprintf("%s x stride %s", ir.SizeString(offset), ir.SizeString(source.Strides[dim])))
		}
	}
	if len(terms) == 0 {
		return "0"
	}
	if s.HasZeroOffsets() {
		return terms[0]
	}
	return strings.Join(terms, " + ") + " = " + ir.SizeString(total)
}

func explainShape(sizes, shape []int64) *Mismatch {
	if len(shape) > len(sizes) {
		return mismatch(WrongRank, "a slice cannot add dimensions, but the source has rank %d and the type says %d", len(sizes), len(shape))
	}
	for dim := 0; len(shape) == len(sizes) && dim < len(sizes); dim++ {
		if sizes[dim] == ir.Dynamic && shape[dim] != ir.Dynamic {
			return mismatch(WrongSize, "the size of dimension %d is a value, so the type must say ? there, not %d", dim, shape[dim])
		} else if sizes[dim] != shape[dim] {
			return mismatch(WrongSize, "the slice has size %d in dimension %d, but the type says %s", sizes[dim], dim, ir.SizeString(shape[dim]))
		}
	}
	return mismatch(WrongSize, "the slice has sizes %s and only a size of 1 can be dropped, but the type says %s", ir.SizesString(sizes), ir.SizesString(shape))
}

// CheckBounds returns how the numbers of the slice run past the end of a shape, or nil.
func (s Slice) CheckBounds(shape []int64) *Mismatch {
	for dim, extent := range shape {
		offset, size, step := s.Offsets.Static[dim], s.Sizes.Static[dim], s.Steps.Static[dim]
		if extent == ir.Dynamic || offset == ir.Dynamic {
			continue
		}
		if offset >= extent {
			return mismatch(OutOfBounds, "dimension %d has size %d, so a slice cannot start at offset %d", dim, extent, offset)
		}
		if size == ir.Dynamic || step == ir.Dynamic {
			continue
		}
		if last := ir.AddSize(offset, ir.MulSize(size-1, step)); last >= extent {
			return mismatch(OutOfBounds, "dimension %d has size %d, but the slice ends at offset %d + (size %d - 1) x step %d = index %d", dim, extent, offset, size, step, last)
		}
	}
	return nil
}

// CheckReinterpreted returns what is wrong with result as the type of a memref.reinterpret_cast
// that has these lists, or nil. The type may leave any number open.
func (s Slice) CheckReinterpreted(source, result *ir.Type) *Mismatch {
	given := ir.Strided{Strides: s.Steps.Static, Offset: s.Offsets.Static[0]}
	m := checkContents(source, result)
	if m == nil {
		m = checkStated(result, s.Sizes.Static, given)
	}
	if m != nil {
		m.Want = ir.MemRef(s.Sizes.Static, source.Elem, given, source.Space)
	}
	return m
}

// checkStated checks that each number which a memref type states is the one given.
func checkStated(t *ir.Type, sizes []int64, given ir.Strided) *Mismatch {
	spell := func(n int64) string {
		if n == ir.Dynamic {
			return "a value, which needs a ?"
		}
		return ir.SizeString(n)
	}
	for dim, size := range t.Shape {
		if !implies(sizes[dim], size) {
			return mismatch(WrongSize, "the size of dimension %d is %s, but the type says %d", dim, spell(sizes[dim]), size)
		}
	}
	layout, ok := t.Strides()
	if !ok || t.HasUnknownLayout() {
		return nil
	}
	if !implies(given.Offset, layout.Offset) {
		return mismatch(WrongLayout, "the offset is %s, but the type %s", spell(given.Offset), saying(t, layout.Offset))
	}
	for dim, stride := range layout.Strides {
		if !implies(given.Strides[dim], stride) {
			return mismatch(WrongLayout, "the stride of dimension %d is %s, but the type %s", dim, spell(given.Strides[dim]), saying(t, stride))
		}
	}
	return nil
}
