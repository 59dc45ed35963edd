package depend

import (
	"slices"

	"irls/internal/kir"
)

// Conflicts returns the buffers in which one trip of a loop may write what another touches, or what the
// nest touches outside the loop. It compares moments at which the loops in same, which lie around it, are
// as many trips from their starts; any other loop may be anywhere.
func (n *Nest) Conflicts(s *kir.For, same []*kir.For) (buffers []*kir.Buffer) {
	l := n.loops[s]
	if l.progress == nil {
		return nil
	}
	fixed := make([]kir.Stmt, len(same))
	for i, outer := range same {
		fixed[i] = outer
	}
	promised := n.Parallel[s] && len(union(fixed, l.around)) == len(fixed)
	for _, write := range n.accessesIn(s) {
		if !write.writes || slices.Contains(buffers, write.buffer) || slices.Contains(n.declared[write.buffer], kir.Stmt(s)) {
			continue
		}
		meets := func(other *access) bool {
			return other.buffer == write.buffer && (!promised || !other.isIn(s)) && !n.apart(write, other, s, s, fixed)
		}
		if slices.ContainsFunc(n.accesses, meets) {
			buffers = append(buffers, write.buffer)
		}
	}
	return buffers
}

// Overwrites returns a buffer in which the statement a may write what b touches, or nil. If x and y are
// loops in them with one step, an element that only their trips of the same number touch does not count.
func (n *Nest) Overwrites(a, b kir.Stmt, x, y *kir.For) *kir.Buffer {
	for _, write := range n.accessesIn(a) {
		if !write.writes || slices.Contains(n.declared[write.buffer], a) {
			continue
		}
		for _, other := range n.accessesIn(b) {
			if other.buffer == write.buffer && !n.apart(write, other, x, y, nil) {
				return write.buffer
			}
		}
	}
	return nil
}

// apart reports whether two accesses never touch one element, but for trips of x and y with the same number.
func (n *Nest) apart(a, b *access, x, y *kir.For, same []kir.Stmt) bool {
	if n.effort--; n.effort < 0 {
		return false
	}
	p := n.proverAt(same, a.path, b.path)
	var first, second *kir.Var
	if x != nil && y != nil && a.isIn(x) && b.isIn(y) {
		first, second = n.loops[x].progress, n.loops[y].progress
	}
	unequal := func(u, v kir.Index) bool {
		gap := u.Minus(p.later(v))
		return first != nil && second != nil && p.separates(gap, first, p.later(second.Index()).Var()) || p.isNonzero(gap)
	}
	if a.layout != nil && slices.EqualFunc(a.layout, b.layout, kir.Index.Equal) && !slices.ContainsFunc(a.layout, p.differs) {
		for i := range a.point {
			if unequal(a.point[i], b.point[i]) {
				return true
			}
		}
	}
	return unequal(a.offset, b.offset)
}

// separates reports whether gap is nonzero whenever the progress of two loops, x and y, differs.
func (p *prover) separates(gap kir.Index, x, y *kir.Var) bool {
	scale, rest, linearInX := split(gap, x)
	opposite, rest, linearInY := split(rest, y)
	unit := p.atomOf(x).unit
	if !linearInX || !linearInY || scale.Is(0) || !scale.Plus(opposite).Is(0) || p.differs(scale) ||
		!unit.Equal(p.atomOf(y).unit) || magnitude(scale)*magnitude(unit) > largestScale {
		return false
	}
	// The loops move the gap by at least this. If its sign is not what it seems, nothing is below it.
	least := scale.Times(unit)
	if least.Terms[0].Scale < 0 {
		least = least.Scaled(-1)
	}
	if p.isBelow(rest, least) {
		return true
	}
	// Or else they and the small terms make a nonzero digit, below the multiples of some modulus.
	for _, modulus := range p.moduli(rest) {
		small := p.lessMultiples(rest, modulus)
		if p.isBelow(small, least) && p.isBelow(gap.Minus(rest).Plus(small), modulus) {
			return true
		}
	}
	return false
}

func (p *prover) isNonzero(gap kir.Index) bool {
	one := kir.Fixed(1)
	positive := func(x kir.Index) bool { return p.isNatural(x.Minus(one)) }
	if positive(gap) || positive(gap.Scaled(-1)) {
		return true
	}
	return slices.ContainsFunc(p.moduli(gap), func(modulus kir.Index) bool {
		small := p.lessMultiples(gap, modulus)
		return (positive(small) || positive(small.Scaled(-1))) && p.isBelow(small, modulus)
	})
}

// grain returns what a term is a multiple of, whatever its atoms are.
func (p *prover) grain(t kir.Term) kir.Index {
	grain := kir.Fixed(max(t.Scale, -t.Scale))
	for _, f := range t.Factors {
		switch a := p.atomOf(f.Var); {
		case a == nil || a.outside:
			grain = grain.Times(f.Index())
		case len(a.unit.Terms) == 1 && magnitude(grain)*magnitude(a.unit) <= largestScale:
			grain = grain.Times(a.unit)
		}
	}
	return grain
}

func (p *prover) moduli(x kir.Index) (moduli []kir.Index) {
	for _, t := range x.Terms {
		if grain := p.grain(t); len(t.Factors) > 0 && !grain.Is(1) && !slices.ContainsFunc(moduli, grain.Equal) {
			moduli = append(moduli, grain)
		}
	}
	return moduli
}

// lessMultiples returns an index that differs from x by a multiple of a modulus.
func (p *prover) lessMultiples(x, modulus kir.Index) (small kir.Index) {
	for _, t := range x.Terms {
		m, fixed := modulus.Constant()
		if fixed && m > 0 && len(t.Factors) == 0 { // The nearest multiple leaves the least.
			r := t.Scale % m
			small = small.Plus(kir.Fixed(r - 2*r/m*m))
		} else if _, divides := p.grain(t).Exactly(modulus); !divides {
			small = small.Plus(t.Index())
		}
	}
	return small
}
