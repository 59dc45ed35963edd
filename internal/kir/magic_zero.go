package kir

// InitMagicZero defines a zero that the compiler cannot see. Added to the index of an unrolled nest,
// it keeps the nest's addresses and guards from being hoisted out of a loop, or shared with the next nest,
// each in a register.
type InitMagicZero struct {
	Origin
	Var  *Var
	Zero Expr // a variable of the host
}

// Parts implements [Stmt].
func (s *InitMagicZero) Parts() Parts { return Parts{Reads: refs(&s.Zero), Vars: []*Var{s.Var}} }

func (s *InitMagicZero) text(p *printer) string {
	return p.expr(s.Var) + " = magic_zero.init " + p.expr(s.Zero)
}

func (s *InitMagicZero) verify(v *verifier) {
	v.inKernel()
	v.require(v.kernel.Body[0] == Stmt(s), "it is not first in its kernel")
	v.require(s.Var.Mutable && s.Var.Of == I32 && s.Zero.Type() == I32 && !v.isStatic(s.Zero), "it is not a hidden I32")
}

// UpdateMagicZero makes the compiler take the zero for another value.
type UpdateMagicZero struct {
	Origin
	Var Expr
}

// Parts implements [Stmt].
func (s *UpdateMagicZero) Parts() Parts { return Parts{Reads: refs(&s.Var), Writes: refs(&s.Var)} }

func (s *UpdateMagicZero) text(p *printer) string { return "magic_zero.update " + p.expr(s.Var) }

func (s *UpdateMagicZero) verify(v *verifier) {
	v.inKernel()
	first, ok := v.kernel.Body[0].(*InitMagicZero)
	v.require(ok && s.Var == Expr(first.Var), "it does not update the kernel's magic zero")
}
