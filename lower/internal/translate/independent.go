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
		switch whyNot = f.needsHost(loop); {
		case whyNot != "":
		case f.mayTouchHostMemory(loop):
			whyNot = "it touches what may be the host's memory"
		case !f.launchAccumulation(loop):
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
		if serialLoops[op.Name] && loopsBetween(op, loop) >= schedule.LoopTuning.NestDepth {
			return "it is too deep for one kernel"
		}
		if !u.program.Valid(op) {
			return "it has an error"
		}
		switch dialect := ir.DialectOf(op.Name); {
		case op.Name == "vector.print":
			return "it prints"
		case op.Name == "cf.assert":
			return "it may return an error"
		case isSmallUpdate(op):
		case op.Name == "func.call" && !u.callsScalar(op):
			return "it calls a launcher"
		case op.Name != "tensor.insert" && makesKernel(op) && (!isParallel(op) || len(op.Results) > 0), dialect == "gpu", dialect == "nvgpu":
			return "it queues work of its own"
		case dialect == "tir" && u.roleOf(op) != passive && op.Name != "tir.atomic_add":
			return "it has a tir op with effects"
		case usesUntracedHandle(op, loop), !takesAddress(op) && slices.ContainsFunc(ir.ResultTypes(op.Results), isHandle):
			return "it uses a handle, which may point to the host's memory"
		}
		touches = touches || u.roleOf(op) != passive && slices.ContainsFunc(op.Operands, func(o ir.Operand) bool { return isBuffer(o.Type) || isHandle(o.Type) })
	}
	if !touches {
		return "it touches no memory"
	}
	if slices.ContainsFunc(loop.Results, func(r ir.Result) bool { return r.Type.IsMemRef() || hasLanes(r.Type) }) {
		return "it yields a memref or a vector"
	}
	return ""
}

// loopsBetween counts the serial loops around op, up to and including outer.
func loopsBetween(op, outer *ir.Op) (count int) {
	for op != outer {
		if op = op.Owner(); serialLoops[op.Name] {
			count++
		}
	}
	return count
}

// isSmallUpdate reports whether an op on memrefs reduces nothing, and is too small to need a launch of its own.
func isSmallUpdate(op *ir.Op) bool {
	if op.Name != "memref.copy" {
		if !isStructured(op) || len(op.Results) > 0 {
			return false
		}
		if reduced, regular := nestOf(op).reduced(); !regular || slices.Contains(reduced, true) {
			return false
		}
	}
	return !slices.ContainsFunc(ir.OperandTypes(op.Operands), func(t *ir.Type) bool {
		if !t.IsShaped() {
			return false
		}
		layout, _ := t.Strides()
		count, static := t.Elements()
		return !t.IsMemRef() || !static || float64(count) > schedule.LoopTuning.GridPoints || slices.Contains(layout.Strides, ir.Dynamic)
	})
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
