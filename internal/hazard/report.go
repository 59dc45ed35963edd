package hazard

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/hazard/probe"
	"irls/internal/hazard/sketch"
	"irls/internal/ir"
	"irls/internal/source"
	"irls/internal/target"
)

// placed is a finding with its span in the present text.
type placed struct {
	*probe.Finding
	program  ir.Program
	function int32 // the offset of the one that met it
	site     sketch.Site
	via      *ir.Op // the call or the gpu.launch_func that leads there, or nil
	span     source.Span
}

func place(program ir.Program, function *ir.Op, f *probe.Finding) placed {
	p := placed{Finding: f, program: program, function: function.Offset(), site: f.Site.(sketch.Site)}
	p.span, p.via = spanOf(p.site), p.site.Call
	if launch, ok := f.Launch.(sketch.Site); ok && launch.Op.Name == "gpu.launch_func" {
		p.via = launch.Op
	}
	if index := p.faultyIndex(); index != nil {
		p.span = p.site.Op.Locate(index.Span)
	} else if p.blamesCaller() {
		p.span = p.via.Locate(p.via.NameSpan)
	}
	return p
}

// blamesCaller reports whether a sound callee or kernel has been handed freed memory.
func (p placed) blamesCaller() bool {
	return p.Code == diag.UseAfterFree && p.via != nil && p.Other.(sketch.Site).Call != p.via
}

// faultyIndex returns the subscript that is out of bounds, if the op has one for each dimension.
func (p placed) faultyIndex() *ir.Operand {
	op := p.site.Op
	if p.Code != diag.OutOfBounds || !slices.Contains(subscripted, op.Name) || p.Dim < 0 || p.Dim >= len(op.Group("indices")) {
		return nil
	}
	return &op.Group("indices")[p.Dim]
}

var subscripted = []string{"memref.load", "memref.store", "memref.atomic_rmw", "memref.generic_atomic_rmw", "tensor.extract", "tensor.insert"}

// spanOf returns where a site names its memory, or else its op's name.
func spanOf(site sketch.Site) source.Span {
	op, v := site.Op, site.Memory
	if v == nil {
		return op.Locate(op.NameSpan)
	}
	if i := slices.IndexFunc(op.Uses, func(use ir.Use) bool { return use.Value == v }); i >= 0 {
		return op.Locate(op.Operands[i].Span.Or(op.NameSpan))
	}
	if name := v.Binding(); name != nil {
		return v.Op.Locate(name.Span)
	}
	return op.Locate(op.NameSpan)
}

// diagnostic returns nil if a comment at the other access of a race silences it.
func (p placed) diagnostic() *diag.Diagnostic {
	d := diag.New(p.Code, p.span, "%s", p.Message)
	other, hasOther := p.Other.(sketch.Site)
	if hasOther {
		if d.Relate(spanOf(other), "%s", p.Note); p.Code == diag.DataRace && IsIgnored(p.program.Text(), spanOf(other), p.Code) {
			return nil
		}
	}
	switch {
	case p.blamesCaller():
		d.Relate(spanOf(p.site), "it is used here")
	case p.via != nil && p.via.Name == "gpu.launch_func":
		d.Relate(p.via.Locate(p.via.NameSpan), "in this launch")
	case p.via != nil:
		d.Relate(p.via.Locate(p.via.NameSpan), "in this call")
	}
	return d
}

// offerFix adds a fix if one is plain, and returns how much text it may have read for that.
func (p placed) offerFix(d *diag.Diagnostic, gpu target.Target) int {
	other, _ := p.Other.(sketch.Site)
	switch {
	case p.site.Call != nil: // Other calls may need the callee as it is.
		return 0
	case p.NeedsBarrier && other.Call == nil:
		offerBarrier(d, p.program, other.Op, p.site.Op)
	case p.Tail && p.faultyIndex() != nil:
		offerGuard(d, p.program, p.site, p.Dim)
	case p.Code == diag.BankConflict:
		offerPadding(d, p.program, p.site.Memory, p.Traffic.Sample, gpu)
	default:
		return 0
	}
	function := p.site.Op
	for !function.Has(ir.Isolated) && function.Parent != nil {
		function = function.Owner()
	}
	return int(function.Len)
}
