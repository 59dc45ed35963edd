package sketch

import (
	"slices"

	"irls/internal/hazard/probe"
	"irls/internal/ir"
	"irls/internal/kir"
)

// Agreement finds which of a kernel's threads are sure to have the same value, whatever the inputs are.
type Agreement struct {
	program ir.Program
	kernel  *ir.Op
	known   map[*ir.Value]probe.Alike
}

// NewAgreement returns one for a gpu.launch or a gpu.func.
func NewAgreement(program ir.Program, kernel *ir.Op) Agreement {
	return Agreement{program, kernel, map[*ir.Value]probe.Alike{}}
}

// OnControl returns among which threads those that reach an op enter its regions alike.
func (a Agreement) OnControl(op *ir.Op) probe.Alike {
	switch {
	case !a.program.Valid(op):
	case op.Name == "scf.for":
		return a.onAll(op.Uses[:3])
	case op.Name == "affine.for":
		return a.onAll(op.Uses[:len(op.Uses)-len(op.Values)])
	case op.Name == "scf.if" || op.Name == "affine.if":
		return a.onAll(op.Uses)
	}
	return 0
}

func (a Agreement) onAll(uses []ir.Use) probe.Alike {
	alike := probe.InGrid
	for _, use := range uses {
		alike &= a.on(use.Value)
	}
	return alike
}

func (a Agreement) on(v *ir.Value) probe.Alike {
	if _, ok := a.known[v]; !ok {
		a.known[v] = 0 // for a ring of definitions
		a.known[v] = a.derive(v)
	}
	return a.known[v]
}

// shared gives the ops whose result all threads of a group have, whatever the operands.
var shared = map[string]probe.Alike{
	"gpu.block_dim": probe.InGrid, "gpu.grid_dim": probe.InGrid, "gpu.all_reduce": probe.InBlock,
	"gpu.subgroup_id": probe.InWarp, "gpu.subgroup_reduce": probe.InWarp, "gpu.subgroup_broadcast": probe.InWarp,
}

// loads lists the ops whose result depends on their operands, and on memory that only a race could change meanwhile.
var loads = []string{"memref.load", "affine.load", "vector.load", "vector.transfer_read", "tir.texture2d_load"}

// alikeFor returns which threads have the same hardware value.
func alikeFor(h kir.Hardware) probe.Alike {
	switch {
	case h <= kir.ThreadZ:
		return probe.InGrid &^ probe.Along(h) &^ probe.InWarp
	case h <= kir.BlockZ:
		return probe.InGrid &^ probe.Along(h)
	}
	return probe.InGrid
}

// deterministic lists the dialects whose pure ops depend on nothing but their operands.
var deterministic = []string{"arith", "index", "math", "affine", "vector", "memref", "tir"}

func (a Agreement) derive(v *ir.Value) probe.Alike {
	op := v.Op
	switch {
	case op.Within(a.kernel.Regions[0]) == nil:
		return probe.InGrid
	case op == a.kernel.Regions[0].Entry().Label:
		return a.onArgument(v)
	case v.IsArgument() && v.Index == 0 && op.Block.Index == 0:
		return a.OnControl(op.Owner())
	case v.IsArgument() || !a.program.Valid(op):
	case shared[op.Name] != 0:
		return shared[op.Name]
	case op.Name == "gpu.thread_id":
		return alikeFor(kir.ThreadX + axisOf(op))
	case op.Name == "gpu.block_id":
		return alikeFor(kir.BlockX + axisOf(op))
	case op.Name == "tir.tvm_thread_allreduce":
		alike := a.onAll(op.Uses)
		dims, _ := op.Attr("dims").(ir.Array)
		for axis, name := range []ir.String{"x", "y", "z"} {
			if slices.Contains(dims, ir.Attr(name)) {
				alike |= probe.Along(kir.ThreadX + kir.Hardware(axis))
			}
		}
		return alike
	case slices.Contains(loads, op.Name),
		op.Has(ir.Pure) && len(op.Regions) == 0 && slices.Contains(deterministic, ir.DialectOf(op.Name)) && op.Attr("name") == nil:
		return a.onAll(op.Uses)
	}
	return 0
}

func (a Agreement) onArgument(v *ir.Value) probe.Alike {
	workgroup, private := Attributions(a.kernel)
	switch last := len(v.Op.Values) - int(v.Index); {
	case last <= len(private):
	case last <= len(private)+len(workgroup):
		return probe.InBlock
	case a.kernel.Name == "gpu.func":
		return probe.InGrid
	case int(v.Index) < 3*len(launchArgs):
		return alikeFor(launchArgs[v.Index/3] + kir.Hardware(v.Index%3))
	}
	return 0
}
