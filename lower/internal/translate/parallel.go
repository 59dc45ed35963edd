package translate

import (
	"slices"
	"strings"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/scalar"
	"irls/lower/internal/schedule"
)

// parallelEnds gives the terminator of each parallel loop.
var parallelEnds = map[string]string{"scf.parallel": "scf.reduce", "affine.parallel": "affine.yield", "scf.forall": "scf.forall.in_parallel"}

func isParallel(op *ir.Op) bool { return parallelEnds[op.Name] != "" }

// parallel makes a kernel of a parallel loop on the host. On the device, or if it needs the host, one thread runs all its trips.
func (f *frame) parallel(op *ir.Op) {
	shares := op.Name == "scf.forall"
	for _, result := range op.Results {
		if result.Type.IsShaped() && (!shares || f.place != onHost && f.trip == nil) {
			refuse(op, "%s cannot yield a value of type %s here; have it store into a memref, or write a linalg.generic", op.Name, result.Type)
		}
	}
	block := op.Regions[0].Entry()
	end := block.Last()
	if end == nil || end.Name != parallelEnds[op.Name] || !shares && len(end.Uses) != len(op.Results) {
		refuse(op, "%s has an error", op.Name)
	}
	f.checkValid(end)
	spans := f.spans(op)
	for i, s := range spans {
		if checkStep(op, s.step); typeOf(&block.Args()[i]) != ir.Index {
			refuse(op, "a parallel loop over %s cannot be exported", typeOf(&block.Args()[i]))
		}
	}
	if f.place != onHost || len(sharedOuts(op)) == 0 && holdsHostBuiltin(op) {
		f.serialize(op, spans)
		return
	}
	checkThreadless(op)
	if f.checkSpans(op, spans); len(op.Results) > 0 && !shares {
		folds := make([]schedule.Fold, len(op.Values))
		for i := range folds {
			folds[i] = schedule.Fold{Op: f.combiner(op, i), Init: f.initial(op, i)}
		}
		f.reduceByThreads(op, spans, folds)
	} else if whyNot := f.launchNest(op); whyNot != "" && whyNot != schedule.NothingStored {
		refuse(op, "%s cannot be exported: %s", op.Name, whyNot)
	}
}

func holdsHostBuiltin(loop *ir.Op) bool {
	for op := range loop.Walk() {
		if ir.DialectOf(op.Name) == "tir" && rules[op.Name].places == onHost {
			return true
		}
	}
	return false
}

func (f *frame) spans(op *ir.Op) []span {
	var starts, stops []kir.Expr
	var steps []kir.Index
	switch op.Name {
	case "scf.parallel":
		starts, stops = asExprs(f.indices(op.Inputs("lowerBound"))), asExprs(f.indices(op.Inputs("upperBound")))
		steps = f.indices(op.Inputs("step"))
	case "scf.forall":
		starts = asExprs(f.mixed(op, op.Ints("staticLowerBound"), "dynamicLowerBound"))
		stops = asExprs(f.mixed(op, op.Ints("staticUpperBound"), "dynamicUpperBound"))
		steps = f.mixed(op, op.Ints("staticStep"), "dynamicStep")
	default:
		operands := op.Ins()
		lower := min(mapIn(op, "lowerBoundsMap").Inputs(), len(operands))
		starts = f.affineBounds(op, "lowerBounds", kir.Max, operands[:lower])
		stops = f.affineBounds(op, "upperBounds", kir.Min, operands[lower:])
		for _, step := range op.Ints("steps") {
			steps = append(steps, kir.Fixed(step))
		}
	}
	if n := len(op.Regions[0].Entry().Args()) - len(sharedOuts(op)); len(starts) != n || len(stops) != n || len(steps) != n {
		refuse(op, "%s needs two bounds and a step for each induction variable", op.Name)
	}
	spans := make([]span, len(steps))
	for i := range spans {
		spans[i] = span{starts[i], stops[i], steps[i]}
	}
	return spans
}

func asExprs(indices []kir.Index) []kir.Expr {
	exprs := make([]kir.Expr, len(indices))
	for i, x := range indices {
		exprs[i] = x
	}
	return exprs
}

// affineBounds returns the lower or the upper bounds of an affine.parallel.
func (f *frame) affineBounds(op *ir.Op, prefix string, pick kir.Op, operands []*ir.Value) []kir.Expr {
	var bounds []kir.Expr
	results := f.evaluate(op, mapIn(op, prefix+"Map"), operands)
	for _, n := range op.Ints(prefix + "Groups") {
		if n < 1 || n > int64(len(results)) {
			refuse(op, "%sGroups does not divide the results of its map among the loops", prefix)
		}
		bounds, results = append(bounds, extreme(pick, results[:n])), results[n:]
	}
	return bounds
}

// serialize makes a nest of ordinary loops.
func (f *frame) serialize(op *ir.Op, spans []span) {
	mapping, _ := op.Attr("mapping").(ir.Array)
	for around := op.Owner(); around != nil && len(mapping) > 0; around = around.Owner() {
		if ir.DialectOf(around.Name) == "gpu" {
			refuse(op, "a loop that is mapped to the threads of a %s cannot be exported yet; use gpu.thread_id", around.Name)
		}
	}
	shared, slots := f.shareOuts(op), make([]slot, len(op.Results)-len(sharedOuts(op)))
	for i := range slots {
		v := &kir.Var{Name: nameOf(op.Out(i)), Of: elemType(op.Out(i)), Mutable: true}
		f.add(&kir.Let{Origin: f.origin(op), Var: v, Value: f.initial(op, i)})
		slots[i].scalar = v
	}
	var nest kir.Scope
	scope, args := &nest, op.Regions[0].Entry().Args()
	for i, s := range spans {
		loop := f.loopOver(op, &args[i], s)
		if scope.Add(loop); f.trip != nil {
			f.trip.Parallel[loop] = !hasPrivateAtomic(op, f.trip.root)
		}
		scope, f.values[&args[i]] = &loop.Body, value{scalar: loop.Var}
	}
	f.region(op.Regions[0], scope, func(end *ir.Op) {
		if len(shared) > 0 {
			f.insertInParallel(end)
		}
		for i, soFar := range slots {
			next := f.scalar(end.In(i))
			if op.Name == "affine.parallel" {
				f.add(&kir.Assign{Origin: f.origin(end), To: soFar.scalar, Value: scalar.Apply(affineReduction(op, i), soFar.scalar, next)})
				continue
			}
			f.bind(end.Regions[i].Entry().Args(), []slot{soFar, {scalar: next}})
			f.region(end.Regions[i], scope, func(result *ir.Op) { f.fill(result, []slot{soFar}, result.Ins()) })
		}
	})
	f.add(nest...)
	f.bind(op.Values, append(slots, shared...))
}

// hasPrivateAtomic reports whether the trips of a loop may share memory of one thread's, on which an atomic is a plain update.
func hasPrivateAtomic(loop, root *ir.Op) bool {
	for op := range loop.Walk() {
		if !op.Sound() || op.Has(ir.Imported) || !strings.HasSuffix(op.Name, "atomic_rmw") && op.Name != "tir.atomic_add" {
			continue
		}
		if made := allocationOf(atomicMemory(op)); made != nil && !isInside(made.Op, loop) && isInside(made.Op, root) {
			return true
		}
	}
	return false
}

// affineReduction returns the name of the op with which an affine.parallel reduces a result.
func affineReduction(op *ir.Op, result int) string {
	kind := op.Def.CaseName("reductions", op.Ints("reductions")[result])
	if _, ok := scalar.Combiner("arith."+kind, elemType(op.Out(result))); !ok {
		refuse(op, "a reduction by %q cannot be exported", kind)
	}
	return "arith." + kind
}

// initial returns the result of a loop that makes no trips.
func (f *frame) initial(op *ir.Op, result int) kir.Expr {
	if op.Name == "scf.parallel" {
		init := op.Inputs("initVals")[result]
		if typeOf(init) != typeOf(op.Out(result)) {
			refuse(op, "%s has another type than the result that it starts", init.Name())
		}
		return f.scalar(init)
	}
	t := elemType(op.Out(result))
	combiner, _ := scalar.Combiner(affineReduction(op, result), t)
	return emptyFold(combiner, t)
}

// combiner returns the operator with which threads can reduce a result among themselves.
func (f *frame) combiner(op *ir.Op, result int) kir.Op {
	t, end := elemType(op.Out(result)), op.Regions[0].Entry().Last()
	if op.Name == "affine.parallel" {
		combiner, _ := scalar.Combiner(affineReduction(op, result), t)
		return combiner
	}
	block := end.Regions[result].Entry()
	if ops, args := block.Ops(), block.Args(); len(ops) == 2 && len(end.Regions[result].Blocks) == 1 {
		f.checkValid(ops[0])
		f.checkValid(ops[1])
		combiner, ok := scalar.Combiner(ops[0].Name, t)
		operands := ops[0].Ins()
		if ok && slices.Contains(operands, &args[0]) && slices.Contains(operands, &args[1]) && slices.Equal(ops[1].Ins(), []*ir.Value{ops[0].Out(0)}) {
			return combiner
		}
	}
	refuse(end, "threads can only reduce by one arith op on the region's two arguments: a sum, product, minimum, maximum, and, or or xor")
	return ""
}

// checkThreadless refuses what would tell the body of a loop how its points were given to threads.
func checkThreadless(loop *ir.Op) {
	for op := range loop.Walk() {
		if dialect := ir.DialectOf(op.Name); op.Kind == ir.OpStmt && (dialect == "gpu" || dialect == "nvgpu") {
			refuse(op, "%s cannot be exported inside %s, whose threads irls chooses; write a gpu.launch", op.Name, loop.Name)
		}
		for _, result := range op.Results {
			if space, _ := spaceOf(result.Type); space == kir.Shared {
				refuse(op, "workgroup memory cannot be exported inside %s, whose threads irls chooses; write a gpu.launch", loop.Name)
			}
		}
	}
}

// checkSpans refuses a loop whose points cannot be counted, and has the host check its steps.
func (f *frame) checkSpans(op *ir.Op, spans []span) {
	points := 1.0
	for _, s := range spans {
		for _, bound := range []kir.Expr{s.start, s.stop, s.step} {
			if n, fixed := kir.Constant(bound); fixed && (n < -maxElements || n > maxElements) {
				refuse(op, "%d is too large for a bound or step of a parallel loop", n)
			}
		}
		f.require(op, kir.Compare(kir.Lt, kir.Index{}, s.step))
		start, fixedStart := kir.Constant(s.start)
		stop, fixedStop := kir.Constant(s.stop)
		if step, fixed := s.step.Constant(); fixed && fixedStart && fixedStop {
			points *= max(1, float64(stop-start)/float64(step))
		}
	}
	if points > maxElements {
		refuse(op, "%s has more points than a GPU can count", op.Name)
	}
}
