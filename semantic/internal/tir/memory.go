package tir

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/tvm"
)

// A space is a set of the kinds of memory.
type space uint8

const (
	global space = 1 << iota
	shared
	local

	unknownSpace space = 0
)

func (s space) String() string {
	var names []string
	for i, name := range []string{"global", "shared", "local"} {
		if s&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return anyOf(names)
}

// An access is a set of ways to touch memory, numbered as in rw_mask.
type access uint8

const (
	read access = 1 << iota
	write
)

// A memory is what is known of an address. Start from [trusted]: a number that is not known is [ir.Dynamic].
type memory struct {
	origin opdef.Ref // the op that made the handle, or else the buffer; it may be absent
	elem   *ir.Type  // nil if unknown
	space  space
	// onStack marks a memref.alloca outside any kernel, for an op that may run anywhere.
	// It is local if the op runsOnDevice.
	onStack bool

	before, after int64 // the bytes of the buffer on each side of the address
	offset        int64 // in bytes from the start of the allocation, which is aligned

	denied   access // by an rw_mask
	constant bool
}

// trusted is the memory of which nothing is known.
var trusted = memory{before: ir.Dynamic, after: ir.Dynamic, offset: ir.Dynamic}

// bytes returns the size of some elements, either of which may be unknown.
func (m memory) bytes(elements int64) int64 {
	if m.elem == nil {
		return ir.Dynamic
	}
	return ir.MulSize(elements, tvm.Bytes(m.elem))
}

// plus moves the address by a number of elements, which may be [ir.Dynamic].
func (m memory) plus(elements int64) memory {
	bytes := m.bytes(elements)
	m.before, m.after, m.offset = ir.AddSize(m.before, bytes), ir.AddSize(m.after, ir.MulSize(bytes, -1)), ir.AddSize(m.offset, bytes)
	return m
}

// A touch is what an op does at an address. What is zero is not checked, nor is [ir.Dynamic].
type touch struct {
	access access
	spaces space
	bytes  int64 // from the address on
	align  int64 // in bytes
}

// checkPtr checks a touch of the handle or memref in a slot, and returns its memory.
func checkPtr(c *checker, op *ir.Stmt, slot string, t touch) memory {
	m := memoryIn(c.Self(), slot)
	m.check(c, op, op.Operand(slot), op.Operand(slot), t)
	return m
}

// checkBuf checks a touch of the memref in one slot at the offset in another, and returns the memory there.
func checkBuf(c *checker, op *ir.Stmt, buf, off string, t touch) memory {
	whole, offset := memoryIn(c.Self(), buf), constantIn(c.Self(), off)
	m, blamed := whole.plus(offset), op.Operand(off)
	if offset == 0 || whole.after != ir.Dynamic && whole.after < t.bytes { // No offset would do.
		m, blamed = whole, op.Operand(buf)
	}
	m.check(c, op, op.Operand(buf), blamed, t)
	return m
}

// check blames one operand for the wrong kind of memory, and another for the wrong position in it.
func (m memory) check(c *checker, op *ir.Stmt, buffer, position *ir.Operand, t touch) {
	var d *diag.Diagnostic
	switch {
	case t.spaces != unknownSpace && m.space != unknownSpace && t.spaces&m.space == 0:
		d = c.Errorf(buffer.Span, diag.LayoutMismatch, "%s needs %s memory here, but %s is %s", op.Name, t.spaces, buffer, m.space)
	case t.access&write != 0 && m.constant:
		d = c.Errorf(buffer.Span, diag.InvalidOperand, "%s writes to %s, which is a constant", op.Name, buffer)
	case t.access&m.denied != 0:
		verb := map[access]string{read: "reads", write: "writes", read | write: "reads and writes"}[t.access&m.denied]
		d = c.Errorf(buffer.Span, diag.InvalidOperand, "%s %s through %s, which its rw_mask does not allow", op.Name, verb, buffer)
	case m.before != ir.Dynamic && m.before < 0:
		d = c.Errorf(position.Span, diag.InvalidSlice, "this address is %s before the start of %s", byteCount(-m.before), buffer)
	case m.after != ir.Dynamic && m.after < 0:
		d = c.Errorf(position.Span, diag.InvalidSlice, "this address is %s past the end of %s", byteCount(-m.after), buffer)
	case m.after != ir.Dynamic && m.after < t.bytes:
		d = c.Errorf(position.Span, diag.InvalidSlice, "%s touches %s here, but %s has only %d from this address on", op.Name, byteCount(t.bytes), buffer, m.after)
	case m.offset != ir.Dynamic && t.align > 0 && m.offset%t.align != 0:
		d = c.Errorf(position.Span, diag.InvalidOperand, "%s needs an address that is a multiple of %d bytes, but this is %s into its buffer", op.Name, t.align, byteCount(m.offset))
	default:
		return
	}
	if m.origin.Exists() && !m.origin.IsLabel() {
		c.Relate(d, m.origin, noSpan, buffer.String()+" comes from here")
	}
}

func byteCount(n int64) string { return diag.Count(int(n), "byte") }

// spanOfView returns how many elements lie from the first of a strided memref to just past its last.
func spanOfView(t *ir.Type) int64 {
	layout, strided := t.Strides()
	if slices.Contains(t.Shape, 0) {
		return 0
	}
	if !strided || slices.ContainsFunc(layout.Strides, func(stride int64) bool { return stride < 0 }) {
		return ir.Dynamic
	}
	span := int64(1)
	for axis, size := range t.Shape {
		span = ir.AddSize(span, ir.MulSize(ir.AddSize(size, -1), layout.Strides[axis]))
	}
	return span
}
