package translate

import (
	"slices"
	"strings"

	"irls/internal/ir"
	"irls/internal/kir"
)

// generatorOf returns the operator that a function stands for, if it is one of irls's declarations.
func generatorOf(function *ir.Op) (kir.Op, bool) {
	name, ours := strings.CutPrefix(function.Symbol(), "irls.")
	return kir.Op(name), ours && kir.Op(name).IsRandom() && !hasBody(function)
}

func (f *frame) callOrDraw(op *ir.Op) {
	callee := f.callee(op)
	generator, ok := generatorOf(callee)
	if !ok {
		f.call(op)
		return
	}
	if t := signature(callee); !slices.Equal(t.Inputs, []*ir.Type{ir.I64, ir.I64, ir.Index}) || !slices.Equal(t.Outputs, []*ir.Type{ir.F32}) {
		refuse(op, "@%s must have the type (i64, i64, index) -> f32: a seed, an offset and an element's index", callee.Symbol())
	}
	args := f.scalars(op.Ins())
	// Only if the compiler can see that four lanes are neighbours will it give them one round of Philox.
	if x, ok := f.polynomial(op.In(2), longestPolynomial); ok {
		if x = kir.Flatten([]kir.Index{x}, []kir.Index{kir.Fixed(1)}); x.Var() != nil { // Flatten rejoins quotients and remainders.
			args[2] = x
		}
	}
	f.define(op.Out(0), &kir.Apply{Op: generator, Of: kir.F32, Args: args})
}

// longestPolynomial bounds the depth of the ops that flatten a point.
const longestPolynomial = 8

// polynomial returns an index value in the body of a stage as sums and products of the stage's point.
func (f *frame) polynomial(v *ir.Value, depth int) (kir.Index, bool) {
	switch op := v.Op; {
	case f.stage == nil || depth == 0:
		return kir.Index{}, false
	case v.IsArgument():
	case op.Name == "linalg.index":
		return f.stage.point[op.Int("dim")], true
	case op.Name == "arith.addi" || op.Name == "arith.muli":
		a, okA := f.polynomial(op.In(0), depth-1)
		b, okB := f.polynomial(op.In(1), depth-1)
		if !okA || !okB || len(a.Terms)+len(b.Terms) > longestPolynomial {
			return kir.Index{}, false
		} else if op.Name == "arith.addi" {
			return a.Plus(b), true
		}
		return a.Times(b), true
	}
	return f.index(v), true
}
