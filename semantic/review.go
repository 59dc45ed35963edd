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
func (c *checker) Defer(rule func(*opdef.Review)) {
	c.deferred[c.current] = append(c.deferred[c.current], rule)
}

// Deferred implements [opdef.Program].
func (c *checker) Deferred(op *ir.Op) []func(*opdef.Review) { return c.deferred[nodeOf(op)] }

// Listed implements [opdef.Program].
func (c *checker) Listed(name string) iter.Seq[*ir.Op] { return maps.Keys(c.listed[name]) }

// IsExcerpt implements [opdef.Program].
func (c *checker) IsExcerpt() bool { return c.excerpt }

// review returns the findings of all deferred rules.
func (c *checker) review(capability int) (found []placedFinding) {
	review := opdef.NewReview(c, capability)
	for n := range c.deferred {
		if d, at := review.Run(&n.Op); d != nil {
			offset := at.Offset()
			found = append(found, placedFinding{finding{Diagnostic: d.Shift(-offset)}, nodeOf(at), offset})
		}
	}
	return found
}
