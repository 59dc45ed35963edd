package kir

import (
	"fmt"
	"slices"

	"irls/internal/mma"
)

var matrixElems = map[mma.Type]Type{
	mma.F16: F16, mma.BF16: BF16, mma.TF32: F32, mma.F32: F32, mma.F64: F64, mma.E4M3: F8E4M3, mma.E5M2: F8E5M2,
	mma.S8: I8, mma.U8: I8, mma.S4: I8, mma.U4: I8, mma.B1: I8, mma.S32: I32,
}

// MatrixElem returns the type of the memory that holds a matrix. Elements of under a byte are packed into I8.
func MatrixElem(t mma.Type) Type { return matrixElems[t] }

// PlainMmaForms returns the instructions, largest last, that compute one dense, wrapping product of
// two matrices of the same whole bytes. An F32 operand is read as TF32.
func PlainMmaForms(operand, sum Type, unsigned bool) []mma.Form {
	return slices.DeleteFunc(slices.Clone(mma.Forms), func(f mma.Form) bool {
		plain := f.Products() == 1 && !f.Sparse && !f.Saturates && f.A == f.B && f.A != mma.E4M3 && f.A != mma.E5M2 && !f.A.IsPacked()
		return !plain || MatrixElem(f.A) != operand || MatrixElem(f.Sum) != sum || (f.A == mma.U8) != unsigned
	})
}

// InWords aligns a Local array for an [Mma] or a [LoadMatrix], which take it a register at a time, and returns it.
// That counts where nvcc keeps the array in memory, as with -G.
func InWords(array *Buffer) *Buffer {
	if array.Elem.Bytes() < mma.RegisterBytes {
		array.Alignment = max(array.Alignment, mma.RegisterBytes)
	}
	return array
}

// Mma adds the product of two matrices to a third, with a whole warp. Each operand is the Local [Address]
// of the first of the lane's elements, which follow in the order that PTX gives them. A and B may be packed into I32.
type Mma struct {
	Origin
	Form      mma.Form
	Sum, A, B Expr
	Metadata  Expr  // of a sparse form: an I32 that says where the elements of A belong
	Selector  int64 // of the lanes whose Metadata counts
}

// Parts implements [Stmt].
func (s *Mma) Parts() Parts {
	return Parts{Reads: refs(&s.A, &s.B, &s.Sum, &s.Metadata), Writes: refs(&s.Sum)}
}

func (s *Mma) text(p *printer) string {
	text := fmt.Sprintf("%s %s += %s, %s", s.Form, p.expr(s.Sum), p.expr(s.A), p.expr(s.B))
	if s.Form.Sparse {
		text += fmt.Sprintf(" metadata %s selector %d", p.expr(s.Metadata), s.Selector)
	}
	return text
}

func (s *Mma) verify(v *verifier) {
	v.reachedByAll()
	v.require(s.Form.Capability() > 0, "no instruction has its shape and types")
	holds := func(operand Expr, t mma.Type) bool {
		elem := v.words(operand).Elem
		return elem == MatrixElem(t) || elem == I32
	}
	v.require(holds(s.A, s.Form.A) && holds(s.B, s.Form.B) && v.words(s.Sum).Elem == MatrixElem(s.Form.Sum), "its fragments have other types than its form")
	v.require((s.Metadata != nil) == s.Form.Sparse, "exactly the sparse forms take metadata")
	if s.Form.Sparse {
		v.require(s.Metadata.Type() == I32 && 0 <= s.Selector && s.Selector < s.Form.Selectors(), "its metadata or its selector does not suit its form")
	}
}

// MatrixRowBytes is the length of a row in each of the matrices of a [LoadMatrix], which have 8.
const MatrixRowBytes = 16

// LoadMatrix reads matrices from Shared memory, with a whole warp. Lane 8i + r names row r of matrix i,
// and lane l gets bytes 4*(l%4) to 4*(l%4) + 3 of row l/4 of each matrix.
type LoadMatrix struct {
	Origin
	To, Row    Expr // a Local [Address], and a Shared one that is aligned to a row
	Count      int64
	Transposed bool // as matrices of 8 x 8 two-byte elements
}

// Parts implements [Stmt].
func (s *LoadMatrix) Parts() Parts { return Parts{Reads: refs(&s.Row), Writes: refs(&s.To)} }

func (s *LoadMatrix) text(p *printer) string {
	mode := ""
	if s.Transposed {
		mode = ".trans"
	}
	return fmt.Sprintf("ldmatrix.x%d%s %s from %s", s.Count, mode, p.expr(s.To), p.expr(s.Row))
}

func (s *LoadMatrix) verify(v *verifier) {
	v.reachedByAll()
	to := v.words(s.To)
	v.require(v.addressIn(s.Row, Shared).Buffer.Elem == to.Elem, "it copies between different element types")
	v.require(s.Count == 1 || s.Count == 2 || s.Count == 4, "no instruction loads that many matrices")
	v.require(!s.Transposed || to.Elem.Bytes() == 2, "it can only transpose elements of two bytes")
}

func (v *verifier) addressIn(e Expr, spaces ...Space) *Address {
	address, ok := e.(*Address)
	v.require(ok && slices.Contains(spaces, address.Buffer.Space), "an operand is no address in "+spaces[0].String()+" memory")
	return address
}

// fragment requires the address of some registers, and returns their array.
func (v *verifier) fragment(e Expr) *Buffer {
	address := v.addressIn(e, Local)
	v.require(v.kernel.Family == Explicit || v.isStatic(address.Offset), "a Local index is not constant once unrolled")
	return address.Buffer
}

// words is [verifier.fragment] for registers that are taken a word at a time.
func (v *verifier) words(e Expr) *Buffer {
	array := v.fragment(e)
	width, _ := Constant(v.widths[array])
	v.require(max(array.Root().Alignment, max(width, 1)*array.Elem.Bytes()) >= mma.RegisterBytes, "its registers are not aligned to a word")
	return array
}
