package tir

import (
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/tvm"
)

func init() {
	bits := where("an integer, a float, a vector of fixed size whose lanes are not i1, or !tir.handle", func(t *ir.Type) bool {
		return t.IsScalar() || t == tvm.Handle || t.IsVector() && t.Scalable == nil && t.Elem.IsScalar() && t.Elem.Width != 1
	})
	buffer := where("a ranked memref with the default layout that holds no fragments or texels", func(t *ir.Type) bool {
		return isBuf(t) && t.HasIdentityLayout()
	})
	declare(&builtin{
		Name: "reinterpret", Doc: "Gives the same bits another type, with lane 0 in the lowest, or views what a handle points to as a memref.",
		Operands: slots{one("x", bits), many("sizes", exactly(ir.Index))}, Results: slots{one("result", either(bits, buffer))}, Effect: pure,
		Origin: originOfReinterpreted, Verify: verifyReinterpret,
	}, &builtin{
		Name: "isnullptr", Doc: "Tells whether a handle is null.",
		Operands: slots{one("p", handle)}, Results: slots{one("result", boolType)}, Effect: pure,
	})
}

// originOfReinterpreted lets a memref keep what is known of its handle. A handle that it makes is trusted.
func originOfReinterpreted(op opdef.Ref) memory {
	if s := op.Stmt(); s.Results[0].Type.IsMemRef() && s.Operands[0].Type == tvm.Handle {
		return memoryAt(op, 0)
	}
	return trusted
}

func verifyReinterpret(c *checker, op *ir.Stmt) {
	x, result, sizes := op.Operand("x"), op.Results[0], op.Group("sizes")
	from, to := x.Type, result.Type
	if want := to.DynamicSizes(); len(sizes) != want {
		c.Errorf(result.TypeSpan, diag.CountMismatch, "%s needs a size for each '?' in %s: %d, not %d", op.Name, to, want, len(sizes))
		return
	}
	isAddress := func(t *ir.Type) bool { return t == tvm.Handle || t.Width == 64 && !t.IsFloat() }
	switch {
	case to.IsMemRef() && from != tvm.Handle:
		c.Errorf(spanOfType(x), diag.InvalidType, "only a !tir.handle can be viewed as a memref, not %s", from)
	case to.IsMemRef():
		checkViewed(c, op, to)
	case from == tvm.Handle && !isAddress(to):
		c.Errorf(result.TypeSpan, diag.InvalidType, "a handle can only become a 64-bit integer or a memref, not %s", to)
	case to == tvm.Handle && !isAddress(from):
		c.Errorf(spanOfType(x), diag.InvalidType, "only a 64-bit integer can become a handle, not %s", from)
	case widthOf(from) != widthOf(to):
		c.Errorf(result.TypeSpan, diag.TypeMismatch, "%s keeps each bit, but %s has %s and %s has %s",
			op.Name, from, ir.SizeString(widthOf(from)), to, ir.SizeString(widthOf(to)))
	case from != to && (from.IsVector() || to.IsVector() || from.IsFloat() && from.Width > 8 || to.IsFloat() && to.Width > 8) && !fillsBytes(from, to):
		noExport(c, result.TypeSpan, "%s from %s to %s cannot be exported: their bits do not fill a type of CUDA's", op.Name, from, to)
	}
	checkHeldInCUDA(c, op)
}

func fillsBytes(types ...*ir.Type) bool {
	for _, t := range types {
		if t = t.ElemOrSelf(); 8*tvm.Bytes(t) != int64(t.Width) {
			return false
		}
	}
	return true
}

func widthOf(t *ir.Type) int64 {
	switch lanes, counted := t.Elements(); {
	case t == tvm.Handle:
		return 64
	case !t.IsVector():
		return int64(t.Width)
	case counted:
		return ir.MulSize(lanes, int64(t.Elem.Width))
	}
	return ir.Dynamic
}

// checkViewed checks a memref against what is known of the handle that it views.
func checkViewed(c *checker, op *ir.Stmt, t *ir.Type) {
	bytes, next := tvm.Bytes(t.Elem), 1
	for _, size := range t.Shape {
		if size == ir.Dynamic {
			if values := constantAt(c.Self(), next); len(values) == 1 {
				if size = values[0]; size < 0 {
					c.Errorf(op.Operands[next].Span, diag.InvalidOperand, "a size cannot be negative, but %s is %d", op.Operands[next], size)
				}
			}
			next++
		}
		bytes = ir.MulSize(bytes, size)
	}
	checkPtr(c, op, "x", touch{spaces: spaceOfType(t), bytes: bytes, align: tvm.Bytes(t.Elem.ElemOrSelf())})
}
