package kir

import "fmt"

// SwizzleKind names a one-to-one map of a box of X by Y points onto itself.
type SwizzleKind string

// The kinds, with what each makes of (x, y). A layout with no swizzle has no node.
const (
	ZShape      SwizzleKind = "zshape"    // (x, y) for even x, else (x, Y-1-y)
	Transposed  SwizzleKind = "transpose" // (y, x)
	XOR         SwizzleKind = "xor"       // (x, x xor y)
	CyclicShift SwizzleKind = "cyclic"    // (x, (x+y) mod X)
	Scatter     SwizzleKind = "scatter"   // ((y*X + x) / 4, x mod 4)
)

// Swizzle defines Out, an [IntPair], as the image of (X, Y).
type Swizzle struct {
	Origin
	Out              *Var
	Kind             SwizzleKind
	X, Y             Expr
	ExtentX, ExtentY Expr
}

// Parts implements [Stmt].
func (s *Swizzle) Parts() Parts {
	return Parts{Reads: refs(&s.X, &s.Y, &s.ExtentX, &s.ExtentY), Vars: []*Var{s.Out}}
}

func (*Swizzle) onlyDefines() {}

func (s *Swizzle) text(p *printer) string {
	return fmt.Sprintf("%s = swizzle.%s (%s, %s) in %s x %s", p.expr(s.Out), s.Kind, p.expr(s.X), p.expr(s.Y), p.expr(s.ExtentX), p.expr(s.ExtentY))
}

func (s *Swizzle) verify(v *verifier) {
	v.inKernel()
	v.require(s.Out.Of == IntPair && s.X.Type().IsInteger() && s.Y.Type().IsInteger(), "it does not make a pair of integers")
	x, _ := Constant(s.ExtentX)
	y, _ := Constant(s.ExtentY)
	square := x > 0 && x == y
	oneToOne := map[SwizzleKind]bool{
		ZShape: true, Transposed: square, CyclicShift: square, XOR: square && x&(x-1) == 0,
		Scatter: y == 4 && (x == 8 || x == 16 || x == 32),
	}
	v.require(oneToOne[s.Kind], "it does not map its box onto itself")
	v.derive(s.Out, s.X, s.Y, s.ExtentX, s.ExtentY)
}

// PairSelect defines Var as one half of an [IntPair].
type PairSelect struct {
	Origin
	Var    *Var
	Pair   Expr
	Second bool
}

// Parts implements [Stmt].
func (s *PairSelect) Parts() Parts { return Parts{Reads: refs(&s.Pair), Vars: []*Var{s.Var}} }

func (*PairSelect) onlyDefines() {}

// Half returns "x" or "y".
func (s *PairSelect) Half() string {
	if s.Second {
		return "y"
	}
	return "x"
}

func (s *PairSelect) text(p *printer) string {
	return p.expr(s.Var) + " = " + p.expr(s.Pair) + "." + s.Half()
}

func (s *PairSelect) verify(v *verifier) {
	v.inKernel()
	v.require(s.Pair.Type() == IntPair && s.Var.Of.IsInteger(), "it does not take an integer from a pair")
	v.derive(s.Var, s.Pair)
}
