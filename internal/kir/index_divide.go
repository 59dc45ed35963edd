package kir

import "slices"

// Over returns x / d rounded down, for a positive d. Dividing by the size of an empty
// tensor gives 0: no element has such an index.
func (x Index) Over(d Index) Index { return x.divide(d, false) }

// Mod returns x - x.Over(d) * d.
func (x Index) Mod(d Index) Index { return x.divide(d, true) }

// CeilOver returns x / d rounded up.
func (x Index) CeilOver(d Index) Index {
	if quotient, ok := x.Exactly(d); ok {
		return quotient
	}
	if _, ok := x.Constant(); ok {
		return x.Plus(d).Minus(Fixed(1)).Over(d)
	}
	return Factor{Dividend: x.Plus(d).Minus(Fixed(1)), Divisor: d}.Index()
}

// Exactly returns x / d if d divides each term of x.
func (x Index) Exactly(d Index) (Index, bool) {
	quotient, rest := x.split(d)
	return quotient, rest.Is(0) && !d.Is(0)
}

// split returns q and r with x = q*d + r, where q takes each term that d divides.
func (x Index) split(d Index) (quotient, rest Index) {
	if len(d.Terms) != 1 {
		return Index{}, x
	}
	by := d.Terms[0]
	for _, t := range x.Terms {
		if factors, ok := without(t.Factors, by.Factors); ok && t.Scale%by.Scale == 0 {
			quotient.Terms = addTerm(quotient.Terms, Term{t.Scale / by.Scale, factors})
		} else {
			rest.Terms = append(rest.Terms, t)
		}
	}
	return quotient, rest
}

func (x Index) divide(d Index, remainder bool) Index {
	if d.Is(0) {
		return Index{}
	}
	whole, rest := x.split(d)
	if remainder {
		return rest.divideRest(d, true)
	}
	return whole.Plus(rest.divideRest(d, false))
}

// divideRest divides an index none of whose terms is a multiple of d.
func (x Index) divideRest(d Index, remainder bool) Index {
	n, fixedDividend := x.Constant()
	m, fixedDivisor := d.Constant()
	switch {
	case fixedDividend && fixedDivisor:
		left := (n%m + m) % m
		return pick(remainder, Fixed(left), Fixed((n-left)/m))
	case x.Is(0) || x.Below(d):
		return pick(remainder, x, Index{})
	}
	if merged, ok := x.divideNested(d, remainder); ok {
		return merged
	}
	// With x = q*g + r and r below g, only q matters to a divisor that g divides.
	for _, t := range x.Terms {
		g := commonFactor(t, d)
		if g.Is(1) {
			continue
		}
		if q, r := x.split(g); r.Is(0) || r.Below(g) {
			smaller, _ := d.Exactly(g)
			if remainder {
				return q.Mod(smaller).Times(g).Plus(r)
			}
			return q.Over(smaller)
		}
	}
	return Factor{Remainder: remainder, Dividend: x, Divisor: d}.Index()
}

func pick(first bool, a, b Index) Index {
	if first {
		return a
	}
	return b
}

// divideNested merges a division into the one that x is.
func (x Index) divideNested(d Index, remainder bool) (Index, bool) {
	if len(x.Terms) != 1 || x.Terms[0].Scale != 1 || len(x.Terms[0].Factors) != 1 || x.Var() != nil {
		return Index{}, false
	}
	inner := x.Terms[0].Factors[0]
	if !inner.Remainder {
		if remainder {
			return Index{}, false
		}
		return inner.Dividend.Over(inner.Divisor.Times(d)), true
	}
	switch times, ok := inner.Divisor.Exactly(d); {
	case !ok:
		return Index{}, false
	case remainder:
		return inner.Dividend.Mod(d), true
	default:
		return inner.Dividend.Over(d).Mod(times), true
	}
}

// commonFactor returns the largest positive product that visibly divides both t and d.
func commonFactor(t Term, d Index) Index {
	if len(d.Terms) != 1 || d.Terms[0].Scale < 0 {
		return Fixed(1)
	}
	a, b := max(t.Scale, -t.Scale), d.Terms[0].Scale
	for b != 0 {
		a, b = b, a%b
	}
	common, left := Term{Scale: a}, d.Terms[0].Factors
	for _, f := range t.Factors {
		if rest, ok := without(left, []Factor{f}); ok && f.isNatural() {
			common.Factors, left = append(common.Factors, f), rest
		}
	}
	return common.Index()
}

// rejoined undoes splits: a/d*d + a%d is a, and a/d%e*d + a%d is a%(d*e).
func (x Index) rejoined() Index {
	for i, low := range x.Terms {
		for k, f := range low.Factors {
			if !f.Remainder {
				continue
			}
			weight := Term{low.Scale, dropped(low.Factors, k)}.Index()
			others := Index{dropped(x.Terms, i)}
			if high, joined, ok := others.upperPart(f, weight.Times(f.Divisor)); ok {
				return others.Minus(high).Plus(joined.Times(weight)).rejoined()
			}
		}
	}
	return x
}

// upperPart looks in x for the digits above the remainder f, times weight. It returns
// them and the number that they make together with f.
func (x Index) upperPart(f Factor, weight Index) (high, joined Index, ok bool) {
	quotient := f.Dividend.Over(f.Divisor)
	high = quotient.Times(weight)
	if len(high.Terms) == 1 && x.find(high.Terms[0]) >= 0 {
		return high, f.Dividend, true
	}
	for _, t := range x.Terms {
		for _, g := range t.Factors {
			if high = t.Index(); g.Remainder && g.Dividend.Equal(quotient) && g.Index().Times(weight).Equal(high) {
				divisor := f.Divisor.Times(g.Divisor)
				return high, Factor{Remainder: true, Dividend: f.Dividend, Divisor: divisor}.reduced(), true
			}
		}
	}
	return Index{}, Index{}, false
}

// reduced drops a remainder that does nothing. Dividing in full would split it again.
func (f Factor) reduced() Index { return pick(f.Dividend.Below(f.Divisor), f.Dividend, f.Index()) }

// IsNatural reports whether x is visibly never negative.
func (x Index) IsNatural() bool {
	return !slices.ContainsFunc(x.Terms, func(t Term) bool { return t.Scale < 0 || !t.hasNaturalFactors() })
}

func (t Term) hasNaturalFactors() bool {
	return !slices.ContainsFunc(t.Factors, func(f Factor) bool { return !f.isNatural() })
}

func (f Factor) isNatural() bool {
	if f.Var != nil {
		return f.Var.Natural
	}
	return f.Remainder || f.Dividend.IsNatural()
}

// Below reports whether x visibly lies in [0, limit).
func (x Index) Below(limit Index) bool {
	return x.IsNatural() && limit.Minus(x.greatest()).Minus(Fixed(1)).IsNatural()
}

// Bound returns a constant that a natural index never exceeds, if its variables' limits give one.
func (x Index) Bound() (int64, bool) {
	n, fixed := x.greatest().Constant()
	return n, fixed && n >= 0 && x.IsNatural()
}

// greatest returns an upper bound of a natural index, from the limits of its variables.
func (x Index) greatest() Index {
	var sum Index
	for _, t := range x.Terms {
		product := Fixed(t.Scale)
		for _, f := range t.Factors {
			product = product.Times(f.greatest())
		}
		sum = sum.Plus(product)
	}
	return sum
}

func (f Factor) greatest() Index {
	one := Fixed(1)
	switch {
	case f.Var != nil:
		return pick(f.Var.Limit.Is(0), f.Index(), f.Var.Limit.Minus(one))
	case f.Remainder:
		return f.Divisor.Minus(one)
	}
	top := f.Dividend.greatest()
	if limit, ok := top.Plus(one).Exactly(f.Divisor); ok {
		return limit.Minus(one)
	}
	if _, ok := top.Constant(); ok && f.Divisor.IsNatural() {
		return top.Over(f.Divisor)
	}
	return f.Index()
}
