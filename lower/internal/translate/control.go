package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/scalar"
)

// A slot holds a value that control flow carries: a mutable variable, or a tensor with memory of its own.
type slot = value

// newSlot declares a slot for v. It starts as init, unless that is nil.
func (f *frame) newSlot(op *ir.Op, v, init *ir.Value) slot {
	checkValue(op, typeOf(v))
	if hasLanes(typeOf(v)) {
		x := f.newVector(op, v)
		if init != nil {
			f.setLanes(op, x, f.vector(init).at)
		}
		return slot{vector: x}
	}
	if f.trip != nil && typeOf(v).IsTensor() {
		return f.tensorSlot(op, v, init)
	}
	if !typeOf(v).IsShaped() {
		let := &kir.Let{Origin: f.origin(op), Var: &kir.Var{Name: nameOf(v), Of: elemType(v), Mutable: true}}
		if init != nil {
			let.Value = f.scalar(init)
		}
		f.add(let)
		return slot{scalar: let.Var}
	}
	var sizes []kir.Index
	switch {
	case typeOf(v).IsMemRef() || f.place != onHost:
		refuse(op, "%s cannot yield a value of type %s here yet", op.Name, typeOf(v))
	case init != nil:
		sizes = f.sizes(init)
	case typeOf(v).IsStatic():
		sizes = f.sizesOf(v, make([]kir.Index, typeOf(v).Rank()))
	default:
		refuse(op, "%s cannot yield a tensor with dynamic sizes yet", op.Name)
	}
	view := f.allocateFor(v, sizes)
	if init != nil {
		f.copyTensor(op, view.Buffer, f.memory(init))
	}
	return slot{tensor: inMemory(nameOf(v), view)}
}

// fill gives slots new values, all at once.
func (f *frame) fill(op *ir.Op, slots []slot, values []*ir.Value) {
	if f.trip != nil {
		slots, values = f.fillTensors(op, slots, values)
	}
	next := make([]value, len(values))
	for i, v := range values {
		if slots[i].vector != nil {
			next[i].vector = f.snapshotLanes(op, v, slots[:i], slots[i].vector)
		} else {
			next[i] = f.snapshot(op, v, slots[:i])
		}
	}
	for i, s := range slots {
		if s.vector != nil {
			if next[i].vector.array != s.vector.array {
				f.setLanes(op, s.vector, next[i].vector.at)
			}
			continue
		}
		if s.tensor == nil {
			f.add(&kir.Assign{Origin: f.origin(op), To: s.scalar, Value: next[i].scalar})
			continue
		}
		if len(s.tensor.Sizes) != len(next[i].memref.Sizes) {
			refuse(op, "a tensor that changes its rank cannot be exported")
		}
		for axis, size := range s.tensor.Sizes {
			if same := kir.Compare(kir.Eq, size, next[i].memref.Sizes[axis]); !kir.Is(same, kir.True) {
				refuse(op, "%s may have other sizes than the tensor that it replaces, and a loop can only carry a fixed shape", values[i].Name())
			}
		}
		f.copyTensor(op, s.tensor.View.Buffer, next[i].memref)
	}
}

// snapshot returns a scalar, or the memory of a tensor, in a form that overwriting some slots leaves alone.
func (f *frame) snapshot(op *ir.Op, v *ir.Value, overwritten []slot) value {
	if !typeOf(v).IsShaped() {
		e := f.scalar(v)
		if variable, ok := e.(*kir.Var); ok && slices.ContainsFunc(overwritten, func(s slot) bool { return s.scalar == kir.Expr(variable) }) {
			e = f.let(op, "old_"+variable.Name, variable.Of, e)
		}
		return value{scalar: e}
	}
	view := f.memory(v)
	if slices.ContainsFunc(overwritten, func(s slot) bool { return s.tensor != nil && s.tensor.View.Buffer == view.Buffer }) {
		old := f.temporary(op, "old_"+view.Buffer.Name, view.Buffer.Elem, view.Sizes)
		f.copyTensor(op, old.Buffer, view)
		view = old
	}
	return value{memref: view}
}

// snapshotLanes is [frame.snapshot] for a vector that then goes into own, lane by lane.
func (f *frame) snapshotLanes(op *ir.Op, v *ir.Value, overwritten []slot, own *vector) *vector {
	x, endangered := f.vector(v), false
	f.inspectLane(x, func(e kir.Expr, position kir.Index) {
		switch e := e.(type) {
		case *kir.Var:
			endangered = endangered || e.Mutable && slices.ContainsFunc(overwritten, func(s slot) bool { return s.scalar == kir.Expr(e) })
		case *kir.Element:
			endangered = endangered || e.Buffer == own.array && !e.Offset.Equal(position) ||
				slices.ContainsFunc(overwritten, func(s slot) bool { return s.vector != nil && s.vector.array == e.Buffer })
		}
	})
	if endangered {
		return f.copyLanes(op, nameOf(v), x)
	}
	return x
}

func (f *frame) bind(values []ir.Value, slots []slot) {
	for i := range values {
		f.values[&values[i]] = slots[i]
	}
}

func (f *frame) forLoop(op *ir.Op) {
	if op.Attr("unsignedCmp") != nil {
		refuse(op, "a loop with unsigned bounds cannot be exported yet")
	}
	loop := &kir.For{Origin: f.origin(op), Var: f.inductionVar(op), Start: f.scalar(op.In(0)), Stop: f.scalar(op.In(1)), Step: f.scalar(op.In(2))}
	if step, fixed := kir.Constant(loop.Step); fixed && step <= 0 {
		refuse(op, "the step of a loop must be positive, and this one is %d", step)
	}
	f.iterate(op, loop, op.Inputs("initArgs"))
}

// iterate gives a loop the body of op, and adds it.
func (f *frame) iterate(op *ir.Op, loop *kir.For, inits []*ir.Value) {
	args := op.Regions[0].Entry().Args()
	var slots []slot
	for i, init := range inits {
		slots = append(slots, f.newSlot(op, op.Out(i), init))
	}
	f.values[&args[0]] = value{scalar: loop.Var}
	f.noteEvenness(loop.Var, loop.Start, loop.Step)
	f.bind(args[1:], slots)
	f.region(op.Regions[0], &loop.Body, func(yield *ir.Op) { f.fill(yield, slots, operandsOf(yield)) })
	f.add(loop)
	f.bind(op.Values, slots)
}

func (f *frame) inductionVar(loop *ir.Op) *kir.Var {
	arg := &loop.Regions[0].Entry().Args()[0]
	if checkType(loop, typeOf(arg)); !elemType(arg).IsInteger() {
		refuse(loop, "a loop over %s cannot be exported", typeOf(arg))
	}
	v := &kir.Var{Name: nameOf(arg), Of: elemType(arg)}
	if scalar.IsNatural(f.scalar(loop.In(0))) {
		scalar.Bound(v, f.scalar(loop.In(1)))
		v.Natural = true
	}
	return v
}

func (f *frame) branch(op *ir.Op) { f.branchOn(op, f.scalar(op.In(0))) }

func (f *frame) branchOn(op *ir.Op, condition kir.Expr) {
	var slots []slot
	for i := range op.Values {
		slots = append(slots, f.newSlot(op, op.Out(i), nil))
	}
	s := &kir.If{Origin: f.origin(op), Kind: kir.ManualGuard, Cond: condition}
	for i, arm := range []*kir.Scope{&s.Then, &s.Else} {
		if i < len(op.Regions) && op.Regions[i].Entry() != nil {
			f.region(op.Regions[i], arm, func(yield *ir.Op) { f.fill(yield, slots, operandsOf(yield)) })
		}
	}
	f.add(s)
	f.bind(op.Values, slots)
}

func (f *frame) whileLoop(op *ir.Op) {
	before, after := op.Regions[0].Entry().Args(), op.Regions[1].Entry().Args()
	var carried, forwarded []slot
	for i := range before {
		carried = append(carried, f.newSlot(op, &before[i], op.In(i)))
	}
	for i := range op.Values {
		forwarded = append(forwarded, f.newSlot(op, op.Out(i), nil))
	}
	loop := &kir.While{Origin: f.origin(op)}
	f.bind(before, carried)
	f.region(op.Regions[0], &loop.Head, func(condition *ir.Op) {
		loop.Cond = f.scalar(condition.In(0))
		f.fill(condition, forwarded, operandsOf(condition)[1:])
	})
	f.bind(after, forwarded)
	f.region(op.Regions[1], &loop.Body, func(yield *ir.Op) { f.fill(yield, carried, operandsOf(yield)) })
	f.add(loop)
	f.bind(op.Values, forwarded)
}
