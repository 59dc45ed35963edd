package tir

import (
	"math"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/mma"
	"irls/internal/tvm"
)

// The ops that bring the operands of tir.ptx_mma to the registers, and take its result away.
func init() {
	declare(&builtin{
		Name: "ptx_ldmatrix", Doc: "Has the warp load 8x8 tiles of 16-bit units from shared memory; lane 8j + r names row r of tile j.",
		Operands: append(buffers("dst", "src"), optional("stride", idxType)),
		Attrs:    attrs{attr("num", intOf(1, 2, 4)), flag("trans"), optionalAttr("type", textOf(".b16"))},
		Place:    deviceOnly, SM: 75, Verify: verifyLoadMatrix,
	}, &builtin{
		Name: "ptx_cp_async", Doc: "Starts to copy some bytes from global to shared memory, which are undefined until their group is waited for.",
		Operands: buffers("dst", "src"), Attrs: attrs{attr("bytes", intOf(4, 8, 16))}, Place: deviceOnly, SM: 80,
		Verify: func(c *checker, op *ir.Stmt) {
			bytes := op.Int("bytes")
			dst := checkBuf(c, op, "dst", "dst_off", touch{access: write, spaces: shared, bytes: bytes, align: bytes})
			checkBuf(c, op, "src", "src_off", touch{access: read, spaces: global, bytes: bytes, align: bytes})
			checkSameElements(c, op, dst)
		},
	}, &builtin{
		Name: "ptx_commit_group", Doc: "Makes a group of the copies that this thread has started since the last one.",
		Place: deviceOnly, SM: 80,
	}, &builtin{
		Name: "ptx_wait_group", Doc: "Waits for all but the newest num groups of this thread's copies; other threads still need a barrier.",
		Attrs: attrs{attr("num", natural)}, Place: deviceOnly, SM: 80,
	}, &builtin{
		Name: "mma_fill", Doc: "Sets local_size elements of a local buffer to zero.",
		Operands: slots{one("buf", bufType), one("off", idxType)}, Attrs: attrs{attr("local_size", intIn(1, math.MaxInt64))}, Place: deviceOnly,
		Verify: func(c *checker, op *ir.Stmt) {
			const beyondAnyBuffer = 1 << 40 // and few enough to count their bytes
			bytes := memoryIn(c.Self(), "buf").bytes(min(op.Int("local_size"), beyondAnyBuffer))
			checkBuf(c, op, "buf", "off", touch{access: write, spaces: local, bytes: bytes})
		},
	}, &builtin{
		Name: "mma_store", Doc: "Writes the sums that the warp holds for tir.ptx_mma as a row-major tile, whose rows are stride elements apart.",
		Operands: slots{one("dst", ptrType), one("src", bufType), one("src_off", idxType), one("stride", idxType)},
		Attrs:    attrs{attr("m", intOf(16)), attr("n", intOf(8, 16))}, Place: deviceOnly, Verify: verifyMmaStore,
	})
}

// checkSameElements checks that the memory of dst holds what src does.
func checkSameElements(c *checker, op *ir.Stmt, to memory) {
	if dst, src := op.Operand("dst"), op.Operand("src"); to.elem != nil && !to.elem.Matches(src.Type.Elem) {
		c.Errorf(dst.Span, diag.TypeMismatch, "%s copies elements as they are, but %s holds %s and %s holds %s", op.Name, dst, to.elem, src, src.Type.Elem).
			Relate(spanOfType(src), "the type of %s", src)
	}
}

// tileSpan returns how many elements a tile reaches over, at least. The stride may be [ir.Dynamic].
func tileSpan(lines, length, stride int64) int64 {
	return ir.AddSize(ir.MulSize(lines-1, max(stride, 0)), length)
}

func verifyLoadMatrix(c *checker, op *ir.Stmt) {
	const rowBytes, byteTileRows = 16, 32
	elem, stride := op.Operand("src").Type.Elem, op.Operand("stride")
	checkSameElements(c, op, memoryIn(c.Self(), "dst"))
	source := touch{access: read, spaces: shared, bytes: rowBytes, align: rowBytes}
	switch ofBytes := tvm.TransposesBytes(op); {
	case ofBytes && op.Int("num") != 4:
		c.Errorf(op.AttrSpan("num"), diag.InvalidAttribute, "a transposed load of 8-bit elements takes a whole 32 x 16 tile, so 'num' must be 4")
	case ofBytes && stride == nil:
		c.Errorf(op.NameSpan, diag.CountMismatch, "a transposed load of 8-bit elements needs a fifth operand: the stride from one row to the next")
	case ofBytes:
		source.bytes, source.align = tileSpan(byteTileRows, rowBytes, constantIn(c.Self(), "stride")), 0
	case tvm.Flag(op, "trans") && (!elem.IsScalar() || elem.Width != 16):
		c.Errorf(attrNameSpan(op, "trans"), diag.InvalidAttribute, "%s transposes only elements of 16 or 8 bits, not %s", op.Name, elem)
	case stride != nil:
		c.Errorf(stride.Span, diag.CountMismatch, "only a transposed load of 8-bit elements takes a stride; here each lane names its own row")
	}
	checkBuf(c, op, "dst", "dst_off", touch{access: write, spaces: local, bytes: mma.RegisterBytes * op.Int("num"), align: mma.RegisterBytes})
	checkBuf(c, op, "src", "src_off", source)
}

func verifyMmaStore(c *checker, op *ir.Stmt) {
	n, src := op.Int("n"), memoryIn(c.Self(), "src")
	checkSameElements(c, op, memoryIn(c.Self(), "dst"))
	checkConstant(c, op, "stride", "the stride, which spans a row,", n, math.MaxInt64)
	checkBuf(c, op, "src", "src_off", touch{access: read, spaces: local, bytes: src.bytes(n / 2)})
	span := tileSpan(op.Int("m"), n, max(constantIn(c.Self(), "stride"), n))
	checkPtr(c, op, "dst", touch{access: write, spaces: global | shared, bytes: src.bytes(span)})
}
