package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
)

// defineView gives op's result a view, and takes from its type whatever that states.
func (f *frame) defineView(op *ir.Op, view kir.View) {
	t := typeOf(op.Out(0))
	if t.IsRanked() {
		if len(view.Sizes) != t.Rank() {
			refuse(op, "%s has rank %d, and not that of %s", op.In(0).Name(), len(view.Sizes), t)
		}
		view.Sizes, view.Strides = f.sizesOf(op.Out(0), view.Sizes), slices.Clone(view.Strides)
		layout, _ := t.Strides()
		for i, stride := range layout.Strides {
			if stride != ir.Dynamic {
				view.Strides[i] = kir.Fixed(stride)
			}
		}
	}
	f.values[op.Out(0)] = value{memref: &view}
}

func (f *frame) memRefCast(op *ir.Op) {
	view, t := f.memory(op.In(0)), typeOf(op.Out(0))
	if layout, _ := t.Strides(); len(view.Sizes) == t.Rank() && t.IsRanked() {
		promised := slices.Concat(t.Shape, layout.Strides, []int64{layout.Offset})
		var kept []kir.Expr
		for i, actual := range slices.Concat(view.Sizes, view.Strides, []kir.Index{view.Offset}) {
			if _, known := actual.Constant(); promised[i] != ir.Dynamic && (!known || i < t.Rank() || i == 2*t.Rank()) {
				kept = append(kept, kir.Compare(kir.Eq, actual, kir.Fixed(promised[i])))
			}
		}
		f.require(op, kir.All(kept...))
	}
	f.defineView(op, *view)
}

// A slice is the box that a subview, extract_slice or insert_slice names.
type slice struct {
	offsets, sizes, steps []kir.Index
	kept                  []int // the axes that the smaller value has
}

func (f *frame) sliceOf(op *ir.Op, smaller *ir.Type) slice {
	s := slice{
		offsets: f.mixed(op, op.Ints("static_offsets"), "offsets"),
		sizes:   f.mixed(op, op.Ints("static_sizes"), "sizes"),
		steps:   f.mixed(op, op.Ints("static_strides"), "strides"),
	}
	// Which of several unit axes is dropped makes no difference to any element's address.
	for axis, size := range op.Ints("static_sizes") {
		if n := len(s.kept); n < smaller.Rank() && (size != 1 || smaller.Shape[n] == 1) {
			s.kept = append(s.kept, axis)
		}
	}
	if len(s.kept) != smaller.Rank() {
		refuse(op, "the sizes of the slice do not match %s", smaller)
	}
	return s
}

func at(list []kir.Index, positions []int) []kir.Index {
	picked := make([]kir.Index, len(positions))
	for i, position := range positions {
		picked[i] = list[position]
	}
	return picked
}

func (f *frame) subview(op *ir.Op) {
	f.defineView(op, *sliced(f.memory(op.In(0)), f.sliceOf(op, typeOf(op.Out(0)))))
}

func sliced(source *kir.View, s slice) *kir.View {
	strides := make([]kir.Index, len(s.steps))
	for i, step := range s.steps {
		strides[i] = source.Strides[i].Times(step)
	}
	return &kir.View{Buffer: source.Buffer, Offset: source.At(s.offsets).Offset, Sizes: at(s.sizes, s.kept), Strides: at(strides, s.kept)}
}

func (f *frame) reinterpret(op *ir.Op) {
	f.defineView(op, kir.View{
		Buffer:  f.memory(op.In(0)).Buffer,
		Offset:  f.mixed(op, op.Ints("static_offsets"), "offsets")[0],
		Sizes:   f.mixed(op, op.Ints("static_sizes"), "sizes"),
		Strides: f.mixed(op, op.Ints("static_strides"), "strides"),
	})
}

// groupsOf returns the axes of the larger rank that make up each axis of the smaller.
func groupsOf(op *ir.Op) [][]int {
	var groups [][]int
	for _, attr := range op.Attr("reassociation").(ir.Array) {
		axes, _ := ir.Ints(attr)
		var group []int
		for _, axis := range axes {
			group = append(group, int(axis))
		}
		groups = append(groups, group)
	}
	return groups
}

// expandedSizes returns the sizes that an expand_shape gives, and has the host check them.
func (f *frame) expandedSizes(op *ir.Op) []kir.Index {
	sizes := f.sizesOf(op.Out(0), f.mixed(op, op.Ints("static_output_shape"), "output_shape"))
	for i, group := range groupsOf(op) {
		f.require(op, kir.Compare(kir.Eq, kir.Product(at(sizes, group)), f.sizes(op.In(0))[i]))
	}
	return sizes
}

func (f *frame) collapsedSizes(op *ir.Op) []kir.Index {
	var sizes []kir.Index
	for _, group := range groupsOf(op) {
		sizes = append(sizes, kir.Product(at(f.sizes(op.In(0)), group)))
	}
	return sizes
}

func (f *frame) expandMemRef(op *ir.Op) {
	source := f.memory(op.In(0))
	view := kir.RowMajor(source.Buffer, f.expandedSizes(op))
	for i, group := range groupsOf(op) {
		stride := source.Strides[i]
		for _, axis := range slices.Backward(group) {
			view.Strides[axis], stride = stride, stride.Times(view.Sizes[axis])
		}
	}
	view.Offset = source.Offset
	f.defineView(op, *view)
}

func (f *frame) collapseMemRef(op *ir.Op) {
	source := f.memory(op.In(0))
	view := kir.View{Buffer: source.Buffer, Offset: source.Offset, Sizes: f.collapsedSizes(op)}
	for _, group := range groupsOf(op) {
		for len(group) > 1 && typeOf(op.In(0)).Shape[group[len(group)-1]] == 1 {
			group = group[:len(group)-1]
		}
		view.Strides = append(view.Strides, source.Strides[group[len(group)-1]])
	}
	f.defineView(op, view)
}

func (f *frame) transposeMemRef(op *ir.Op) {
	view, order := *f.memory(op.In(0)), op.Attr("permutation").(ir.MapAttr).Map
	view.Sizes, view.Strides = applyMap(op, order, view.Sizes), applyMap(op, order, view.Strides)
	f.defineView(op, view)
}
