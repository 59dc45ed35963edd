package translate

import (
	"slices"

	"irls/internal/ir"
)

// isScalarButForC reports whether only pure calls of C, its own or its callees', can keep a function from being
// kir.Scalar. The host may lack such a C function, so a stage takes the body in.
func (u *unit) isScalarButForC(function *ir.Op) bool {
	if !hasBody(function) || len(function.Regions[0].Blocks) > 1 || len(signature(function).Outputs) != 1 {
		return false
	}
	t := signature(function)
	if slices.ContainsFunc(slices.Concat(t.Inputs, t.Outputs), func(t *ir.Type) bool { return !t.IsScalar() }) {
		return false
	}
	for op := range function.Walk() {
		isCode := op != function && op.Kind == ir.OpStmt && !terminators[op.Name]
		if isCode && (!u.program.Valid(op) || op.Name != "tir.call_pure_extern" && ruleFor(op).places&inFunction == 0) {
			return false
		}
	}
	return true
}

func (f *frame) inlineInStage(call, callee *ir.Op) {
	f.checkInlining(call)
	f.open[callee] = true
	defer delete(f.open, callee)
	body := f.inner(inStage, f.scope)
	body.stage = f.stage
	params := callee.Regions[0].Entry().Args()
	for i := range params {
		body.values[&params[i]] = f.value(call.In(i))
	}
	body.region(callee.Regions[0], f.scope, func(end *ir.Op) { f.define(call.Out(0), body.scalar(end.In(0))) })
}
