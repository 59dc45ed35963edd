package fusion

import (
	"slices"

	"irls/internal/kir"
)

// A node is a stage that is not Free, with what planning needs to know of it.
type node struct {
	*Stage
	order         int
	rows, columns kir.Index
	inner         bool // a reduction that neighbouring threads can share, with coalesced loads
	inputs        []*edge
	readers       []*edge
	group         *Group
}

// An edge is a read of a tensor that is not Free, through any views.
type edge struct {
	tensor         *Tensor
	producer       *node // nil if the tensor is in memory already
	reader         *node
	alignment      alignment
	mentions       int  // of the reader's position in the one that it reads; at least 1
	repeats        bool // each element is read several times
	alongReduction bool // it is read in the reader's loop, and not once for each result
}

// alignment says which element an edge reads, by its row-major position.
type alignment uint8

const (
	elsewhere alignment = iota
	samePoint           // the position of the reader's point, with the reduced axes last
	sameRow             // that position divided by the length of a row
)

func (n *node) points() kir.Index { return n.rows.Times(n.columns) }

func buildGraph(stages []*Stage, sizes *Sizes) []*node {
	var nodes []*node
	nodeOf := map[*Stage]*node{}
	for _, stage := range stages {
		if stage.Kind == Free {
			continue
		}
		n := &node{Stage: stage, order: len(nodes), rows: sizes.Rows(stage), columns: sizes.Columns(stage)}
		n.connect(nodeOf, sizes)
		nodes, nodeOf[stage] = append(nodes, n), n
	}
	return nodes
}

func (n *node) connect(nodeOf map[*Stage]*node, sizes *Sizes) {
	row := &kir.Var{Of: kir.I64, Natural: true, Limit: n.rows}
	column := &kir.Var{Of: kir.I64, Natural: true, Limit: n.columns}
	position := row.Index()
	if n.rows.Is(1) {
		position = kir.Index{}
	}
	point := sizes.Point(n.Stage, position, column.Index())
	n.inner = n.Contraction == nil && n.Combiners != nil && n.Reduces() && !n.columns.Is(0) && !n.columns.Is(1)

	for i, read := range n.Sources() {
		t, at := sizes.Resolve(read, point)
		if t == nil {
			continue
		}
		e := &edge{tensor: t, producer: nodeOf[t.Stage], reader: n, alongReduction: i < len(n.Reads) && n.Reduces()}
		e.mentions = max(mentions(kir.Flatten(at, sizes.All(t.Sizes)), row, column), 1)
		n.inputs = append(n.inputs, e)
		own, points := position, n.rows
		if e.alongReduction {
			n.inner = n.inner && !stridesAcross(t, at, column, sizes)
			if points = n.points(); !n.columns.Is(1) {
				own = position.Times(n.columns).Plus(column.Index())
			}
		}
		count := sizes.Count(t)
		_, sliced := count.Exactly(points)
		e.repeats = n.Kind != Choose && !sliced && !points.Below(count)
		if e.producer != nil {
			e.producer.readers = append(e.producer.readers, e)
			if n.Kind != Choose {
				e.alignment = align(sizes.Position(t.Stage, t.Stage.PointOf(t, at)), count, own, points)
			}
		}
	}
}

func mentions(x kir.Index, vars ...*kir.Var) int {
	count := 0
	x.EachVar(func(v *kir.Var) {
		if slices.Contains(vars, v) {
			count++
		}
	})
	return count
}

// align compares the position that is read, out of count, with the reader's own, out of points.
func align(read, count, own, points kir.Index) alignment {
	length, whole := points.Exactly(count)
	switch {
	case !whole || !own.Over(length).Equal(read):
		return elsewhere
	case length.Is(1):
		return samePoint
	}
	return sameRow
}

// stridesAcross reports whether neighbouring columns read elements that are far apart in t.
func stridesAcross(t *Tensor, at []kir.Index, column *kir.Var, sizes *Sizes) bool {
	offset := kir.Flatten(at, sizes.All(t.Sizes))
	return offset.Uses(column) && !slices.ContainsFunc(offset.Terms, func(term kir.Term) bool {
		if term.Scale != 1 || len(term.Factors) != 1 {
			return false
		}
		f := term.Factors[0]
		return f.Var == column || f.Remainder && f.Dividend.Uses(column)
	})
}
