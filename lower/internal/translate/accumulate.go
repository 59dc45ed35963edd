package translate

import (
	"slices"
	"strings"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/scalar"
	"irls/lower/internal/schedule"
)

// reduceByThreads gives the points of a loop to threads, which fold what each yields. The folds have
// an operator and an initial value. A serial loop starts each trip from the operator's identity.
func (f *frame) reduceByThreads(op *ir.Op, spans []span, folds []schedule.Fold) {
	block := op.Regions[0].Entry()
	args := block.Args()
	loop := schedule.Loop{Origin: f.origin(op), Name: f.op.Symbol() + "_parallel", Folds: folds, FoldOrigin: f.origin(block.Last())}
	for i, s := range spans {
		name := nameOf(&args[i])
		named := func(suffix string, e kir.Expr) kir.Index {
			if x, ok := e.(kir.Index); ok {
				return x
			}
			return f.let(op, name+suffix, kir.I64, e).Index()
		}
		start, stop := named("_start", s.start), named("_stop", s.stop)
		loop.Axes = append(loop.Axes, schedule.Axis{Start: start, Step: s.step, Trips: schedule.Trips(f.scope, loop.Origin, name, stop.Minus(start), s.step)})
	}
	for i := range folds {
		v := op.Out(i)
		folds[i].Name, folds[i].Result = nameOf(v), f.temporary(op, nameOf(v)+"_slot", elemType(v), nil).At(nil)
	}
	loop.Body = func(scope *kir.Scope, point []kir.Index) (yielded []kir.Expr) {
		thread := f.threadOf(op, scope)
		thread.trip.onStack = true
		for i, x := range point {
			thread.values[&args[i]] = value{scalar: thread.let(op, nameOf(&args[i]), kir.I64, x)}
		}
		for i := len(point); i < len(args); i++ {
			thread.values[&args[i]] = value{scalar: scalar.Identity(folds[i-len(point)].Op, elemType(&args[i]))}
		}
		thread.region(op.Regions[0], scope, func(end *ir.Op) { yielded = thread.scalars(end.Ins()) })
		return yielded
	}
	f.add(schedule.Parallel(loop)...)
	for i, fold := range folds {
		f.define(op.Out(i), fold.Result)
	}
}

// launchAccumulation makes a reduction of a serial loop, and returns true, if it stores nothing and
// the order in which it accumulates is free.
func (f *frame) launchAccumulation(loop *ir.Op) bool {
	if !isCounted(loop) || len(loop.Values) == 0 || loop.Attr("unsignedCmp") != nil || f.managesMemory() || !onlyReads(loop) {
		return false
	}
	args := loop.Regions[0].Entry().Args()
	folds := make([]schedule.Fold, len(loop.Values))
	for i := range folds {
		operator, ok := accumulator(loop, i)
		if !ok || typeOf(&args[0]) != ir.Index {
			return false
		}
		checkType(loop, typeOf(loop.Out(i)))
		folds[i] = schedule.Fold{Op: operator, Init: f.scalar(loop.In(len(loop.Uses) - len(folds) + i))}
	}
	var s span
	if loop.Name == "scf.for" {
		s = span{f.index(loop.In(0)), f.index(loop.In(1)), f.index(loop.In(2))}
	} else {
		counted := f.affineLoop(loop)
		s = span{counted.Start, counted.Stop, counted.Step.(kir.Index)}
	}
	checkStep(loop, s.step)
	var code kir.Scope
	f.into(&code, func() {
		f.checkSpans(loop, []span{s})
		f.reduceByThreads(loop, []span{s}, folds)
	})
	f.add(code...)
	return true
}

func isCounted(op *ir.Op) bool { return op.Name == "scf.for" || op.Name == "affine.for" }

func onlyReads(loop *ir.Op) bool {
	for op := range loop.Walk() {
		onMemRef := slices.ContainsFunc(op.Operands, func(o ir.Operand) bool { return o.Type.IsMemRef() })
		if onMemRef && !slices.Contains(memRefReaders, op.Name) && !slices.Contains(memRefViews, op.Name) {
			return false
		}
	}
	return true
}

// accumulator returns the operator by which a loop, or a loop nested in it, folds values into one of
// its results. It fails unless nothing else sees the value so far, and any order is allowed.
func accumulator(loop *ir.Op, result int) (kir.Op, bool) {
	block := loop.Regions[0].Entry()
	yield := block.Last()
	if typeOf(loop.Out(result)).IsShaped() || yield == nil || len(yield.Uses) != len(loop.Values) || yield.In(result) == nil {
		return "", false
	}
	next, use := yield.In(result), onlyUser(&block.Args()[1+result])
	if use == nil || use.Op != next.Op || next.Op.Block != block || onlyUser(next) == nil {
		return "", false
	}
	if inner := next.Op; isCounted(inner) {
		if int(use.Index) != len(inner.Uses)-len(inner.Values)+int(next.Index) {
			return "", false
		}
		return accumulator(inner, int(next.Index))
	}
	operator, ok := scalar.Combiner(next.Op.Name, elemType(next))
	rounds := operator == kir.Add || operator == kir.Mul
	return operator, ok && (!rounds || allowsReassociation(next.Op))
}

func allowsReassociation(op *ir.Op) bool {
	flags := op.Keyword("fastmath")
	return strings.Contains(flags, "reassoc") || strings.Contains(flags, "fast")
}
