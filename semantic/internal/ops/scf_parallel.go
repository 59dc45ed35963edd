package ops

import (
	"slices"

	"irls/internal/cursor"
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/source"
)

func scfParallelOps() []*def {
	return []*def{{
		Name:     "scf.parallel",
		Doc:      "Runs its body once for each point of a grid, in any order or all at once, and may reduce values over them.",
		Usage:    "(%i...) = (%lowerBound...) to (%upperBound...) step (%step...) «init (%initVals...) -> type(results)» {...}",
		Parse:    parseSCFParallel,
		Operands: slots{many("lowerBound", indexType), many("upperBound", indexType), many("step", indexType), many("initVals", anyType)},
		Results:  slots{many("results", anyType)},
		Regions:  regions{oneBlock("region")},
		Traits:   ir.Pure | ir.AllocationScope,
		EndsWith: "scf.reduce", ImplicitEnd: true,
		Verify: verifySCFParallel,
	}, {
		Name:     "scf.reduce",
		Doc:      "Ends the body of an scf.parallel, with a value for each result and a region that combines two such values.",
		Format:   "(`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict",
		Operands: slots{many("operands", anyType)},
		Regions:  regions{{Name: "reductions", Variadic: true}},
		Traits:   ir.Pure | ir.Terminator,
		Parents:  []string{"scf.parallel"},
		Verify:   verifySCFReduce,
	}, {
		Name:     "scf.reduce.return",
		Doc:      "Ends a region of scf.reduce with the combined value.",
		Format:   "$result attr-dict `:` type($result)",
		Operands: slots{one("result", anyType)},
		Traits:   ir.Pure | ir.Terminator,
		Parents:  []string{"scf.reduce"},
		Verify:   verifySCFReduceReturn,
	}, {
		Name:  "scf.forall",
		Doc:   "Runs its body as a thread for each point of a grid; the threads write slices of shared tensors, which become the results.",
		Usage: "(%i...) in (%dynamicUpperBound...) «shared_outs(%shared = %outputs...) -> (type(results))» {...}",
		Parse: parseForall,
		Operands: slots{
			many("dynamicLowerBound", indexType), many("dynamicUpperBound", indexType), many("dynamicStep", indexType),
			many("outputs", rankedTensor),
		},
		Results: slots{many("results", anyType)},
		Attrs: attrs{
			attr("staticLowerBound", denseI64s), attr("staticUpperBound", denseI64s), attr("staticStep", denseI64s),
			optionalAttr("mapping", arrayOf(attrKind{Summary: "a processor such as #gpu.thread<x>, or a mask", Accepts: isForallMapping})),
		},
		Regions:  regions{oneBlock("region")},
		Traits:   ir.Pure | ir.AllocationScope,
		EndsWith: "scf.forall.in_parallel", ImplicitEnd: true,
		Verify: verifyForall,
	}, {
		Name:    "scf.forall.in_parallel",
		Doc:     "Ends the body of an scf.forall, and holds the ops that write each thread's slices into the shared tensors.",
		Format:  "$region attr-dict",
		Regions: regions{oneBlock("region")},
		Traits:  ir.Pure | ir.Terminator | ir.GraphRegions | ir.NoTerminator,
		Parents: []string{"scf.forall"},
		Verify:  verifyInParallel,
	}}
}

// parseGridIndices reads "(%i, %j)".
func parseGridIndices(p *parser) (indices []cursor.Argument) {
	p.List("(", ")", func() {
		indices = append(indices, p.Argument(ir.Index))
		p.OptionalLocation()
	})
	return indices
}

// A gridList is the lower bounds, the upper bounds or the steps of a parallel loop.
type gridList struct{ keyword, noun, slot, attr string }

var (
	parallelLists = [...]gridList{{"=", "lower bound", "lowerBound", ""}, {"to", "upper bound", "upperBound", ""}, {"step", "step", "step", ""}}
	forallLists   = [...]gridList{
		{"=", "lower bound", "dynamicLowerBound", "staticLowerBound"},
		{"to", "upper bound", "dynamicUpperBound", "staticUpperBound"},
		{"step", "step", "dynamicStep", "staticStep"},
	}
)

// parse reads the list, in parentheses. It may hold integers if it has an attribute for them.
func (l gridList) parse(p *parser, rank int) {
	var n int
	start := p.Span()
	if l.attr == "" {
		n = p.OperandsIn("(", l.slot, ")")
	} else {
		n = parseMixed(p, "(", l.slot, l.attr, ")")
	}
	if n != rank {
		p.Errorf(p.Since(start), diag.CountMismatch, "this loop has %s, but %s", diag.Count(rank, "induction variable"), diag.Count(n, l.noun))
	}
}

// parseSCFParallel reads "(%i, ...) = (lower) to (upper) step (steps) init (values) -> types {...}".
func parseSCFParallel(p *parser) {
	indices := parseGridIndices(p)
	for _, list := range parallelLists {
		p.Expect(list.keyword)
		list.parse(p, len(indices))
	}
	if p.Accept("init") {
		p.OperandsIn("(", "initVals", ")")
	}
	types := p.ArrowTypes()
	p.AddTypes("initVals", types...)
	p.AddTypes("results", types...)
	p.Region(indices...)
	p.AttrDict()
}

func verifySCFParallel(c *checker, op *ir.Stmt) {
	first, end := op.OperandRange("step")
	if first == end {
		c.Errorf(op.NameSpan, diag.CountMismatch, "scf.parallel needs at least one induction variable")
	}
	for i := first; i < end; i++ {
		if step, ok := c.Self().Constant(i).(ir.Int); ok && step.Value <= 0 {
			d := c.Errorf(op.Operands[i].Span, diag.InvalidOperand, "a step must be positive, but %s is %d", op.Operands[i], step.Value)
			constant, _ := c.Self().Source(i)
			c.Relate(d, constant, source.Span{}, op.Operands[i].Name+" is defined here")
		}
	}
	checkBlockArgs(c, op, op.Bodies[0], slices.Repeat([]*ir.Type{ir.Index}, end-first))
	checkCarriedCount(c, op, op.Group("initVals")) // MLIR does not compare their types.
}

func verifySCFReduce(c *checker, op *ir.Stmt) {
	if loop := c.Self().Parent().Stmt(); loop != nil {
		checkHandedBack(c, op, op.Operands, loop.Results, "result")
	}
	if len(op.Bodies) != len(op.Operands) {
		c.Errorf(op.NameSpan, diag.CountMismatch, "scf.reduce needs a region for each value: %d, not %d", len(op.Operands), len(op.Bodies))
		return
	}
	for i, body := range op.Bodies {
		t := op.Operands[i].Type
		checkBlockArgs(c, op, body, []*ir.Type{t, t})
		c.CheckEnd(body, "a region", "scf.reduce.return")
	}
}

func verifySCFReduceReturn(c *checker, op *ir.Stmt) {
	parent := c.Self().Parent()
	reduce := parent.Stmt()
	if reduce == nil {
		return
	}
	region := c.Self().RegionIndex()
	args := reduce.Bodies[region].Args()
	if region >= len(reduce.Operands) || len(args) == 0 || !args[0].Type.Matches(reduce.Operands[region].Type) {
		return // The scf.reduce reports that.
	}
	if have, reduced := op.Operands[0], &reduce.Operands[region]; !have.Type.Matches(reduced.Type) {
		d := c.Errorf(have.Span, diag.TypeMismatch, "%s has type %s, but this region combines values of type %s", have, have.Type, reduced.Type)
		c.Relate(d, parent, spanOfType(reduced), "that type is declared here")
	}
}

// parseForall reads "(%i, ...) in (upper) shared_outs(...) -> types {...}", or the same
// with "= (lower) to (upper) step (steps)".
func parseForall(p *parser) {
	args := parseGridIndices(p)
	if lower, upper, step := forallLists[0], forallLists[1], forallLists[2]; p.Accept("in") {
		upper.parse(p, len(args))
		p.SetAttr(lower.attr, ir.DenseArray{Elem: ir.I64, Values: make([]int64, len(args))}, source.Span{})
		p.SetAttr(step.attr, ir.DenseArray{Elem: ir.I64, Values: slices.Repeat([]int64{1}, len(args))}, source.Span{})
	} else if !p.Is("=") {
		p.Expected("'in' or '='")
	} else {
		for _, list := range forallLists {
			p.Expect(list.keyword)
			list.parse(p, len(args))
		}
	}
	if p.Accept("shared_outs") {
		shared := parseAssignments(p, "outputs")
		types := p.ArrowTypes()
		p.AddTypes("results", types...)
		args = append(args, typeAssignments(p, "outputs", shared, types)...)
	}
	p.Region(args...)
	p.AttrDict()
}

func isForallMapping(a ir.Attr) bool {
	switch dialectAttrName(a) {
	case "gpu.block", "gpu.warpgroup", "gpu.warp", "gpu.thread", "gpu.lane", "gpu.memory_space", "gpu.mask":
		return true
	}
	return ir.IsOpaque(a)
}

func verifyForall(c *checker, op *ir.Stmt) {
	rank := len(op.Ints("staticLowerBound"))
	for _, list := range forallLists {
		numbers := op.Ints(list.attr)
		if len(numbers) != rank {
			c.Errorf(op.AttrSpan(list.attr), diag.CountMismatch, "this loop has %s, but %s", diag.Count(rank, "lower bound"), diag.Count(len(numbers), list.noun))
		}
		if want, have := ir.CountDynamic(numbers), len(op.Group(list.slot)); want != have {
			c.Errorf(op.AttrSpan(list.attr), diag.CountMismatch, "%s leaves %s to operands, but the op has %d", list.attr, diag.Count(want, list.noun), have)
		}
	}
	checkCarried(c, op, "outputs")
	checkBlockArgs(c, op, op.Bodies[0], append(slices.Repeat([]*ir.Type{ir.Index}, rank), ir.ResultTypes(op.Results)...))
	checkForallMapping(c, op, rank)
}

func checkForallMapping(c *checker, op *ir.Stmt, rank int) {
	mapping, _ := op.Attr("mapping").(ir.Array)
	masks, foreign := 0, 0
	for _, a := range mapping {
		if dialectAttrName(a) == "gpu.mask" {
			masks++
		} else if ir.IsOpaque(a) {
			foreign++
		}
	}
	// One attribute of an unknown dialect may be the mask.
	processors := len(mapping) - masks
	fits := processors == rank || processors == rank+1 && masks == 0 && foreign > 0
	if span := op.AttrSpan("mapping"); masks > 1 {
		c.Errorf(span, diag.InvalidAttribute, "a mapping has at most one mask, not %d", masks)
	} else if len(mapping) > 0 && !fits {
		c.Errorf(span, diag.CountMismatch, "this loop has %s, but its mapping names %s", diag.Count(rank, "induction variable"), diag.Count(processors, "processor"))
	}
}

func verifyInParallel(c *checker, op *ir.Stmt) {
	body, forall := op.Bodies[0], c.Self().Parent().Stmt()
	if forall == nil {
		return
	}
	label := forall.Bodies[0].Label(0)
	shared := map[string]bool{}
	for _, b := range label.Bindings[min(len(forall.Ints("staticLowerBound")), len(label.Bindings)):] {
		shared[b.Name] = true
	}
	for _, insert := range body.Ops(0) {
		// An op of an unknown dialect may be one that combines in parallel.
		if !opdef.WellFormed(insert) || insert.Has(ir.Imported) {
			continue
		}
		if insert.Name != "tensor.parallel_insert_slice" {
			c.Errorf(body.Locate(insert, insert.NameSpan), diag.InvalidRegion, "%s holds only tensor.parallel_insert_slice; move this %s before it", op.Name, insert.Name).
				Relate(op.NameSpan, "the region starts here")
			return
		}
		// Names cannot be shadowed, so the name decides.
		if dest := insert.Operand("dest"); !shared[dest.Name] {
			c.Errorf(body.Locate(insert, dest.Span), diag.InvalidOperand, "a thread can insert only into the shared_outs of its scf.forall, and %s is not one of them", dest)
			return
		}
	}
}
