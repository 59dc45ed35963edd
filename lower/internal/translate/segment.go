package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/fusion"
	"irls/lower/internal/schedule"
)

// A segment is a run of a block's ops with no wall among them. Fusion sees one at a time.
type segment struct {
	stages []*fusion.Stage
	values []*ir.Value // the tensors that its ops define, in order
	ops    map[*ir.Op]bool
	sizes  fusion.Sizes

	owners map[*fusion.Tensor]*ir.Value      // the value that each tensor is, or helps to compute
	copies map[*fusion.Tensor]*fusion.Tensor // for a Free tensor that is needed in memory
}

func newSegment() *segment {
	return &segment{ops: map[*ir.Op]bool{}, owners: map[*fusion.Tensor]*ir.Value{}, copies: map[*fusion.Tensor]*fusion.Tensor{}}
}

// startsSegment reports whether the ops before op are fused without it. It looks only a bounded way back.
func (u *unit) startsSegment(op *ir.Op) bool {
	if u.divides(op) {
		return true
	}
	limit := schedule.Tuning.Segment
	return op.Index >= limit && op.Index%limit == 0 && !slices.ContainsFunc(op.Parent.Ops[op.Index-limit:op.Index], u.divides)
}

// divides reports whether all that op reads must have been computed before it.
func (u *unit) divides(op *ir.Op) bool {
	return u.needsMemory(op) || u.roleOf(op) == staged && (isContraction(op) || gathers(op))
}

// needsMemory reports whether op reaches its operands by their addresses.
func (u *unit) needsMemory(op *ir.Op) bool {
	switch op.Name {
	case "bufferization.to_buffer", "bufferization.clone", "memref.realloc": // Passive, so that hover can recall their buffers.
		return true
	}
	return op.Name == "tensor.gather" || u.roleOf(op) == wall
}

func gathers(op *ir.Op) bool {
	for inner := range op.Walk() {
		if inner.Name == "tensor.extract" {
			return true
		}
	}
	return false
}

// newTensor returns a tensor that the segment computes for v.
func (f *frame) newTensor(v *ir.Value, name string, sizes []kir.Index) *fusion.Tensor {
	t := &fusion.Tensor{Name: name, Elem: elemType(v), Sizes: sizes}
	f.segment.owners[t] = v
	return t
}

// enqueue adds a stage to the segment. Its results are those of op, if that is not nil.
func (f *frame) enqueue(op *ir.Op, stage *fusion.Stage) {
	f.segment.stages = append(f.segment.stages, stage)
	if op == nil {
		return
	}
	stage.Steering = steeringOf(op)
	if stage.Kind == fusion.Free && f.segment.sizes.IsTangled(stage.Outputs[0].Tensor, schedule.Tuning.Fusion) {
		refuse(op, "it ends too long a chain of views that reorder elements; pass one of them through a function")
	}
	f.segment.ops[op] = true
	for i, output := range stage.Outputs {
		f.values[op.Out(i)] = value{tensor: output.Tensor}
		f.segment.values = append(f.segment.values, op.Out(i))
	}
}

// pointwise adds a stage whose space is op's one result.
func (f *frame) pointwise(op *ir.Op, kind fusion.Kind, sizes []kir.Index, reads ...fusion.Read) *fusion.Stage {
	stage := fusion.Pointwise(f.origin(op), kind, f.newTensor(op.Out(0), nameOf(op.Out(0)), sizes))
	stage.Reads = reads
	f.enqueue(op, stage)
	return stage
}

// sameSize makes the host check that two sizes are equal, so that kernels can rely on it.
func (f *frame) sameSize(op *ir.Op, sizes *fusion.Sizes, a, b kir.Index) {
	if sizes.Unify(a, b) {
		f.require(op, kir.Compare(kir.Eq, b, a))
	}
}

// sameShape is [frame.sameSize] for each axis.
func (f *frame) sameShape(op *ir.Op, sizes *fusion.Sizes, a, b []kir.Index) {
	if len(a) != len(b) {
		refuse(op, "its operands differ in rank")
	}
	for i := range a {
		f.sameSize(op, sizes, a[i], b[i])
	}
}

// flush fuses the waiting stages and launches them.
func (f *frame) flush() {
	seg := f.segment
	if seg == nil || len(seg.stages) == 0 {
		return
	}
	f.markEscapes()
	f.segment = newSegment()
	for _, group := range fusion.Plan(seg.stages, &seg.sizes, schedule.Tuning.Fusion) {
		for _, t := range group.Stores {
			if t.View == nil {
				t.View = f.allocateAs(seg.owners[t], t, seg.sizes.All(t.Sizes))
			}
		}
		f.noteLaterReaders(seg, group)
		job := f.job(group, &seg.sizes, group.Stores[len(group.Stores)-1].Name)
		if f.wanted(group) {
			f.addLaunch(f.steered(job, schedule.Launch))
		}
	}
	for free, twin := range seg.copies {
		free.View = twin.View
	}
}

func (f *frame) job(group *fusion.Group, sizes *fusion.Sizes, result string) schedule.Job {
	return schedule.Job{Name: f.op.Symbol() + "_" + result, Group: group, Sizes: sizes, Target: f.target, Host: f.scope}
}

func (f *frame) addLaunch(launch *kir.Launch) {
	if launch != nil {
		f.add(launch)
	}
}

// markEscapes finds the tensors that are needed outside the segment.
func (f *frame) markEscapes() {
	seg := f.segment
	for _, v := range seg.values {
		t := f.values[v].tensor
		inMemory, later := f.demands(v)
		if inMemory {
			f.keep(v, t)
		}
		if root := t.Root(); later && root != nil {
			root.Escapes = true
		}
	}
	// What nothing reads is computed all the same: it is often the op that is being written.
	read := map[*fusion.Stage]bool{}
	for _, stage := range slices.Backward(seg.stages) {
		if stage.Kind == fusion.Free {
			continue
		}
		if !read[stage] && !slices.ContainsFunc(stage.Outputs, func(o fusion.Output) bool { return o.Tensor.Escapes }) {
			stage.Outputs[0].Tensor.Escapes = true
		}
		for _, source := range stage.Sources() {
			if root := source.Tensor.Root(); root != nil {
				read[root.Stage] = true
			}
		}
	}
}

// demands says whether v is needed in memory, and whether a later segment reads it.
func (f *frame) demands(v *ir.Value) (inMemory, later bool) {
	for use := range v.Uses() {
		if f.segment.ops[use.Op] || ignoresContents(use) || f.reopensWindow(use) {
			continue
		}
		switch {
		case use.Op.Name == "func.return": // It takes the copy of a view, where other walls may read through it.
			inMemory = true
		case f.needsMemory(use.Op):
			return true, true
		case f.roleOf(use.Op) >= view:
			later = true
		}
	}
	return inMemory, later
}

// keep arranges for t to be in memory after the segment.
func (f *frame) keep(v *ir.Value, t *fusion.Tensor) {
	seg, base := f.segment, t
	for base.View == nil && seg.copies[base] == nil && base.IsFree() && base.Stage.Reshapes {
		base = base.Stage.Reads[0].Tensor
	}
	switch {
	case base.View != nil || seg.copies[base] != nil:
	case !base.IsFree():
		base.Escapes = true
	default:
		twin := f.newTensor(v, t.Name, t.Sizes)
		stage := fusion.Pointwise(t.Stage.Origin, fusion.Compute, twin)
		stage.Reads, stage.Body = []fusion.Read{fusion.Aligned(t)}, passThrough
		twin.Escapes, seg.copies[t] = true, twin
		f.enqueue(nil, stage)
	}
}

func passThrough(_ *kir.Scope, _ kir.Origin, _ []kir.Index, args []kir.Expr) []kir.Expr {
	return args[:1]
}
