package tir

import (
	"math"
	"strconv"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/source"
	"irls/internal/tvm"
)

func init() {
	literal := attrKind{Summary: "an integer, true, false, a float or a string, with no type but i64 or f64", Accepts: func(a ir.Attr) bool {
		t := ir.TypeOfAttr(a)
		return is[ir.String](a) || is[ir.Int](a) && (t == ir.I64 || t == ir.I1) || is[ir.Float](a) && t == ir.F64
	}}
	scalar := where("an integer of 1 to 64 bits, index, a float of up to 64 bits or !tir.handle", func(t *ir.Type) bool {
		return t.IsScalar() && 1 <= t.Width && t.Width <= 64 || t == tvm.Handle
	})
	half := intIn(0, math.MaxUint32)
	declare(&builtin{
		Name: "imm", Doc: "Gives a literal that its type must hold without wrapping or overflow, or a handle to a constant string.",
		Results: slots{one("result", scalar)}, Attrs: attrs{attr("value", literal), flag("unsigned")}, Effect: pure,
		Origin: originOfString, Verify: verifyImm,
	}, &builtin{
		Name: "large_uint_imm", Doc: "Gives the constant high * 2^32 + low.",
		Results: slots{one("result", either(exactly(ir.I64), exactly(ir.Integer(64, ir.Unsigned))))},
		Attrs:   attrs{attr("low", half), attr("high", half)}, Effect: pure,
	})
}

func originOfString(op opdef.Ref) memory {
	return memory{elem: ir.I8, space: global, after: int64(len(op.Stmt().Text("value"))) + 1, constant: true}
}

func verifyImm(c *checker, op *ir.Stmt) {
	t, span := op.Results[0].Type, op.AttrSpan("value")
	checkUnsigned(c, op, t)
	switch value := op.Attr("value").(type) {
	case ir.String:
		if t != tvm.Handle {
			d := c.Errorf(op.Results[0].TypeSpan, diag.TypeMismatch, "a string gives a !tir.handle, not %s", t)
			c.OfferResultType(d, 0, tvm.Handle)
		}
	case ir.Int:
		checkInteger(c, op, value, t)
	case ir.Float:
		if t.IsFloat() {
			checkFloat(c, op, value.Value(), t)
		} else {
			c.Errorf(span, diag.InvalidLiteral, "%s is a float, so it cannot have the type %s", spellFloat(value.Value()), t)
		}
	}
}

// outOfRange is an error here, though only a warning where MLIR has its own verdict.
func outOfRange(c *checker, op *ir.Stmt, format string, args ...any) {
	c.Errorf(op.AttrSpan("value"), diag.LiteralRange, format, args...).Severity = diag.Error
}

func checkInteger(c *checker, op *ir.Stmt, n ir.Int, t *ir.Type) {
	span, written := op.AttrSpan("value"), strconv.FormatInt(n.Value, 10)
	if n.Wrapped {
		written = strconv.FormatUint(uint64(n.Value), 10)
	}
	low, high := integerRange(t, tvm.IsUnsigned(op, t))
	switch {
	case n.Type == ir.I1 && t.Width != 1:
		c.Errorf(span, diag.InvalidLiteral, "%s is a boolean, so it cannot have the type %s", n, t)
	case t.IsFloat():
		c.Errorf(span, diag.InvalidLiteral, "%s is an integer, so it cannot have the type %s", written, t).
			Offer("Write "+written+".0", source.Edit{Span: span, Text: written + ".0"})
	case t == tvm.Handle:
		c.Errorf(span, diag.InvalidLiteral, "%s is an integer, so it cannot have the type %s; tir.reinterpret makes a handle of an i64", written, t)
	case !n.Wrapped && n.Value < low:
		outOfRange(c, op, "%s does not fit in %s, whose least value is %d", written, nameOfInteger(op, t), low)
	case n.Wrapped || n.Value > high:
		d := c.Errorf(span, diag.LiteralRange, "%s does not fit in %s, whose greatest value is %d", written, nameOfInteger(op, t), high)
		d.Severity = diag.Error
		if _, unsignedHigh := integerRange(t, true); t.Width == 64 {
			d.Message += " here; tir.large_uint_imm gives any 64 bits"
		} else if t.IsSignless() && !n.Wrapped && n.Value <= unsignedHigh && op.Attr("unsigned") == nil {
			d.Message += "; it fits with the flag 'unsigned'"
			d.Offer("Add 'unsigned'", source.Edit{Span: source.Span{Start: span.End, End: span.End}, Text: ", unsigned"})
		}
	}
}

func integerRange(t *ir.Type, unsigned bool) (low, high int64) {
	if unsigned {
		return 0, math.MaxInt64 >> max(63-t.Width, 0)
	}
	high = math.MaxInt64 >> max(64-t.Width, 0)
	return ^high, high
}

func nameOfInteger(op *ir.Stmt, t *ir.Type) string {
	if tvm.Flag(op, "unsigned") && t.Signedness == ir.Signless {
		return "an unsigned " + t.String()
	}
	return t.String()
}

func checkFloat(c *checker, op *ir.Stmt, x float64, t *ir.Type) {
	format := t.Format
	code, _ := format.Encode(x)
	switch held := format.Decode(code); {
	case math.IsNaN(x):
		if !math.IsNaN(held) {
			outOfRange(c, op, "%s has no NaN", t)
		}
	case math.IsInf(x, 0) && overflowed(op):
		outOfRange(c, op, "this number does not fit in %s, whose greatest value is %s", t, spellFloat(format.Max()))
	case math.IsInf(x, 0):
		if held != x {
			outOfRange(c, op, "%s has no infinity", t)
		}
	case x > format.Max():
		outOfRange(c, op, "%s does not fit in %s, whose greatest value is %s", spellFloat(x), t, spellFloat(format.Max()))
	case x <= 0 && !format.HasSign():
		outOfRange(c, op, "%s does not fit in %s, whose values are all above 0", spellFloat(x), t)
	case x < -format.Max():
		outOfRange(c, op, "%s does not fit in %s, whose least value is %s", spellFloat(x), t, spellFloat(-format.Max()))
	}
}

// overflowed reports whether the value was written as a finite number that is too large for an f64.
func overflowed(op *ir.Stmt) bool {
	for _, d := range op.Findings {
		if d.Code == diag.LiteralRange && d.Span.Start == op.AttrSpan("value").Start {
			return true
		}
	}
	return false
}

func spellFloat(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }
