package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/fusion"
	"irls/lower/internal/scalar"
)

func isRandomFill(op *ir.Op) bool { return op.Name == "linalg.fill_rng_2d" }

// giveRandomBody gives a linalg.fill_rng_2d its body: a step of a linear congruential generator for
// each coordinate, scaled from the range of i32 to that between the first two operands.
func giveRandomBody(op *ir.Op, stage *fusion.Stage, scalars []kir.Expr) {
	if slices.Contains(scalars[:3], nil) || scalars[0].Type() != kir.F64 || scalars[1].Type() != kir.F64 || scalars[2].Type() != kir.I32 {
		refuse(op, "its bounds must be f64, and its seed i32")
	}
	least, greatest, seed := scalars[0], scalars[1], scalars[2]
	stage.Body = func(_ *kir.Scope, _ kir.Origin, point []kir.Index, _ []kir.Expr) []kir.Expr {
		state := seed
		for _, x := range point {
			state = scalar.Apply("arith.addi", &kir.Apply{Op: kir.Convert, Of: kir.I32, Args: []kir.Expr{x}}, state)
			state = scalar.Apply("arith.addi", scalar.Apply("arith.muli", state, kir.Int(kir.I32, 1103515245)), kir.Int(kir.I32, 12345))
		}
		scale := kir.Mul.Of(kir.Sub.Of(greatest, least), kir.Float(kir.F64, 2.3283064e-10))
		drawn := kir.Add.Of(kir.Float(kir.F64, 1<<31-1), kir.Convert.To(kir.F64, state))
		return []kir.Expr{scalar.Cast(kir.Add.Of(kir.Mul.Of(drawn, scale), least), stage.Outputs[0].Tensor.Elem, false)}
	}
	stage.Cost = cost(nil, stage.Body(nil, stage.Origin, stage.Extents, nil))
}
