// Package fusion decides which tensor ops share a kernel. Invariants:
//   - Every op is a [Stage], which can compute any one element of its results from elements of
//     the tensors that it reads. So any grouping gives the right answer, and only speed is at stake.
//   - A plan depends on nothing but the stages given, which is why hover and export agree.
//   - Nothing here knows MLIR, threads or the target.
package fusion

import (
	"slices"

	"irls/internal/kir"
)

// Tensor is a value that a stage reads or computes. An operand that is a memref is one too.
type Tensor struct {
	Name  string
	Elem  kir.Type
	Sizes []kir.Index

	Stage *Stage    // that computes it; nil if it only exists in memory
	View  *kir.View // where it is stored, once it is
	// Escapes says that something outside the stages being planned needs it in memory.
	Escapes bool
}

// Read is a stage's use of a tensor.
type Read struct {
	Tensor *Tensor
	// At returns the coordinates that are read at a point of the stage's space.
	At func(point []kir.Index) []kir.Index
	// When, if set, says whether this is the read that gives the stage its value at a point.
	When func(point []kir.Index) kir.Expr
	// Peak, unless zero, bounds the numbers on the way to the coordinates, which can exceed the tensor's size.
	Peak kir.Index
}

// Output is a result of a stage.
type Output struct {
	Tensor *Tensor
	// Axes holds for each dimension the axis of the stage that runs along it, or -1 if its size is 1.
	Axes []int
	// Init gives the value before the stage, with the same coordinates; nil if that is never read.
	Init *Tensor
}

// Body adds the code for one point to a scope. It gets a value for each read, then one for each
// output's value so far, which is nil if it is not needed. It returns one for each output.
type Body func(scope *kir.Scope, origin kir.Origin, point []kir.Index, args []kir.Expr) []kir.Expr

// Kind says how a stage computes an element.
type Kind uint8

// The kinds.
const (
	// Compute runs the body at each point, along the reduced axes in order.
	Compute Kind = iota
	// Choose takes the first read whose When holds or is nil. If there is none, it runs the body.
	Choose
	// Free is a view or a fill: its one read or else its body, folded into whatever reads it.
	Free
)

// Stage is a tensor op in normal form: a box of points, and what happens at each.
type Stage struct {
	Origin  kir.Origin
	Kind    Kind
	Extents []kir.Index
	Reduced []bool // for each axis; nil if none is
	Reads   []Read
	Outputs []Output
	Body    Body

	// Combiners, if set, holds for each output the operator that folds in the body's value.
	// The body then ignores the values so far.
	Combiners []kir.Op
	// Selection is set by [Plan] if the stage is an argmax or an argmin.
	Selection *Selection
	// Gathers holds the memory that the body reads at coordinates of its own making.
	Gathers []*kir.View
	// Cost counts the body's operators, with more for a slow one.
	Cost int
	// Reshapes says that a Free stage keeps the row-major order of all that it reads.
	Reshapes bool

	Contraction *Contraction // set if the stage is a sum of products that is worth tiling
	Steering    Steering
}

// Pointwise returns a stage whose space is its one result.
func Pointwise(origin kir.Origin, kind Kind, result *Tensor) *Stage {
	axes := make([]int, len(result.Sizes))
	for i := range axes {
		axes[i] = i
	}
	result.Stage = &Stage{Origin: origin, Kind: kind, Extents: result.Sizes, Outputs: []Output{{Tensor: result, Axes: axes}}}
	return result.Stage
}

// Aligned reads a tensor at the stage's own point.
func Aligned(t *Tensor) Read {
	return Read{Tensor: t, At: func(point []kir.Index) []kir.Index { return point }}
}

// Reduces reports whether several points feed each element.
func (s *Stage) Reduces() bool { return slices.Contains(s.Reduced, true) }

// ReducedAxes returns the reduced axes, outermost first.
func (s *Stage) ReducedAxes() []int {
	var axes []int
	for axis, reduced := range s.Reduced {
		if reduced {
			axes = append(axes, axis)
		}
	}
	return axes
}

// At returns the coordinates in an output of a point.
func (o Output) At(point []kir.Index) []kir.Index {
	at := make([]kir.Index, len(o.Axes))
	for i, axis := range o.Axes {
		if axis >= 0 {
			at[i] = point[axis]
		}
	}
	return at
}

// PointOf returns the first point that feeds an element of one of the stage's results.
func (s *Stage) PointOf(t *Tensor, at []kir.Index) []kir.Index {
	point := make([]kir.Index, len(s.Extents))
	for _, output := range s.Outputs {
		for i, axis := range output.Axes {
			if output.Tensor == t && axis >= 0 {
				point[axis] = at[i]
			}
		}
	}
	return point
}

// Sources returns the tensors that the stage reads, its inits included.
func (s *Stage) Sources() []Read {
	reads := slices.Clip(s.Reads)
	for _, output := range s.Outputs {
		if output.Init != nil {
			reads = append(reads, Read{Tensor: output.Init, At: output.At})
		}
	}
	return reads
}

// IsFree reports whether t is folded into its readers.
func (t *Tensor) IsFree() bool { return t.Stage != nil && t.Stage.Kind == Free }

// Root returns the tensor that t is a view of, t itself if it is no view, or nil for a fill.
func (t *Tensor) Root() *Tensor {
	for t.IsFree() {
		if len(t.Stage.Reads) == 0 {
			return nil
		}
		t = t.Stage.Reads[0].Tensor
	}
	return t
}
