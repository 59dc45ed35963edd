package tir

import (
	"cmp"
	"math"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/tvm"
)

// A stackKind is what each slot of a stack holds.
type stackKind struct {
	holds string   // for messages
	elem  *ir.Type // nil for a struct
	bytes int64
}

var (
	shapeSlots  = &stackKind{"i64 sizes", ir.I64, 8}
	codeSlots   = &stackKind{"i32 type codes", ir.I32, 4}
	valueSlots  = &stackKind{"TVMValue structs", nil, tvm.ValueBytes}
	tensorSlots = &stackKind{"DLTensor structs", nil, tvm.TensorBytes}

	stackKinds = map[string]*stackKind{"shape": shapeSlots, "arg_tcode": codeSlots, "arg_value": valueSlots, "array": tensorSlots}
)

// mostStackBytes is what one op may take of a thread's stack, which is often only a megabyte.
const mostStackBytes = 256 << 10

func init() {
	int32Attr := intIn(math.MinInt32, math.MaxInt32)
	dtype := attrKind{Summary: "a scalar type, or a 1-D vector type", Accepts: func(a ir.Attr) bool {
		t, ok := a.(ir.TypeAttr)
		return ok && (t.Type.IsScalar() || t.Type == tvm.Handle || isLanes(t.Type) && t.Type.Elem.IsScalar())
	}}
	result := slots{one("result", handle)}
	declare(&builtin{
		Name: "tvm_stack_alloca", Doc: "Sets aside uninitialized slots for sizes, type codes, TVMValues or DLTensors, until the function returns.",
		Results: slots{one("result", either(handle, where("a memref", (*ir.Type).IsMemRef)))},
		Attrs:   attrs{attr("kind", textOf("shape", "arg_tcode", "arg_value", "array")), attr("num", natural)},
		Place:   hostOnly, Origin: stackMemory, Verify: verifyStackAlloca,
	}, &builtin{
		Name: "tvm_stack_make_shape", Doc: "Puts its operands in an array of i64 on the stack, to be the shape or the strides of a DLTensor.",
		Operands: slots{many("sizes", idxType)}, Results: result,
		Place: hostOnly, Origin: stackMemory, Verify: func(c *checker, _ *ir.Stmt) { keepInFunction(c) },
	}, &builtin{
		Name: "tvm_stack_make_array", Doc: "Builds a DLTensor on the stack; null strides mean row-major without gaps.",
		Operands: slots{one("data", ptrType), one("shape", ptrType), one("strides", ptrType), one("elem_offset", idxType)}, Results: result,
		Attrs: attrs{attr("ndim", intIn(0, math.MaxInt32)), attr("dtype", dtype), optionalAttr("device_type", int32Attr), optionalAttr("device_id", int32Attr)},
		Place: hostOnly, Origin: stackMemory, Verify: verifyMakeArray,
	}, &builtin{
		Name: "tvm_static_handle", Doc: "Gives the address of a TVMValue that belongs to this op, starts as null and outlives calls.",
		Results: result, Effect: special, Place: hostOnly, Origin: stackMemory,
	})
}

// stackOf returns the kind and the number of the slots that an op gives, or nil if it gives none.
func stackOf(op opdef.Ref) (*stackKind, int64) {
	switch s := op.Stmt(); {
	case s == nil:
	case op.Is("tir.tvm_stack_alloca"):
		return stackKinds[s.Text("kind")], s.Int("num")
	case op.Is("tir.tvm_stack_make_shape"):
		return shapeSlots, int64(len(s.Operands))
	case op.Is("tir.tvm_stack_make_array"):
		return tensorSlots, 1
	case op.Is("tir.tvm_static_handle"):
		return valueSlots, 1
	}
	return nil, 0
}

func stackMemory(op opdef.Ref) memory {
	kind, count := stackOf(op)
	return memory{elem: kind.elem, space: global, after: ir.MulSize(count, kind.bytes)}
}

func keepInFunction(c *checker) {
	limitUsers(c, "lies on the function's stack and cannot be returned", func(user *ir.Op) bool {
		return user.Name != "func.return" && user.Name != "tir.ret"
	})
}

func verifyStackAlloca(c *checker, op *ir.Stmt) {
	kind, count := stackOf(c.Self())
	if result := op.Results[0]; result.Type != tvm.Handle {
		want, choices := tvm.Handle, tvm.Handle.String()
		if kind.elem != nil {
			want = ir.MemRef([]int64{count}, kind.elem, nil, nil)
			choices += " or " + want.String()
		}
		if !result.Type.Matches(want) {
			d := c.Errorf(result.TypeSpan, diag.TypeMismatch, "a stack of %s is a %s, and not a %s", kind.holds, choices, result.Type.Brief())
			c.OfferResultType(d, 0, want)
		}
	}
	keepInFunction(c)
	if most := mostStackBytes / kind.bytes; count > most {
		noExport(c, op.AttrSpan("num"), "a stack can have at most %d %s; use memref.alloc", most, kind.holds)
	}
}

func verifyMakeArray(c *checker, op *ir.Stmt) {
	t := op.Attr("dtype").(ir.TypeAttr).Type
	data, operand := memoryIn(c.Self(), "data"), op.Operand("data")
	if data.elem != nil && !describes(t, data.elem) {
		c.Errorf(op.AttrSpan("dtype"), diag.TypeMismatch, "the dtype is %s, but %s holds %s", t, operand, data.elem)
	}
	checkExtents(c, op, "shape")
	checkExtents(c, op, "strides")

	dtype, named := tvm.DTypeOf(t)
	if offset := constantIn(c.Self(), "elem_offset"); offset != 0 && offset != ir.Dynamic {
		if dtype.Bits*dtype.Lanes < 8 {
			c.Errorf(op.Operand("elem_offset").Span, diag.InvalidOperand, "an offset is kept in bytes, so it must be 0 for %s, but it is %d", t, offset)
		}
		data.elem = ir.I8
		data.plus(ir.MulSize(offset, dtype.Bytes())).check(c, op, operand, op.Operand("elem_offset"), touch{})
	}
	keepInFunction(c)
	if !named {
		noExport(c, op.AttrSpan("dtype"), "DLPack has no dtype for %s", t)
	}
}

// describes reports whether a dtype suits memory with some elements. It may group them, and give them a sign.
func describes(dtype, elem *ir.Type) bool {
	if elem.IsVector() && dtype.IsVector() && !ir.CompatibleShapes(dtype, elem) {
		return false
	}
	dtype, elem = dtype.ElemOrSelf(), elem.ElemOrSelf()
	whole := func(t *ir.Type) bool { return t.IsInteger() || t.IsIndex() }
	hasNoSign := dtype.Signedness == ir.Signless && elem.Signedness == ir.Signed || elem.Signedness == ir.Signless
	return dtype.Matches(elem) || elem.IsOpaque() || whole(dtype) && whole(elem) && dtype.Width == elem.Width && hasNoSign
}

// checkExtents checks the shape or the strides of a DLTensor.
func checkExtents(c *checker, op *ir.Stmt, slot string) {
	m, operand := checkStack(c, op, slot, shapeSlots), op.Operand(slot)
	if rank := op.Int("ndim"); m.after != ir.Dynamic && m.after != rank*shapeSlots.bytes {
		d := c.Errorf(operand.Span, diag.ShapeMismatch, "ndim is %d, but %s has %s", rank, operand, diag.Count(int(m.after/shapeSlots.bytes), "element"))
		relateOrigin(c, d, m, operand)
	}
	m.check(c, op, operand, operand, touch{access: read})
}

// checkStack checks that the operand in a slot can be a stack of some kind, and returns its memory.
// Any memory but another stack can hold structs.
func checkStack(c *checker, op *ir.Stmt, slot string, want *stackKind) memory {
	m, operand := memoryIn(c.Self(), slot), op.Operand(slot)
	var have string
	if kind, _ := stackOf(m.origin); kind != nil && kind != want && (operand.Type == tvm.Handle || want.elem != m.elem) {
		have = kind.holds
	} else if want.elem != nil && m.elem != nil && !m.elem.Matches(want.elem) && !m.elem.IsOpaque() {
		have = m.elem.String()
	}
	if have != "" {
		d := c.Errorf(operand.Span, diag.TypeMismatch, "%s needs %s here, but %s holds %s", op.Name, want.holds, operand, have)
		relateOrigin(c, d, m, operand)
	}
	return m
}

// checkSlot checks a touch of the first bytes of one of the slots that some memory holds.
// A number that is [ir.Dynamic] may be any.
func checkSlot(c *checker, op *ir.Stmt, m memory, kind *stackKind, stack, position *ir.Operand, number int64, t touch) {
	if have, count := stackOf(m.origin); have == kind && stack.Type == tvm.Handle && number != ir.Dynamic && (number < 0 || number >= count) {
		d := c.Errorf(cmp.Or(position, stack).Span, diag.InvalidSlice, "%s has %s, so it has no slot %d", stack, diag.Count(int(count), "slot"), number)
		relateOrigin(c, d, m, stack)
	}
	m.elem = ir.I8
	m.plus(ir.MulSize(number, kind.bytes)).check(c, op, stack, cmp.Or(position, stack), t)
}

func relateOrigin(c *checker, d *diag.Diagnostic, m memory, operand *ir.Operand) {
	if m.origin.Exists() && !m.origin.IsLabel() {
		c.Relate(d, m.origin, noSpan, operand.String()+" comes from here")
	}
}
