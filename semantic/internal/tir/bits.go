package tir

import (
	"math"

	"irls/internal/diag"
	"irls/internal/ir"
)

func init() {
	a, result := one("a", intLike), slots{one("result", sameAs("a"))}
	pair, shifted := slots{a, one("b", sameAs("a"))}, slots{a, one("n", sameAs("a"))}
	declare(&builtin{
		Name: "bitwise_and", Doc: "Gives the bits that both operands have.",
		Operands: pair, Results: result, Effect: pure,
	}, &builtin{
		Name: "bitwise_or", Doc: "Gives the bits that either operand has.",
		Operands: pair, Results: result, Effect: pure,
	}, &builtin{
		Name: "bitwise_xor", Doc: "Gives the bits in which the operands differ.",
		Operands: pair, Results: result, Effect: pure,
	}, &builtin{
		Name: "bitwise_not", Doc: "Flips each bit.",
		Operands: slots{a}, Results: result, Effect: pure,
	}, &builtin{
		Name: "popcount", Doc: "Counts the bits that are set.",
		Operands: slots{a}, Results: result, Effect: pure,
	}, &builtin{
		Name: "shift_left", Doc: "Shifts left by n bits, and loses those that leave the type.",
		Operands: shifted, Results: result, Effect: pure,
		Verify: verifyShift,
	}, &builtin{
		Name: "shift_right", Doc: "Shifts right by n bits, filling with the sign, or with zeros if the type is unsigned.",
		Operands: shifted, Results: result, Attrs: attrs{flag("unsigned")}, Effect: pure,
		Verify: verifyShift,
	}, &builtin{
		Name: "q_multiply_shift", Doc: "Gives x * y * 2^s / 2^q, rounded to the nearest integer with ties going up, and wrapped to 32 bits.",
		Operands: slots{one("x", orVectorOf(i32Type)), one("y", sameAs("x")), one("q", sameAs("x")), one("s", sameAs("x"))},
		Results:  slots{one("result", sameAs("x"))}, Effect: pure,
		Verify: verifyFixedPoint,
	}, &builtin{
		Name: "isnan", Doc: "Tells whether a float is a NaN.",
		Operands: slots{one("x", fltLike)}, Effect: pure,
		Results: slots{one("result", derivedFrom("x", func(t *ir.Type) *ir.Type { return t.WithElem(ir.I1) }))},
	}, &builtin{
		Name: "fma", Doc: "Gives a * b + c, rounded once.",
		Operands: slots{one("a", fltLike), one("b", sameAs("a")), one("c", sameAs("a"))}, Results: result, Effect: pure,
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

func verifyFixedPoint(c *checker, op *ir.Stmt) {
	const mostLeft, mostRight = 31, 63
	checkConstant(c, op, "q", "the number of fraction bits", 0, math.MaxInt64)
	checkConstant(c, op, "q", "the shift to the right", 0, mostRight)
	checkConstant(c, op, "s", "the exponent of the scale", -mostRight, mostLeft)
	q, s := constantsIn(c.Self(), "q"), constantsIn(c.Self(), "s")
	for lane := 0; len(q) > 0 && len(s) > 0 && lane < max(len(q), len(s)); lane++ {
		q, s := q[lane%len(q)], s[lane%len(s)]
		if right := q + max(-s, 0); right < 1 || right > mostRight {
			c.Errorf(op.Operand("q").Span.To(op.Operand("s").Span), diag.InvalidOperand,
				"with q = %d and s = %d the product is shifted right by %d bits, but that must be from 1 to %d", q, s, right, mostRight)
			return
		}
	}
}
