package depend

import (
	"slices"

	"irls/internal/kir"
)

// A prover reasons about one moment of the nest, or about two. It gives the second its own twin of each
// atom that may differ between them.
type prover struct {
	*Nest
	same     []kir.Stmt // the loops that are in the same trip at both moments
	twins    map[*kir.Var]kir.Index
	original map[*kir.Var]*kir.Var
	shifted  map[*kir.Var]kir.Index // a variable that is at least c, as c plus a natural one
}

// proverAt knows that the loops of some paths are running, and so have a positive step and length.
func (n *Nest) proverAt(same []kir.Stmt, paths ...[]kir.Stmt) *prover {
	p := &prover{n, same, map[*kir.Var]kir.Index{}, map[*kir.Var]*kir.Var{}, map[*kir.Var]kir.Index{}}
	for _, stmt := range slices.Concat(paths...) {
		if s, ok := stmt.(*kir.For); ok {
			p.assumePositive(n.loops[s].step)
			p.assumePositive(n.loops[s].length)
		}
	}
	return p
}

func (p *prover) assumePositive(x kir.Index) {
	if len(x.Terms) == 0 || !p.isOutside(x) {
		return
	}
	v := x.Terms[0].Index().Var()
	if v == nil {
		return
	}
	if c, fixed := x.Minus(v.Index()).Constant(); fixed && -largestWrapping < c && c <= 0 {
		p.shifted[v] = (&kir.Var{Of: kir.I64, Natural: true}).Index().Plus(kir.Fixed(1 - c))
	}
}

func (p *prover) atomOf(v *kir.Var) *atom {
	if first, isTwin := p.original[v]; isTwin {
		v = first
	}
	return p.atoms[v]
}

// differs reports whether a form may have two values at the two moments.
func (p *prover) differs(x kir.Index) (found bool) {
	x.EachVar(func(v *kir.Var) {
		a := p.atomOf(v)
		found = found || a != nil && slices.ContainsFunc(a.loops, func(s kir.Stmt) bool { return !slices.Contains(p.same, s) })
	})
	return found
}

// later returns the value of a form at the second moment.
func (p *prover) later(x kir.Index) kir.Index {
	x.EachVar(func(v *kir.Var) {
		if _, done := p.twins[v]; !done && p.differs(v.Index()) {
			twin := new(*v)
			p.twins[v], p.original[twin] = twin.Index(), v
		}
	})
	return x.Replace(p.twins)
}

// youngest returns the atom of x on which the bounds of no other depend, or nil.
func (p *prover) youngest(x kir.Index) (found *kir.Var) {
	for _, t := range x.Terms {
		for _, f := range t.Factors {
			if a := p.atomOf(f.Var); a != nil && (found == nil || a.age > p.atomOf(found).age) {
				found = f.Var
			}
		}
	}
	return found
}

// split returns c and r with x = c*v + r. It fails unless x is linear in v.
func split(x kir.Index, v *kir.Var) (coefficient, rest kir.Index, ok bool) {
	for _, t := range x.Terms {
		if c, has := t.Index().Exactly(v.Index()); has {
			coefficient = coefficient.Plus(c)
		} else {
			rest.Terms = append(rest.Terms, t)
		}
	}
	return coefficient, rest, !coefficient.Uses(v) && !rest.Uses(v)
}

// floors returns forms without the atom v, none of which is above x.
func (p *prover) floors(x kir.Index, v *kir.Var) (floors []kir.Index) {
	coefficient, rest, ok := split(x, v)
	var bounds []kir.Index
	switch {
	case !ok:
	case p.isNatural(coefficient):
		bounds = p.atomOf(v).lower
	case p.isNatural(coefficient.Scaled(-1)):
		bounds = p.atomOf(v).upper
	}
	for _, bound := range bounds {
		if p.original[v] != nil {
			bound = p.later(bound)
		}
		if magnitude(coefficient)*magnitude(bound)+magnitude(rest) < 1<<60 && len(rest.Terms) < 4*mostTerms {
			floors = append(floors, rest.Plus(coefficient.Times(bound)))
		}
	}
	return floors
}

// isNatural reports whether x is proven never to be negative.
func (p *prover) isNatural(x kir.Index) bool {
	if c, fixed := x.Constant(); fixed {
		return c >= 0
	}
	if p.effort--; p.effort < 0 {
		return false
	}
	if x.IsNatural() || p.isNaturalShifted(x) {
		return true
	}
	v := p.youngest(x)
	return v != nil && slices.ContainsFunc(p.floors(x, v), p.isNatural)
}

func (p *prover) isNaturalShifted(x kir.Index) bool {
	size := magnitude(x)
	for _, t := range x.Terms {
		scale := magnitude(t.Index())
		t.Index().EachVar(func(v *kir.Var) { scale *= max(1, magnitude(p.shifted[v])) })
		size += scale
	}
	return size < 1<<60 && x.Replace(p.shifted).IsNatural()
}

// isBelow reports whether the magnitude of x is proven to be less than limit.
func (p *prover) isBelow(x, limit kir.Index) bool {
	most := limit.Minus(kir.Fixed(1))
	return p.isNatural(most.Minus(x)) && p.isNatural(most.Plus(x))
}

// Ceiling returns an index of variables from before the nest that an integer of the nest never exceeds.
func (n *Nest) Ceiling(e kir.Expr) (kir.Index, bool) {
	x, isIndex := e.(kir.Index)
	if !isIndex || len(x.Terms) != 1 || !x.IsNatural() {
		return n.proverAt(nil).ceiling(n.linear(e))
	}
	product := kir.Fixed(x.Terms[0].Scale) // The forms of its factors need not be natural, so it takes each alone.
	for _, f := range x.Terms[0].Factors {
		most, ok := n.proverAt(nil).ceiling(n.linear(f.Index()))
		if !ok || magnitude(product)*magnitude(most) > largestScale || len(product.Terms) > mostTerms {
			return kir.Index{}, false
		}
		product = product.Times(most)
	}
	return product, true
}

// Length is the [Nest.Ceiling] of a loop's stop less its start. It also says whether that is exact.
// It fails where data decide the length and the bound may be huge, as a limit that stands for none is.
func (n *Nest) Length(s *kir.For) (length kir.Index, exact, ok bool) {
	own := n.loops[s].length
	length, ok = n.proverAt(nil).ceiling(own)
	exact = length.Equal(own)
	return length, exact, ok && (exact || !n.isLoaded(own) || looseness(length) <= largestTile)
}

// Step returns the step of a loop, if that can be computed before the nest.
func (n *Nest) Step(s *kir.For) (kir.Index, bool) {
	return n.loops[s].step, n.isForeseeable(n.loops[s].step)
}

// isForeseeable reports whether a form is safe to compute before the nest, which may guard a division by zero.
func (n *Nest) isForeseeable(x kir.Index) bool {
	for _, t := range x.Terms {
		for _, f := range t.Factors {
			if _, fixed := f.Divisor.Constant(); !fixed || !n.isForeseeable(f.Dividend) {
				return false
			}
		}
	}
	return n.isOutside(x)
}

// largestTile is the largest constant bound that is likely to be closer than a variable one.
const largestTile = 1 << 16

func (p *prover) ceiling(x kir.Index) (best kir.Index, found bool) {
	if p.isForeseeable(x) {
		return x, true
	}
	v := p.youngest(x)
	if p.effort--; p.effort < 0 || v == nil {
		return kir.Index{}, false
	}
	for _, floor := range p.floors(x.Scaled(-1), v) {
		candidate, ok := p.ceiling(floor.Scaled(-1))
		if ok && (!found || looseness(candidate) < looseness(best)) {
			best, found = candidate, true
		}
	}
	return best, found
}

func looseness(bound kir.Index) int64 {
	if c, fixed := bound.Constant(); fixed {
		return c
	}
	return largestTile + 1
}
