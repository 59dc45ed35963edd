package tvm

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/opdef"
)

// A storage is a kind of state that an op may read.
type storage int

const (
	memory  storage = iota
	tensors         // A new tensor may take over the memory of one that is no longer needed.
	storages
)

func canMove(r *opdef.Review, op *ir.Op) bool {
	return op.Kind == ir.OpStmt && len(op.Regions) == 0 && !op.Has(ir.Allocates) &&
		!memory.isWrittenBy(r, op) && !givesTensor(op) && !needsWarp(r, op)
}

func givesTensor(op *ir.Op) bool {
	return slices.ContainsFunc(op.Results, func(r ir.Result) bool { return r.Type.IsTensor() })
}

// warpWide lists the ops that write nothing, but that a whole warp runs together. In an arm, they would wait for the lanes that chose the other.
var warpWide = []string{
	"gpu.shuffle", "gpu.rotate", "gpu.subgroup_broadcast", "gpu.subgroup_mma_load_matrix", "gpu.subgroup_mma_compute",
	"nvgpu.ldmatrix", "nvgpu.mma.sync", "nvgpu.mma.sp.sync",
}

func needsWarp(r *opdef.Review, op *ir.Op) bool {
	return slices.Contains(warpWide, op.Name) || op.Name == "func.call" && calleeOf(r, op).needsWarp
}

// onlyOutward lists the ops that have no results, and effects that no load can see.
var onlyOutward = []string{"vector.print", "gpu.printf", "cf.assert", "tir.ret", "tir.tvm_check_return"}

// A callee sums up a function with all that it calls. One that is quiet at most reads memory.
type callee struct{ quiet, reads, needsWarp bool }

func calleeOf(r *opdef.Review, call *ir.Op) callee {
	type key struct{}
	known := opdef.Remember(r, key{}, func() map[*ir.Op]callee { return map[*ir.Op]callee{} })
	if !r.Valid(call) {
		return callee{}
	}
	function := r.Lookup(call, call.Attr("callee").(ir.SymbolRef))
	if sum, ok := known[function]; ok || function == nil || len(function.Regions) == 0 || function.Regions[0].Entry() == nil {
		return sum
	}
	known[function] = callee{} // for one that calls itself
	sum := callee{quiet: true}
	for op := range function.Walk() {
		quiet := op.Has(ir.Pure|ir.ReadsMemory) && !op.Has(ir.WritesMemory|ir.Frees) || op.Name == "func.call" && calleeOf(r, op).quiet
		if !quiet && op != function && op.Kind == ir.OpStmt && !op.Has(ir.Terminator) && op.Name != "tir.ret" {
			return callee{}
		}
		sum.reads, sum.needsWarp = sum.reads || memory.isReadBy(r, op), sum.needsWarp || needsWarp(r, op)
	}
	known[function] = sum
	return sum
}

func (s storage) isWrittenBy(r *opdef.Review, op *ir.Op) bool {
	switch {
	case op.Kind != ir.OpStmt || op.Has(ir.Terminator) || slices.Contains(onlyOutward, op.Name):
		return false
	case s == memory && op.Name == "func.call":
		return !calleeOf(r, op).quiet
	case s == tensors && op.Name != "arith.constant" && givesTensor(op),
		s == memory && (op.Has(ir.WritesMemory|ir.Frees) || !op.Has(ir.Pure|ir.ReadsMemory|ir.Allocates)):
		return true
	}
	return slices.ContainsFunc(op.Regions, func(region *ir.Region) bool {
		return slices.ContainsFunc(region.Ops, func(inner *ir.Op) bool { return s.isWrittenBy(r, inner) })
	})
}

func (s storage) isReadBy(r *opdef.Review, op *ir.Op) bool {
	takes := func(test func(*ir.Type) bool) bool {
		return slices.ContainsFunc(op.Operands, func(o ir.Operand) bool { return test(o.Type) })
	}
	if s == tensors {
		return op.Name != "tensor.dim" && takes((*ir.Type).IsTensor)
	}
	return op.Has(ir.ReadsMemory) || op.Name == "func.call" && calleeOf(r, op).reads ||
		op.Name == "tir.call_pure_extern" && takes(func(t *ir.Type) bool { return t == Handle || t.IsMemRef() })
}
