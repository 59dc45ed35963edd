package translate

import (
	"cmp"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/opdef"
)

func init() {
	addRules(map[string]rule{"tir.ret": {func(f *frame, op *ir.Op) { f.leave(op, op.Ins()) }, wall, onHost | inLaunch | inFunction}})
	takesVectors["tir.ret"] = true
}

// alwaysLeaves reports whether op ends its function, wherever it stands.
func alwaysLeaves(op *ir.Op) bool { return op.Def != nil && opdef.Of(op.Stmt).MayEndFunction }

// isEnd reports whether op, the last of its block, is one that can be translated there.
func isEnd(op *ir.Op) bool { return terminators[op.Name] || alwaysLeaves(op) }

// end translates the last op of a block, which does not branch. A tir.ret there is a return like any other.
func (f *frame) end(op *ir.Op, finish func(terminator *ir.Op)) {
	if alwaysLeaves(op) && op.Name != "tir.ret" {
		f.translate(op)
	} else {
		finish(op)
	}
}

// leave returns some values from the function, or ends the thread, before the end of its body.
func (f *frame) leave(op *ir.Op, values []*ir.Value) {
	if f.place == inLaunch {
		f.fill(op, f.exit, values)
		f.add(&kir.Return{Origin: f.origin(op)})
		return
	}
	f.giveBack(op, values)
}

// giveBack adds a return of some values, and returns the sizes that the types of its tensors leave open.
func (f *frame) giveBack(op *ir.Op, results []*ir.Value) (sizes []kir.Expr) {
	var values []kir.Expr
	aside := f.setAside(op, results)
	for i, v := range results {
		switch result := f.result(&ir.Use{Value: v, Index: int32(i)}); {
		case result.Kind == kir.ScalarParam:
			values = append(values, f.scalar(v))
		case result.Vector:
			x := f.vector(v)
			if x.array == nil || x.array.Provenance == kir.Argument { // The caller may want a result in an argument's place.
				x = f.copyLanes(op, nameOf(v), x)
			}
			values = append(values, &kir.Address{Buffer: x.array})
		case result.Kind == kir.MemRefParam:
			view := f.value(v).memref
			values, result.View.Buffer.Borrowed = append(values, view.Layout()...), result.View.Buffer.Borrowed || view.Buffer.MayBeHosts()
		default:
			view := cmp.Or(aside[i], f.memory(v))
			f.copyTensor(op, result.View.Buffer, view)
			sizes = append(sizes, openNumbers(view, typeOf(v))...)
		}
	}
	f.add(&kir.Return{Origin: f.origin(op), Values: values})
	return sizes
}

// setAside copies the tensors that an early return takes from memory that it also fills, since the
// last return has chosen their places. It gives the copies by their positions.
func (f *frame) setAside(op *ir.Op, results []*ir.Value) map[int]*kir.View {
	aside := map[int]*kir.View{}
	for i, v := range results {
		if op.Name == "func.return" || !typeOf(v).IsTensor() {
			continue
		}
		view := f.memory(v)
		for j, other := range f.results {
			if j != i && aside[i] == nil && other.Kind == kir.TensorParam && !other.Vector && (view.Buffer == other.View.Buffer || f.movable[view.Buffer]) {
				aside[i] = f.temporary(op, nameOf(v)+"_aside", view.Buffer.Elem, view.Sizes)
				f.copyTensor(op, aside[i].Buffer, view)
			}
		}
	}
	return aside
}

// earlyExit returns an op that leaves a function or kernel other than at the end of a block of its body, or nil.
func earlyExit(function *ir.Op) *ir.Op {
	var find func(owner *ir.Op) *ir.Op
	find = func(owner *ir.Op) *ir.Op {
		for _, region := range owner.Regions {
			for _, op := range region.Ops {
				if alwaysLeaves(op) && op != op.Block.Last() {
					return op
				}
				if isDeviceBody(op) {
					continue
				}
				if inner := find(op); inner != nil {
					return inner
				}
			}
		}
		return nil
	}
	return find(function)
}

// inlineLeaving is [frame.inlineBody] for a callee that has an [earlyExit].
func (f *frame) inlineLeaving(call, callee *ir.Op, args []value) []value {
	for op := range callee.Walk() {
		if f.trip != nil && f.program.Valid(op) && makesKernel(op) {
			refuse(earlyExit(callee), "it cannot be exported in a function that a parallel loop calls and that has a %s of its own", op.Name)
		}
	}
	inlined := &kir.Inlined{Origin: f.origin(call), Name: callee.Symbol()}
	body := f.enter(callee, inLaunch, &inlined.Body)
	body.bind(callee.Regions[0].Entry().Args(), args)
	for _, v := range pointersTo(call.Values) {
		body.exit = append(body.exit, f.newSlot(call, v, nil))
	}
	body.region(callee.Regions[0], &inlined.Body, func(end *ir.Op) { body.fill(end, body.exit, end.Ins()) })
	inlined.Body.DropUnreachable()
	f.add(inlined)
	return body.exit
}
