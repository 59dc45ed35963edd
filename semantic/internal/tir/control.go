package tir

import (
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/tvm"
	"irls/semantic/internal/ops"
)

func init() {
	condition := where("i1, or a 1-D vector of that", orVectorOf(boolType).Accepts)
	declare(&builtin{
		Name: "ret", Doc: "Leaves the function with some results, also from inside a loop or a branch; in a kernel it ends the thread.",
		Operands: slots{many("values", anyType)}, Effect: jumps, Leaves: true,
		Verify: verifyRet,
	}, &builtin{
		Name: "likely", Doc: "Gives its condition, and tells the compiler that it is usually true.",
		Operands: slots{one("condition", condition)}, Results: slots{one("result", sameAs("condition"))}, Effect: annotation,
	}, &builtin{
		Name: "if_then_else", Doc: "Gives a if the condition holds and b if not, and runs only the ops that compute the chosen one.",
		Operands: slots{one("condition", boolType), one("a", either(numberLike, handle)), one("b", sameAs("a"))},
		Results:  slots{one("result", sameAs("a"))}, Effect: pure, Listed: true,
		Verify: func(c *checker, _ *ir.Stmt) { c.Later(reviewArms) },
	}, &builtin{
		Name: "tvm_tuple", Doc: "Bundles values as a hint, which only another tuple may use.",
		Operands: slots{many("values", anyType)}, Results: slots{one("tuple", anyType)}, Effect: embedded,
		Verify: func(c *checker, op *ir.Stmt) {
			ops.CheckResultType(c, op, 0, ir.Tuple(ir.OperandTypes(op.Operands)))
			limitUsers(c, "may only go into another tir.tvm_tuple", func(user *ir.Op) bool { return user.Name == "tir.tvm_tuple" })
		},
	})
}

// checkMayLeave checks that the op stands where it can leave its function, and returns the func.func,
// gpu.func or gpu.launch that it leaves. That is absent after an error, and where irls cannot tell.
func checkMayLeave(c *checker, op *ir.Stmt) (function opdef.Ref) {
	around := c.Self().Enclosing(func(r opdef.Ref) bool { return !r.Is("scf.if", "scf.for", "scf.while", "affine.if", "affine.for") })
	if around.Is("func.func", "gpu.func", "gpu.launch") {
		return around
	}
	if around.Stmt() != nil {
		d := c.Errorf(op.NameSpan, diag.MisplacedOp, "%s cannot leave a %s; between it and its function there may only be "+
			"scf.if, scf.for, scf.while, affine.if and affine.for", op.Name, around.Name())
		c.Relate(d, around, noSpan, "that op starts here")
	}
	return opdef.Ref{}
}

func verifyRet(c *checker, op *ir.Stmt) {
	switch function := checkMayLeave(c, op); {
	case function.Is("gpu.launch"):
		ops.CheckPassed(c, op.Operands, nil, function, "a kernel", "result")
	case function.Stmt() != nil:
		s := function.Stmt()
		ops.CheckPassed(c, op.Operands, ops.Placed(ops.SignatureOf(s).Outputs, s), function, "@"+s.Symbol(), "result")
	}
	checkEarlyExit(c, op)
}

// reviewUnreachable warns of the first op after one that leaves.
func reviewUnreachable(r *review) {
	siblings := r.Op.Parent.Ops
	if int(r.Op.Index)+1 == len(siblings) {
		return
	}
	if next := siblings[r.Op.Index+1]; r.Valid(next) && next.Kind == ir.OpStmt && !next.Has(ir.Terminator) {
		r.Warnf(next, next.NameSpan, diag.MisplacedOp, "this never runs: the %s before it leaves the function", r.Op.Name).
			Relate(r.Op.Locate(r.Op.NameSpan), "it leaves here")
	}
}

func reviewArms(r *review) {
	if tvm.HasPlainArms(r, r.Op) {
		return
	}
	arms := tvm.ArmsIn(r, r.Op.Block)
	if arms.TooDeep[r.Op] {
		r.Warnf(r.Op, noSpan, diag.Unsupported, "choices that nest more than %d deep cannot be exported; use arith.select where nothing needs a guard", tvm.MostNested)
	}
	if stuck, ok := arms.Stuck[r.Op]; ok {
		r.Warnf(stuck.Load, noSpan, diag.MisplacedOp, "this reads memory even if the tir.if_then_else that it is for chooses the other arm, "+
			"because a %s between them may write; move it below that", stuck.Write.Name).
			Relate(stuck.Write.Locate(stuck.Write.NameSpan), "this may write").
			Relate(r.Op.Locate(r.Op.NameSpan), "only one arm of this uses the load")
	}
}
