package mma

import (
	"slices"
	"strings"
)

// lanes is the size of a warp.
const lanes = 32

// RegisterBytes is the size of the words in which a lane holds its elements, so also their alignment.
const RegisterBytes = 4

// Form is one mma.sync or mma.sp.sync instruction.
type Form struct {
	Shape
	ALayout, BLayout Layout
	A, B, Sum        Type
	Sparse           bool  // A holds half of its elements, and metadata says which
	Saturates        bool  // an integer sum stops at its limits, where it would wrap
	BitOp            BitOp // for B1 alone
}

// A step is a shape, with the first architecture that has it for some types.
type step struct {
	m, k       int64
	capability int
}

// instructions gives the shapes of each kind of input, smallest first. A and B choose their types independently.
var instructions = []struct {
	inputs, sums  []Type
	dense, sparse []step
}{
	{[]Type{F16}, []Type{F16, F32}, []step{{8, 4, 70}, {16, 8, 75}, {16, 16, 80}}, []step{{16, 16, 80}, {16, 32, 80}}},
	{[]Type{BF16}, []Type{F32}, []step{{16, 8, 80}, {16, 16, 80}}, []step{{16, 16, 80}, {16, 32, 80}}},
	{[]Type{TF32}, []Type{F32}, []step{{16, 4, 80}, {16, 8, 80}}, []step{{16, 8, 80}, {16, 16, 80}}},
	{[]Type{F64}, []Type{F64}, []step{{8, 4, 80}}, nil},
	{[]Type{S8, U8}, []Type{S32}, []step{{8, 16, 75}, {16, 16, 80}, {16, 32, 80}}, []step{{16, 32, 80}, {16, 64, 80}}},
	{[]Type{S4, U4}, []Type{S32}, []step{{8, 32, 75}, {16, 32, 80}, {16, 64, 80}}, []step{{16, 64, 80}, {16, 128, 80}}},
	{[]Type{B1}, []Type{S32}, []step{{8, 128, 75}, {16, 128, 80}, {16, 256, 80}}, nil},
	{[]Type{E4M3, E5M2}, []Type{F32}, []step{{16, 32, 89}}, []step{{16, 64, 89}}},
}

// Forms lists the legal forms. Among those that differ only in shape, the largest comes last.
var Forms, capabilities = listForms()

func listForms() (forms []Form, capabilities map[Form]int) {
	capabilities = map[Form]int{}
	for _, row := range instructions {
		for i, s := range slices.Concat(row.dense, row.sparse) {
			for _, a := range row.inputs {
				for _, b := range row.inputs {
					for _, sum := range row.sums {
						plain := Form{Shape: Shape{s.m, 8, s.k}, ALayout: Row, BLayout: Col, A: a, B: b, Sum: sum, Sparse: i >= len(row.dense)}
						for _, form := range plain.variants() {
							forms, capabilities[form] = append(forms, form), max(s.capability, form.BitOp.Capability())
						}
					}
				}
			}
		}
	}
	return forms, capabilities
}

// variants returns the legal forms that have the shape and types of a plain one.
func (f Form) variants() []Form {
	other := f
	switch {
	case f.A == B1:
		f.BitOp, other.BitOp = Xor, And
		return []Form{f, other}
	case f.Sum == S32:
		other.Saturates = true
		return []Form{f, other}
	case f.Products() > 1:
		var forms []Form
		for _, other.ALayout = range []Layout{Row, Col} {
			for _, other.BLayout = range []Layout{Col, Row} {
				forms = append(forms, other)
			}
		}
		return forms
	}
	return []Form{f}
}

// Capability returns the first architecture that has the instruction, as 80 for sm_80, or 0 if none has.
func (f Form) Capability() int { return capabilities[f] }

// Products returns how many separate products the warp computes.
func (f Form) Products() int64 {
	if f.A == F16 && f.M == 8 {
		return 4
	}
	return 1
}

// Elements returns how many elements of each matrix one lane holds.
func (f Form) Elements() (a, b, sum int64) {
	sharers := lanes / f.Products()
	if a = f.M * f.K / sharers; f.Sparse {
		a /= 2
	}
	return a, f.K * f.N / sharers, f.M * f.N / sharers
}

// Selectors returns how many ways a sparse form has to choose the lanes whose metadata counts.
func (f Form) Selectors() int64 {
	const fieldsInFourLanes = 4 * 8 // which serve two rows
	chunk := map[int64]int64{32: 2, 16: 4, 8: 4, 4: 8}[f.A.Bits()]
	return fieldsInFourLanes / (2 * f.K / chunk)
}

// Opcode returns what comes before the [Form.Qualifiers] in PTX.
func (f Form) Opcode() string {
	if f.Sparse {
		return "mma.sp.sync.aligned"
	}
	return "mma.sync.aligned"
}

// Qualifiers spells the form as PTX does, as in "m16n8k16.row.col.f32.f16.f16.f32".
func (f Form) Qualifiers() string {
	words := []string{f.Shape.String(), string(f.ALayout), string(f.BLayout)}
	if f.Saturates {
		words = append(words, "satfinite")
	}
	words = append(words, string(f.Sum), string(f.A), string(f.B), string(f.Sum))
	if f.BitOp != "" {
		words = append(words, string(f.BitOp), "popc")
	}
	return strings.Join(words, ".")
}

// Words returns a name for the form in parts, without what most forms have in common.
func (f Form) Words() []string {
	var words []string
	add := func(wanted bool, more ...string) {
		if wanted {
			words = append(words, more...)
		}
	}
	add(true, "mma")
	add(f.Sparse, "sp")
	add(true, f.Shape.String())
	add(f.ALayout != Row || f.BLayout != Col, string(f.ALayout), string(f.BLayout))
	add(true, string(f.A))
	add(f.B != f.A, string(f.B))
	add(true, string(f.Sum))
	add(f.Saturates, "sat")
	add(f.BitOp != "", string(f.BitOp))
	return words
}

func (f Form) String() string { return strings.Join(f.Words(), ".") }
