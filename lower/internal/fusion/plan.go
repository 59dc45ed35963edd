package fusion

import (
	"cmp"
	"fmt"
	"slices"
)

// Limits bounds what fusion may do.
type Limits struct {
	Stages   int // in one kernel
	Operands int // tensors that one kernel reads from memory
	Cheap    int // the most that a stage may cost and still be computed more than once
	Copies   int // how many times even that may be
	Mentions int // of a thread's position in one index; each read that shuffles elements multiplies them
}

// Group is the stages of one kernel.
type Group struct {
	Stages []*Stage  // in source order
	Inputs []*Tensor // that it reads from memory, gathers aside
	Stores []*Tensor // that it must write
	// Shape is that of all its reductions, if threads share them.
	// Columns is zero if there are none, or if each thread does its own.
	Shape
	// Cuts says why it is not one with each group that it reads or that reads it.
	Cuts []string

	nodes []*node
}

// Plan groups stages, given in source order, and returns the groups in an order in which
// they can run. Each stage's result must escape or be read by a later stage.
func Plan(stages []*Stage, sizes *Sizes, limits Limits) []*Group {
	nodes := buildGraph(stages, sizes)
	for _, n := range nodes {
		n.group = &Group{nodes: []*node{n}}
	}
	var cuts []cut
	for _, n := range nodes {
		for _, producer := range latestFirst(n.inputs) {
			if reason := limits.merge(producer.group, n.group); reason != "" {
				cuts = append(cuts, cut{producer, n, reason})
			}
		}
	}
	for _, n := range nodes {
		for _, earlier := range nodes[:n.order] {
			if earlier.group != n.group && areSiblings(earlier, n) {
				limits.merge(earlier.group, n.group)
			}
		}
	}
	for _, c := range cuts {
		c.note()
	}
	var ordered []*Group
	for _, n := range nodes {
		ordered = n.group.appendAfterProducers(ordered)
	}
	return ordered
}

func latestFirst(edges []*edge) []*node {
	var producers []*node
	for _, e := range edges {
		if e.producer != nil && !slices.Contains(producers, e.producer) {
			producers = append(producers, e.producer)
		}
	}
	slices.SortFunc(producers, func(a, b *node) int { return cmp.Compare(b.order, a.order) })
	return producers
}

// areSiblings reports whether two stages cover the same space and stream the same tensor.
func areSiblings(a, b *node) bool {
	return slices.ContainsFunc(a.inputs, func(e *edge) bool {
		return !e.repeats && slices.ContainsFunc(b.inputs, func(f *edge) bool { return f.tensor == e.tensor && !f.repeats })
	}) && a.points().Equal(b.points())
}

// merge makes two groups one, or returns why no kernel can hold them.
func (l Limits) merge(a, b *Group) string {
	if a == b {
		return ""
	}
	if len(a.nodes)+len(b.nodes) > l.Stages {
		return fmt.Sprintf("one kernel would hold more than %d ops", l.Stages)
	}
	union := slices.Concat(a.nodes, b.nodes)
	slices.SortFunc(union, func(x, y *node) int { return cmp.Compare(x.order, y.order) })
	c := candidate{Limits: l, a: a, b: b, nodes: union}
	if reason := c.objection(); reason != "" {
		return reason
	}
	a.nodes = union
	for _, n := range union {
		n.group = a
	}
	return ""
}

// A cut is a read that fusion could not bring into one kernel.
type cut struct {
	producer, reader *node
	reason           string
}

// note tells both groups of the cut, unless later merges have joined them.
func (c cut) note() {
	if c.producer.group != c.reader.group {
		c.producer.group.NoteCut(c.producer.Origin.Line, c.reader.Origin.Line, c.reason)
		c.reader.group.NoteCut(c.producer.Origin.Line, c.reader.Origin.Line, c.reason)
	}
}

// NoteCut records why the ops on two lines, of which the group holds one, are not in one kernel.
func (g *Group) NoteCut(producer, reader int, reason string) {
	if text := fmt.Sprintf("between lines %d and %d, since %s", producer, reader, reason); !slices.Contains(g.Cuts, text) {
		g.Cuts = append(g.Cuts, text)
	}
}

func (g *Group) appendAfterProducers(ordered []*Group) []*Group {
	if g.Stages != nil {
		return ordered
	}
	g.describe()
	for _, n := range g.nodes {
		for _, e := range n.inputs {
			if e.producer != nil {
				ordered = e.producer.group.appendAfterProducers(ordered)
			}
		}
	}
	return append(ordered, g)
}

// describe fills in the exported fields.
func (g *Group) describe() {
	for _, n := range g.nodes {
		g.Stages = append(g.Stages, n.Stage)
		if n.shared != nil {
			g.Shape = *n.shared
		}
		for _, e := range n.inputs {
			if (e.producer == nil || e.producer.group != g) && !slices.Contains(g.Inputs, e.tensor) {
				g.Inputs = append(g.Inputs, e.tensor)
			}
		}
		for _, output := range n.Outputs {
			readOutside := func(e *edge) bool { return e.tensor == output.Tensor && e.reader.group != g }
			if output.Tensor.Escapes || slices.ContainsFunc(n.readers, readOutside) {
				g.Stores = append(g.Stores, output.Tensor)
			}
		}
	}
}
