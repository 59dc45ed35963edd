package affine

// Binary returns lhs and rhs joined by an operator, simplified locally.
func Binary(kind Kind, lhs, rhs *Expr) *Expr {
	if lhs.Kind == Constant && rhs.Kind == Constant {
		if value, ok := Fold(kind, lhs.Value, rhs.Value); ok {
			return NewConstant(value)
		}
		return unsimplified(kind, lhs, rhs)
	}
	if (kind == Add || kind == Mul) && outOfOrder(lhs, rhs) {
		lhs, rhs = rhs, lhs
	}
	var simpler *Expr
	switch {
	case kind == Add:
		simpler = simplifySum(lhs, rhs)
	case kind == Mul:
		simpler = simplifyProduct(lhs, rhs)
	case rhs.Kind != Constant || rhs.Value == 0:
	case kind == Mod:
		simpler = simplifyRemainder(lhs, rhs)
	default:
		simpler = simplifyQuotient(kind, lhs, rhs)
	}
	if simpler != nil {
		return simpler
	}
	return unsimplified(kind, lhs, rhs)
}

// Plus returns e + other.
func (e *Expr) Plus(other *Expr) *Expr { return Binary(Add, e, other) }

// Minus returns e - other.
func (e *Expr) Minus(other *Expr) *Expr { return e.Plus(other.Times(-1)) }

// Times returns e * factor.
func (e *Expr) Times(factor int64) *Expr { return Binary(Mul, e, NewConstant(factor)) }

// outOfOrder puts dimensions before symbols before constants, and lower positions first.
func outOfOrder(lhs, rhs *Expr) bool {
	if lhs.Kind == rhs.Kind && lhs.LHS == nil {
		return lhs.Value > rhs.Value
	}
	return lhs.Kind == Constant || !lhs.hasDim && rhs.hasDim
}

// withConstant reports whether e has the form "x kind constant".
func (e *Expr) withConstant(kind Kind) bool { return e.Kind == kind && e.RHS.Kind == Constant }

// scaled splits e into a term and its constant factor.
func (e *Expr) scaled() (*Expr, int64) {
	if e.withConstant(Mul) {
		return e.LHS, e.RHS.Value
	}
	return e, 1
}

// reassociate merges the constants of "(x kind c) kind d", and moves c outside "(x kind c) kind y".
func reassociate(kind Kind, lhs, rhs *Expr) *Expr {
	if !lhs.withConstant(kind) {
		return nil
	}
	if rhs.Kind != Constant {
		return Binary(kind, Binary(kind, lhs.LHS, rhs), lhs.RHS)
	}
	if merged, ok := Fold(kind, lhs.RHS.Value, rhs.Value); ok {
		return Binary(kind, lhs.LHS, NewConstant(merged))
	}
	return nil
}

func simplifySum(lhs, rhs *Expr) *Expr {
	if rhs.Is(0) {
		return lhs
	}
	leftTerm, leftFactor := lhs.scaled()
	rightTerm, rightFactor := rhs.scaled()
	if factor, ok := Fold(Add, leftFactor, rightFactor); ok && leftTerm.Equal(rightTerm) {
		return leftTerm.Times(factor)
	}
	if merged := reassociate(Add, lhs, rhs); merged != nil {
		return merged
	}
	// x - (x floordiv q) * q is x mod q.
	quotient, modulus := rightTerm, NewConstant(-rightFactor)
	if rightFactor == -1 && rightTerm.Kind == Mul {
		quotient, modulus = rightTerm.LHS, rightTerm.RHS
	}
	if quotient.Kind == FloorDiv && quotient.RHS.Equal(modulus) && quotient.LHS.Equal(lhs) {
		return Binary(Mod, lhs, modulus)
	}
	return nil
}

func simplifyProduct(lhs, rhs *Expr) *Expr {
	switch {
	case rhs.Is(1):
		return lhs
	case rhs.Is(0):
		return rhs
	}
	return reassociate(Mul, lhs, rhs)
}

func simplifyQuotient(kind Kind, lhs, divisor *Expr) *Expr {
	switch d := divisor.Value; {
	case d == 1:
		return lhs
	case lhs.withConstant(Mul) && lhs.RHS.Value%d == 0:
		return lhs.LHS.Times(lhs.RHS.Value / d)
	case kind == FloorDiv && lhs.Kind == Add && (lhs.RHS.Divisor()%d == 0 || lhs.LHS.Divisor()%d == 0):
		return Binary(FloorDiv, lhs.LHS, divisor).Plus(Binary(FloorDiv, lhs.RHS, divisor))
	}
	return nil
}

func simplifyRemainder(lhs, modulus *Expr) *Expr {
	switch m := modulus.Value; {
	case m < 1:
	case lhs.Divisor()%m == 0:
		return NewConstant(0)
	case lhs.Kind == Add && lhs.LHS.Divisor()%m == 0:
		return Binary(Mod, lhs.RHS, modulus)
	case lhs.Kind == Add && lhs.RHS.Divisor()%m == 0,
		lhs.withConstant(Mod) && lhs.RHS.Value >= 1 && lhs.RHS.Value%m == 0:
		return Binary(Mod, lhs.LHS, modulus)
	}
	return nil
}
