package affine

import "math"

// Fold applies a binary operator to two numbers. It fails on overflow, on division
// by zero and on a modulus below 1.
func Fold(kind Kind, a, b int64) (int64, bool) {
	switch kind {
	case Add:
		sum := a + b
		return sum, sum > a == (b > 0)
	case Mul:
		product := a * b
		return product, a == 0 || product/a == b && (a != -1 || b != math.MinInt64)
	case Mod:
		if b < 1 {
			return 0, false
		}
		if a %= b; a < 0 {
			a += b
		}
		return a, true
	}
	if b == 0 || a == math.MinInt64 && b == -1 {
		return 0, false
	}
	quotient, inexact, negative := a/b, a%b != 0, a < 0 != (b < 0)
	switch {
	case inexact && negative && kind == FloorDiv:
		quotient--
	case inexact && !negative && kind == CeilDiv:
		quotient++
	}
	return quotient, true
}

// Divisor returns the largest number known to divide e; 0 if e is zero.
func (e *Expr) Divisor() int64 {
	switch e.Kind {
	case Constant:
		return max(e.Value, -e.Value)
	case Mul:
		if product, ok := Fold(Mul, e.LHS.Divisor(), e.RHS.Divisor()); ok {
			return product
		}
	case Add, Mod:
		return gcd(e.LHS.Divisor(), e.RHS.Divisor())
	case FloorDiv, CeilDiv:
		if e.RHS.Kind == Constant && e.RHS.Value != 0 {
			if d := e.LHS.Divisor(); d%e.RHS.Value == 0 {
				return d / e.RHS.Divisor()
			}
		}
	}
	return 1
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
