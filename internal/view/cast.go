package view

import (
	"slices"

	"irls/internal/ir"
)

// CheckCast returns why memref.cast cannot turn one memref type into another, or nil.
func CheckCast(from, to *ir.Type) *Mismatch {
	if m := checkContents(from, to); m != nil {
		return m
	}
	switch {
	case from.Unranked && to.Unranked:
		return mismatch(WrongRank, "one side of a cast must be ranked")
	case from.Unranked || to.Unranked:
		return nil
	case from.Rank() != to.Rank():
		return mismatch(WrongRank, "a cast keeps the rank, but the source has rank %d and the type says %d", from.Rank(), to.Rank())
	}
	for dim, size := range from.Shape {
		if !ir.CompatibleSizes(size, to.Shape[dim]) {
			return mismatch(WrongSize, "a cast keeps the sizes, but dimension %d has size %d and the type says %d", dim, size, to.Shape[dim])
		}
	}
	if ir.SameAttr(from.Layout, to.Layout) || from.HasUnknownLayout() || to.HasUnknownLayout() {
		return nil
	}
	before, beforeOK := from.Strides()
	after, afterOK := to.Strides()
	if !beforeOK || !afterOK {
		return mismatch(WrongLayout, "a cast can change only a layout that has strides, but the source has %s and the type has %s", spellLayout(from), spellLayout(to))
	}
	if !ir.CompatibleSizes(before.Offset, after.Offset) {
		return mismatch(WrongLayout, "a cast moves no element, but the source has offset %d and the type %s", before.Offset, saying(to, after.Offset))
	}
	for dim, stride := range before.Strides {
		if !ir.CompatibleSizes(stride, after.Strides[dim]) {
			return mismatch(WrongLayout, "a cast moves no element, but dimension %d has stride %d and the type %s%s",
				dim, stride, saying(to, after.Strides[dim]), unitRemark(from.Shape[dim]))
		}
	}
	return nil
}

// Castable reports whether both types are memrefs, and memref.cast can turn one into the other.
func Castable(from, to *ir.Type) bool {
	return from.IsMemRef() && to.IsMemRef() && CheckCast(from, to) == nil
}

// Widens reports whether each buffer of one type also has another, to which it is [Castable].
// Any other cast is a promise about numbers that are known only when the program runs.
func Widens(from, to *ir.Type) bool {
	if from.Unranked || to.Unranked {
		return to.Unranked
	}
	if !slices.EqualFunc(from.Shape, to.Shape, implies) {
		return false
	}
	if to.Layout == nil {
		return from.CanonicalLayout().Layout == nil
	}
	before, beforeOK := from.Strides()
	after, afterOK := to.Strides()
	if !beforeOK || !afterOK {
		return ir.SameAttr(from.Layout, to.Layout)
	}
	for dim, stride := range before.Strides {
		if from.Shape[dim] != 1 && !implies(stride, after.Strides[dim]) {
			return false
		}
	}
	return implies(before.Offset, after.Offset)
}

// implies reports whether b says no more than a of a size, stride or offset.
func implies(a, b int64) bool { return a == b || b == ir.Dynamic }
