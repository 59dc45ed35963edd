package kir

import "slices"

// Index is exact integer arithmetic in a normal form: a sum of products of variables, quotients
// and remainders. Sizes, strides and offsets are indices, which is what lets the offset of an
// element seen through several reshapes fold back into the thread's own position.
//
// The zero value is 0. Terms keep the order in which they were added, with the constant last.
type Index struct{ Terms []Term }

// Term is a nonzero constant times some factors.
type Term struct {
	Scale   int64
	Factors []Factor
}

// Factor is a variable, or else a division that rounds down by a positive divisor.
type Factor struct {
	Var               *Var
	Remainder         bool
	Dividend, Divisor Index
}

// smallTerms holds -1, 0, 1 and so on, which most constants are. No index is ever changed, so they can share.
var smallTerms = func() (terms [1026]Term) {
	for i := range terms {
		terms[i].Scale = int64(i - 1)
	}
	return terms
}()

// Fixed returns a constant index.
func Fixed(n int64) Index {
	switch {
	case n == 0:
		return Index{}
	case -1 <= n && n < int64(len(smallTerms)-1):
		return Index{smallTerms[n+1 : n+2 : n+2]}
	}
	return Index{[]Term{{Scale: n}}}
}

// Index returns v as an index.
func (v *Var) Index() Index { return Factor{Var: v}.Index() }

// Index returns f alone.
func (f Factor) Index() Index {
	both := &struct {
		term   [1]Term
		factor [1]Factor
	}{factor: [1]Factor{f}} // in one allocation
	both.term[0] = Term{1, both.factor[:]}
	return Index{both.term[:]}
}

// Index returns t alone.
func (t Term) Index() Index { return Index{[]Term{t}} }

// Type returns the widest type among the variables, or I64 if there is none.
func (x Index) Type() Type {
	var widest Type
	x.EachVar(func(v *Var) { widest = max(widest, v.Of) })
	if widest == 0 {
		return I64
	}
	return widest
}

// Constant returns the value of x, if it has no variable.
func (x Index) Constant() (int64, bool) {
	switch {
	case len(x.Terms) == 0:
		return 0, true
	case len(x.Terms) == 1 && len(x.Terms[0].Factors) == 0:
		return x.Terms[0].Scale, true
	}
	return 0, false
}

// Is reports whether x is the constant n.
func (x Index) Is(n int64) bool {
	value, ok := x.Constant()
	return ok && value == n
}

// Var returns the variable that x is, or nil.
func (x Index) Var() *Var {
	if len(x.Terms) == 1 && x.Terms[0].Scale == 1 && len(x.Terms[0].Factors) == 1 {
		return x.Terms[0].Factors[0].Var
	}
	return nil
}

// EachVar calls visit for each occurrence of a variable.
func (x Index) EachVar(visit func(*Var)) {
	for _, t := range x.Terms {
		for i := range t.Factors {
			if f := &t.Factors[i]; f.Var != nil {
				visit(f.Var)
			} else {
				f.Dividend.EachVar(visit)
				f.Divisor.EachVar(visit)
			}
		}
	}
}

// Uses reports whether v occurs in x.
func (x Index) Uses(v *Var) bool {
	found := false
	x.EachVar(func(other *Var) { found = found || other == v })
	return found
}

// Equal reports whether two indices have the same terms, in any order.
func (x Index) Equal(y Index) bool {
	return len(x.Terms) == len(y.Terms) && !slices.ContainsFunc(x.Terms, func(t Term) bool { return y.find(t) < 0 })
}

func (x Index) find(t Term) int {
	return slices.IndexFunc(x.Terms, func(u Term) bool { return u.Scale == t.Scale && sameFactors(t, u) })
}

func (f Factor) equal(g Factor) bool {
	return f.Var == g.Var && f.Remainder == g.Remainder && f.Divisor.Equal(g.Divisor) && f.Dividend.Equal(g.Dividend)
}

func sameFactors(a, b Term) bool {
	if len(a.Factors) != len(b.Factors) {
		return false
	} else if len(a.Factors) == 1 {
		return a.Factors[0].equal(b.Factors[0])
	}
	_, ok := without(a.Factors, b.Factors)
	return ok
}

// without removes each of some from all, and fails if one is missing.
func without(all, some []Factor) ([]Factor, bool) {
	for _, f := range some {
		i := slices.IndexFunc(all, f.equal)
		if i < 0 {
			return nil, false
		}
		all = dropped(all, i)
	}
	return all, true
}

// dropped returns items less the one at i, and leaves items as they were.
func dropped[T any](items []T, i int) []T { return append(items[:i:i], items[i+1:]...) }

// Plus returns x + y.
func (x Index) Plus(y Index) Index {
	switch {
	case x.Is(0):
		return y
	case y.Is(0):
		return x
	}
	sum := append(make([]Term, 0, len(x.Terms)+len(y.Terms)), x.Terms...)
	for _, t := range y.Terms {
		sum = addTerm(sum, t)
	}
	return Index{sum}
}

func addTerm(sum []Term, t Term) []Term {
	if i := slices.IndexFunc(sum, func(u Term) bool { return sameFactors(t, u) }); i >= 0 {
		if sum[i].Scale += t.Scale; sum[i].Scale == 0 {
			return slices.Delete(sum, i, i+1)
		}
		return sum
	}
	at := len(sum)
	if at > 0 && len(sum[at-1].Factors) == 0 {
		at--
	}
	return slices.Insert(sum, at, t)
}

// Minus returns x - y.
func (x Index) Minus(y Index) Index { return x.Plus(y.Scaled(-1)) }

// Scaled returns x * n.
func (x Index) Scaled(n int64) Index { return x.Times(Fixed(n)) }

// Times returns x * y.
func (x Index) Times(y Index) Index {
	switch {
	case x.Is(0) || y.Is(0):
		return Index{}
	case x.Is(1):
		return y
	case y.Is(1):
		return x
	}
	product := make([]Term, 0, len(x.Terms)*len(y.Terms))
	for _, a := range x.Terms {
		for _, b := range y.Terms {
			if scale := a.Scale * b.Scale; scale != 0 {
				product = addTerm(product, Term{scale, bothFactors(a, b)})
			}
		}
	}
	return Index{product}
}

func bothFactors(a, b Term) []Factor {
	switch {
	case len(a.Factors) == 0:
		return b.Factors
	case len(b.Factors) == 0:
		return a.Factors
	}
	return slices.Concat(a.Factors, b.Factors)
}

// Product multiplies some indices.
func Product(factors []Index) Index {
	product := Fixed(1)
	for _, f := range factors {
		product = product.Times(f)
	}
	return product
}

// Replace substitutes for variables, all at once, and simplifies.
func (x Index) Replace(with map[*Var]Index) Index {
	affected := false
	x.EachVar(func(v *Var) {
		_, ok := with[v]
		affected = affected || ok
	})
	if !affected {
		return x
	}
	var sum Index
	for _, t := range x.Terms {
		product := Fixed(t.Scale)
		for _, f := range t.Factors {
			product = product.Times(f.replace(with))
		}
		sum = sum.Plus(product)
	}
	return sum.rejoined()
}

func (f Factor) replace(with map[*Var]Index) Index {
	if f.Var == nil {
		return f.Dividend.Replace(with).divide(f.Divisor.Replace(with), f.Remainder)
	}
	if replacement, ok := with[f.Var]; ok {
		return replacement
	}
	return f.Index()
}
