package tir

import (
	"fmt"
	"math"
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/mma"
	"irls/internal/source"
	"irls/internal/tvm"
)

// The ops of nvcuda::wmma, which the whole warp runs with equal operands.
func init() {
	shape := attrs{optionalAttr("m", anyInt), optionalAttr("n", anyInt), optionalAttr("k", anyInt)}
	layout := attrs{attr("layout", textOf(mma.Row.Major(), mma.Col.Major()))}
	tile := slots{one("frag", fragType), one("i", idxType), one("p", ptrType), one("stride", idxType)}
	var product slots
	for _, name := range productSlots {
		product = append(product, one(name, fragType), one("i"+name, idxType))
	}
	declare(&builtin{
		Name: "tvm_load_matrix_sync", Doc: "Has the warp load a fragment from a tile whose rows, or columns, are stride elements apart.",
		Operands: tile, Attrs: slices.Concat(layout, shape), Effect: updates, Place: deviceOnly, SM: 70,
		Verify: func(c *checker, op *ir.Stmt) { verifyTileCopy(c, op, read) },
	}, &builtin{
		Name: "tvm_store_matrix_sync", Doc: "Has the warp store an accumulator as a tile whose rows, or columns, are stride elements apart.",
		Operands: tile, Attrs: slices.Concat(layout, shape), Place: deviceOnly, SM: 70,
		Verify: func(c *checker, op *ir.Stmt) { verifyTileCopy(c, op, write) },
	}, &builtin{
		Name: "tvm_fill_fragment", Doc: "Sets each element of an accumulator to a value.",
		Operands: slots{tile[0], tile[1], one("v", anyType)}, Attrs: shape, Place: deviceOnly, SM: 70, Verify: verifyFill,
	}, &builtin{
		Name: "tvm_mma_sync", Doc: "Has the warp compute D = A x B + C on its tensor cores; D may be C.",
		Operands: product, Attrs: shape, Place: deviceOnly, SM: 70, Verify: verifyWarpProduct,
	}, &builtin{
		Name: "tvm_bmma_sync", Doc: "Has the warp add to C, for matrices of bits, the number of ones in the xor or the and of each row of A and column of B.",
		Operands: product, Attrs: slices.Concat(attrs{bitOpAttr}, shape), Place: deviceOnly, SM: 75, Verify: verifyWarpProduct,
	})
}

func needsSMFor(c *checker, op *ir.Stmt, slot string, f mma.Fragment) {
	needsSM(c, op.Operand(slot).Span, f.Capability(), fmt.Sprintf("an %s fragment of %s", f.Shape, tvm.MatrixElem(f.Type)))
}

func verifyFill(c *checker, op *ir.Stmt) {
	f, legal := fragmentAt(c, op, "frag", "i")
	if !legal {
		return
	}
	checkRole(c, op, "frag", f, mma.Accumulator)
	if v, array := op.Operand("v"), op.Operand("frag"); tvm.MatrixType(v.Type) != f.Type {
		c.Errorf(v.Span, diag.TypeMismatch, "%s holds %s, but %s is %s", array, array.Type.Elem, v, v.Type)
	}
	checkStatedShape(c, op, "frag", f.Shape)
	needsSMFor(c, op, "frag", f)
}

func verifyTileCopy(c *checker, op *ir.Stmt, way access) {
	f, legal := fragmentAt(c, op, "frag", "i")
	if !legal {
		return
	}
	layout, array, p := mma.LayoutNamed(op.Text("layout")), op.Operand("frag"), op.Operand("p")
	if way == write {
		checkRole(c, op, "frag", f, mma.Accumulator)
	}
	if span := op.AttrSpan("layout"); f.Layout != "" && f.Layout != layout {
		c.Errorf(span, diag.LayoutMismatch, "%s is %s, so it cannot be loaded as %s", array, f.Layout.Major(), layout.Major()).
			Offer("Change to "+f.Layout.Major(), source.Edit{Span: span, Text: `"` + f.Layout.Major() + `"`})
	}
	checkStatedShape(c, op, "frag", f.Shape)
	if elem, names := memoryIn(c.Self(), "p").elem, tileElems(f.Type); elem != nil && !elem.IsForeign() && !holdsTile(elem, f.Type) {
		c.Errorf(p.Span, diag.TypeMismatch, "%s holds %s, but a tile for %s is made of %s", p, elem, array, anyOf(names))
	}
	stride := constantIn(c.Self(), "stride")
	checkConstant(c, op, "stride", "the stride", 0, math.MaxUint32)
	if multiple := mma.StrideAlignment * 8 / f.Type.Bits(); stride != ir.Dynamic && stride%multiple != 0 {
		c.Errorf(op.Operand("stride").Span, diag.InvalidOperand, "the stride must be a multiple of %d bytes, which is %d x %s, but %s is %d",
			mma.StrideAlignment, multiple, array.Type.Elem, op.Operand("stride"), stride)
	}
	lines, length := f.Lines(layout)
	checkPtr(c, op, "p", touch{access: way, spaces: global | shared, bytes: tileSpan(lines, length, stride) * f.Type.Bits() / 8, align: mma.TileAlignment})
	needsSMFor(c, op, "frag", f)
}

// tileElems names the elements of the memory that a fragment can be loaded from.
func tileElems(t mma.Type) []string {
	switch {
	case t.IsPacked():
		return []string{"i8", "i32"}
	case t == mma.TF32:
		return []string{"f32", "tf32"}
	}
	return []string{tvm.MatrixElem(t)}
}

func holdsTile(elem *ir.Type, t mma.Type) bool {
	if t.IsPacked() {
		elem = signless(elem)
	}
	return tvm.MatrixType(elem) == t || slices.Contains(tileElems(t), elem.String())
}

var productSlots = [...]string{"d", "a", "b", "c"}

func verifyWarpProduct(c *checker, op *ir.Stmt) {
	var all [len(productSlots)]mma.Fragment
	for i, slot := range productSlots {
		f, legal := fragmentAt(c, op, slot, "i"+slot)
		if all[i] = f; !legal {
			return
		}
		checkRole(c, op, slot, f, []mma.Role{mma.Accumulator, mma.MatrixA, mma.MatrixB, mma.Accumulator}[i])
	}
	a, left, right := all[1], op.Operand("a"), op.Operand("b")
	agreed := 1 // The odd one out is to blame.
	if all[0].Shape == all[2].Shape {
		agreed = 2
	}
	for i, f := range all {
		if operand := op.Operand(productSlots[i]); f.Shape != all[agreed].Shape {
			c.Errorf(operand.Span, diag.ShapeMismatch, "the fragments of a product have one shape, but %s is %s and %s is %s",
				operand, f.Shape, op.Operand(productSlots[agreed]), all[agreed].Shape)
		}
	}
	switch bitOp := tvm.BitOp(op); {
	case all[2].Type != a.Type:
		c.Errorf(right.Span, diag.TypeMismatch, "A and B have one type, but %s holds %s and %s holds %s", left, left.Type.Elem, right, right.Type.Elem)
	case a.Type == mma.B1 && bitOp == "":
		c.Errorf(left.Span, diag.InvalidType, "%s cannot multiply matrices of i1; tir.tvm_bmma_sync does", op.Name)
	case a.Type != mma.B1 && bitOp != "":
		c.Errorf(left.Span, diag.InvalidType, "%s multiplies only matrices of i1; tir.tvm_mma_sync takes %s", op.Name, left.Type.Elem)
	default:
		needsSM(c, op.AttrSpan("bit_op"), bitOp.Capability(), `bit_op = "and"`)
	}
	checkSum(c, op, "d", all[0], a)
	checkSum(c, op, "c", all[3], a)
	checkStatedShape(c, op, "a", a.Shape)
	needsSMFor(c, op, "a", a)
}

func checkSum(c *checker, op *ir.Stmt, slot string, sum, a mma.Fragment) {
	if operand := op.Operand(slot); !slices.Contains(a.Sums(), sum.Type) {
		var names []string
		for _, t := range a.Sums() {
			names = append(names, tvm.MatrixElem(t))
		}
		c.Errorf(operand.Span, diag.TypeMismatch, "a product of %s is summed in %s, but %s holds %s", op.Operand("a").Type.Elem, anyOf(names), operand, operand.Type.Elem)
	}
}
