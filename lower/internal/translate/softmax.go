package translate

import (
	"math"
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/fusion"
	"irls/lower/internal/scalar"
	"irls/lower/internal/schedule"
)

func (f *frame) softmax(op *ir.Op) {
	if len(op.Values) == 0 || !typeOf(op.In(0)).IsTensor() || !elemType(op.Out(0)).IsFloat() || elemType(op.In(0)) != elemType(op.Out(0)) {
		refuse(op, "linalg.softmax can only be exported on tensors of one float type")
	}
	f.enqueue(op, f.softmaxStage(op, f.tensor(op.In(0)), op.Out(0), nameOf(op.Out(0))))
}

// softmaxStage adds the maximum along the axis, the exponentials below it and their sum, and returns the quotient.
func (f *frame) softmaxStage(op *ir.Op, x *fusion.Tensor, owner *ir.Value, name string) *fusion.Stage {
	axis := int(op.Int("dimension"))
	for i, size := range f.sizes(op.In(1)) {
		f.sameSize(op, &f.segment.sizes, x.Sizes[i], size)
	}
	acrossRow := func(t *fusion.Tensor) fusion.Read {
		return fusion.Read{Tensor: t, At: func(point []kir.Index) []kir.Index { return slices.Delete(slices.Clone(point), axis, axis+1) }}
	}
	pointwise := func(name string, compute func(a, b kir.Expr) kir.Expr, reads ...fusion.Read) *fusion.Stage {
		stage := fusion.Pointwise(f.origin(op), fusion.Compute, f.newTensor(owner, name, x.Sizes))
		stage.Reads, stage.Cost = reads, schedule.Tuning.SlowOpCost+1
		stage.Body = func(_ *kir.Scope, _ kir.Origin, _ []kir.Index, args []kir.Expr) []kir.Expr {
			return []kir.Expr{compute(args[0], args[1])}
		}
		return stage
	}

	highest := f.reduceAlong(op, owner, name+"_max", x, axis, kir.MaxNum, math.Inf(-1))
	exponentials := pointwise(name+"_exp", func(x, highest kir.Expr) kir.Expr {
		return scalar.Apply("math.exp", scalar.Apply("arith.subf", x, highest))
	}, fusion.Aligned(x), acrossRow(highest))
	f.enqueue(nil, exponentials)
	total := f.reduceAlong(op, owner, name+"_sum", exponentials.Outputs[0].Tensor, axis, kir.Add, 0)
	return pointwise(name, func(e, total kir.Expr) kir.Expr {
		return scalar.Apply("arith.divf", e, total)
	}, fusion.Aligned(exponentials.Outputs[0].Tensor), acrossRow(total))
}

// reduceAlong adds a stage that folds one axis of a float tensor away.
func (f *frame) reduceAlong(op *ir.Op, owner *ir.Value, name string, source *fusion.Tensor, axis int, combiner kir.Op, start float64) *fusion.Tensor {
	sizes := slices.Delete(slices.Clone(source.Sizes), axis, axis+1)
	init := &fusion.Tensor{Elem: source.Elem, Sizes: sizes}
	fusion.Pointwise(f.origin(op), fusion.Free, init).Body = always(kir.Float(source.Elem, start))

	output := fusion.Output{Tensor: f.newTensor(owner, name, sizes), Init: init}
	stage := &fusion.Stage{
		Origin: f.origin(op), Extents: source.Sizes, Reads: []fusion.Read{fusion.Aligned(source)},
		Body: passThrough, Combiners: []kir.Op{combiner},
	}
	for i := range source.Sizes {
		if stage.Reduced = append(stage.Reduced, i == axis); i != axis {
			output.Axes = append(output.Axes, i)
		}
	}
	stage.Outputs, output.Tensor.Stage = []fusion.Output{output}, stage
	f.enqueue(nil, stage)
	return output.Tensor
}
