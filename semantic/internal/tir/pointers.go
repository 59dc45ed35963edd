package tir

import (
	"math"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/tvm"
	"irls/semantic/internal/ops"
)

func init() {
	strided := where("a ranked memref with a strided layout that holds no fragments or texels", func(t *ir.Type) bool {
		if !t.IsMemRef() || !t.IsRanked() || tvm.IsFragment(t) || tvm.IsTexture(t) {
			return false
		}
		_, ok := t.Strides()
		return ok
	})
	addend := where("an integer of 32 or 64 bits, index, f16, bf16, f32 or f64", func(t *ir.Type) bool {
		return isFlt(t) || isInt(t) && tvm.Bytes(t) >= 4
	})
	declare(&builtin{
		Name: "address_of", Doc: "Gives the address of an element, and loads nothing.",
		Operands: slots{one("m", strided), many("indices", exactly(ir.Index))}, Results: slots{one("address", handle)}, Effect: pure,
		Origin: elementAddressed, Verify: verifyAddressOf,
	}, &builtin{
		Name: "tvm_access_ptr", Doc: "Gives the address off elements into a buffer, for a consumer that reads (rw_mask 1), writes (2) or updates (3) extent elements.",
		Operands: slots{one("buf", bufType), one("off", idxType), one("extent", idxType)}, Results: slots{one("address", handle)},
		Attrs: attrs{attr("rw_mask", intOf(1, 2, 3))}, Effect: special,
		Origin: rangeAccessed, Verify: verifyAccessPtr,
	}, &builtin{
		Name: "prefetch", Doc: "Hints that memory will soon be read (rw 0) or written (1); locality 3 asks for the nearest cache, and cache 0 means instructions.",
		Operands: slots{one("p", ptrType)},
		Attrs:    attrs{optionalAttr("rw", intOf(0, 1)), optionalAttr("locality", intIn(0, 3)), optionalAttr("cache", intOf(0, 1))},
	}, &builtin{
		Name: "atomic_add", Doc: "Adds a value to an element in one indivisible step, and gives what the element held before.",
		Operands: slots{one("p", ptrType), one("v", addend)}, Results: slots{one("old", sameAs("v"))},
		Verify: verifyAtomicAdd,
	}, &builtin{
		Name: "mem_copy", Doc: "Copies bytes between two ranges that do not overlap.",
		Operands: slots{one("dst", ptrType), one("src", ptrType), one("bytes", idxType)},
		Verify:   verifyMemCopy,
	})
}

func verifyAddressOf(c *checker, op *ir.Stmt) {
	m := op.Operand("m")
	if ops.CheckIndexCount(c, op, "indices", m.Type); c.Failed() {
		return
	}
	if elem := m.Type.Elem; (elem.IsInteger() || elem.IsFloat()) && elem.Width < 8 {
		c.Errorf(spanOfType(m), diag.InvalidType, "an element of type %s is less than a byte, so it has no address", elem)
	}
	for axis, index := range op.Group("indices") {
		for _, n := range constantAt(c.Self(), 1+axis) {
			if size := m.Type.Shape[axis]; n < 0 || size != ir.Dynamic && n >= size {
				c.Errorf(index.Span, diag.InvalidSlice, "%s is %d, which is outside dimension %d of %s", index, n, axis, m.Type)
			}
		}
	}
}

func elementAddressed(op opdef.Ref) memory {
	s := op.Stmt()
	layout, _ := s.Operand("m").Type.Strides()
	if len(layout.Strides) != len(s.Group("indices")) {
		return trusted
	}
	var elements int64
	for axis, stride := range layout.Strides {
		switch index := constantAt(op, 1+axis); {
		case len(index) != 1, index[0] < 0:
			elements = ir.Dynamic
		case s.Operand("m").Type.Shape[axis] != ir.Dynamic && index[0] >= s.Operand("m").Type.Shape[axis]:
			return trusted // That has been reported.
		default:
			elements = ir.AddSize(elements, ir.MulSize(index[0], stride))
		}
	}
	return memoryIn(op, "m").plus(elements)
}

func verifyAccessPtr(c *checker, op *ir.Stmt) {
	checkConstant(c, op, "extent", "the extent", 0, math.MaxInt64)
	m := checkBuf(c, op, "buf", "off", touch{access: access(op.Int("rw_mask"))})
	m.check(c, op, op.Operand("buf"), op.Operand("extent"), touch{bytes: m.bytes(constantIn(c.Self(), "extent"))})
}

func rangeAccessed(op opdef.Ref) memory {
	m := memoryIn(op, "buf").plus(constantIn(op, "off"))
	if m.before != ir.Dynamic && m.before < 0 || m.after != ir.Dynamic && m.after < 0 {
		return trusted // That has been reported.
	}
	m.denied |= (read | write) &^ access(op.Stmt().Int("rw_mask"))
	return m
}

func verifyAtomicAdd(c *checker, op *ir.Stmt) {
	p, v := op.Operand("p"), op.Operand("v")
	if elem := memoryIn(c.Self(), "p").elem; elem != nil && !elem.Matches(v.Type) {
		c.Errorf(v.Span, diag.TypeMismatch, "%s is %s, but %s points to %s", v, v.Type, p, elem)
	}
	size := tvm.Bytes(v.Type)
	if checkPtr(c, op, "p", touch{access: read | write, spaces: global | shared, bytes: size, align: size}).onStack {
		c.Later(func(r *review) {
			if runsOnDevice(r, r.Op) {
				r.Errorf(r.Op, p.Span, diag.LayoutMismatch, "%s needs %s memory here, but %s is %s", op.Name, global|shared, p, local)
			}
		})
	}
	if v.Type == ir.BF16 {
		needsSM(c, v.Span, 80, "an atomic addition of bf16")
	}
}

func verifyMemCopy(c *checker, op *ir.Stmt) {
	checkConstant(c, op, "bytes", "the size", 0, math.MaxInt64)
	bytes := constantIn(c.Self(), "bytes")
	to, from := checkPtr(c, op, "dst", touch{access: write}), checkPtr(c, op, "src", touch{access: read})
	to.check(c, op, op.Operand("dst"), op.Operand("bytes"), touch{bytes: bytes})
	from.check(c, op, op.Operand("src"), op.Operand("bytes"), touch{bytes: bytes})
	if gap := distance(c.Self(), to, from); gap != ir.Dynamic && bytes > max(gap, -gap) {
		c.Errorf(op.Operand("src").Span, diag.InvalidOperand, "the ranges overlap: they start %s apart, and each has %d", byteCount(max(gap, -gap)), bytes)
	}
}

// distance returns how many bytes lie between the first two operands of an op, or [ir.Dynamic].
func distance(op opdef.Ref, first, second memory) int64 {
	a, i := op.Source(0)
	b, j := op.Source(1)
	if a.Exists() && a.Same(b) && i == j {
		return 0
	}
	if a.Is("tir.address_of", "tir.tvm_access_ptr") {
		a, i = a.Source(0)
	}
	if b.Is("tir.address_of", "tir.tvm_access_ptr") {
		b, j = b.Source(0)
	}
	if a.Exists() && a.Same(b) && i == j {
		return ir.AddSize(first.before, ir.MulSize(second.before, -1))
	}
	return ir.Dynamic
}
