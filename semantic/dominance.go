package semantic

import "irls/internal/ir"

// Dominates reports whether each path to a block leads through another of the same region.
// For a block that nothing branches to yet, the order of the text decides.
func (c *checker) Dominates(from, to *ir.Block) bool {
	r := scopeOf(from.Label.Parent)
	if r.flow == nil {
		r.flow = newFlowGraph(&r.Region)
	}
	g, a, b := r.flow, from.Index, to.Index
	if g.enter[b] == 0 {
		return a <= b
	}
	return g.enter[a] != 0 && g.enter[a] <= g.enter[b] && g.leave[b] <= g.leave[a]
}
