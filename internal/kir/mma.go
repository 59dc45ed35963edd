package kir

import (
	"fmt"
	"slices"
	"strings"
)

// MmaForm names an instruction that multiplies an M x K matrix by a K x N one.
type MmaForm struct {
	M, N, K      int64
	Operand, Sum Type // an F32 operand is read as TF32
	Unsigned     bool
}

// MmaForms lists the instructions.
var MmaForms = []MmaForm{
	{16, 8, 8, F16, F32, false}, {16, 8, 16, F16, F32, false},
	{16, 8, 8, F16, F16, false}, {16, 8, 16, F16, F16, false},
	{16, 8, 8, BF16, F32, false}, {16, 8, 16, BF16, F32, false},
	{16, 8, 4, F32, F32, false}, {16, 8, 8, F32, F32, false},
	{8, 8, 4, F64, F64, false},
	{8, 8, 16, I8, I32, false}, {16, 8, 16, I8, I32, false}, {16, 8, 32, I8, I32, false},
	{8, 8, 16, I8, I32, true}, {16, 8, 16, I8, I32, true}, {16, 8, 32, I8, I32, true},
}

// Capability returns the first architecture that has the instruction, as 80 for sm_80.
func (f MmaForm) Capability() int {
	if f.Operand == F16 && f.K == 8 || f.Operand == I8 && f.M == 8 {
		return 75
	}
	return 80
}

// Elements returns how many elements of each matrix one lane holds.
func (f MmaForm) Elements() (a, b, sum int64) {
	return f.M * f.K / WarpSize, f.K * f.N / WarpSize, f.M * f.N / WarpSize
}

// Words returns PTX's names for the shape, the operands' type and the sum's type.
func (f MmaForm) Words() (shape, operand, sum string) {
	operand, sum = f.Operand.String(), strings.Replace(f.Sum.String(), "i", "s", 1)
	switch {
	case f.Unsigned:
		operand = "u8"
	case f.Operand == I8:
		operand = "s8"
	case f.Operand == F32:
		operand = "tf32"
	}
	return fmt.Sprintf("m%dn%dk%d", f.M, f.N, f.K), operand, sum
}

// Mma adds the product of two matrices to a third, with a whole warp. Each operand is the Local [Address]
// of the first of the lane's elements, which follow in the order that PTX gives them.
type Mma struct {
	Origin
	Form      MmaForm
	Sum, A, B Expr
	Saturates bool // an integer sum stops at its limits, where it would wrap
}

// Parts implements [Stmt].
func (s *Mma) Parts() Parts { return Parts{Reads: refs(&s.A, &s.B, &s.Sum), Writes: refs(&s.Sum)} }

func (s *Mma) text(p *printer) string {
	shape, operand, _ := s.Form.Words()
	if s.Saturates {
		operand += ".sat"
	}
	return fmt.Sprintf("mma.%s.%s %s += %s, %s", shape, operand, p.expr(s.Sum), p.expr(s.A), p.expr(s.B))
}

func (s *Mma) verify(v *verifier) {
	v.reachedByAll()
	v.require(slices.Contains(MmaForms, s.Form), "no instruction has its shape and types")
	v.require(!s.Saturates || s.Form.Sum == I32, "only an integer sum can saturate")
	a, b, sum := v.fragment(s.A), v.fragment(s.B), v.fragment(s.Sum)
	v.require(a.Elem == s.Form.Operand && b.Elem == s.Form.Operand && sum.Elem == s.Form.Sum, "its fragments have other types than its form")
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
	to := v.fragment(s.To)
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
