package translate

import (
	"cmp"
	"slices"

	"irls/internal/affine"
	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/scalar"
)

func isLaneWise(op *ir.Op) bool { return scalar.Knows(op.Name) || op.Name == "vector.fma" }

// cheap names a lane, unless it is as cheap to read again as a variable.
func (f *frame) cheap(op *ir.Op, name string, e kir.Expr) kir.Expr {
	switch e := e.(type) {
	case kir.Const, *kir.Var, *kir.Element:
		return e
	case kir.Index:
		if n, fixed := e.Constant(); fixed {
			return kir.Int(kir.I64, n)
		} else if v := e.Var(); v != nil {
			return v
		}
	}
	return f.let(op, name, e.Type(), e)
}

// laneWise translates arithmetic. A result that the next such op or a yield alone reads is computed in that one's loop.
func (f *frame) laneWise(op *ir.Op) {
	operands, uniform := make([]*vector, len(op.Uses)), true
	for i, v := range operandsOf(op) {
		operands[i] = f.vector(v)
		uniform = uniform && (operands[i].uniform || operands[i].count() == 1)
	}
	compute := func(point []kir.Index) []kir.Expr {
		args := make([]kir.Expr, len(operands))
		for i, x := range operands {
			args[i] = f.cheap(cmp.Or(x.deferred, op), nameOf(op.In(i)), x.at(point[:len(x.shape)]))
		}
		switch op.Name {
		case "vector.fma":
			return []kir.Expr{scalar.Apply("math.fma", args...)}
		case "arith.select": // of any lanes, whose type package scalar need not know
			return []kir.Expr{kir.Select.Of(args...)}
		}
		return lowerScalar(op, args)
	}
	v := op.Out(0)
	shape, elem, _ := lanesOf(typeOf(v))
	switch {
	case uniform:
		for i, lane := range compute(make([]kir.Index, len(shape))) {
			f.defineVector(op.Out(i), splatOf(f.let(op, nameOf(op.Out(i)), lane.Type(), lane), shape))
		}
	case len(op.Values) == 1 && f.isReadOnce(v):
		at := func(point []kir.Index) kir.Expr { return compute(point)[0] }
		f.defineVector(v, &vector{shape: shape, elem: elem, at: at, deferred: op})
	default:
		for i := range op.Values {
			f.defineVector(op.Out(i), f.newVector(op, op.Out(i)))
		}
		f.each(op, shape, func(point []kir.Index) {
			for i, lane := range compute(point) {
				f.assign(op, f.vector(op.Out(i)).element(point), lane)
			}
		})
	}
}

// isReadOnce reports whether the only user of v reads each lane once, before what v reads can change.
func (f *frame) isReadOnce(v *ir.Value) bool {
	use := onlyUser(v)
	return use != nil && use.Op.Block == v.Op.Block && (isLaneWise(use.Op) || use.Op.Name == "scf.yield" || use.Op.Name == "affine.yield")
}

// bitcastLanes puts the first of several narrow lanes in the lowest bits of a wide one.
func (f *frame) bitcastLanes(op *ir.Op) {
	x, out := f.vector(op.In(0)), f.newVector(op, op.Out(0))
	from, to := integerLike(x.elem), integerLike(out.elem)
	shift := func(name string, bits kir.Expr, by kir.Index) kir.Expr {
		return scalar.Apply(name, bits, scalar.Cast(f.cheap(op, "shift", by), bits.Type(), false))
	}
	f.defineVector(op.Out(0), out)
	switch {
	case from == to:
		f.setLanes(op, out, func(point []kir.Index) kir.Expr { return kir.Bitcast.To(out.elem, f.cheap(op, "lane", x.at(point))) })
	case from.Bits() > to.Bits():
		parts := int64(from.Bits() / to.Bits())
		f.each(op, x.shape, func(point []kir.Index) {
			bits := f.let(op, "bits", from, kir.Bitcast.To(from, f.cheap(op, "lane", x.at(point))))
			f.each(op, []int64{parts}, func(part []kir.Index) {
				low := scalar.Cast(shift("arith.shrui", bits, part[0].Scaled(int64(to.Bits()))), to, true)
				f.assign(op, &kir.Element{Buffer: out.array, Offset: x.position(point).Scaled(parts).Plus(part[0])}, kir.Bitcast.To(out.elem, low))
			})
		})
	default:
		parts := int64(to.Bits() / from.Bits())
		f.setLanes(op, out, func(point []kir.Index) kir.Expr {
			bits, last := f.variable(op, "bits", scalar.Zero(to)), len(point)-1
			f.each(op, []int64{parts}, func(part []kir.Index) {
				lane := f.cheap(op, "lane", x.at(append(point[:last:last], point[last].Scaled(parts).Plus(part[0]))))
				wide := f.cheap(op, "part", scalar.Cast(kir.Bitcast.To(from, lane), to, true))
				f.assign(op, bits, kir.Or.Of(bits, shift("arith.shli", wide, part[0].Scaled(int64(from.Bits())))))
			})
			return kir.Bitcast.To(out.elem, bits)
		})
	}
}

// integerLike returns the integer type that has as many bits as t.
func integerLike(t kir.Type) kir.Type {
	integer, _ := scalar.Type(ir.Integer(t.Bits(), ir.Signless))
	return integer
}

func (f *frame) variable(op *ir.Op, name string, start kir.Expr) *kir.Var {
	v := &kir.Var{Name: name, Of: start.Type(), Mutable: true}
	f.add(&kir.Let{Origin: f.origin(op), Var: v, Value: start})
	return v
}

func combinerOf(op *ir.Op, t kir.Type) kir.Op {
	return operatorFor(op, cmp.Or(op.Keyword("kind"), "add"), t)
}

// accumulate defines op's result by folding into start, for each point of a space in row-major
// order, if no mask excludes it. The result has the axes of the space that kept lists.
func (f *frame) accumulate(op *ir.Op, start *ir.Value, space []int64, kept []int, fold func(soFar kir.Expr, point []kir.Index) kir.Expr) {
	v, mask := op.Out(0), f.maskAround(op)
	var out *vector
	switch t := elemType(v); {
	case start == nil:
		out = splatOf(f.variable(op, nameOf(namedResult(op)), scalar.Identity(combinerOf(op, t), t)), nil)
	case hasLanes(typeOf(v)):
		out = f.updatable(v, start)
	default:
		out = splatOf(f.variable(op, nameOf(namedResult(op)), f.scalar(start)), nil)
	}
	outer, inner := make([]int64, len(space)), slices.Clone(space)
	for axis, size := range space {
		if outer[axis] = 1; slices.Contains(kept, axis) {
			outer[axis], inner[axis] = size, 1
		}
	}
	f.each(op, outer, func(base []kir.Index) {
		f.each(op, inner, func(point []kir.Index) {
			for _, axis := range kept {
				point[axis] = base[axis]
			}
			soFar := out.at(at(point, kept))
			f.when(op, mask(point), func() { f.assign(op, soFar, fold(soFar, point)) })
		})
	})
	f.defineVector(v, out)
}

func (f *frame) foldLanes(op *ir.Op, kept []int) {
	x := f.vector(op.In(0))
	operator := combinerOf(op, x.elem)
	f.accumulate(op, op.Input("acc"), x.shape, kept, func(soFar kir.Expr, point []kir.Index) kir.Expr {
		return rounded(operator, soFar, f.cheap(op, "lane", x.at(point)))
	})
}

func (f *frame) reduceLanes(op *ir.Op) { f.foldLanes(op, nil) }

func (f *frame) reduceAxes(op *ir.Op) {
	var kept []int
	for axis := range typeOf(op.In(0)).Shape {
		if !slices.Contains(op.Ints("reduction_dims"), int64(axis)) {
			kept = append(kept, axis)
		}
	}
	f.foldLanes(op, kept)
}

// scanLanes follows MLIR's lowering: an inclusive scan ignores its initial value, and the second
// result is the last slice of the first.
func (f *frame) scanLanes(op *ir.Op) {
	x, initial, out := f.vector(op.In(0)), f.vector(op.In(1)), f.newVector(op, op.Out(0))
	axis, operator, inclusive := int(op.Int("reduction_dim")), combinerOf(op, x.elem), op.Int("inclusive") != 0
	along := func(rest []kir.Index, k kir.Index) []kir.Index { return slices.Insert(slices.Clone(rest), axis, k) }
	f.each(op, initial.shape, func(rest []kir.Index) {
		first, ahead := initial.at(rest), kir.Index{}
		if inclusive {
			first, ahead = x.at(along(rest, kir.Index{})), kir.Fixed(1)
		}
		if f.assign(op, out.element(along(rest, kir.Index{})), first); x.shape[axis] == 1 {
			return
		}
		f.each(op, []int64{x.shape[axis] - 1}, func(k []kir.Index) {
			next := rounded(operator, out.element(along(rest, k[0])), f.cheap(op, "lane", x.at(along(rest, k[0].Plus(ahead)))))
			f.assign(op, out.element(along(rest, k[0].Plus(kir.Fixed(1)))), next)
		})
	})
	out.reusable = false // The second result reads it too.
	f.defineVector(op.Out(0), out)
	f.defineVector(op.Out(1), f.reindexed(op, out, initial.shape, func(rest []kir.Index) []kir.Index { return along(rest, kir.Fixed(x.shape[axis]-1)) }))
}

// products returns what op folds in at a point: the product of its first two operands, which
// have the axes that each list names. A sum of floats is fused with it.
func (f *frame) products(op *ir.Op, lhsAxes, rhsAxes []int) func(soFar kir.Expr, point []kir.Index) kir.Expr {
	t, lhs, rhs := elemType(op.Out(0)), f.vector(op.In(0)), f.vector(op.In(1))
	operator, times := combinerOf(op, t), operatorFor(op, "mul", t)
	factor := func(x *vector, point []kir.Index) kir.Expr {
		return scalar.Cast(f.cheap(op, "lane", x.at(point)), t, false)
	}
	for _, x := range []*vector{lhs, rhs} {
		if x.elem.IsFloat() != t.IsFloat() || x.elem.Bits() > t.Bits() {
			refuse(op, "its factors can only be extended to the type of its result, and %s is not %s or narrower", x.elem, t)
		}
	}
	return func(soFar kir.Expr, point []kir.Index) kir.Expr {
		a, b := factor(lhs, at(point, lhsAxes)), factor(rhs, at(point, rhsAxes))
		switch {
		case soFar == nil:
			return rounded(times, a, b)
		case operator == kir.Add:
			return scalar.Apply("math.fma", a, b, soFar)
		}
		return rounded(operator, soFar, rounded(times, a, b))
	}
}

func (f *frame) outerProduct(op *ir.Op) {
	v := op.Out(0)
	axes := []int{0, 1}[:typeOf(v).Rank()]
	fold := f.products(op, axes[:1], axes[1:])
	if start := op.Input("acc"); start != nil {
		f.accumulate(op, start, typeOf(v).Shape, axes, fold)
		return
	}
	f.defineVector(v, f.setLanes(op, f.newVector(op, v), func(point []kir.Index) kir.Expr { return fold(nil, point) }))
}

func (f *frame) contractLanes(op *ir.Op) {
	var axes [3][]int
	space := slices.Repeat([]int64{1}, len(op.Attr("iterator_types").(ir.Array)))
	for i, m := range op.Attr("indexing_maps").(ir.Array) {
		for n, e := range m.(ir.MapAttr).Results {
			size := typeOf(op.In(i)).Shape[n]
			if e.Kind != affine.Dim || space[e.Value] != 1 && space[e.Value] != size {
				refuse(op, "its maps must pick dimensions on whose sizes the operands agree")
			}
			axes[i], space[e.Value] = append(axes[i], int(e.Value)), size
		}
	}
	f.accumulate(op, op.Input("acc"), space, axes[2], f.products(op, axes[0], axes[1]))
}
