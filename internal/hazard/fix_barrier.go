package hazard

import (
	"strings"

	"irls/internal/diag"
	"irls/internal/hazard/probe"
	"irls/internal/hazard/sketch"
	"irls/internal/ir"
	"irls/internal/source"
)

// offerBarrier puts one before the later of two accesses, in the block that holds both, if all threads get there.
func offerBarrier(d *diag.Diagnostic, program ir.Program, earlier, later *ir.Op) {
	earlier = landingOf(earlier, later)
	for earlier.Within(later.Parent) == nil {
		later = later.Owner()
	}
	kernel, text := kernelAround(later), program.Text()
	indent, starts := indentOf(text, later)
	if kernel == nil || !starts || earlier.Within(later.Parent) == later || len(later.Parent.Blocks) > 1 {
		return
	}
	for op := range kernel.Walk() {
		if op.Name == "tir.ret" {
			return
		}
	}
	agreement := sketch.NewAgreement(program, kernel)
	for around := later.Owner(); around != kernel; around = around.Owner() {
		if agreement.OnControl(around)&probe.InBlock != probe.InBlock || len(around.Parent.Blocks) > 1 {
			return
		}
	}
	at := later.Offset()
	d.Offer("Insert a barrier", source.Edit{Span: source.Span{Start: at, End: at}, Text: "gpu.barrier" + newlineOf(text, at) + indent})
}

// waits gives the op that waits for each kind of asynchronous copy.
var waits = map[string]string{"nvgpu.device_async_copy": "nvgpu.device_async_wait", "tir.ptx_cp_async": "tir.ptx_wait_group"}

// landingOf returns where an access has ended: for a copy, at the last wait before the later access.
func landingOf(access, later *ir.Op) *ir.Op {
	landing, kernel := access, kernelAround(later)
	if wait := waits[access.Name]; wait != "" && kernel != nil {
		for op := range kernel.Walk() {
			if op.Name == wait && access.Offset() < op.Offset() && op.Offset() < later.Offset() {
				landing = op
			}
		}
	}
	return landing
}

// kernelAround returns the gpu.launch or the gpu.func kernel that holds op, or nil.
func kernelAround(op *ir.Op) *ir.Op {
	around := op.Owner()
	for around != nil && around.Name != "gpu.launch" && !sketch.IsKernel(around) {
		around = around.Owner()
	}
	return around
}

// indentOf returns what precedes an op on its line, and whether that is only white space.
func indentOf(text *source.Text, op *ir.Op) (string, bool) {
	const deepest = 1 << 10
	_, column := text.Position(op.Offset())
	indent := text.Slice(source.Span{Start: op.Offset() - min(column, deepest), End: op.Offset()})
	return indent, column <= deepest && !op.Implicit && strings.TrimSpace(indent) == ""
}

func newlineOf(text *source.Text, offset int32) string {
	line, _ := text.Position(offset)
	if end := text.Line(line).End; text.Slice(source.Span{Start: end, End: min(end+1, text.Len())}) == "\r" {
		return "\r\n"
	}
	return "\n"
}
