package sketch

import (
	"slices"

	"irls/internal/hazard/probe"
	"irls/internal/ir"
	"irls/internal/kir"
)

func init() {
	addRules(map[string]func(*frame, *ir.Op){
		"scf.for": (*frame).scfFor, "affine.for": (*frame).affineFor, "scf.while": (*frame).while,
		"scf.parallel": (*frame).scfParallel, "scf.forall": (*frame).forall, "affine.parallel": (*frame).affineParallel,
	})
}

type span struct{ start, stop, step kir.Index }

// loop adds a loop whose variable has the range that its bounds show.
func (f *frame) loop(counter *ir.Value, over span, body func()) {
	v := &kir.Var{Name: counter.Name(), Of: integerTypes[counter.Type()], Natural: over.start.IsNatural()}
	start, fixedStart := over.start.Constant()
	stop, fixedStop := over.stop.Constant()
	step, fixedStep := over.step.Constant()
	switch {
	case v.Of == 0:
		v.Of, v.Natural, over.stop = kir.I64, false, unknown()
	case fixedStart && fixedStop && fixedStep && 0 <= start && start < stop && stop-start <= step:
		f.values[counter] = value{number: over.start}
		body()
		return
	case fixedStart && fixedStop && fixedStep && step > 0 && 0 <= start && start < stop:
		v.Limit = kir.Fixed(stop - (stop-1-start)%step)
	case over.stop.IsNatural() && v.Natural:
		v.Limit = over.stop
	}
	f.values[counter] = value{number: v.Index()}
	if step == 1 && !fixedStop {
		f.lasts = append(f.lasts, last{v, over.stop.Minus(kir.Fixed(1))})
		defer func() { f.lasts = f.lasts[:len(f.lasts)-1] }()
	}
	code := f.into(body)
	if f.kernel == nil && len(code) == 1 && fixedStart && fixedStop && step == 1 && start < stop && sweep(code[0], v, start, stop) {
		f.touch(code[0].(*probe.Access))
	} else if slices.ContainsFunc(code, hasEffect) {
		f.add(&kir.For{Var: v, Start: over.start, Stop: over.stop, Step: over.step, Body: code})
	}
}

// sweep makes a store that is known to be in bounds stand for all the trips of its loop, if it moves evenly.
func sweep(stmt kir.Stmt, counter *kir.Var, start, stop int64) bool {
	s, ok := stmt.(*probe.Access)
	if !ok || s.Kind != probe.Write || len(s.Limits) > 0 || s.Alignment > 0 ||
		slices.ContainsFunc(s.Axes, func(a probe.Axis) bool { return a.Count.Uses(counter) || a.Stride.Uses(counter) }) {
		return false
	}
	var stride int64
	var rest kir.Index
	for _, term := range s.Start.Terms {
		if len(term.Factors) == 1 && term.Factors[0].Var == counter {
			stride = term.Scale
		} else {
			rest.Terms = append(rest.Terms, term)
		}
	}
	if rest.Uses(counter) {
		return false
	}
	s.Start, s.Axes = rest.Plus(kir.Fixed(start*stride)), slices.Insert(s.Axes, 0, probe.Axis{Count: kir.Fixed(stop - start), Stride: kir.Fixed(stride)})
	return true
}

func hasEffect(s kir.Stmt) bool {
	_, defines := s.(*kir.Let)
	return !defines
}

// A last is the value of a loop's variable in its last trip, where that is no constant.
type last struct {
	counter *kir.Var
	value   kir.Index
}

// overruns reports whether an index passes a size in the last trips of the loops, whatever the size is.
func (f *frame) overruns(x, size kir.Index) bool {
	excess := x.Minus(size)
	for i := len(f.lasts) - 1; i >= 0; i-- {
		excess = excess.Replace(map[*kir.Var]kir.Index{f.lasts[i].counter: f.lasts[i].value})
	}
	n, fixed := excess.Constant()
	return fixed && n >= 0
}

func (f *frame) carrying(op *ir.Op, over span, inits []*ir.Value) {
	args, carried := op.Regions[0].Entry().Args(), f.newSlots(op.Values)
	f.fill(op, carried, inits)
	f.loop(&args[0], over, func() {
		f.bind(args[1:], carried)
		f.region(op.Regions[0], f.yieldTo(carried))
	})
	f.bind(op.Values, carried)
}

func (f *frame) scfFor(op *ir.Op) {
	over := span{f.index(op.In(0)), f.index(op.In(1)), f.index(op.In(2))}
	if op.Attr("unsignedCmp") != nil && (!over.start.IsNatural() || !over.stop.IsNatural()) {
		over.stop = unknown()
	}
	f.carrying(op, over, op.Inputs("initArgs"))
}

func (f *frame) affineFor(op *ir.Op) {
	start := f.extreme(kir.Max, f.evaluate(op, "lowerBoundMap", op.Inputs("lowerBoundOperands"))...)
	stop := f.extreme(kir.Min, f.evaluate(op, "upperBoundMap", op.Inputs("upperBoundOperands"))...)
	f.carrying(op, span{start, stop, kir.Fixed(op.Int("step"))}, op.Inputs("inits"))
}

// nest runs a parallel loop in one of the orders that it allows.
func (f *frame) nest(op *ir.Op, starts, stops, steps []kir.Index) {
	args := op.Regions[0].Entry().Args()
	shared := f.kernel != nil && op.Attr("mapping") != nil // Threads are meant to divide its trips.
	if shared || len(starts) != len(steps) || len(stops) != len(steps) || len(args) < len(steps) {
		f.opaque(op, true)
		return
	}
	var from func(axis int)
	from = func(axis int) {
		if axis == len(steps) {
			f.region(op.Regions[0], f.escape)
			return
		}
		f.loop(&args[axis], span{starts[axis], stops[axis], steps[axis]}, func() { from(axis + 1) })
	}
	from(0)
}

func (f *frame) scfParallel(op *ir.Op) {
	f.nest(op, f.indices(op.Inputs("lowerBound")), f.indices(op.Inputs("upperBound")), f.indices(op.Inputs("step")))
}

func (f *frame) forall(op *ir.Op) {
	list := func(part string) []kir.Index { return f.mixed(op, "static"+part, "dynamic"+part) }
	f.nest(op, list("LowerBound"), list("UpperBound"), list("Step"))
}

func (f *frame) affineParallel(op *ir.Op) {
	bounds := func(prefix string, pick kir.Op, operands []*ir.Value) (bounds []kir.Index) {
		results := f.evaluate(op, prefix+"Map", operands)
		for _, n := range op.Ints(prefix + "Groups") {
			n = min(max(n, 0), int64(len(results)))
			bounds, results = append(bounds, f.extreme(pick, results[:n]...)), results[n:]
		}
		return bounds
	}
	operands := op.Ins()
	lower := min(op.Attr("lowerBoundsMap").(ir.MapAttr).Inputs(), len(operands))
	f.nest(op, bounds("lowerBounds", kir.Max, operands[:lower]), bounds("upperBounds", kir.Min, operands[lower:]), fixed(op.Ints("steps")))
}

func fixed(numbers []int64) []kir.Index {
	indices := make([]kir.Index, len(numbers))
	for i, n := range numbers {
		indices[i] = kir.Fixed(n)
	}
	return indices
}

func (f *frame) while(op *ir.Op) {
	before, after := op.Regions[0].Entry().Args(), op.Regions[1].Entry().Args()
	carried, forwarded := f.newSlots(before), f.newSlots(op.Values)
	f.fill(op, carried, op.Ins())
	s := &kir.While{Cond: unknown()}
	s.Head = f.into(func() {
		f.bind(before, carried)
		f.region(op.Regions[0], func(condition *ir.Op) {
			passed := condition.Ins()
			if condition.Name == "scf.condition" {
				s.Cond, passed = f.let(f.number(passed[0])), passed[1:]
			}
			f.fill(condition, forwarded, passed)
		})
	})
	s.Body = f.into(func() {
		f.bind(after, forwarded)
		f.region(op.Regions[1], f.yieldTo(carried))
	})
	f.add(s)
	f.bind(op.Values, forwarded)
}
