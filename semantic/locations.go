package semantic

import (
	"irls/internal/diag"
	"irls/internal/ir"
)

// The alias in an op's loc(#a) may be defined anywhere in the part, so the parser cannot resolve it.

// countLocation notes that a statement has come, if delta is 1, or gone, if it is -1.
func (c *checker) countLocation(s *ir.Stmt, delta int) {
	if s.Kind == ir.AliasStmt && s.MayBeLocation() {
		c.touchedLocations[s.Name] += delta
	}
}

// settleLocations queues the ops whose alias may have come or gone.
func (c *checker) settleLocations() {
	for name, delta := range c.touchedLocations {
		if c.locations[name] += delta; c.locations[name] == 0 {
			delete(c.locations, name)
		}
		if delta != 0 {
			c.changed(c.locationNames.of(name))
		}
	}
	if len(c.touchedLocations) > 0 {
		c.touchedLocations = map[string]int{}
	}
}

func (c *checker) checkLocations(n *node) {
	for _, use := range n.Locations {
		if c.watch(c.locationNames.of(use.Name)); c.locations[use.Name] == 0 {
			c.Report(diag.New(diag.UndefinedAlias, use.Span, "%s is not defined as a location", use.Name), nil)
			return
		}
	}
}
