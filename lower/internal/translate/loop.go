package translate

import (
	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/scalar"
)

// A span is the values that one induction variable takes.
type span struct {
	start, stop kir.Expr
	step        kir.Index
}

func checkStep(op *ir.Op, step kir.Index) {
	if n, fixed := step.Constant(); fixed && n <= 0 {
		refuse(op, "the step of a loop must be positive, and this one is %d", n)
	}
}

// loopOver returns a loop without a body, whose variable is named after an argument of type index.
func (f *frame) loopOver(op *ir.Op, arg *ir.Value, s span) *kir.For {
	checkStep(op, s.step)
	v := &kir.Var{Name: nameOf(arg), Of: kir.I64}
	if scalar.IsNatural(s.start) {
		scalar.Bound(v, s.stop)
		v.Natural = true
	}
	return &kir.For{Origin: f.origin(op), Var: v, Start: s.start, Stop: s.stop, Step: s.step}
}
