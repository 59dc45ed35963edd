package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/fusion"
)

// within returns the test that x lies in [start, start+size), less what is visibly true.
func within(x, start, size kir.Index) kir.Expr {
	from, before := kir.Compare(kir.Le, start, x), kir.Compare(kir.Lt, x, start.Plus(size))
	if x.Minus(start).IsNatural() {
		from = kir.True
	}
	if x.Below(start.Plus(size)) {
		before = kir.True
	}
	if size.Is(0) || x.Below(start) {
		return kir.False
	}
	return kir.All(from, before)
}

// placed reads a tensor that covers a box of the stage's space.
func placed(t *fusion.Tensor, box slice) fusion.Read {
	return fusion.Read{
		Tensor: t,
		At: func(point []kir.Index) []kir.Index {
			coordinates := make([]kir.Index, len(box.kept))
			for i, axis := range box.kept {
				if !box.sizes[axis].Is(1) {
					coordinates[i] = point[axis].Minus(box.offsets[axis]).Over(box.steps[axis])
				}
			}
			return coordinates
		},
		When: func(point []kir.Index) kir.Expr {
			var tests []kir.Expr
			for axis, x := range point {
				start, step := box.offsets[axis], box.steps[axis]
				tests = append(tests, within(x, start, box.sizes[axis].Times(step)), kir.Compare(kir.Eq, x.Minus(start).Mod(step), kir.Index{}))
			}
			return kir.All(tests...)
		},
	}
}

// denseBox returns the box with unit steps that starts at some offsets.
func denseBox(offsets, sizes []kir.Index) slice {
	box := slice{offsets: offsets, sizes: sizes, steps: slices.Repeat([]kir.Index{kir.Fixed(1)}, len(sizes))}
	for axis := range sizes {
		box.kept = append(box.kept, axis)
	}
	return box
}

func (f *frame) insertSlice(op *ir.Op) {
	source, dest := f.tensor(op.Input("source")), f.tensor(op.Input("dest"))
	box := f.sliceOf(op, typeOf(op.Input("source")))
	for axis, step := range box.steps {
		if n, fixed := step.Constant(); box.sizes[axis].Is(1) {
			box.steps[axis] = kir.Fixed(1)
		} else if !fixed || n <= 0 {
			refuse(op, "only a slice whose strides are positive constants can be inserted")
		}
	}
	for i, axis := range box.kept {
		f.require(op, kir.Compare(kir.Eq, box.sizes[axis], source.Sizes[i]))
	}
	f.pointwise(op, fusion.Choose, dest.Sizes, placed(source, box), fusion.Aligned(dest))
}

func (f *frame) insert(op *ir.Op) {
	dest, position := f.tensor(op.Input("dest")), f.indices(op.Inputs("indices"))
	elsewhere := fusion.Aligned(dest)
	elsewhere.When = func(point []kir.Index) kir.Expr {
		var tests []kir.Expr
		for axis, x := range point {
			tests = append(tests, kir.Compare(kir.Ne, x, position[axis]))
		}
		return kir.Any(tests...)
	}
	f.pointwise(op, fusion.Choose, dest.Sizes, elsewhere).Body = always(f.scalar(op.In(0)))
}

func (f *frame) pad(op *ir.Op) {
	source := f.tensor(op.In(0))
	if source.Elem != elemType(op.Out(0)) {
		refuse(op, "its source and its result have different element types")
	}
	low, high := f.mixed(op, op.Ints("static_low"), "low"), f.mixed(op, op.Ints("static_high"), "high")
	sizes := make([]kir.Index, len(low))
	for axis := range sizes {
		sizes[axis] = low[axis].Plus(source.Sizes[axis]).Plus(high[axis])
	}
	body := f.regionBody(op, bindPoint, nil)
	body.describe(f.pointwise(op, fusion.Choose, f.sizesOf(op.Out(0), sizes), placed(source, denseBox(low, source.Sizes))))
}

func (f *frame) concat(op *ir.Op) {
	axis := int(op.Int("dim"))
	sizes := slices.Clone(f.sizes(op.In(0)))
	sizes[axis] = kir.Index{}
	var reads []fusion.Read
	for _, v := range op.Ins() {
		t, offsets := f.tensor(v), make([]kir.Index, len(sizes))
		for other, size := range t.Sizes {
			if other != axis {
				f.sameSize(op, &f.segment.sizes, sizes[other], size)
			}
		}
		offsets[axis] = sizes[axis]
		end := sizes[axis].Plus(t.Sizes[axis])
		read := placed(t, denseBox(offsets, t.Sizes))
		read.When = func(point []kir.Index) kir.Expr { return kir.Compare(kir.Lt, point[axis], end) } // The earlier ones come first.
		reads, sizes[axis] = append(reads, read), end
	}
	reads[len(reads)-1].When = nil
	result := f.sizesOf(op.Out(0), sizes)
	for i := range sizes {
		if _, fixed := result[i].Constant(); fixed {
			f.require(op, kir.Compare(kir.Eq, sizes[i], result[i]))
		}
	}
	f.pointwise(op, fusion.Choose, result, reads...)
}

// mostElements bounds the chain of selects that tensor.from_elements becomes.
const mostElements = 256

func (f *frame) fromElements(op *ir.Op) {
	elements, sizes := f.scalars(op.Ins()), f.sizesOf(op.Out(0), make([]kir.Index, typeOf(op.Out(0)).Rank()))
	if len(elements) > mostElements {
		refuse(op, "at most %d elements can be passed to a kernel one by one; store them to a memref instead", mostElements)
	}
	stage := f.pointwise(op, fusion.Compute, sizes)
	stage.Cost = len(elements)
	stage.Body = func(_ *kir.Scope, _ kir.Origin, point []kir.Index, _ []kir.Expr) []kir.Expr {
		var value kir.Expr = kir.Const{Of: elemType(op.Out(0))}
		for i, element := range slices.Backward(elements) {
			if i == len(elements)-1 {
				value = element
			} else {
				value = kir.Select.Of(kir.Compare(kir.Eq, kir.Flatten(point, sizes), kir.Fixed(int64(i))), element, value)
			}
		}
		return []kir.Expr{value}
	}
}
