package hazard

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/hazard/probe"
	"irls/internal/hazard/sketch"
	"irls/internal/ir"
	"irls/internal/target"
)

// paddable lists the ops that reach an element by its coordinates alone, so that longer rows change nothing else.
var paddable = []string{
	"memref.load", "memref.store", "memref.atomic_rmw", "affine.load", "affine.store",
	"vector.load", "vector.store", "nvgpu.ldmatrix", "nvgpu.device_async_copy",
}

// offerPadding lengthens the rows of a tile by the least that ends a warp's conflict.
func offerPadding(d *diag.Diagnostic, program ir.Program, tile *ir.Value, sample probe.Sample, gpu target.Target) {
	t, elem := tile.Type(), sketch.ElementBytes(tile.Type().ElemOrSelf())
	if !t.IsStatic() || t.Rank() < 2 || t.Layout != nil || elem == 0 || !isOwnTile(tile) {
		return
	}
	unit := elem // by which rows may grow, and leave each access aligned
	for use := range tile.Uses() {
		if !slices.Contains(paddable, use.Op.Name) || !program.Valid(use.Op) || use.Op.Operands[use.Index].TypeSpan.Empty() {
			return
		}
		if dialect := ir.DialectOf(use.Op.Name); dialect == "vector" || dialect == "nvgpu" {
			unit = max(unit, 16)
		}
		unit = max(unit, use.Op.Int("alignment"))
	}
	count, _ := t.Elements()
	row := t.Shape[t.Rank()-1] * elem
	widest := min(max(row/2, unit), probe.Banks*probe.BankBytes-1) // More would cost more than the conflict.
	for extra := unit; extra <= widest && row > 0 && count*elem/row*(row+extra) <= gpu.SharedBytes; extra += unit {
		padded := probe.Sample{Shared: true, Width: sample.Width}
		for _, lane := range sample.Lanes {
			padded.Lanes = append(padded.Lanes, probe.Lane{Number: lane.Number, Address: lane.Address + lane.Address/row*extra})
		}
		if taken, needed := padded.Cost(); taken == needed {
			shape := slices.Clone(t.Shape)
			shape[len(shape)-1] += extra / elem
			if edits := tile.Respell(ir.MemRef(shape, t.Elem, nil, t.Space)); edits != nil {
				d.Offer("Pad the rows of "+tile.Name()+" by "+diag.Count(int(extra/elem), "element"), edits...)
			}
			return
		}
	}
}

// isOwnTile reports whether only its definition and its uses spell the type of a buffer.
func isOwnTile(v *ir.Value) bool {
	if !v.IsArgument() {
		return v.Op.Name == "memref.alloc" || v.Op.Name == "memref.alloca"
	}
	owner := v.Op.Owner()
	if owner.Name != "gpu.launch" && owner.Name != "gpu.func" {
		return false
	}
	workgroup, _ := sketch.Attributions(owner)
	return len(workgroup) > 0 && v.Op == workgroup[0].Op && v.Index >= workgroup[0].Index
}
