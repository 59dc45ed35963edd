package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
)

// below returns the test that a coordinate, which is less than size, is less than a bound too.
func below(x kir.Index, size int64, bound kir.Index) kir.Expr {
	switch n, fixed := bound.Constant(); {
	case fixed && n >= size:
		return kir.True
	case fixed && n <= 0:
		return kir.False
	}
	return kir.Compare(kir.Lt, x, bound)
}

// boxMask translates vector.create_mask and vector.constant_mask.
func (f *frame) boxMask(op *ir.Op) {
	shape, bounds := typeOf(op.Out(0)).Shape, f.indices(op.Ins())
	if op.Name == "vector.constant_mask" {
		bounds = fixedSizes(op.Ints("mask_dim_sizes"))
	}
	mask := &vector{shape: shape, elem: kir.Bool, bounds: bounds}
	mask.at = func(point []kir.Index) kir.Expr {
		if len(shape) == 0 {
			return below(kir.Index{}, 1, bounds[0])
		}
		tests := make([]kir.Expr, len(point))
		for axis, x := range point {
			tests[axis] = below(x, shape[axis], bounds[axis])
		}
		return kir.All(tests...)
	}
	f.defineVector(op.Out(0), mask)
}

// maskingOp returns the vector.mask around op, or nil.
func maskingOp(op *ir.Op) *ir.Op {
	if owner := op.Owner(); owner.Name == "vector.mask" {
		return owner
	}
	return nil
}

// namedResult returns the result of op as the code after it knows it, which is through any mask.
func namedResult(op *ir.Op) *ir.Value {
	if around := maskingOp(op); around != nil {
		return around.Out(0)
	}
	return op.Out(0)
}

// maskAround returns whether each point of op's space is on.
func (f *frame) maskAround(op *ir.Op) func(point []kir.Index) kir.Expr {
	if around := maskingOp(op); around != nil {
		return f.vector(around.In(0)).at
	}
	return func([]kir.Index) kir.Expr { return kir.True }
}

// masked translates the op in a vector.mask, which finds the mask for itself. Without one, it chooses lanes.
func (f *frame) masked(op *ir.Op) {
	ops := op.Regions[0].Entry().Ops()
	if len(ops) > 0 && ops[0].Name != "vector.yield" {
		if len(ops) > 1 && !ops[1].Implicit && !slices.EqualFunc(ops[1].Ins(), ops[0].Results, func(v *ir.Value, _ ir.Result) bool { return v != nil && v.Op == ops[0] }) {
			refuse(op, "it must yield the result of the op that it masks")
		}
		if len(ops[0].Values) != len(op.Values) {
			refuse(op, "it must have the results of the op that it masks")
		}
		f.translate(ops[0])
		for i := range op.Values {
			f.values[op.Out(i)] = f.values[ops[0].Out(i)]
		}
		return
	}
	if len(op.Values) == 0 {
		return
	}
	if len(ops) == 0 || len(ops[0].Uses) != len(op.Values) {
		refuse(op, "it must yield a value for each result")
	}
	f.checkValid(ops[0])
	for i, v := range ops[0].Ins() {
		f.values[op.Out(i)] = f.newSlot(op, op.Out(i), v)
	}
	if passthru := op.Input("passthru"); passthru != nil {
		out, mask, otherwise := f.vector(op.Out(0)), f.vector(op.In(0)), f.vector(passthru)
		if out.array == nil || !slices.Equal(out.shape, mask.shape) {
			refuse(op, "its mask must have the shape of its pass-through value")
		}
		f.setLanes(op, out, func(point []kir.Index) kir.Expr { return choose(mask.at(point), out.at(point), otherwise.at(point)) })
	}
}
