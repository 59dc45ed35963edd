package translate

import (
	"irls/internal/ir"
	"irls/internal/kir"
)

// isContested reports whether other threads can see the element that op updates. On the host none
// can: each access waits for the kernels before it.
func (f *frame) isContested(op *ir.Op, target *kir.Element) bool {
	contested := f.place != onHost && target.Buffer.Space != kir.Local
	if contested && target.Type().Bytes() == 1 {
		refuse(op, "CUDA has no atomics on %s; use elements of at least 16 bits", target.Type())
	}
	return contested
}

func (f *frame) atomicTarget(op *ir.Op) *kir.Element {
	return f.memory(op.Input("memref")).At(f.indices(op.Inputs("indices")))
}

func (f *frame) atomic(op *ir.Op) {
	f.update(op, op.Keyword("kind"), f.atomicTarget(op), f.scalar(op.Input("value")))
}

// update combines an element with an operand atomically, and gives op's result what it held before.
func (f *frame) update(op *ir.Op, kind string, target *kir.Element, operand kir.Expr) {
	v, t := op.Out(0), target.Type()
	c, operator := newCombiner(kind, t), kir.Exchange
	if c.Name != "assign" {
		operator = operatorFor(op, c.Name, t)
	}
	combine := func(old, operand kir.Expr) kir.Expr {
		if operator == kir.Exchange {
			return operand
		}
		return rounded(operator, old, operand)
	}
	if !f.isContested(op, target) {
		f.define(v, target)
		f.add(&kir.Assign{Origin: f.origin(op), To: target, Value: combine(f.scalar(v), operand)})
		return
	}
	c.Result = combine(c.A, c.B)
	s := &kir.Atomic{Origin: f.origin(op), Var: &kir.Var{Name: nameOf(v), Of: t}, Address: addressOf(target), Value: operand, Combiner: c}
	if operator.IsAtomic(t) {
		s.Native = operator
	}
	f.add(s)
	f.define(v, s.Var)
}

// genericAtomic runs the region again for as long as another thread gets in between.
func (f *frame) genericAtomic(op *ir.Op) {
	at, current := f.origin(op), &op.Regions[0].Entry().Args()[0]
	target := f.atomicTarget(op)
	if !f.isContested(op, target) {
		f.define(current, target)
		f.region(op.Regions[0], f.scope, func(yield *ir.Op) {
			f.add(&kir.Assign{Origin: f.origin(yield), To: target, Value: f.scalar(yield.In(0))})
		})
		f.define(op.Out(0), f.scalar(current))
		return
	}
	seen, loop := &kir.Var{Name: nameOf(op.Out(0)), Of: target.Type(), Mutable: true}, &kir.While{Origin: at}
	f.add(&kir.Let{Origin: at, Var: seen, Value: target})
	f.values[current] = value{scalar: seen}
	f.region(op.Regions[0], &loop.Head, func(yield *ir.Op) {
		s := &kir.CompareSwap{Origin: at, Var: &kir.Var{Name: "swapped", Of: kir.Bool}, Address: addressOf(target), Seen: seen, Value: f.scalar(yield.In(0))}
		f.add(s)
		loop.Cond = kir.Not.Of(s.Var)
	})
	f.add(loop)
	f.define(op.Out(0), seen)
}

func addressOf(e *kir.Element) *kir.Address { return &kir.Address{Buffer: e.Buffer, Offset: e.Offset} }

// atomicMemory returns the memref that an atomic op updates, or its handle if that has no known origin.
func atomicMemory(op *ir.Op) *ir.Value {
	if op.Name != "tir.atomic_add" {
		return op.Input("memref")
	}
	v := op.In(0)
	if v != nil && takesAddress(v.Op) {
		return v.Op.In(0)
	}
	return v
}
