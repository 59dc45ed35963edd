package fusion

import (
	"slices"

	"irls/internal/kir"
)

// Shape describes a reduction that threads share. Whatever its axes are, a row is the points
// that feed one element of the result, and a column is a place along every row.
type Shape struct {
	Rows, Columns kir.Index
	// Outer says that neighbours in memory are in different rows. Otherwise they are in one.
	Outer bool
	runs  []run // the axes of a tensor with an element for each point, outermost first
}

// MaxOuterTotalBytes bounds the totals that fusion brings into one outer kernel, which needs
// shared memory for those of each thread.
const MaxOuterTotalBytes = 48

// TotalBytes returns the size of what a reduction keeps for each row, and 0 for any other stage.
func (s *Stage) TotalBytes() (bytes int64) {
	for _, output := range s.Outputs {
		if elem := output.Tensor.Elem; s.Reduces() && elem.IsNarrowFloat() {
			bytes += kir.F32.Bytes()
		} else if s.Reduces() {
			bytes += elem.Bytes()
		}
	}
	return bytes
}

// A run is some neighbouring axes that are all reduced, or all kept.
type run struct {
	extent  kir.Index
	reduced bool
}

// Position returns where a point lies in a tensor that has an element for each, in row-major order.
func (s Shape) Position(row, column kir.Index) kir.Index {
	point, extents := make([]kir.Index, len(s.runs)), make([]kir.Index, len(s.runs))
	spread := func(position kir.Index, reduced bool) {
		var axes []int
		var sizes []kir.Index
		for i, r := range s.runs {
			if r.reduced == reduced {
				axes, sizes = append(axes, i), append(sizes, r.extent)
			}
		}
		for i, x := range kir.Unflatten(position, sizes) {
			point[axes[i]], extents[axes[i]] = x, sizes[i]
		}
	}
	spread(row, false)
	spread(column, true)
	return kir.Flatten(point, extents)
}

func (s Shape) equal(other Shape) bool {
	return s.Outer == other.Outer && slices.EqualFunc(s.runs, other.runs, func(a, b run) bool {
		return a.reduced == b.reduced && a.extent.Equal(b.extent)
	})
}

// A reduction over fewer points than this may be the window of a convolution, which is best left to one thread.
const windowPoints = 64

// shapeOf returns nil unless threads can share a node's reduction, and are the faster for it.
func shapeOf(n *node) *Shape {
	if n.Contraction != nil || !n.Reduces() || n.columns.Is(0) || n.columns.Is(1) {
		return nil
	}
	if n.Combiners == nil {
		if n.Selection = n.findSelection(); n.Selection == nil {
			return nil
		}
	}
	length, fixed := n.columns.Constant()
	long, oneAxis := !fixed || length >= windowPoints, len(n.reducedAxes()) == 1
	inner, outer := true, false
	for _, e := range n.inputs {
		if e.alongReduction && e.offset.Uses(n.column) && !runsAlong(e.offset, n.column) {
			// A window is short, or has several axes and overlaps its neighbours.
			noWindow := long && oneAxis || !e.repeats && (long || oneAxis)
			inner, outer = false, outer || noWindow && runsAlong(e.offset, n.row)
		}
	}
	// A few long rows are worth sharing even if no load is coalesced.
	rows, fixedRows := n.rows.Constant()
	if few := fixedRows && long && rows < windowPoints; !inner && !outer && !few {
		return nil
	}
	return &Shape{Rows: n.rows, Columns: n.columns, Outer: outer, runs: n.layout(outer)}
}

// reducedAxes leaves out those of extent 1.
func (n *node) reducedAxes() []int {
	return slices.DeleteFunc(n.ReducedAxes(), func(axis int) bool { return n.sizes.Of(n.Extents[axis]).Is(1) })
}

// runsAlong reports whether an offset mostly grows by one when v does.
func runsAlong(offset kir.Index, v *kir.Var) bool {
	return slices.ContainsFunc(offset.Terms, func(term kir.Term) bool {
		if term.Scale != 1 || len(term.Factors) != 1 {
			return false
		}
		f := term.Factors[0]
		return f.Var == v || f.Remainder && f.Dividend.Uses(v)
	})
}

// layout takes the order of the axes from an operand that has them all: whatever else is fused with
// the reduction is likely to have the same. Any order would be correct.
func (n *node) layout(outer bool) []run {
	for _, read := range n.Reads {
		if runs := n.runsOf(read); runs != nil && runs[len(runs)-1].reduced != outer {
			return runs
		}
	}
	switch kept, reduced := (run{n.rows, false}), (run{n.columns, true}); {
	case outer:
		return []run{reduced, kept}
	case n.rows.Is(1):
		return []run{reduced}
	default:
		return []run{kept, reduced}
	}
}

// runsOf returns nil unless the coordinates of a read are the axes, each once.
func (n *node) runsOf(read Read) []run {
	point := n.anyPoint()
	var runs []run
	for _, x := range read.At(slices.Clone(point)) {
		axis := slices.IndexFunc(point, x.Equal)
		switch last := len(runs) - 1; {
		case x.Is(0):
			continue
		case axis < 0:
			return nil
		case last >= 0 && runs[last].reduced == n.Reduced[axis]:
			runs[last].extent = runs[last].extent.Times(n.sizes.Of(n.Extents[axis]))
		default:
			runs = append(runs, run{n.sizes.Of(n.Extents[axis]), n.Reduced[axis]})
		}
		point[axis] = kir.Index{}
	}
	if slices.ContainsFunc(point, func(x kir.Index) bool { return !x.Is(0) }) {
		return nil
	}
	return runs
}

// anyPoint returns a point with a variable for each axis that has a choice.
func (n *node) anyPoint() []kir.Index {
	point := make([]kir.Index, len(n.Extents))
	for axis, extent := range n.sizes.All(n.Extents) {
		if !extent.Is(1) {
			point[axis] = (&kir.Var{Of: kir.I64, Natural: true, Limit: extent}).Index()
		}
	}
	return point
}
