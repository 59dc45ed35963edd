// Package bounds finds the range of an integer value from the ops that lead to it. Invariants:
//   - A range holds every value that a run with no undefined behaviour can give, read as signed.
//   - A question reads a bounded number of ops, and only valid ones.
package bounds

import (
	"math"

	"irls/internal/affine"
	"irls/internal/ir"
)

// Range is the numbers from Min to Max, both included.
type Range struct{ Min, Max int64 }

var anything = Range{math.MinInt64, math.MaxInt64}

// Limits returns all that an integer type of up to 64 bits can hold.
func Limits(t *ir.Type) Range {
	unused := 64 - t.Width
	return Range{anything.Min >> unused, anything.Max >> unused}
}

func exactly(n int64) Range { return Range{n, n} }

func (r Range) union(other Range) Range { return Range{min(r.Min, other.Min), max(r.Max, other.Max)} }

func least(a, b Range) Range    { return Range{min(a.Min, b.Min), min(a.Max, b.Max)} }
func greatest(a, b Range) Range { return Range{max(a.Min, b.Min), max(a.Max, b.Max)} }

// apply returns the range of a binary operator's result; anything if it may overflow.
func apply(operator affine.Kind, a, b Range) Range {
	switch divides := operator != affine.Add && operator != affine.Mul; {
	case divides && b.Min < 1:
		return anything
	case operator == affine.Mod && a.Min >= 0 && a.Max < b.Min:
		return a
	case operator == affine.Mod && (a.Min < a.Max || b.Min < b.Max):
		return Range{0, b.Max - 1}
	}
	result := Range{anything.Max, anything.Min}
	for _, x := range []int64{a.Min, a.Max} { // Each operator is monotonic in each operand, so the corners decide.
		for _, y := range []int64{b.Min, b.Max} {
			n, ok := affine.Fold(operator, x, y)
			if !ok {
				return anything
			}
			result = result.union(exactly(n))
		}
	}
	return result
}

// counting returns the range of a loop's counter.
func counting(start, stop, step Range) Range {
	if stop.Max <= start.Min { // It never runs.
		return anything
	}
	last := stop.Max - 1
	if start.Min == start.Max && step.Min == step.Max && step.Min > 0 {
		last -= int64(uint64(last-start.Min) % uint64(step.Min))
	}
	if stop.Max == anything.Max {
		last = anything.Max
	}
	return Range{start.Min, last}
}
