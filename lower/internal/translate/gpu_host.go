package translate

import (
	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/fusion"
)

func isToken(t *ir.Type) bool {
	return t.Name == "gpu.async.token" || t.Name == "nvgpu.device.async.token"
}

// ordered extends a rule to ops that give a token. All work is queued in the order of the text, which
// keeps every dependency. So a token is a lane that control flow can carry, and that nothing reads.
func ordered(run func(*frame, *ir.Op)) func(*frame, *ir.Op) {
	return func(f *frame, op *ir.Op) {
		run(f, op)
		for i, result := range op.Results {
			if isToken(result.Type) {
				f.defineVector(op.Out(i), splatOf(kir.False, []int64{1}))
			}
		}
	}
}

func (f *frame) wait(op *ir.Op) {
	if len(op.Results) == 0 {
		f.add(&kir.StreamSync{Origin: f.origin(op)})
	}
}

func (f *frame) gpuAlloc(op *ir.Op) {
	if f.alloc(op); op.Attr("hostShared") != nil {
		f.memory(op.Out(0)).Buffer.Space = kir.Managed
	}
}

func (f *frame) gpuDealloc(op *ir.Op) {
	f.add(&kir.Free{Origin: f.origin(op), Address: &kir.Address{Buffer: f.memory(op.Input("memref")).Buffer}})
}

// transfersByKernel reports whether op is a gpu.memset, or a gpu.memcpy whose operands may have gaps.
func transfersByKernel(op *ir.Op) bool {
	return op.Name == "gpu.memset" ||
		op.Name == "gpu.memcpy" && (op.Operand("src").Type.Layout != nil || op.Operand("dst").Type.Layout != nil)
}

func (f *frame) memcpy(op *ir.Op) {
	src, dst := op.Input("src"), op.Input("dst")
	if transfersByKernel(op) {
		f.copyByKernel(op, src, dst)
		return
	}
	from, to, sizes := f.memory(src), f.memory(dst), new(fusion.Sizes)
	for i := range from.Sizes {
		f.sameSize(op, sizes, from.Sizes[i], to.Sizes[i])
	}
	if count := kir.Product(from.Sizes); !count.Is(0) {
		f.add(&kir.Copy{Origin: f.origin(op), To: to.Start(), Source: from.Start(), Count: count})
	}
}

func (f *frame) memset(op *ir.Op) {
	dst := op.Input("dst")
	checkType(op, typeOf(dst))
	if typeOf(op.Input("value")).IsShaped() {
		refuse(op, "its value must be a scalar")
	}
	to, filler := f.memory(dst), f.scalar(op.Input("value"))
	result := inMemory(nameOf(dst)+"_new", to)
	stage := fusion.Pointwise(f.origin(op), fusion.Compute, result)
	stage.Body = func(*kir.Scope, kir.Origin, []kir.Index, []kir.Expr) []kir.Expr { return []kir.Expr{filler} }
	result.Escapes = true
	f.launchInPlace(stage, new(fusion.Sizes), []fusion.Read{fusion.Aligned(inMemory(nameOf(dst), to))})
}

// setDefaultDevice cannot move the launcher's stream and workspace, so it only checks where they are.
func (f *frame) setDefaultDevice(op *ir.Op) {
	f.add(&kir.OnDevice{Origin: f.origin(op), Device: f.scalar(op.In(0))})
}
