package tvm

import (
	"strings"

	"irls/internal/ir"
	"irls/internal/mma"
)

// MmaForm returns what the attributes of a tir.ptx_mma or tir.ptx_mma_sp ask for, which may not be legal.
func MmaForm(op *ir.Stmt) mma.Form {
	return mma.Form{
		Shape: mma.ShapeNamed(op.Text("shape")), ALayout: mma.Layout(op.Text("a_layout")), BLayout: mma.Layout(op.Text("b_layout")),
		A: mma.TypeNamed(op.Text("a_dtype")), B: mma.TypeNamed(op.Text("b_dtype")), Sum: mma.TypeNamed(op.Text("c_dtype")),
		Sparse: op.Name == "tir.ptx_mma_sp", Saturates: Flag(op, "saturate"), BitOp: mma.BitOp(op.Text("bit_op")),
	}
}

// BitOp returns the operator of a tir.tvm_bmma_sync, and "" for any other op.
func BitOp(op *ir.Stmt) mma.BitOp {
	switch {
	case op.Name != "tir.tvm_bmma_sync":
		return ""
	case op.Attr("bit_op") == nil:
		return mma.Xor
	}
	return mma.BitOp(op.Text("bit_op"))
}

var matrixElems = map[mma.Type]string{
	mma.F16: "f16", mma.BF16: "bf16", mma.TF32: "tf32", mma.F32: "f32", mma.F64: "f64", mma.E4M3: "f8E4M3FN", mma.E5M2: "f8E5M2",
	mma.S8: "i8", mma.U8: "ui8", mma.S4: "i4", mma.U4: "ui4", mma.B1: "i1", mma.S32: "i32",
}

// MatrixElem returns MLIR's name for a type.
func MatrixElem(t mma.Type) string { return matrixElems[t] }

// MatrixType is the inverse of [MatrixElem], and also takes siN. It gives "" for any other type.
func MatrixType(elem *ir.Type) mma.Type {
	if elem.IsInteger() && (elem.Signedness == ir.Signed || elem.Width == 1) {
		elem = ir.Integer(elem.Width, ir.Signless)
	}
	for t, name := range matrixElems {
		if name == elem.String() {
			return t
		}
	}
	return ""
}

// FragmentOf reads a type that passes [IsFragment]. It reports whether the space has the right form;
// even so the fragment may not be legal.
func FragmentOf(t *ir.Type) (mma.Fragment, bool) {
	space, _ := t.Space.(ir.String)
	words := append(strings.SplitN(string(space), ".", 4), "", "", "")
	f := mma.Fragment{Role: mma.Role(words[1]), Shape: mma.ShapeNamed(words[2]), Type: MatrixType(t.Elem), Layout: mma.LayoutNamed(words[3])}
	known := f.Role == mma.MatrixA || f.Role == mma.MatrixB || f.Role == mma.Accumulator
	return f, known && f.Space() == string(space)
}

// TransposesBytes reports whether a tir.ptx_ldmatrix asks for what the instruction cannot do, and so becomes a loop.
func TransposesBytes(op *ir.Stmt) bool {
	elem := op.Operand("src").Type.Elem
	return Flag(op, "trans") && elem.IsScalar() && elem.Width == 8
}
