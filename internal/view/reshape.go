package view

import (
	"slices"
	"strings"

	"irls/internal/ir"
)

// Groups holds, for each dimension of a collapsed shape, the dimensions of the expanded shape
// that make it up. MLIR calls this a reassociation.
type Groups [][]int64

// GroupsOf returns the groups of an expand_shape or collapse_shape.
func GroupsOf(s *ir.Stmt) Groups {
	lists, _ := s.Attr("reassociation").(ir.Array)
	groups := make(Groups, len(lists))
	for i, list := range lists {
		groups[i], _ = ir.Ints(list)
	}
	return groups
}

// check returns why the groups do not list the dimensions of a type in order, or nil.
func (g Groups) check(expanded *ir.Type) *Mismatch {
	next := int64(0)
	for _, group := range g {
		if len(group) == 0 && expanded.IsTensor() {
			return mismatch(WrongGroups, "a group cannot be empty")
		}
		for _, dim := range group {
			if dim < 0 || dim >= int64(expanded.Rank()) {
				return mismatch(WrongGroups, "%s has no dimension %d", expanded, dim)
			}
			if dim != next {
				return mismatch(WrongGroups, "the groups must list the dimensions in order, but %d stands where %d is due", dim, next)
			}
			next++
		}
	}
	if len(g) > 0 && next < int64(expanded.Rank()) {
		return mismatch(WrongGroups, "dimension %d of %s is in no group", next, expanded)
	}
	return nil
}

// product returns the size of a group, which is dynamic if any in it is, or if it overflows.
func product(group, expanded []int64) (size int64, static bool) {
	size = 1
	for _, dim := range group {
		if expanded[dim] == ir.Dynamic {
			return ir.Dynamic, false
		}
		size = ir.MulSize(size, expanded[dim])
	}
	return size, true
}

// Expand returns the type of a tensor or strided memref with its dimensions split into a shape,
// whose dimensions the groups must list.
func (g Groups) Expand(source *ir.Type, shape []int64) *ir.Type {
	if source.IsTensor() {
		return ir.Tensor(shape, source.Elem, source.Encoding)
	}
	from, ok := source.Strides()
	if source.HasIdentityLayout() || !ok {
		return ir.MemRef(shape, source.Elem, nil, source.Space)
	}
	layout := ir.Strided{Strides: slices.Repeat([]int64{1}, len(shape)), Offset: from.Offset}
	for i, group := range g {
		stride := from.Strides[i]
		for _, dim := range slices.Backward(group) {
			layout.Strides[dim], stride = stride, ir.MulSize(stride, shape[dim])
		}
	}
	return ir.MemRef(shape, source.Elem, layout, source.Space)
}

// Collapse returns the type of a tensor or strided memref with each group merged, or why a
// group is not evenly spaced in memory. As in MLIR, what depends on a dynamic number passes.
// The groups must list the dimensions of source.
func (g Groups) Collapse(source *ir.Type) (*ir.Type, *Mismatch) {
	shape := make([]int64, len(g))
	for i, group := range g {
		shape[i], _ = product(group, source.Shape)
	}
	if source.IsTensor() {
		return ir.Tensor(shape, source.Elem, source.Encoding), nil
	}
	from, ok := source.Strides()
	if source.HasIdentityLayout() || !ok {
		return ir.MemRef(shape, source.Elem, nil, source.Space), nil
	}
	layout := ir.Strided{Strides: make([]int64, len(g)), Offset: from.Offset}
	for i, group := range g {
		var m *Mismatch
		if layout.Strides[i], m = mergedStride(group, source.Shape, from.Strides); m != nil {
			return nil, m
		}
	}
	return ir.MemRef(shape, source.Elem, layout, source.Space), nil
}

// mergedStride returns the stride of the innermost dimension of a group whose size is not 1.
func mergedStride(group, shape, strides []int64) (int64, *Mismatch) {
	for len(group) > 1 && shape[group[len(group)-1]] == 1 {
		group = group[:len(group)-1]
	}
	if len(group) == 0 {
		return 0, mismatch(WrongGroups, "an empty group has no stride")
	}
	inner := group[len(group)-1]
	stride, run := strides[inner], int64(1)
	if len(group) > 1 && shape[inner] == ir.Dynamic {
		stride = ir.Dynamic // That size may turn out to be 1.
	}
	for dim := inner - 1; dim >= group[0]; dim-- {
		run = ir.MulSize(run, shape[dim+1])
		if want := ir.MulSize(stride, run); shape[dim] != 1 && !ir.CompatibleSizes(want, strides[dim]) {
			return 0, mismatch(NoView, "dimensions %s are not contiguous, so no view can merge them: dimension %d has stride %d, but those after it span size %s x stride %s = %d; copy to a contiguous buffer first",
				ir.SizesString(group), dim, strides[dim], ir.SizeString(run), ir.SizeString(stride), want)
		}
	}
	return stride, nil
}

// CheckExpand returns what is wrong with result as the expansion of source, or nil.
func (g Groups) CheckExpand(source, result *ir.Type) *Mismatch {
	if source.Rank() > result.Rank() {
		return mismatch(WrongRank, "expanding cannot lower the rank, but here it goes from %d to %d; use collapse_shape", source.Rank(), result.Rank())
	}
	if m := g.check(result); m != nil {
		return m
	}
	if m := g.checkSizes(source, result); m != nil {
		return m
	}
	m := checkContents(source, result)
	if m == nil && hasNoStridesToCompare(source, result) {
		return nil
	}
	return checkInferred(m, g.Expand(source, result.Shape), result)
}

// CheckCollapse returns what is wrong with result as the collapse of source, or nil.
func (g Groups) CheckCollapse(source, result *ir.Type) *Mismatch {
	if source.Rank() < result.Rank() {
		return mismatch(WrongRank, "collapsing cannot raise the rank, but here it goes from %d to %d; use expand_shape", source.Rank(), result.Rank())
	}
	if m := g.check(source); m != nil {
		return m
	}
	m := g.checkSizes(result, source)
	if m == nil {
		m = checkContents(source, result)
	}
	if m == nil && hasNoStridesToCompare(source, result) {
		return nil
	}
	want, gap := g.Collapse(source)
	if gap != nil {
		return gap
	}
	if g.checkSizes(want, source) != nil {
		return m
	}
	return checkInferred(m, want, result)
}

func hasNoStridesToCompare(source, result *ir.Type) bool {
	return source.IsTensor() || source.HasUnknownLayout() || result.HasUnknownLayout()
}

// checkInferred completes the mismatch found so far, or else looks for one in the layout.
func checkInferred(m *Mismatch, want, have *ir.Type) *Mismatch {
	if m == nil {
		m = checkSpelling(want, have)
	}
	return m.wanting(want)
}

func (g Groups) checkSizes(collapsed, expanded *ir.Type) *Mismatch {
	if len(g) != collapsed.Rank() {
		return mismatch(WrongGroups, "%s needs a group for each dimension: %d, not %d", collapsed, collapsed.Rank(), len(g))
	}
	if len(g) == 0 && expanded.IsMemRef() && unitRun(expanded.Shape) < expanded.Rank() {
		return mismatch(WrongSize, "a memref of rank 0 holds one element, so each size of %s must be 1", expanded)
	}
	for i, group := range g {
		size, static := product(group, expanded.Shape)
		if static && size == ir.Dynamic {
			return mismatch(WrongSize, "the sizes %s multiply to 2^63 or more", spellProduct(group, expanded.Shape))
		}
		if size == collapsed.Shape[i] {
			continue
		}
		spelled := spellProduct(group, expanded.Shape)
		if len(group) > 1 {
			spelled += " = " + ir.SizeString(size)
		}
		m := mismatch(WrongSize, "group %s of %s has size %s, but dimension %d of %s has size %s",
			ir.SizesString(group), expanded, spelled, i, collapsed, ir.SizeString(collapsed.Shape[i]))
		if ir.CompatibleSizes(size, collapsed.Shape[i]) {
			m.Message += "; MLIR wants ? on both sides or on neither, so cast first"
		}
		return m
	}
	return nil
}

func spellProduct(group, shape []int64) string {
	if len(group) == 0 {
		return "1"
	}
	factors := make([]string, len(group))
	for i, dim := range group {
		factors[i] = ir.SizeString(shape[dim])
	}
	return strings.Join(factors, " x ")
}
