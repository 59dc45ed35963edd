package mma

import (
	"cmp"
	"math"
	"slices"
)

// mostSuggested keeps a list of alternatives readable.
const mostSuggested = 4

// Nearest returns the legal forms of the same sparsity that differ from f in the fewest of shape, layouts and
// types. Of those it keeps the ones with the least misfit, which is the caller's own measure.
func (f Form) Nearest(misfit func(Form) int) []Form {
	candidates := slices.DeleteFunc(slices.Clone(Forms), func(g Form) bool { return g.Sparse != f.Sparse || g.Saturates || g.BitOp == And })
	changes := func(g Form) int {
		return count(g.Shape != f.Shape, g.ALayout != f.ALayout, g.BLayout != f.BLayout, g.A != f.A, g.B != f.B, g.Sum != f.Sum)
	}
	return bySize(least(least(candidates, changes), misfit), f.Shape)
}

// Nearest returns the legal fragments of the same role that differ from f in the fewest ways.
func (f Fragment) Nearest() []Fragment {
	candidates := slices.DeleteFunc(slices.Clone(Fragments), func(g Fragment) bool { return g.Role != f.Role })
	changes := func(g Fragment) int { return count(g.Shape != f.Shape, g.Type != f.Type, g.Layout != f.Layout) }
	otherWidth := func(g Fragment) int { return count(g.Type.Bits() != f.Type.Bits()) }
	return bySize(least(least(candidates, changes), otherWidth), f.Shape)
}

func count(conditions ...bool) int {
	return len(slices.DeleteFunc(conditions, func(holds bool) bool { return !holds }))
}

func least[T any](items []T, cost func(T) int) []T {
	lowest := cost(slices.MinFunc(items, func(a, b T) int { return cmp.Compare(cost(a), cost(b)) }))
	return slices.DeleteFunc(items, func(item T) bool { return cost(item) > lowest })
}

// bySize returns the first few items in the order of their shapes' distance from one.
func bySize[T interface{ distance(Shape) float64 }](items []T, from Shape) []T {
	slices.SortStableFunc(items, func(a, b T) int { return cmp.Compare(a.distance(from), b.distance(from)) })
	return items[:min(len(items), mostSuggested)]
}

// distance counts the doublings and halvings that lead to another shape.
func (s Shape) distance(other Shape) float64 {
	apart := func(a, b int64) float64 { return math.Abs(math.Log2(float64(a) / float64(max(b, 1)))) }
	return apart(s.M, other.M) + apart(s.N, other.N) + apart(s.K, other.K)
}
