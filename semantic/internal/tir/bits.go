package tir

import (
	"irls/internal/diag"
	"irls/internal/ir"
)

func init() {
	a, b, result := one("a", intLike), one("b", sameAs("a")), slots{one("result", sameAs("a"))}
	shifted := slots{a, one("n", sameAs("a"))}
	declare(&builtin{
		Name: "bitwise_and", Doc: "Gives the bits that both operands have.",
		Operands: slots{a, b}, Results: result, Effect: pure,
	}, &builtin{
		Name: "shift_right", Doc: "Shifts right by n bits, filling with the sign, or with zeros if the type is unsigned.",
		Operands: shifted, Results: result, Attrs: attrs{flag("unsigned")}, Effect: pure,
		Verify: verifyShift,
	})
}

func verifyShift(c *checker, op *ir.Stmt) {
	a := op.Operand("a")
	width := a.Type.ElemOrSelf().Width
	if width == 1 {
		c.Errorf(spanOfType(a), diag.InvalidType, "%s cannot shift a single bit", op.Name)
	}
	checkUnsigned(c, op, a.Type)
	checkConstant(c, op, "n", "the shift", 0, int64(width-1))
}
