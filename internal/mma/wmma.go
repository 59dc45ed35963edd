package mma

import (
	"fmt"
	"slices"
)

// Role says which matrix of a product a [Fragment] is, as nvcuda::wmma names it.
type Role string

// The roles.
const (
	MatrixA     Role = "matrix_a"
	MatrixB     Role = "matrix_b"
	Accumulator Role = "accumulator"
)

// What the memory of a [Fragment] must be a multiple of, in bytes: its address, and its stride.
const (
	TileAlignment   = 32
	StrideAlignment = 16
)

// Fragment is the type of a matrix that a warp holds in a way that CUDA does not disclose.
type Fragment struct {
	Role Role
	Shape
	Type   Type
	Layout Layout // none for an Accumulator
}

var squareAndOblong = []Shape{{16, 16, 16}, {32, 8, 16}, {8, 32, 16}}

// warpProducts lists what nvcuda::wmma multiplies. A and B have the same type, and C and D choose theirs independently.
var warpProducts = []struct {
	inputs, sums []Type
	shapes       []Shape
	capability   int
}{
	{[]Type{F16}, []Type{F16, F32}, squareAndOblong, 70},
	{[]Type{S8, U8}, []Type{S32}, squareAndOblong, 72},
	{[]Type{BF16}, []Type{F32}, squareAndOblong, 80},
	{[]Type{TF32}, []Type{F32}, []Shape{{16, 16, 8}}, 80},
	{[]Type{F64}, []Type{F64}, []Shape{{8, 8, 4}}, 80},
	{[]Type{S4, U4}, []Type{S32}, []Shape{{8, 8, 32}}, 75},
	{[]Type{B1}, []Type{S32}, []Shape{{8, 8, 128}}, 75},
}

// Fragments lists the legal fragments.
var Fragments, fragmentCapabilities = listFragments()

func listFragments() (fragments []Fragment, capabilities map[Fragment]int) {
	capabilities = map[Fragment]int{}
	for _, row := range warpProducts {
		add := func(f Fragment) {
			if capabilities[f] == 0 { // The oldest row comes first.
				fragments, capabilities[f] = append(fragments, f), row.capability
			}
		}
		for _, shape := range row.shapes {
			for _, input := range row.inputs {
				add(Fragment{MatrixA, shape, input, Row})
				add(Fragment{MatrixB, shape, input, Col})
				if !input.IsPacked() {
					add(Fragment{MatrixA, shape, input, Col})
					add(Fragment{MatrixB, shape, input, Row})
				}
			}
			for _, sum := range row.sums {
				add(Fragment{Accumulator, shape, sum, ""})
			}
		}
	}
	return fragments, capabilities
}

// Capability returns the first architecture that has the fragment, as 80 for sm_80, or 0 if none has.
func (f Fragment) Capability() int { return fragmentCapabilities[f] }

// Sums returns the types of the accumulators that a legal A or B can be multiplied into.
func (f Fragment) Sums() []Type {
	for _, row := range warpProducts {
		if slices.Contains(row.inputs, f.Type) {
			return row.sums
		}
	}
	return nil
}

// Lines returns how many rows or columns the matrix has in memory of some layout, and their length.
func (f Fragment) Lines(layout Layout) (count, length int64) {
	rows, cols := f.M, f.N
	switch f.Role {
	case MatrixA:
		cols = f.K
	case MatrixB:
		rows = f.K
	}
	if layout == Col {
		return cols, rows
	}
	return rows, cols
}

// Space spells all but the type as the memory space of a memref, as in "wmma.matrix_a.m16n16k16.row_major".
func (f Fragment) Space() string {
	space := fmt.Sprintf("wmma.%s.%s", f.Role, f.Shape)
	if f.Layout != "" {
		space += "." + f.Layout.Major()
	}
	return space
}
