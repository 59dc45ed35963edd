package translate

import (
	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/fusion"
)

// reshapeRule makes a view of a tensor.reshape, unless the host has to read its sizes from the device.
func reshapeRule(op *ir.Op) rule {
	if op.Results[0].Type.IsStatic() || listedSizes(op) != nil {
		return rule{(*frame).reshapeAsView, view, onHost}
	}
	return rule{(*frame).reshapeInMemory, wall, onHost}
}

// listedSizes returns the op that makes a reshape's shape from scalars, or nil.
func listedSizes(op *ir.Op) *ir.Op {
	if shape := op.In(1); shape != nil && shape.Op.Sound() && shape.Op.Name == "tensor.from_elements" {
		return shape.Op
	}
	return nil
}

// reshapedSizes returns the sizes of a tensor.reshape or memref.reshape, and has the host check their product.
func (f *frame) reshapedSizes(op *ir.Op) []kir.Index {
	v := op.Out(0)
	if !typeOf(v).IsRanked() {
		refuse(op, "the rank of %s is not known", v.Name())
	}
	sizes := make([]kir.Index, typeOf(v).Rank())
	for i, static := range typeOf(v).Shape {
		if static != ir.Dynamic {
			continue
		}
		var size kir.Expr
		if list := listedSizes(op); list != nil {
			f.checkValid(list)
			size = f.scalar(list.In(i))
		} else {
			size = f.let(op, nameOf(v)+"_asked", elemType(op.In(1)), f.memory(op.In(1)).At([]kir.Index{kir.Fixed(int64(i))}))
		}
		if variable, ok := size.(*kir.Var); ok && variable.Of == kir.I64 {
			sizes[i] = variable.Index()
		} else if n, fixed := kir.Constant(size); fixed {
			sizes[i] = kir.Fixed(n)
		} else {
			sizes[i] = f.let(op, nameOf(v)+"_asked", kir.I64, kir.Convert.To(kir.I64, size)).Index()
		}
	}
	sizes = f.sizesOf(v, sizes)
	f.require(op, kir.Compare(kir.Eq, kir.Product(sizes), kir.Product(f.sizes(op.In(0)))))
	return sizes
}

func (f *frame) reshapeAsView(op *ir.Op) {
	source, sizes := f.tensor(op.In(0)), f.reshapedSizes(op)
	f.segment.sizes.Unify(kir.Product(sizes), kir.Product(source.Sizes))
	read := func(point []kir.Index) []kir.Index { return kir.Unflatten(kir.Flatten(point, sizes), source.Sizes) }
	f.pointwise(op, fusion.Free, sizes, fusion.Read{Tensor: source, At: read}).Reshapes = true
}

func (f *frame) reshapeInMemory(op *ir.Op) {
	view := kir.RowMajor(f.memory(op.In(0)).Buffer, f.reshapedSizes(op))
	f.values[op.Out(0)] = value{tensor: inMemory(nameOf(op.Out(0)), view)}
}

func (f *frame) reshapeMemRef(op *ir.Op) {
	source := f.memory(op.In(0))
	view := kir.RowMajor(source.Buffer, f.reshapedSizes(op))
	view.Offset = source.Offset
	f.defineView(op, *view)
}
