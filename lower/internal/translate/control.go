package translate

import (
	"math"
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/scalar"
)

// carry declares slots that start as inits, and has translate add a loop that ends its trips with refill.
// A tensor keeps its memory, unless a trip is seen to change its sizes; then the loop is translated again.
func (f *frame) carry(op *ir.Op, carried, inits []*ir.Value, translate func(slots []slot, refill func(yield *ir.Op))) {
	for settled := false; !settled; {
		var code kir.Scope
		settled = true
		f.into(&code, func() {
			slots := make([]slot, len(inits))
			for i, init := range inits {
				slots[i] = f.newSlot(op, carried[i], init)
			}
			translate(slots, func(yield *ir.Op) {
				for i, v := range yield.Ins() {
					if f.place == onHost && slots[i].tensor != nil && !f.growing[carried[i]] && !slices.EqualFunc(slots[i].tensor.Sizes, f.sizes(v), f.areEqualByNow) {
						f.growing[carried[i]], settled = true, false
					}
				}
				if settled {
					f.fill(yield, slots, yield.Ins())
				}
			})
		})
		if settled {
			f.add(code...)
		}
	}
}

// areEqualByNow reports whether two sizes are the same, or the scope has already required that they are.
func (f *frame) areEqualByNow(a, b kir.Index) bool {
	return a.Equal(b) || slices.ContainsFunc(*f.scope, func(stmt kir.Stmt) bool {
		required, ok := stmt.(*kir.Require)
		if !ok {
			return false
		}
		test, ok := required.Cond.(*kir.Apply)
		has := func(x kir.Index) bool {
			return slices.ContainsFunc(test.Args, func(e kir.Expr) bool { return isIndex(e) && x.Equal(e.(kir.Index)) })
		}
		return ok && test.Op == kir.Eq && has(a) && has(b)
	})
}

func (f *frame) forLoop(op *ir.Op) {
	loop := &kir.For{Origin: f.origin(op), Var: f.inductionVar(op), Start: f.scalar(op.In(0)), Stop: f.scalar(op.In(1)), Step: f.scalar(op.In(2))}
	step, fixed := kir.Constant(loop.Step)
	if fixed && (step == 0 || step < 0 && !isUnsigned(op)) {
		refuse(op, "the step of a loop must be positive, and this one is %d", step)
	}
	if isUnsigned(op) {
		f.unsignedLoop(op, loop)
	} else {
		f.iterate(op, loop, op.Inputs("initArgs"))
	}
}

func isUnsigned(loop *ir.Op) bool { return loop.Attr("unsignedCmp") != nil }

// unsignedLoop counts the trips of a loop whose variable, bounds and step are unsigned.
func (f *frame) unsignedLoop(op *ir.Op, source *kir.For) {
	name, t := source.Var.Name, source.Var.Of
	distance := f.let(op, name+"_range", t, scalar.Apply("arith.subi", source.Stop, source.Start))
	trips := scalar.Cast(scalar.Apply("arith.ceildivui", distance, source.Step), kir.I64, true)
	if t == kir.I64 {
		trips = kir.MinU.Of(trips, kir.Int(t, math.MaxInt64)) // No program lasts longer.
	}
	count := f.let(op, name+"_trips", kir.I64, kir.Select.Of(kir.LtU.Of(source.Start, source.Stop), trips, scalar.Zero(kir.I64)))
	loop := &kir.For{Origin: source.Origin, Var: &kir.Var{Name: name + "_trip", Of: kir.I64, Natural: true}, Start: kir.Index{}, Stop: count, Step: kir.Fixed(1)}
	position := kir.WrapAdd.Of(source.Start, kir.WrapMul.Of(scalar.Cast(loop.Var, t, true), source.Step))
	f.repeat(op, loop, op.Inputs("initArgs"), source.Var, &kir.Let{Origin: source.Origin, Var: source.Var, Value: position})
}

// iterate gives a loop the body of op, and adds it.
func (f *frame) iterate(op *ir.Op, loop *kir.For, inits []*ir.Value) {
	f.noteEvenness(loop.Var, loop.Start, loop.Step)
	f.repeat(op, loop, inits, loop.Var)
}

// repeat is [frame.iterate] for a body that sees induction, which some first statements may define.
func (f *frame) repeat(op *ir.Op, loop *kir.For, inits []*ir.Value, induction *kir.Var, first ...kir.Stmt) {
	args := op.Regions[0].Entry().Args()
	f.values[&args[0]] = value{scalar: induction}
	f.carry(op, pointersTo(op.Values), inits, func(slots []slot, refill func(*ir.Op)) {
		loop.Body = slices.Clone(first)
		f.bind(args[1:], slots)
		f.region(op.Regions[0], &loop.Body, refill)
		f.add(loop)
		f.bind(op.Values, slots)
	})
}

func (f *frame) inductionVar(loop *ir.Op) *kir.Var {
	arg := &loop.Regions[0].Entry().Args()[0]
	if checkType(loop, typeOf(arg)); !elemType(arg).IsInteger() {
		refuse(loop, "a loop over %s cannot be exported", typeOf(arg))
	}
	v := &kir.Var{Name: nameOf(arg), Of: elemType(arg)}
	if scalar.IsNatural(f.scalar(loop.In(0))) && !isUnsigned(loop) {
		last := f.scalar(loop.In(1))
		if stop, fixed := kir.Constant(last); fixed && stop > 0 {
			last = kir.Int(v.Of, stop-1)
		}
		scalar.Bound(v, last)
		v.Natural = true
	}
	return v
}

func (f *frame) whileLoop(op *ir.Op) {
	before, after := op.Regions[0].Entry().Args(), op.Regions[1].Entry().Args()
	f.carry(op, pointersTo(before), op.Ins(), func(carried []slot, refill func(*ir.Op)) {
		loop := &kir.While{Origin: f.origin(op)}
		var head way
		f.bind(before, carried)
		f.region(op.Regions[0], &loop.Head, func(condition *ir.Op) {
			loop.Cond, head = f.scalar(condition.In(0)), way{end: condition, values: condition.Ins()[1:], scope: f.scope}
		})
		forwarded := f.join(op, pointersTo(op.Values), loop.Head, []way{head})
		f.bind(after, forwarded)
		f.region(op.Regions[1], &loop.Body, refill)
		f.add(loop)
		f.bind(op.Values, forwarded)
	})
}
