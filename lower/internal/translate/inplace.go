package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/fusion"
	"irls/lower/internal/schedule"
)

// structuredOnMemRefs launches a kernel. Inside one, each thread that comes to the op does all of it.
func (f *frame) structuredOnMemRefs(op *ir.Op) {
	if f.place == onHost {
		f.structuredInPlace(op)
		return
	}
	for _, operand := range op.Operands {
		checkType(op, operand.Type)
	}
	if slices.ContainsFunc(op.Operands, func(o ir.Operand) bool { return o.Type.IsTensor() }) {
		refuse(op, "%s cannot read a tensor %s", op.Name, placeNames[f.place])
	}
	f.structuredInOrder(op)
}

// structuredInPlace translates an op that updates memory. A tensor output is first copied to its result.
func (f *frame) structuredInPlace(op *ir.Op) {
	n, sizes := nestOf(op), new(fusion.Sizes)
	operands := make([]*fusion.Tensor, len(op.Uses))
	var results []*fusion.Tensor
	var targets []fusion.Read
	for i, v := range op.Ins() {
		if checkType(op, typeOf(v)); !typeOf(v).IsShaped() {
			continue
		}
		view := f.memory(v)
		if i >= n.inputs && typeOf(v).IsTensor() {
			result := op.Out(len(results))
			init := view
			view = f.allocateFor(result, init.Sizes)
			f.copyTensor(op, view.Buffer, init)
			f.values[result] = value{tensor: inMemory(nameOf(result), view)}
		}
		if operands[i] = inMemory(nameOf(v), view); i >= n.inputs {
			result := inMemory(nameOf(v)+"_new", view)
			results, targets, result.Escapes = append(results, result), append(targets, n.read(i, operands[i])), true
		}
	}
	if len(results) == 0 {
		refuse(op, "an op without outputs cannot be exported")
	}
	stage := f.stageOf(n, sizes, func(i int) *fusion.Tensor { return operands[i] }, results)
	if _, regular := n.reduced(); regular {
		f.launchInPlace(stage, sizes, targets)
		return
	}
	job := f.job(&fusion.Group{Stages: []*fusion.Stage{stage}}, sizes, targets[0].Tensor.Name)
	f.add(&kir.Launch{Origin: stage.Origin, Kernels: []*kir.Kernel{schedule.InOrder(job, targets)}})
}

func (f *frame) launchInPlace(stage *fusion.Stage, sizes *fusion.Sizes, targets []fusion.Read) {
	group := fusion.Plan([]*fusion.Stage{stage}, sizes, schedule.Tuning.Fusion)[0]
	inPlace := func(job schedule.Job) *kir.Launch { return schedule.LaunchInPlace(job, targets) }
	f.addLaunch(f.steered(f.job(group, sizes, targets[0].Tensor.Name), inPlace))
}

// softmaxInMemory goes through a temporary, unless its output is known to lie apart from its input.
func (f *frame) softmaxInMemory(op *ir.Op) {
	in, out := op.In(0), op.In(1)
	if !typeOf(out).IsMemRef() || typeOf(in).IsVector() || !elemType(out).IsFloat() || elemType(in) != elemType(out) {
		refuse(op, "linalg.softmax needs an input and an output of one float type")
	}
	from, to := f.memory(in), f.memory(out)
	f.sameShape(op, &f.segment.sizes, from.Sizes, to.Sizes)
	stage := f.softmaxStage(op, inMemory(nameOf(in), from), out, nameOf(out)+"_new")
	result := stage.Outputs[0].Tensor
	if result.Escapes = true; isRowMajor(to) && to.Buffer.IsApartFrom(from.Buffer) {
		result.View = to
	}
	f.enqueue(nil, stage)
	if f.flush(); result.View != to {
		f.copyView(op, to, result.View)
	}
}

func (f *frame) copyMemRef(op *ir.Op) {
	if f.place == onHost {
		f.copyByKernel(op, op.In(0), op.In(1))
	} else {
		f.copyInOrder(op)
	}
}

func (f *frame) copyByKernel(op *ir.Op, source, target *ir.Value) {
	f.copyBetween(op, inMemory(nameOf(target), f.memory(target)), inMemory(nameOf(source), f.memory(source)))
}

// copyBetween launches a kernel that copies one stored tensor onto another, which it may overlap.
func (f *frame) copyBetween(op *ir.Op, to, from *fusion.Tensor) {
	sizes := new(fusion.Sizes)
	f.sameShape(op, sizes, from.Sizes, to.Sizes)
	result := inMemory(to.Name+"_new", to.View)
	stage := fusion.Pointwise(f.origin(op), fusion.Compute, result)
	stage.Reads, stage.Body, result.Escapes = []fusion.Read{fusion.Aligned(from)}, passThrough, true
	f.launchInPlace(stage, sizes, []fusion.Read{fusion.Aligned(to)})
}

// copyView copies between views of the same sizes that do not overlap.
func (f *frame) copyView(op *ir.Op, to, from *kir.View) {
	switch count := kir.Product(from.Sizes); {
	case count.Is(0):
	case isRowMajor(to) && isRowMajor(from):
		f.add(&kir.Copy{Origin: f.origin(op), To: to.Start(), Source: from.Start(), Count: count})
	default:
		f.copyBetween(op, inMemory(to.Buffer.Name, to), inMemory(from.Buffer.Name, from))
	}
}

// mayCopyByKernel reports whether an op that works on memory may need a kernel to fill it.
func mayCopyByKernel(op *ir.Op) bool {
	switch op.Name {
	case "bufferization.to_buffer", "bufferization.clone":
		return isWindow(op.In(0)) || op.Operands[0].Type.Layout != nil || op.Results[0].Type.Layout != nil
	}
	return slices.Contains([]string{"memref.copy", "tensor.scatter", "linalg.softmax", "bufferization.materialize_in_destination"}, op.Name)
}
