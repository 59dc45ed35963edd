package kir

import "slices"

// largeScale is where a product with a small 32-bit counter, such as a lane, could overflow.
const largeScale = 1 << 24

// Tree returns x as ordinary operators, for printing. Their types only keep the spelling plain:
// each computes in the widest type of its operands.
func (x Index) Tree() Expr {
	if x.Is(0) {
		return Int(I32, 0)
	}
	first := max(0, slices.IndexFunc(x.Terms, func(t Term) bool { return t.Scale > 0 }))
	sum := x.Terms[first].tree()
	for _, t := range dropped(x.Terms, first) {
		if -t.Scale > 0 {
			sum = &Apply{Sub, I32, []Expr{sum, Term{-t.Scale, t.Factors}.tree()}}
		} else {
			sum = &Apply{Add, I32, []Expr{sum, t.tree()}}
		}
	}
	return sum
}

func (t Term) tree() Expr {
	var scale Expr = Const{Of: I32, Int: t.Scale}
	if len(t.Factors) == 0 {
		return scale
	}
	product := t.Factors[0].tree()
	for _, f := range t.Factors[1:] {
		product = &Apply{Mul, I32, []Expr{product, f.tree()}}
	}
	if max(t.Scale, -t.Scale) >= largeScale && t.Index().Type() == I32 {
		scale = Convert.To(I64, scale)
	}
	if t.Scale == 1 {
		return product
	}
	return &Apply{Mul, I32, []Expr{product, scale}}
}

func (f Factor) tree() Expr {
	if f.Var != nil {
		return f.Var
	}
	// Only what is never negative may round towards zero. The divisor is at least 1.
	natural := f.Dividend.IsNatural() || f.Dividend.Minus(f.Divisor).Plus(Fixed(1)).IsNatural()
	op, t := Div, I32
	switch {
	case natural && f.Remainder:
		op = Rem
	case f.Remainder:
		op, t = FloorMod, I64
	case !natural:
		op, t = FloorDiv, I64
	}
	return &Apply{op, t, []Expr{f.Dividend.Tree(), f.Divisor.Tree()}}
}
