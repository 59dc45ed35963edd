// Package affine holds affine expressions, maps and sets. Invariants:
//   - Expressions are immutable, and are built only through the constructors here.
//   - The constructors simplify as far as MLIR's do and no further, because MLIR
//     compares maps by structure: two maps are the same there if they are Equal here.
//   - A constant that would overflow is left unfolded.
package affine

import (
	"strconv"
	"strings"
)

// Kind is the operator at the root of an expression.
type Kind uint8

// The kinds. Subtraction and negation are multiplications by -1.
const (
	Constant Kind = iota
	Dim
	Symbol
	Add
	Mul
	FloorDiv
	CeilDiv
	Mod
)

// Expr is an affine expression, or a semi-affine one, with symbols as factors or divisors.
type Expr struct {
	Kind     Kind
	hasDim   bool
	Value    int64 // of a Constant; the position of a Dim or Symbol
	LHS, RHS *Expr
}

// NewConstant returns a constant.
func NewConstant(value int64) *Expr { return &Expr{Kind: Constant, Value: value} }

// NewDim returns the dimension at a position.
func NewDim(position int) *Expr { return &Expr{Kind: Dim, Value: int64(position), hasDim: true} }

// NewSymbol returns the symbol at a position.
func NewSymbol(position int) *Expr { return &Expr{Kind: Symbol, Value: int64(position)} }

func unsimplified(kind Kind, lhs, rhs *Expr) *Expr {
	return &Expr{Kind: kind, LHS: lhs, RHS: rhs, hasDim: lhs.hasDim || rhs.hasDim}
}

// HasDim reports whether any dimension occurs in e.
func (e *Expr) HasDim() bool { return e.hasDim }

// Is reports whether e is the given constant.
func (e *Expr) Is(value int64) bool { return e.Kind == Constant && e.Value == value }

// Uses reports whether the Dim or Symbol at a position occurs in e.
func (e *Expr) Uses(kind Kind, position int) bool {
	if e.LHS != nil {
		return e.LHS.Uses(kind, position) || e.RHS.Uses(kind, position)
	}
	return e.Kind == kind && e.Value == int64(position)
}

// Equal reports whether two expressions have the same structure.
func (e *Expr) Equal(other *Expr) bool {
	if e == other {
		return true
	}
	return e.Kind == other.Kind && e.Value == other.Value && (e.LHS == nil || e.RHS.Equal(other.RHS) && e.LHS.Equal(other.LHS))
}

// Replace rebuilds e with each Dim and Symbol replaced by what leaf returns for it.
func (e *Expr) Replace(leaf func(*Expr) *Expr) *Expr {
	switch e.Kind {
	case Constant:
		return e
	case Dim, Symbol:
		return leaf(e)
	}
	return Binary(e.Kind, e.LHS.Replace(leaf), e.RHS.Replace(leaf))
}

// Eval computes e. It fails on overflow, on division by zero and on a modulus below 1.
func (e *Expr) Eval(dims, symbols []int64) (int64, bool) {
	switch e.Kind {
	case Constant:
		return e.Value, true
	case Dim:
		return dims[e.Value], true
	case Symbol:
		return symbols[e.Value], true
	}
	lhs, lhsOK := e.LHS.Eval(dims, symbols)
	rhs, rhsOK := e.RHS.Eval(dims, symbols)
	if !lhsOK || !rhsOK {
		return 0, false
	}
	return Fold(e.Kind, lhs, rhs)
}

func (e *Expr) String() string {
	var b strings.Builder
	e.write(&b, false)
	return b.String()
}

var operators = [...]string{Add: " + ", Mul: " * ", FloorDiv: " floordiv ", CeilDiv: " ceildiv ", Mod: " mod "}

func (e *Expr) write(b *strings.Builder, bracketed bool) {
	if e.LHS == nil {
		b.WriteString([...]string{Dim: "d", Symbol: "s"}[e.Kind])
		b.WriteString(strconv.FormatInt(e.Value, 10))
		return
	}
	if bracketed {
		b.WriteByte('(')
		defer b.WriteByte(')')
	}
	e.LHS.write(b, e.Kind != Add)
	switch rhs := e.RHS; {
	case e.Kind == Add && rhs.Kind == Constant && rhs.Value < 0:
		b.WriteString(" - " + rhs.String()[1:])
	case e.Kind == Add && rhs.Kind == Mul && rhs.RHS.Is(-1):
		b.WriteString(" - ")
		rhs.LHS.write(b, true)
	default:
		b.WriteString(operators[e.Kind])
		rhs.write(b, e.Kind != Add || rhs.Kind == Add)
	}
}
