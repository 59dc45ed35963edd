package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/scalar"
	"irls/lower/internal/schedule"
)

// reindexed returns the vector that has at each point the lane of x that from names.
func (f *frame) reindexed(op *ir.Op, x *vector, shape []int64, from func(point []kir.Index) []kir.Index) *vector {
	if x.uniform {
		return splatOf(x.lane(0), shape)
	}
	if x.views >= schedule.VectorTuning.Views {
		x = f.copyLanes(op, "reordered", x)
	}
	at := func(point []kir.Index) kir.Expr { return x.at(from(point)) }
	return &vector{shape: shape, elem: x.elem, at: at, views: x.views + 1}
}

// defineReindexed defines v by the lanes of its op's first operand.
func (f *frame) defineReindexed(v *ir.Value, from func(point []kir.Index) []kir.Index) {
	f.defineVector(v, f.reindexed(v.Op, f.vector(v.Op.In(0)), typeOf(v).Shape, from))
}

func (f *frame) broadcastLanes(op *ir.Op) {
	shape := typeOf(op.In(0)).Shape
	f.defineReindexed(op.Out(0), func(point []kir.Index) []kir.Index {
		from := slices.Clone(point[len(point)-len(shape):])
		for axis, size := range shape {
			if size == 1 {
				from[axis] = kir.Index{}
			}
		}
		return from
	})
}

func (f *frame) transposeLanes(op *ir.Op) {
	permutation := op.Ints("permutation")
	f.defineReindexed(op.Out(0), func(point []kir.Index) []kir.Index {
		from := make([]kir.Index, len(point))
		for i, axis := range permutation {
			from[axis] = point[i]
		}
		return from
	})
}

// reshaped returns the lanes of x, in their order, in another shape.
func (f *frame) reshaped(op *ir.Op, x *vector, shape []int64) *vector {
	if x.array != nil {
		return inArray(x.array, shape)
	}
	return f.reindexed(op, x, shape, func(point []kir.Index) []kir.Index {
		return kir.Unflatten(kir.Flatten(point, fixedSizes(shape)), fixedSizes(x.shape))
	})
}

func (f *frame) shapeCast(op *ir.Op) {
	f.defineVector(op.Out(0), f.reshaped(op, f.vector(op.In(0)), typeOf(op.Out(0)).Shape))
}

// shifted adds offsets to the first coordinates of a point.
func shifted(point []kir.Index, offsets []int64) []kir.Index {
	point = slices.Clone(point)
	for axis, offset := range offsets {
		point[axis] = point[axis].Plus(kir.Fixed(offset))
	}
	return point
}

func (f *frame) extractBox(op *ir.Op) {
	offsets := op.Ints("offsets")
	f.defineReindexed(op.Out(0), func(point []kir.Index) []kir.Index { return shifted(point, offsets) })
}

func (f *frame) insertBox(op *ir.Op) {
	part, offsets := f.vector(op.In(0)), op.Ints("offsets")
	out := f.updatable(op.Out(0), op.In(1))
	f.each(op, part.shape, func(point []kir.Index) {
		leading := make([]kir.Index, len(out.shape)-len(point))
		f.assign(op, out.element(shifted(append(leading, point...), offsets)), part.at(point))
	})
	f.defineVector(op.Out(0), out)
}

// positionIn returns the position that op names in a shape, and whether it is constant.
// One outside the shape gives poison, so any inside will do, and it keeps an array from being overrun.
func (f *frame) positionIn(op *ir.Op, shape []int64) (position []kir.Index, constant bool) {
	position, constant = f.mixed(op, op.Ints("static_position"), "dynamic_position"), true
	for axis, x := range position {
		if n, fixed := x.Constant(); fixed || shape[axis] == 1 {
			position[axis] = kir.Fixed(min(max(n, 0), shape[axis]-1))
			continue
		}
		if constant = false; !x.IsNatural() || !x.Below(kir.Fixed(shape[axis])) {
			position[axis] = f.let(op, nameOf(op.Out(0))+"_at", kir.I64, kir.MinU.Of(x.Var(), kir.Int(kir.I64, shape[axis]-1))).Index()
		}
	}
	return position, constant
}

// choose is a select that is decided now if it can be.
func choose(condition, yes, no kir.Expr) kir.Expr {
	switch {
	case kir.Is(condition, kir.True):
		return yes
	case kir.Is(condition, kir.False):
		return no
	}
	return kir.Select.Of(condition, yes, no)
}

func startsWith(point, position []kir.Index) kir.Expr {
	tests := make([]kir.Expr, len(position))
	for axis, x := range position {
		tests[axis] = kir.Compare(kir.Eq, x, point[axis])
	}
	return kir.All(tests...)
}

// extractLanes compares a dynamic position with each one in turn, where an index would take the array out of registers.
func (f *frame) extractLanes(op *ir.Op) {
	v, x := op.Out(0), f.vector(op.In(0))
	position, constant := f.positionIn(op, x.shape)
	n := len(position)
	below := func(position []kir.Index) *vector {
		return f.reindexed(op, x, x.shape[n:], func(point []kir.Index) []kir.Index { return slices.Concat(position, point) })
	}
	if constant || !f.inRegisters(x.count()) || !f.comesFrom(x, func(b *kir.Buffer) bool { return b.Space == kir.Local }) {
		f.defineVector(v, f.reshaped(op, below(position), typeOf(v).Shape))
		return
	}
	out := below(make([]kir.Index, n))
	if out.count() == 1 {
		out = splatOf(f.variable(op, nameOf(v), out.lane(0)), out.shape)
	} else {
		out = f.copyLanes(op, nameOf(v), out)
	}
	f.each(op, x.shape, func(point []kir.Index) {
		f.assign(op, out.at(point[n:]), choose(startsWith(point, position), x.at(point), out.at(point[n:])))
	})
	f.defineVector(v, f.reshaped(op, out, typeOf(v).Shape))
}

func (f *frame) insertLanes(op *ir.Op) {
	part, out := f.vector(op.In(0)), f.updatable(op.Out(0), op.In(1))
	position, constant := f.positionIn(op, out.shape)
	n := len(position)
	if len(part.shape) != len(out.shape)-n {
		part = f.reshaped(op, part, out.shape[n:])
	}
	if constant || !f.inRegisters(out.count()) {
		f.each(op, part.shape, func(point []kir.Index) { f.assign(op, out.element(slices.Concat(position, point)), part.at(point)) })
	} else {
		f.setLanes(op, out, func(point []kir.Index) kir.Expr {
			return choose(startsWith(point, position), part.at(point[n:]), out.element(point))
		})
	}
	f.defineVector(op.Out(0), out)
}

func (f *frame) fromLanes(op *ir.Op) {
	f.defineLanes(op.Out(0), func(k int) kir.Expr { return f.scalar(op.In(k)) })
}

func (f *frame) toLanes(op *ir.Op) {
	x := f.vector(op.In(0))
	for k := range op.Values {
		f.define(op.Out(k), x.lane(k))
	}
}

// shuffleLanes takes the first row for a poison position.
func (f *frame) shuffleLanes(op *ir.Op) {
	v, first, second, mask := op.Out(0), f.vector(op.In(0)), f.vector(op.In(1)), op.Ints("mask")
	lane := func(row int, rest []kir.Index) kir.Expr {
		x, n := first, max(mask[row], 0)
		if len(x.shape) == 0 {
			return []*vector{first, second}[n].lane(0)
		}
		if n >= first.shape[0] {
			x, n = second, n-first.shape[0]
		}
		return x.at(append([]kir.Index{kir.Fixed(n)}, rest...))
	}
	if len(first.shape) <= 1 {
		f.defineLanes(v, func(k int) kir.Expr { return lane(k, nil) })
		return
	}
	out := f.newVector(op, v)
	for row := range mask {
		f.each(op, out.shape[1:], func(rest []kir.Index) {
			f.assign(op, out.element(append([]kir.Index{kir.Fixed(int64(row))}, rest...)), lane(row, rest))
		})
	}
	f.defineVector(v, out)
}

func (f *frame) interleave(op *ir.Op) {
	halves, out := []*vector{f.vector(op.In(0)), f.vector(op.In(1))}, f.newVector(op, op.Out(0))
	f.each(op, halves[0].shape, func(point []kir.Index) {
		for i, half := range halves {
			to := &kir.Element{Buffer: out.array, Offset: half.position(point).Scaled(2).Plus(kir.Fixed(int64(i)))}
			f.assign(op, to, half.at(point))
		}
	})
	f.defineVector(op.Out(0), out)
}

func (f *frame) deinterleave(op *ir.Op) {
	for i := range op.Values {
		f.defineReindexed(op.Out(i), func(point []kir.Index) []kir.Index {
			last := len(point) - 1
			return append(point[:last:last], point[last].Scaled(2).Plus(kir.Fixed(int64(i))))
		})
	}
}

func (f *frame) stepLanes(op *ir.Op) {
	f.defineVector(op.Out(0), &vector{shape: typeOf(op.Out(0)).Shape, elem: kir.I64, at: func(point []kir.Index) kir.Expr { return point[0] }})
}

func (f *frame) poisonLanes(op *ir.Op) {
	shape, elem, _ := lanesOf(typeOf(op.Out(0)))
	f.defineVector(op.Out(0), splatOf(scalar.Zero(elem), shape))
}

func (f *frame) constantLanes(op *ir.Op) {
	v := op.Out(0)
	elements, ok := op.Attr("value").(*ir.Elements)
	if !ok || elements.Decode == nil {
		refuse(op, "only a constant that is written as dense<...> can be exported")
	}
	var lanes []kir.Expr
	for _, code := range elements.Decode() {
		lanes = append(lanes, scalar.FromCode(elements.Type.Elem, code))
	}
	if len(lanes) == 1 {
		f.defineVector(v, splatOf(lanes[0], typeOf(v).Shape))
		return
	}
	x := f.newVector(op, v, slices.Clone(lanes)...)
	x.constants, x.reusable = lanes, false
	x.at = func(point []kir.Index) kir.Expr {
		if k, fixed := x.position(point).Constant(); fixed {
			return lanes[k]
		}
		return x.element(point)
	}
	f.defineVector(v, x)
}
