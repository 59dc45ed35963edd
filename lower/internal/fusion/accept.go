package fusion

import (
	"fmt"
	"slices"
)

// A candidate is the union of two groups.
type candidate struct {
	Limits
	a, b  *Group
	nodes []*node
	// row is a reduction that threads share, if there is one. It gives the kernel its shape.
	row *node
}

func (c *candidate) holds(n *node) bool { return n != nil && (n.group == c.a || n.group == c.b) }

// leavesAndReturns reports whether some other group would have to run in the middle of this one.
func (c *candidate) leavesAndReturns() bool {
	seen := map[*Group]bool{}
	var returns func(from []*node, outside bool) bool
	returns = func(from []*node, outside bool) bool {
		for _, n := range from {
			for _, e := range n.readers {
				switch g := e.reader.group; {
				case c.holds(e.reader):
					if outside {
						return true
					}
				case !seen[g]:
					if seen[g] = true; returns(g.nodes, true) {
						return true
					}
				}
			}
		}
		return false
	}
	return returns(c.nodes, false)
}

// objection returns why no family can schedule the union without wasting work, or "" if one can.
func (c *candidate) objection() string {
	if reason := c.contractionObjects(); reason != "" {
		return reason
	}
	switch {
	case !c.findShape():
		return "their reductions differ in shape"
	case c.row != nil && c.row.shared.Outer && c.totalBytes() > MaxOuterTotalBytes:
		return "the totals of so many reductions would not fit shared memory"
	case c.operands() > c.Operands:
		return fmt.Sprintf("one kernel would read more than %d tensors", c.Operands)
	}
	sites := map[*node][]site{}
	for _, n := range slices.Backward(c.nodes) {
		sites[n] = c.sitesOf(n, sites)
		if waste := c.waste(n, sites[n]); waste != "" {
			return fmt.Sprintf("line %d %s", n.Origin.Line, waste)
		}
	}
	if c.leavesAndReturns() {
		return "another kernel has to run between them"
	}
	return ""
}

// findShape checks that the reductions are all shared and alike, or all done by single threads.
func (c *candidate) findShape() bool {
	var first *node
	for _, n := range c.nodes {
		switch {
		case !n.Reduces():
		case first == nil:
			first = n
		case (n.shared == nil) != (first.shared == nil), !n.rows.Equal(first.rows), n.shared != nil && !n.shared.equal(*first.shared):
			return false
		}
	}
	if first != nil && first.shared != nil {
		c.row = first
	}
	return true
}

func (c *candidate) totalBytes() (bytes int64) {
	for _, n := range c.nodes {
		bytes += n.TotalBytes()
	}
	return bytes
}

func (c *candidate) operands() int {
	var tensors []*Tensor
	for _, n := range c.nodes {
		for _, e := range n.inputs {
			if !c.holds(e.producer) && !slices.Contains(tensors, e.tensor) {
				tensors = append(tensors, e.tensor)
			}
		}
	}
	return len(tensors)
}

// A site is a place in the kernel where a stage is computed. The zero site is its home:
// the thread's own position, where each element comes up once.
type site struct {
	through *edge // the read that leads away from the reader's site
	from    *site
	repeats bool
}

// mentions estimates how often the thread's own position occurs in that of the site.
func (s site) mentions() int {
	if s.through == nil {
		return 1
	}
	return s.through.mentions * s.from.mentions()
}

// sitesOf returns where n is computed, given that for all its readers.
func (c *candidate) sitesOf(n *node, known map[*node][]site) []site {
	var sites []site
	add := func(s site) {
		if !slices.Contains(sites, s) {
			sites = append(sites, s)
		}
	}
	if slices.ContainsFunc(n.Outputs, func(o Output) bool { return o.Tensor.Escapes }) {
		add(site{})
	}
	for _, e := range n.readers {
		if !c.holds(e.reader) {
			add(site{})
			continue
		}
		for i, at := range known[e.reader] {
			if c.keepsSite(e, at) {
				add(at)
			} else {
				add(site{through: e, from: &known[e.reader][i], repeats: at.repeats || e.repeats})
			}
		}
	}
	return sites
}

// keepsSite reports whether a read finds its element already computed at the reader's site.
func (c *candidate) keepsSite(e *edge, at site) bool {
	if e.alongReduction && c.row == nil {
		return e.alignment == sameRow
	}
	return e.alignment == samePoint || c.row != nil && at == site{} && e.readsRowOf(c.row)
}

// waste says what would be wrong with computing n at some sites, or returns "".
func (c *candidate) waste(n *node, sites []site) string {
	atHome := slices.Contains(sites, site{})
	switch {
	case atHome && c.row != nil && !n.rows.Equal(c.row.rows) && !n.rows.Equal(c.row.points()):
		return "has neither the shape of the reduction's input nor that of its result"
	case slices.ContainsFunc(sites, func(s site) bool { return s.mentions() > c.Mentions }):
		return "would be read through too long an index"
	case n.Reduces() && (!atHome || len(sites) > 1):
		return "is a reduction whose result other threads need"
	case len(sites) == 1 && !sites[0].repeats || n.Reduces():
	case n.Cost > c.Cheap || len(sites) > c.Copies:
		return "costs too much to compute again for each use"
	}
	return ""
}
