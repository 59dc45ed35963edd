package affine

import (
	"cmp"
	"slices"
)

// Simplify returns e as a sum in which like terms are collected and the common factors of
// quotients are cancelled. Two linear expressions that always have one value simplify to
// Equal ones. If a coefficient would overflow, or the sum grow too large, it returns e.
func Simplify(e *Expr) *Expr {
	f := flattener{budget: maxFlattenSteps}
	simpler := f.expr(f.flatten(e))
	if f.failed {
		return e
	}
	return simpler
}

// Simplify returns the map with each result simplified.
func (m *Map) Simplify() *Map {
	simpler := &Map{Dims: m.Dims, Symbols: m.Symbols}
	for _, e := range m.Results {
		simpler.Results = append(simpler.Results, Simplify(e))
	}
	return simpler
}

// maxFlattenSteps bounds the work: each nested mod doubles the size of the flat form.
const maxFlattenSteps = 1 << 16

// sum is a constant plus multiples of distinct atoms: dimensions, symbols, and whatever is not linear.
type sum struct {
	terms    []term
	constant int64
}

type term struct {
	atom   *Expr
	factor int64
}

func single(atom *Expr) sum { return sum{terms: []term{{atom, 1}}} }

type flattener struct {
	budget int
	failed bool
}

func (f *flattener) fold(kind Kind, a, b int64) int64 {
	n, ok := Fold(kind, a, b)
	f.failed = f.failed || !ok || n < 0 && -n < 0
	return n
}

func (f *flattener) spend(steps int) bool {
	f.budget -= steps
	f.failed = f.failed || f.budget < 0
	return !f.failed
}

// add returns a + b * factor.
func (f *flattener) add(a, b sum, factor int64) sum {
	if !f.spend(len(a.terms)*len(b.terms) + 1) {
		return sum{}
	}
	total := sum{slices.Clone(a.terms), f.fold(Add, a.constant, f.fold(Mul, b.constant, factor))}
	for _, t := range b.terms {
		i := slices.IndexFunc(total.terms, func(other term) bool { return other.atom.Equal(t.atom) })
		if i < 0 {
			i, total.terms = len(total.terms), append(total.terms, term{atom: t.atom})
		}
		total.terms[i].factor = f.fold(Add, total.terms[i].factor, f.fold(Mul, t.factor, factor))
	}
	total.terms = slices.DeleteFunc(total.terms, func(t term) bool { return t.factor == 0 })
	return total
}

func (f *flattener) flatten(e *Expr) sum {
	switch {
	case !f.spend(1):
		return sum{}
	case e.Kind == Constant:
		return sum{constant: e.Value}
	case e.LHS == nil:
		return single(e)
	}
	lhs, rhs := f.flatten(e.LHS), f.flatten(e.RHS)
	switch isConstant := len(rhs.terms) == 0; {
	case e.Kind == Add:
		return f.add(lhs, rhs, 1)
	case e.Kind == Mul && isConstant:
		return f.add(sum{}, lhs, rhs.constant)
	case e.Kind == Mul && len(lhs.terms) == 0:
		return f.add(sum{}, rhs, lhs.constant)
	case !isConstant || rhs.constant < 1:
		return single(Binary(e.Kind, f.expr(lhs), f.expr(rhs)))
	case e.Kind == Mod: // As x - (x floordiv m) * m, it can cancel against other quotients.
		return f.add(lhs, f.quotient(FloorDiv, lhs, rhs.constant), -rhs.constant)
	}
	return f.quotient(e.Kind, lhs, rhs.constant)
}

// quotient divides by a positive constant. The terms that it divides evenly come out whole.
func (f *flattener) quotient(kind Kind, dividend sum, divisor int64) sum {
	var whole, rest sum
	common := divisor
	for _, t := range dividend.terms {
		if t.factor%divisor == 0 {
			whole.terms = append(whole.terms, term{t.atom, t.factor / divisor})
		} else {
			rest.terms, common = append(rest.terms, t), gcd(common, max(t.factor, -t.factor))
		}
	}
	if len(rest.terms) == 0 || dividend.constant%divisor == 0 {
		whole.constant = f.fold(kind, dividend.constant, divisor)
	} else {
		rest.constant = f.fold(kind, dividend.constant, common)
	}
	if len(rest.terms) == 0 {
		return whole
	}
	for i := range rest.terms {
		rest.terms[i].factor /= common
	}
	return f.add(whole, single(unsimplified(kind, f.expr(rest), NewConstant(divisor/common))), 1)
}

// expr turns a sum back into an expression.
func (f *flattener) expr(s sum) *Expr {
	for _, t := range s.terms {
		s = f.restoreMod(s, t)
	}
	rank := func(atom *Expr) Kind { return min(atom.Kind, Add) }
	e := NewConstant(0)
	for _, t := range slices.SortedStableFunc(slices.Values(s.terms), func(a, b term) int {
		return cmp.Or(cmp.Compare(rank(a.atom), rank(b.atom)), cmp.Compare(a.atom.Value, b.atom.Value))
	}) {
		e = e.Plus(t.atom.Times(t.factor))
	}
	return e.Plus(NewConstant(s.constant))
}

// restoreMod spells the term (x floordiv m) * m * k as x * k - (x mod m) * k, if that shortens the sum.
func (f *flattener) restoreMod(s sum, t term) sum {
	q := t.atom
	if !q.withConstant(FloorDiv) || q.RHS.Value < 1 || t.factor%q.RHS.Value != 0 {
		return s
	}
	k := t.factor / q.RHS.Value
	other := f.add(s, single(q), -t.factor)
	other = f.add(f.add(other, f.flatten(q.LHS), k), single(unsimplified(Mod, q.LHS, q.RHS)), -k)
	if len(other.terms) < len(s.terms) {
		return other
	}
	return s
}
