package translate

import (
	"cmp"
	"slices"

	"irls/internal/affine"
	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/scalar"
)

func combinerOf(op *ir.Op, t kir.Type) kir.Op {
	return operatorFor(op, cmp.Or(op.Keyword("kind"), "add"), t)
}

// emptyFold returns what a fold without an accumulator starts from.
func emptyFold(combiner kir.Op, t kir.Type) kir.Expr {
	if combiner == kir.Add {
		return scalar.Zero(t) // MLIR starts from +0, although the identity is -0.
	}
	return scalar.Identity(combiner, t)
}

// accumulate defines op's result by folding into start, for each point of a space in row-major
// order, if no mask excludes it. The result has the axes of the space that kept lists.
func (f *frame) accumulate(op *ir.Op, start *ir.Value, space []int64, kept []int, fold func(soFar kir.Expr, point []kir.Index) kir.Expr) {
	v, mask := op.Out(0), f.maskAround(op)
	var out *vector
	switch t := elemType(v); {
	case start == nil:
		out = splatOf(f.variable(op, nameOf(namedResult(op)), emptyFold(combinerOf(op, t), t)), nil)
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
		return rounded(operator, soFar, f.cheap(cmp.Or(x.deferred, op), nameOf(op.In(0)), x.at(point)))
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
