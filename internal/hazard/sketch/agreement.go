package sketch

import (
	"slices"

	"irls/internal/hazard/probe"
	"irls/internal/ir"
)

// Agreement finds how many of a kernel's threads are sure to have the same value, whatever the inputs are.
type Agreement struct {
	program ir.Program
	kernel  *ir.Op
	known   map[*ir.Value]probe.Reach
}

// NewAgreement returns one for a gpu.launch or a gpu.func.
func NewAgreement(program ir.Program, kernel *ir.Op) Agreement {
	return Agreement{program, kernel, map[*ir.Value]probe.Reach{}}
}

// OnControl returns among which threads those that reach an op enter its regions alike.
func (a Agreement) OnControl(op *ir.Op) probe.Reach {
	switch {
	case !a.program.Valid(op):
	case op.Name == "scf.for":
		return a.onAll(op.Uses[:3])
	case op.Name == "affine.for":
		return a.onAll(op.Uses[:len(op.Uses)-len(op.Values)])
	case op.Name == "scf.if" || op.Name == "affine.if":
		return a.onAll(op.Uses)
	}
	return probe.Thread
}

func (a Agreement) onAll(uses []ir.Use) probe.Reach {
	reach := probe.Grid
	for _, use := range uses {
		reach = min(reach, a.on(use.Value))
	}
	return reach
}

func (a Agreement) on(v *ir.Value) probe.Reach {
	if _, ok := a.known[v]; !ok {
		a.known[v] = probe.Thread // for a ring of definitions
		a.known[v] = a.derive(v)
	}
	return a.known[v]
}

// shared gives the ops whose result all threads of a group have, whatever the operands.
var shared = map[string]probe.Reach{
	"gpu.block_dim": probe.Grid, "gpu.grid_dim": probe.Grid, "gpu.block_id": probe.Block, "gpu.all_reduce": probe.Block,
	"gpu.subgroup_id": probe.Warp, "gpu.subgroup_reduce": probe.Warp, "gpu.subgroup_broadcast": probe.Warp,
}

var (
	// launchReaches holds that of each three of [launchArgs].
	launchReaches = []probe.Reach{probe.Block, probe.Thread, probe.Grid, probe.Grid}
	// deterministic lists the dialects whose pure ops depend on nothing but their operands.
	deterministic = []string{"arith", "index", "math", "affine", "vector", "memref", "tir"}
)

func (a Agreement) derive(v *ir.Value) probe.Reach {
	op := v.Op
	switch {
	case op.Within(a.kernel.Regions[0]) == nil:
		return probe.Grid
	case op == a.kernel.Regions[0].Entry().Label:
		return a.onArgument(v)
	case v.IsArgument() && v.Index == 0 && op.Block.Index == 0:
		return a.OnControl(op.Owner())
	case v.IsArgument() || !a.program.Valid(op):
	case shared[op.Name] != probe.Thread:
		return shared[op.Name]
	case op.Name == "memref.load" || op.Name == "affine.load",
		op.Has(ir.Pure) && len(op.Regions) == 0 && slices.Contains(deterministic, ir.DialectOf(op.Name)) && op.Attr("name") == nil:
		return a.onAll(op.Uses)
	}
	return probe.Thread
}

func (a Agreement) onArgument(v *ir.Value) probe.Reach {
	workgroup, private := Attributions(a.kernel)
	switch last := len(v.Op.Values) - int(v.Index); {
	case last <= len(private):
	case last <= len(private)+len(workgroup):
		return probe.Block
	case a.kernel.Name == "gpu.func":
		return probe.Grid
	case int(v.Index) < 3*len(launchReaches):
		return launchReaches[v.Index/3]
	}
	return probe.Thread
}
