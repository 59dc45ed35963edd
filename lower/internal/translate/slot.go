package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
)

// A slot holds a value that control flow carries: a mutable variable, an array of lanes, a tensor
// with memory of its own, or a memref that can be pointed at others.
type slot = value

// newSlot declares a slot for v. It starts as init, unless that is nil.
func (f *frame) newSlot(op *ir.Op, v, init *ir.Value) slot {
	var s slot
	t := typeOf(v)
	switch checkValue(op, t); {
	case hasLanes(t):
		s.vector = f.newVector(op, v)
	case !t.IsShaped():
		let := &kir.Let{Origin: f.origin(op), Var: &kir.Var{Name: nameOf(v), Of: elemType(v), Mutable: true}}
		if init != nil {
			let.Value = f.scalar(init)
		}
		f.add(let)
		return slot{scalar: let.Var}
	case f.trip != nil && t.IsTensor():
		return f.tensorSlot(op, v, init)
	case f.place != onHost:
		refuse(op, "%s cannot yield a value of type %s %s", op.Name, t, placeNames[f.place])
	case t.IsMemRef() || f.growing[v] || init == nil && !t.IsStatic():
		s = f.movableSlot(op, v)
	case init != nil:
		s = f.sizedSlot(v, f.sizes(init))
	default:
		s = f.sizedSlot(v, fixedSizes(t.Shape))
	}
	if init != nil {
		f.fill(op, []slot{s}, []*ir.Value{init})
	}
	return s
}

func (f *frame) sizedSlot(v *ir.Value, sizes []kir.Index) slot {
	return slot{tensor: inMemory(nameOf(v), f.allocateFor(v, sizes))}
}

// movableSlot declares a memref or tensor whose address, and whatever its type leaves open, can change.
func (f *frame) movableSlot(op *ir.Op, v *ir.Value) slot {
	t := typeOf(v)
	if space, _ := spaceOf(t); !t.IsRanked() || space != kir.Global {
		refuse(op, "%s cannot yield a value of type %s: that needs a known rank and global memory", op.Name, t)
	}
	p := newParam(op, nameOf(v), t)
	if t.IsTensor() {
		p.View.Buffer = newTemporary(nameOf(v), p.Elem)
	} else {
		checkNoAllocaIn(op)
	}
	f.movable[p.View.Buffer] = true
	f.add(&kir.Handle{Origin: f.origin(op), Buffer: p.View.Buffer, Owning: t.IsTensor()})
	for _, number := range p.Dynamic {
		number.Mutable = true
		f.add(&kir.Let{Origin: f.origin(op), Var: number})
	}
	return valueOf(p)
}

// checkNoAllocaIn refuses a memref that could outlive its memory: an alloca ends with the C++ block that it is in.
func checkNoAllocaIn(chooser *ir.Op) {
	if chooser.Has(ir.Terminator) {
		chooser = chooser.Owner()
	}
	for op := range chooser.Walk() {
		if op != chooser && op.Name == "memref.alloca" && (chooser.Name != "func.func" || op.Block != chooser.Regions[0].Entry()) {
			refuse(op, "it may be what %s yields, and its memory would not last until then; move it to the start of the function", chooser.Name)
		}
	}
}

// viewOf returns the memory of a slot, if it has any.
func viewOf(s slot) *kir.View {
	if s.tensor != nil {
		return s.tensor.View
	}
	return s.memref
}

// changes reports whether filling any of some slots may change e itself.
func (f *frame) changes(slots []slot, e kir.Expr) bool {
	buffer := kir.BufferOf(e)
	variable, _ := e.(*kir.Var)
	if buffer == nil && (variable == nil || !variable.Mutable) {
		return false
	}
	return slices.ContainsFunc(slots, func(s slot) bool {
		switch view := viewOf(s); {
		case s.vector != nil:
			return s.vector.array == buffer
		case view == nil:
			return s.scalar == e
		case buffer != nil:
			return view.Buffer == buffer
		default:
			isVariable := func(x kir.Index) bool { return x.Var() == variable }
			return f.movable[view.Buffer] && slices.ContainsFunc(slices.Concat(view.Sizes, view.Strides, []kir.Index{view.Offset}), isVariable)
		}
	})
}

func (f *frame) readsAny(slots []slot, e kir.Expr) bool {
	found := false
	kir.Inspect(e, func(part kir.Expr) { found = found || f.changes(slots, part) })
	return found
}

// fill gives slots new values, all at once: it first saves each value that reads a slot before its own.
func (f *frame) fill(op *ir.Op, slots []slot, values []*ir.Value) {
	if f.trip != nil {
		slots, values = f.fillTensors(op, slots, values)
	}
	moves := make([]func(), len(values))
	for i, v := range values {
		switch s := slots[i]; {
		case s.vector != nil:
			moves[i] = f.moveLanes(op, s.vector, v, slots[:i])
		case s.scalar != nil:
			moves[i] = f.moveScalar(op, s.scalar, f.scalar(v), slots[:i])
		default:
			moves[i] = f.moveMemory(op, v, slots[:i+1])
		}
	}
	for _, move := range moves {
		move()
	}
}

func (f *frame) moveScalar(op *ir.Op, to, e kir.Expr, earlier []slot) func() {
	if x, ok := e.(kir.Index); ok && x.Var() != nil {
		e = x.Var()
	}
	if e == to {
		return func() {}
	}
	if f.readsAny(earlier, e) {
		name := "next_" + to.(*kir.Var).Name
		if variable, ok := e.(*kir.Var); ok {
			name = "old_" + variable.Name
		}
		e = f.let(op, name, to.Type(), e)
	}
	return func() { f.assign(op, to, e) }
}

func (f *frame) moveLanes(op *ir.Op, to *vector, v *ir.Value, earlier []slot) func() {
	x, endangered := f.vector(v), false
	if x.array == to.array {
		return func() {}
	}
	f.inspectLane(x, func(e kir.Expr, position kir.Index) {
		element, _ := e.(*kir.Element)
		endangered = endangered || f.changes(earlier, e) || element != nil && element.Buffer == to.array && !element.Offset.Equal(position)
	})
	if endangered {
		x = f.copyLanes(op, "old_"+nameOf(v), x)
	}
	return func() { f.copyInto(op, to, x) }
}

// moveMemory fills the last of some slots, which is a tensor or memref.
func (f *frame) moveMemory(op *ir.Op, v *ir.Value, slots []slot) func() {
	t, earlier, to, from := typeOf(v), slots[:len(slots)-1], viewOf(slots[len(slots)-1]), f.memory(v)
	var moves []func()
	if f.movable[to.Buffer] {
		numbers := openNumbers(from, t)
		for i, number := range openNumbers(to, t) {
			moves = append(moves, f.moveScalar(op, number.(kir.Index).Var(), numbers[i], slots))
		}
	}
	if t.IsMemRef() {
		moves = append(moves, f.movePointer(op, v, to, from, slots))
	} else if from.Buffer != to.Buffer {
		source := from.Buffer
		if f.changes(earlier, from.Start()) {
			source = f.temporary(op, "old_"+source.Name, source.Elem, from.Sizes).Buffer
			f.copyTensor(op, source, from)
		}
		moves = append(moves, func() {
			if f.movable[to.Buffer] {
				f.add(&kir.Reserve{Origin: f.origin(op), Handle: to.Start(), Size: kir.Product(to.Sizes)})
			}
			f.copyTensor(op, to.Buffer, &kir.View{Buffer: source, Offset: from.Offset, Sizes: to.Sizes})
		})
	}
	return func() {
		for _, move := range moves {
			move()
		}
	}
}

func (f *frame) movePointer(op *ir.Op, v *ir.Value, to, from *kir.View, slots []slot) func() {
	if from.Buffer.ReadOnly || from.Buffer.Unique && from.Buffer.Static == nil {
		refuse(op, "%s is a tensor's memory, and control flow cannot choose such a memref", v.Name())
	}
	to.Buffer.Borrowed = to.Buffer.Borrowed || from.Buffer.MayBeHosts()
	target := &kir.Address{Buffer: from.Buffer}
	if _, fixed := to.Offset.Constant(); fixed {
		target.Offset = from.Offset.Minus(to.Offset)
	}
	point := func(handle *kir.Buffer, at *kir.Address) {
		f.add(&kir.Retarget{Origin: f.origin(op), Handle: &kir.Address{Buffer: handle}, Target: at})
	}
	if target.Buffer == to.Buffer && target.Offset.Is(0) {
		return func() {}
	}
	if f.readsAny(slots, target) {
		old := &kir.Buffer{Name: "old_" + from.Buffer.Name, Elem: from.Buffer.Elem}
		f.add(&kir.Handle{Origin: f.origin(op), Buffer: old})
		point(old, target)
		target = &kir.Address{Buffer: old}
	}
	return func() { point(to.Buffer, target) }
}

func (f *frame) bind(values []ir.Value, slots []slot) {
	for i := range values {
		f.values[&values[i]] = slots[i]
	}
}
