package semantic

import (
	"iter"
	"maps"

	"irls/internal/ir"
	"irls/internal/opdef"
)

// This file keeps what an [opdef.Review] needs, so that it never has to walk the file.

func isListed(n *node) bool {
	def := opdef.Of(n.Stmt)
	return def != nil && def.Listed
}

func (c *checker) addListed(n *node) {
	if !isListed(n) {
		return
	}
	if c.listed[n.Name] == nil {
		c.listed[n.Name] = map[*ir.Op]struct{}{}
	}
	c.listed[n.Name][&n.Op] = struct{}{}
}

func (c *checker) removeListed(n *node) {
	if isListed(n) {
		delete(c.listed[n.Name], &n.Op)
	}
}

// Defer implements [opdef.Graph].
func (c *checker) Defer(d opdef.Deferral) {
	c.giveUpIfScouting()
	if c.gated[d.Gate] == nil {
		c.gated[d.Gate] = map[*node]struct{}{}
	}
	c.gated[d.Gate][c.current], c.deferred[c.current] = struct{}{}, append(c.deferred[c.current], d)
}

func (c *checker) dropDeferred(n *node) {
	for _, d := range c.deferred[n] {
		if delete(c.gated[d.Gate], n); len(c.gated[d.Gate]) == 0 {
			delete(c.gated, d.Gate)
		}
	}
	delete(c.deferred, n)
}

// Deferred implements [opdef.Program].
func (c *checker) Deferred(op *ir.Op) []opdef.Deferral { return c.deferred[nodeOf(op)] }

// Gates implements [opdef.Program].
func (c *checker) Gates() iter.Seq[opdef.Gate] { return maps.Keys(c.gated) }

// Listed implements [opdef.Program].
func (c *checker) Listed(name string) iter.Seq[*ir.Op] { return maps.Keys(c.listed[name]) }

// IsExcerpt implements [opdef.Program].
func (c *checker) IsExcerpt() bool { return c.excerpt }

// review returns the findings of all deferred rules.
func (c *checker) review(capability int) (found []placedFinding) {
	review, reported := opdef.NewReview(c, capability), map[*node]bool{}
	for gate, nodes := range c.gated {
		if !gate.IsOpen(review) {
			continue
		}
		for n := range nodes {
			if d, at := review.Run(&n.Op); d != nil && !reported[n] {
				offset := at.Offset()
				found, reported[n] = append(found, placedFinding{finding{Diagnostic: d.Shift(-offset)}, nodeOf(at), offset}), true
			}
		}
	}
	return found
}
