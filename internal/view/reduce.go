package view

import "math/bits"

// Dims is a set of dimensions, with a bit for each. A type has at most [ir.MaxRank] of them.
type Dims uint64

// Has reports whether a dimension is in the set.
func (d Dims) Has(dim int) bool { return d>>dim&1 != 0 }

// Len returns the number of dimensions in the set.
func (d Dims) Len() int { return bits.OnesCount64(uint64(d)) }

// Remove returns a copy of some sizes or strides without those of the dimensions in the set.
func (d Dims) Remove(numbers []int64) []int64 {
	kept := make([]int64, 0, len(numbers))
	for dim, n := range numbers {
		if !d.Has(dim) {
			kept = append(kept, n)
		}
	}
	return kept
}

// reduce returns the sizes of 1 that must go to turn full into reduced. Of a run of such it keeps
// the first, or, if there are strides, those whose strides the reduced type has.
func reduce(full, reduced, fullStrides, reducedStrides []int64) (dropped Dims, ok bool) {
	next := 0
	for dim, size := range full {
		keep := next < len(reduced) && size == reduced[next]
		if keep && fullStrides != nil && fullStrides[dim] != reducedStrides[next] {
			keep = unitRun(full[dim:]) <= unitRun(reduced[next:])
		}
		switch {
		case keep:
			next++
		case size == 1:
			dropped |= 1 << dim
		default:
			return 0, false
		}
	}
	return dropped, next == len(reduced)
}

func unitRun(sizes []int64) (n int) {
	for n < len(sizes) && sizes[n] == 1 {
		n++
	}
	return n
}

// leadingUnits returns the first n dimensions of size 1, or all if there are fewer.
func leadingUnits(sizes []int64, n int) (units Dims) {
	for dim, size := range sizes {
		if size == 1 && units.Len() < n {
			units |= 1 << dim
		}
	}
	return units
}

// passesAsReduced reports whether MLIR accepts some strides as those of a slice less some
// dimensions of size 1. It does not search: it drops each such dimension whose stride is more
// frequent in the slice than in the reduced type, wherever that dimension stands.
func passesAsReduced(sizes, strides, reduced []int64) bool {
	var dropped Dims
	surplus := func(stride int64) (n int) {
		for dim, other := range strides {
			if other == stride && !dropped.Has(dim) {
				n++
			}
		}
		for _, other := range reduced {
			if other == stride {
				n--
			}
		}
		return n
	}
	next := 0
	for dim, stride := range strides {
		switch {
		case sizes[dim] == 1 && surplus(stride) > 0:
			dropped |= 1 << dim
		case next == len(reduced) || reduced[next] != stride:
			return false
		default:
			next++
		}
	}
	return next == len(reduced)
}
