package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/fusion"
	"irls/lower/internal/scalar"
)

func (f *frame) tensor(v *ir.Value) *fusion.Tensor { return f.value(v).tensor }

// always returns a body that gives one value everywhere.
func always(value kir.Expr) fusion.Body {
	return func(*kir.Scope, kir.Origin, []kir.Index, []kir.Expr) []kir.Expr { return []kir.Expr{value} }
}

func (f *frame) empty(op *ir.Op) { f.emptyTensor(op, "dynamicSizes") }

// emptyTensor gives zeros, which is one of the things that undefined contents may be.
func (f *frame) emptyTensor(op *ir.Op, sizesSlot string) {
	f.pointwise(op, fusion.Free, f.shapeOf(op, sizesSlot)).Body = always(scalar.Zero(elemType(op.Out(0))))
}

func (f *frame) splat(op *ir.Op) {
	f.pointwise(op, fusion.Free, f.shapeOf(op, "dynamicSizes")).Body = always(f.scalar(op.In(0)))
}

func tensorConstantRule(op *ir.Op) rule {
	if elements, ok := op.Attr("value").(*ir.Elements); ok && elements.Splat {
		return rule{(*frame).tensorConstant, view, onHost}
	}
	return rule{(*frame).tensorConstant, passive, onHost}
}

func (f *frame) tensorConstant(op *ir.Op) {
	v := op.Out(0)
	elements, ok := op.Attr("value").(*ir.Elements)
	if !ok {
		refuse(op, "only a constant that lists its elements can be exported")
	}
	sizes := f.sizesOf(v, make([]kir.Index, typeOf(v).Rank()))
	if elements.Splat {
		f.pointwise(op, fusion.Free, sizes).Body = always(scalar.FromCode(typeOf(v).Elem, elements.Decode()[0]))
		return
	}
	f.values[v] = value{tensor: inMemory(nameOf(v), kir.RowMajor(f.staticFor(op, op, nameOf(v), elements), sizes))}
}

func poisonRule(op *ir.Op) rule {
	if op.Results[0].Type.IsTensor() {
		return rule{(*frame).poison, view, onHost}
	}
	return rule{(*frame).poison, passive, anywhere}
}

// poison gives zeros too.
func (f *frame) poison(op *ir.Op) {
	switch v, t := op.Out(0), typeOf(op.Out(0)); {
	case !t.IsShaped():
		f.define(v, scalar.Zero(elemType(v)))
	case t.IsTensor() && t.IsStatic():
		f.pointwise(op, fusion.Free, f.sizesOf(v, make([]kir.Index, t.Rank()))).Body = always(scalar.Zero(elemType(v)))
	default:
		refuse(op, "only a scalar, a vector or a tensor of static sizes can be poison, and not %s", t)
	}
}

func (f *frame) tensorCast(op *ir.Op) {
	source, t := f.tensor(op.In(0)), typeOf(op.Out(0))
	if t.IsRanked() && t.Rank() != len(source.Sizes) {
		refuse(op, "%s has rank %d, and not that of %s", op.In(0).Name(), len(source.Sizes), t)
	}
	sizes := f.sizesOf(op.Out(0), source.Sizes)
	for i, size := range sizes {
		f.sameSize(op, &f.segment.sizes, size, source.Sizes[i])
	}
	f.pointwise(op, fusion.Free, sizes, fusion.Aligned(source)).Reshapes = true
}

func (f *frame) reshape(op *ir.Op) {
	source, groups, expands := f.tensor(op.In(0)), groupsOf(op), op.Name == "tensor.expand_shape"
	var sizes []kir.Index
	if expands {
		sizes = f.expandedSizes(op)
		for i, group := range groups {
			f.segment.sizes.Unify(kir.Product(at(sizes, group)), source.Sizes[i])
		}
	} else {
		sizes = f.collapsedSizes(op)
	}
	read := func(point []kir.Index) []kir.Index {
		coordinates := make([]kir.Index, len(source.Sizes))
		for i, group := range groups {
			if expands {
				coordinates[i] = kir.Flatten(at(point, group), at(sizes, group))
			} else {
				copy(coordinates[group[0]:], kir.Unflatten(point[i], at(source.Sizes, group)))
			}
		}
		return coordinates
	}
	f.pointwise(op, fusion.Free, sizes, fusion.Read{Tensor: source, At: read}).Reshapes = true
}

func (f *frame) extractSlice(op *ir.Op) {
	s := f.sliceOf(op, typeOf(op.Out(0)))
	read := func(point []kir.Index) []kir.Index {
		coordinates := slices.Clone(s.offsets)
		for i, axis := range s.kept {
			coordinates[axis] = point[i].Times(s.steps[axis]).Plus(s.offsets[axis])
		}
		return coordinates
	}
	f.pointwise(op, fusion.Free, f.sizesOf(op.Out(0), at(s.sizes, s.kept)), fusion.Read{Tensor: f.tensor(op.In(0)), At: read})
}

func (f *frame) generate(op *ir.Op) {
	sizes := f.shapeOf(op, "dynamicExtents")
	body := f.regionBody(op, bindPoint, nil)
	body.describe(f.pointwise(op, fusion.Compute, sizes))
}

// elementwise translates an arith or math op on tensors.
func (f *frame) elementwise(op *ir.Op) {
	stage := &fusion.Stage{Origin: f.origin(op), Cost: 1}
	args := make([]kir.Expr, len(op.Uses)) // the scalar operands; nil for a tensor
	for i, v := range op.Ins() {
		if !typeOf(v).IsTensor() {
			args[i] = f.scalar(v)
			continue
		}
		t := f.tensor(v)
		if stage.Reads = append(stage.Reads, fusion.Aligned(t)); len(stage.Reads) == 1 {
			stage.Extents = t.Sizes
		} else if len(t.Sizes) != len(stage.Extents) {
			refuse(op, "its operands differ in rank")
		}
		for axis, size := range t.Sizes {
			f.sameSize(op, &f.segment.sizes, stage.Extents[axis], size)
		}
	}
	stage.Body = func(_ *kir.Scope, _ kir.Origin, _ []kir.Index, read []kir.Expr) []kir.Expr {
		return lowerScalar(op, withScalars(args, read))
	}
	for i := range op.Values {
		t := f.newTensor(op.Out(i), nameOf(op.Out(i)), stage.Extents)
		stage.Outputs = append(stage.Outputs, fusion.Pointwise(stage.Origin, fusion.Compute, t).Outputs...)
		t.Stage = stage
	}
	stage.Cost = cost(nil, stage.Body(nil, stage.Origin, nil, placeholders(stage)))
	f.enqueue(op, stage)
}

// withScalars fills the gaps in a list of scalar operands with the values that have been read.
func withScalars(scalars, read []kir.Expr) []kir.Expr {
	args := slices.Clone(scalars)
	for i := range args {
		if args[i] == nil {
			args[i], read = read[0], read[1:]
		}
	}
	return args
}
