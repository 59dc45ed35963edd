package translate

import (
	"irls/internal/ir"
	"irls/internal/kir"
)

// stridesOfBasis returns the weight of each of n indices in a mixed radix. The outermost size bounds nothing.
func (f *frame) stridesOfBasis(op *ir.Op, n int) (basis, strides []kir.Index) {
	basis = f.mixed(op, op.Ints("static_basis"), "dynamic_basis")
	if len(basis) < n {
		basis = append([]kir.Index{kir.Fixed(1)}, basis...)
	}
	product := 1.0
	for _, size := range basis[1:] {
		if n, fixed := size.Constant(); fixed {
			if product *= float64(n); n <= 0 || product >= 1<<63 {
				refuse(op, "the sizes of a basis must be positive, and their product must fit an index")
			}
		}
	}
	return basis, kir.RowMajor(nil, basis).Strides
}

func (f *frame) linearize(op *ir.Op) {
	indices := f.indices(op.Inputs("multi_index"))
	if len(indices) == 0 {
		f.define(op.Out(0), kir.Index{})
		return
	}
	basis, _ := f.stridesOfBasis(op, len(indices))
	f.define(op.Out(0), kir.Flatten(indices, basis))
}

func (f *frame) delinearize(op *ir.Op) {
	if len(op.Values) == 0 {
		return
	}
	linear := f.index(op.In(0))
	basis, strides := f.stridesOfBasis(op, len(op.Values))
	f.define(op.Out(0), linear.Over(strides[0]))
	for i := 1; i < len(basis); i++ {
		f.define(op.Out(i), linear.Over(strides[i]).Mod(basis[i]))
	}
}
