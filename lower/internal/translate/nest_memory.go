package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/schedule"
)

// describeNest gathers what the schedule must know of the memory around a loop.
func (f *frame) describeNest(loop *ir.Op, results []*kir.View) schedule.Nest {
	nest := schedule.Nest{Origin: f.origin(loop), Name: f.op.Symbol() + "_loop", Target: f.target, Required: isParallel(loop)}
	if nest.Required {
		nest.Name = f.op.Symbol() + "_parallel"
	}
	nest.Views = slices.DeleteFunc(slices.Clone(results), func(view *kir.View) bool { return view == nil })
	names := map[*kir.Buffer]*ir.Value{}
	for op := range loop.Walk() {
		if op.Kind != ir.OpStmt || !f.program.Valid(op) {
			continue
		}
		nest.NeedsThreads = nest.NeedsThreads || isParallel(op) || isSmallUpdate(op)
		switch {
		case op.Name == "memref.get_global":
			f.getGlobal(op)
			nest.Views = append(nest.Views, f.memory(op.Out(0)))
		case op.Name == "memref.reinterpret_cast" || op.Name == "memref.reshape":
			nest.Strays = true
		case op.Name == "tir.call_extern" || usesUntracedHandle(op, loop):
			nest.Renames = true
		case op.Name == "func.call":
			nest.Renames = nest.Renames || !f.callsScalar(op)
		case !isAllocation(op) && !slices.Contains(memRefViews, op.Name):
			nest.Renames = nest.Renames || slices.ContainsFunc(op.Results, func(r ir.Result) bool { return r.Type.IsMemRef() })
		}
		for _, v := range op.Ins() {
			if v == nil || !isBuffer(typeOf(v)) || isInside(v.Op, loop) {
				continue
			}
			if view := f.backing(v); view != nil && !slices.Contains(nest.Views, view) {
				nest.Views, names[view.Buffer] = append(nest.Views, view), v
			}
		}
	}
	nest.Outlives = func(buffer *kir.Buffer) bool {
		made := allocationOf(names[buffer])
		return made == nil || f.isUsedBeyond(made, made, loop)
	}
	foreign := func(view *kir.View) bool { return view.Buffer.Provenance == kir.Unknown }
	if !nest.NeedsThreads && f.managesMemory() && !slices.ContainsFunc(nest.Views, foreign) {
		nest.NeedsThreads, nest.HostPoints = true, schedule.LoopTuning.HostPoints
	}
	return nest
}

// backing returns the memory behind a memref or a tensor, or nil for a tensor that has none.
func (f *frame) backing(v *ir.Value) *kir.View {
	known := f.value(v)
	if known.tensor == nil {
		return known.memref
	}
	if root := known.tensor.Root(); root != nil {
		return root.View
	}
	return nil
}

// managesMemory reports whether the function is @main or a helper in its file, whose host code usually
// reaches memory without a copy.
func (f *function) managesMemory() bool {
	main := f.program.Lookup(f.op, ir.SymbolRef{"main"})
	if main == nil || main.Name != "func.func" || !f.program.Valid(main) || len(signature(main).Inputs) > 0 {
		return false
	}
	return f.op == main || f.op.Text("sym_visibility") == "private"
}

func isInside(op, outer *ir.Op) bool {
	for op = op.Owner(); op != nil && op != outer; {
		op = op.Owner()
	}
	return op != nil
}

func isAllocation(op *ir.Op) bool { return op.Name == "memref.alloc" || op.Name == "memref.alloca" }

// allocationOf returns the new memref that v is a view of, or nil.
func allocationOf(v *ir.Value) *ir.Value {
	for range viewsFollowed {
		switch {
		case v == nil || !v.Op.Sound():
			return nil
		case isAllocation(v.Op):
			return v
		case !slices.Contains(memRefViews, v.Op.Name):
			return nil
		}
		v = v.Op.In(0)
	}
	return nil
}

// isUsedBeyond reports whether the elements of a new memref may be read through v after a loop has run.
func (u *unit) isUsedBeyond(v, made *ir.Value, loop *ir.Op) bool {
	for use := range v.Uses() {
		switch op := use.Op; {
		case isInside(op, loop) || op.Name == "memref.dealloc" || op.Name == "memref.dim":
		case !u.program.Valid(op):
			return true
		case slices.Contains(memRefViews, op.Name):
			if u.isUsedBeyond(op.Out(0), made, loop) {
				return true
			}
		case u.memRefAccess(use)&escapes != 0 || ir.DialectOf(op.Name) == "bufferization" || !runsOnce(loop, made) || !isOverBefore(op, loop):
			return true
		}
	}
	return false
}
