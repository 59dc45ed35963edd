package fusion

import (
	"slices"

	"irls/internal/kir"
)

// A node is a stage that is not Free, with what planning needs to know of it.
type node struct {
	*Stage
	sizes         *Sizes
	order         int
	rows, columns kir.Index
	row, column   *kir.Var // stand for any of its points
	shared        *Shape   // set for a reduction that threads share
	inputs        []*edge
	readers       []*edge
	group         *Group
}

// An edge is a read of a tensor that is not Free, through any views.
type edge struct {
	Read
	tensor   *Tensor
	producer *node // nil if the tensor is in memory already
	reader   *node
	offset   kir.Index // in the tensor, at the reader's row and column

	mentions       int  // of the reader's position in the one that it reads; at least 1
	repeats        bool // each element is read several times
	alongReduction bool // it is read in the reader's loop, and not once for each result

	alignment alignment
	rowOf     map[*node]bool // the answers of readsRowOf
}

// alignment says which element an edge reads, by its row-major position.
type alignment uint8

const (
	elsewhere alignment = iota
	samePoint           // that of the reader's point; in a shared reduction, as its shape lays the points out
	sameRow             // in the loop of a reduction, that of the result which the point feeds
)

func (n *node) points() kir.Index { return n.rows.Times(n.columns) }

// anyRow returns the position of any element of the node's results.
func (n *node) anyRow() kir.Index {
	if n.rows.Is(1) {
		return kir.Index{}
	}
	return n.row.Index()
}

func buildGraph(stages []*Stage, sizes *Sizes) []*node {
	var nodes []*node
	nodeOf := map[*Stage]*node{}
	for _, stage := range stages {
		if stage.Kind == Free {
			continue
		}
		n := &node{Stage: stage, sizes: sizes, order: len(nodes), rows: sizes.Rows(stage), columns: sizes.Columns(stage)}
		n.row, n.column = &kir.Var{Of: kir.I64, Natural: true, Limit: n.rows}, &kir.Var{Of: kir.I64, Natural: true, Limit: n.columns}
		point := sizes.Point(stage, n.anyRow(), n.column.Index())
		n.connect(nodeOf, point)
		n.shared = shapeOf(n)
		n.align(point)
		nodes, nodeOf[stage] = append(nodes, n), n
	}
	return nodes
}

func (n *node) connect(nodeOf map[*Stage]*node, point []kir.Index) {
	for i, read := range n.Sources() {
		t, at := n.sizes.Resolve(read, point)
		if t == nil {
			continue
		}
		e := &edge{Read: read, tensor: t, producer: nodeOf[t.Stage], reader: n, alongReduction: i < len(n.Reads) && n.Reduces()}
		e.offset = kir.Flatten(at, n.sizes.All(t.Sizes))
		e.mentions = max(mentions(e.offset, n.row, n.column), 1)
		points, count := n.rows, n.sizes.Count(t)
		if e.alongReduction {
			points = n.points()
		}
		_, sliced := count.Exactly(points)
		e.repeats = n.Kind != Choose && !sliced && !points.Below(count)
		if n.inputs = append(n.inputs, e); e.producer != nil {
			e.producer.readers = append(e.producer.readers, e)
		}
	}
}

// align finds the reads that stay at the node's own position.
func (n *node) align(point []kir.Index) {
	for _, e := range n.inputs {
		if e.producer == nil || n.Kind == Choose {
			continue
		}
		read := e.positionAt(point)
		switch ownRow := e.producer.rows.Equal(n.rows) && read.Equal(n.anyRow()); {
		case ownRow && e.alongReduction:
			e.alignment = sameRow
		case ownRow:
			e.alignment = samePoint
		case e.alongReduction && n.shared != nil && e.producer.rows.Equal(n.points()) && read.Equal(n.anyPosition()):
			e.alignment = samePoint
		}
	}
}

// anyPosition returns that of any point of a shared reduction.
func (n *node) anyPosition() kir.Index { return n.shared.Position(n.anyRow(), n.column.Index()) }

// positionAt returns which of the producer's results is read at a point of the reader.
func (e *edge) positionAt(point []kir.Index) kir.Index {
	t, at := e.reader.sizes.Resolve(e.Read, point)
	return e.reader.sizes.Position(t.Stage, t.Stage.PointOf(t, at))
}

// readsRowOf reports whether, in a kernel with the shape of a reduction, the edge reads the value of its own row.
func (e *edge) readsRowOf(reduction *node) bool {
	switch {
	case !e.producer.rows.Equal(reduction.rows) || e.reader.Kind == Choose:
		return false
	case !e.reader.rows.Equal(reduction.points()):
		return e.alignment == sameRow
	}
	same, known := e.rowOf[reduction]
	if !known {
		same = e.positionAt(e.reader.sizes.Point(e.reader.Stage, reduction.anyPosition(), kir.Index{})).Equal(reduction.anyRow())
		if e.rowOf == nil {
			e.rowOf = map[*node]bool{}
		}
		e.rowOf[reduction] = same
	}
	return same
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
