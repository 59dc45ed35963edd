package translate

import (
	"errors"
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/depend"
	"irls/lower/internal/schedule"
)

var serialLoops = map[string]bool{"scf.for": true, "affine.for": true, "scf.while": true}

// loopAsKernel translates op and returns true if it is a serial loop of the host's that is better run as a kernel.
func (f *frame) loopAsKernel(op *ir.Op) bool { return serialLoops[op.Name] && f.launchSerial(op) == "" }

// launchSerial makes a kernel of a serial loop, or says why it stays on the host. It refuses nothing:
// the host's own translation of the loop does that.
func (f *frame) launchSerial(loop *ir.Op) (whyNot string) {
	err := attempt(func() {
		if whyNot = f.needsHost(loop); whyNot == "" && !f.launchAccumulation(loop) {
			whyNot = f.launchNest(loop)
		}
	})
	if _, refused := errors.AsType[*diag.Diagnostic](err); refused {
		return "a kernel cannot do all that it does"
	} else if err != nil {
		panic(interruption{err})
	}
	return whyNot
}

// needsHost finds the reasons for which a loop is not worth translating as device code.
func (u *unit) needsHost(loop *ir.Op) (why string) {
	ops, touches := 0, false
	for op := range loop.Walk() {
		if ops++; ops > schedule.LoopTuning.NestOps {
			return "it is too long for one kernel"
		}
		if op.Kind != ir.OpStmt || terminators[op.Name] {
			continue
		}
		if !u.program.Valid(op) {
			return "it has an error"
		}
		switch dialect := ir.DialectOf(op.Name); {
		case op.Name == "vector.print":
			return "it prints"
		case op.Name == "func.call" && !u.callsScalar(op):
			return "it calls a launcher"
		case op.Name != "tensor.insert" && makesKernel(op) && (!isParallel(op) || len(op.Results) > 0), dialect == "gpu", dialect == "nvgpu":
			return "it queues work of its own"
		}
		touches = touches || u.roleOf(op) != passive && slices.ContainsFunc(op.Operands, func(o ir.Operand) bool { return isBuffer(o.Type) })
	}
	if !touches {
		return "it touches no memory"
	}
	if slices.ContainsFunc(loop.Results, func(r ir.Result) bool { return r.Type.IsMemRef() || hasLanes(r.Type) }) {
		return "it yields a memref or a vector"
	}
	return ""
}

func isBuffer(t *ir.Type) bool { return t.IsMemRef() || t.IsTensor() }

// callsScalar reports whether a call touches no memory. One of a function without a body draws a random number, or is refused.
func (u *unit) callsScalar(call *ir.Op) bool {
	callee := u.program.Lookup(call, call.Attr("callee").(ir.SymbolRef))
	return callee != nil && (!hasBody(callee) || u.isScalar(callee))
}

// launchNest adds the kernel for a loop of the host's, or else says why not. It adds nothing that matters then.
func (f *frame) launchNest(loop *ir.Op) (whyNot string) {
	checkTypes(loop)
	var before kir.Scope
	var results []*kir.View
	f.into(&before, func() { results = f.resultMemory(loop) })

	nest := f.describeNest(loop, results)
	nest.Translate = func() (code kir.Scope, notes *depend.Notes) {
		thread := f.threadOf(loop, &code)
		for i, view := range results {
			thread.trip.homes[loop.Out(i)] = view
		}
		thread.translate(loop)
		for i, view := range results {
			if v := loop.Out(i); view != nil && !typeOf(v).IsTensor() {
				thread.add(&kir.Assign{Origin: f.origin(loop), To: view.At(nil), Value: thread.scalar(v)})
			}
		}
		return code, thread.trip.Notes
	}
	launch, whyNot := nest.Launch()
	if whyNot != "" && !nest.Required {
		return whyNot
	}
	f.add(slices.Concat(before, launch)...)
	for i, view := range results {
		if v := loop.Out(i); typeOf(v).IsTensor() {
			f.values[v] = value{tensor: inMemory(nameOf(v), view)}
		} else if view != nil {
			f.define(v, view.At(nil))
		}
	}
	return whyNot
}

// resultMemory returns where a kernel leaves each result of a loop: a tensor over a copy of the one that it
// starts as, and a scalar in an element of its own, unless nothing uses it.
func (f *frame) resultMemory(loop *ir.Op) []*kir.View {
	views := make([]*kir.View, len(loop.Values))
	for i := range views {
		switch v := loop.Out(i); {
		case typeOf(v).IsTensor() && loop.Name == "scf.while":
			refuse(loop, "a kernel cannot give the host a tensor from an scf.while")
		case typeOf(v).IsTensor():
			init := &loop.Uses[len(loop.Uses)-len(views)+i]
			if views[i] = f.allocateFor(v, f.sizes(init.Value)); !ignoresContents(init) {
				f.copyTensor(loop, views[i].Buffer, f.memory(init.Value))
			}
		case isUsed(v):
			views[i] = f.temporary(loop, nameOf(v)+"_slot", elemType(v), nil)
		}
	}
	return views
}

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
		nest.NeedsThreads = nest.NeedsThreads || isParallel(op)
		switch {
		case op.Name == "memref.get_global":
			f.getGlobal(op)
			nest.Views = append(nest.Views, f.memory(op.Out(0)))
		case op.Name == "memref.reinterpret_cast" || op.Name == "memref.reshape":
			nest.Strays = true
		case op.Name == "func.call":
			nest.Renames = nest.Renames || !f.callsScalar(op)
		case !isAllocation(op) && !slices.Contains(memRefViews, op.Name):
			nest.Renames = nest.Renames || slices.ContainsFunc(op.Results, func(r ir.Result) bool { return r.Type.IsMemRef() })
		}
		for _, v := range operandsOf(op) {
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
