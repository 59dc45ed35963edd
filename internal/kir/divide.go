package kir

import "fmt"

// DivisionMagic defines Var, on the host, as what a [FastDivide] needs to know of a divisor.
type DivisionMagic struct {
	Origin
	Var     *Var
	Divisor Expr
}

// Parts implements [Stmt].
func (s *DivisionMagic) Parts() Parts { return Parts{Reads: refs(&s.Divisor), Vars: []*Var{s.Var}} }

func (*DivisionMagic) onlyDefines() {}

func (s *DivisionMagic) text(p *printer) string {
	return p.expr(s.Var) + " = division_magic " + p.expr(s.Divisor)
}

func (s *DivisionMagic) verify(v *verifier) {
	v.require(v.kernel == nil && s.Var.Of == I64 && s.Divisor.Type().IsInteger(), "it does not prepare an integer on the host")
}

// FastDivide defines Var as the quotient or remainder of a natural offset. With 32-bit offsets
// that takes a multiplication and a shift.
type FastDivide struct {
	Origin
	Var                      *Var
	Dividend, Divisor, Magic Expr
	Remainder                bool
}

// Parts implements [Stmt].
func (s *FastDivide) Parts() Parts {
	return Parts{Reads: refs(&s.Dividend, &s.Divisor, &s.Magic), Vars: []*Var{s.Var}}
}

func (*FastDivide) onlyDefines() {}

func (s *FastDivide) text(p *printer) string {
	op := Div
	if s.Remainder {
		op = Rem
	}
	return fmt.Sprintf("%s = %s by %s", p.expr(s.Var), p.expr(op.Of(s.Dividend, s.Divisor)), p.expr(s.Magic))
}

func (s *FastDivide) verify(v *verifier) {
	v.inKernel()
	v.require(s.Var.Of == Offset && fits(s.Dividend, Offset) && s.Magic.Type() == I64, "it does not divide an offset")
	v.derive(s.Var, s.Dividend)
}
