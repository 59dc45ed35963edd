package ops

import (
	"slices"

	"irls/internal/cursor"
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/source"
)

func scfDialect() *opdef.Dialect {
	return &opdef.Dialect{Name: "scf", Ops: slices.Concat(scfSequentialOps(), scfParallelOps())}
}

func scfSequentialOps() []*def {
	results := slots{many("results", anyType)}
	return []*def{{
		Name:  "scf.for",
		Doc:   "Runs its body for each step from a lower bound up to, but not including, an upper bound, carrying values from trip to trip.",
		Usage: "%i = %lowerBound to %upperBound step %step «iter_args(%carried = %initArgs...) -> (type(results))» {...}",
		Parse: parseSCFFor,
		Operands: slots{
			one("lowerBound", signlessOrIndex), one("upperBound", sameAs("lowerBound")), one("step", sameAs("lowerBound")),
			many("initArgs", anyType),
		},
		Results:  results,
		Attrs:    attrs{optionalAttr("unsignedCmp", unitAttr)},
		Regions:  regions{oneBlock("region")},
		Traits:   ir.Pure | ir.AllocationScope,
		EndsWith: "scf.yield", ImplicitEnd: true,
		Verify: func(c *checker, op *ir.Stmt) {
			checkCarried(c, op, "initArgs")
			checkBlockArgs(c, op, op.Bodies[0], append([]*ir.Type{op.Operands[0].Type}, ir.ResultTypes(op.Results)...))
		},
	}, {
		Name:     "scf.while",
		Doc:      "Runs its first region, and then its second and the first again for as long as the first one's condition holds.",
		Usage:    "(%carried = %inits...) : (type(inits)) -> type(results) {...} do {...}",
		Parse:    parseSCFWhile,
		Operands: slots{many("inits", anyType)},
		Results:  results,
		Regions:  regions{oneBlock("before"), oneBlock("after")},
		Traits:   ir.Pure,
		Verify:   verifySCFWhile,
	}, {
		Name:     "scf.condition",
		Doc:      "Passes values on to the body of an scf.while if a condition holds, and otherwise out of the loop.",
		Format:   "`(` $condition `)` attr-dict ($args^ `:` type($args))?",
		Operands: slots{one("condition", boolType), many("args", anyType)},
		Traits:   ir.Pure | ir.Terminator,
		Parents:  []string{"scf.while"},
		Verify: func(c *checker, op *ir.Stmt) {
			if loop := c.Self().Parent(); loop.Stmt() != nil && c.Self().RegionIndex() == 0 {
				checkHandedBack(c, op, op.Group("args"), loop.Stmt().Results, "result")
			}
		},
	}, {
		Name:     "scf.if",
		Doc:      "Runs its first region if a condition is true, and otherwise its else region, if any.",
		Format:   "$condition custom<Results>(type($results)) $thenRegion (`else` $elseRegion^)? attr-dict",
		Operands: slots{one("condition", boolType)},
		Results:  results,
		Regions:  regions{oneBlock("thenRegion"), optionalBlock("elseRegion")},
		Traits:   ir.Pure,
		EndsWith: "scf.yield", ImplicitEnd: true,
		Directives: scfArrowResults,
		Verify: func(c *checker, op *ir.Stmt) {
			checkBlockArgs(c, op, op.Bodies[0], nil)
			checkBlockArgs(c, op, op.Bodies[1], nil)
			if len(op.Results) > 0 && op.Bodies[1].Blocks() == 0 {
				c.Errorf(op.NameSpan, diag.InvalidRegion, "this scf.if has %s, so it needs an else region for when %s is false", diag.Count(len(op.Results), "result"), op.Operands[0])
			}
		},
	}, {
		Name:     "scf.index_switch",
		Doc:      "Runs the region whose case equals an index, or else the default region.",
		Usage:    "%arg «-> type(results)» case $value {...} default {...}",
		Parse:    parseIndexSwitch,
		Operands: slots{one("arg", indexType)},
		Results:  results,
		Attrs:    attrs{attr("cases", denseI64s)},
		Regions:  regions{oneBlock("defaultRegion"), {Name: "caseRegions", Variadic: true}},
		Traits:   ir.Pure,
		EndsWith: "scf.yield", ImplicitEnd: true,
		Verify: verifyIndexSwitch,
	}, {
		Name:       "scf.execute_region",
		Doc:        "Runs its region once, which lets several blocks stand where only one may.",
		Format:     "custom<Results>(type($results)) (`no_inline` $no_inline^)? $region attr-dict",
		Directives: scfArrowResults,
		Results:    results,
		Attrs:      attrs{optionalAttr("no_inline", unitAttr)},
		Regions:    regions{anyBlocks("region")},
		Traits:     ir.Pure,
		Verify: func(c *checker, op *ir.Stmt) {
			if op.Bodies[0].Blocks() == 0 {
				c.Errorf(op.NameSpan, diag.InvalidRegion, "the region of scf.execute_region cannot be empty; it needs at least an scf.yield")
			}
			checkBlockArgs(c, op, op.Bodies[0], nil)
		},
	}, {
		Name:     "scf.yield",
		Doc:      "Ends a region, and hands values to the next trip of the loop or to the results of the op around it.",
		Format:   "attr-dict ($results^ `:` type($results))?",
		Operands: slots{many("results", anyType)},
		Traits:   ir.Pure | ir.Terminator,
		Parents:  []string{"scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while"},
		Verify:   verifySCFYield,
	}}
}

var scfArrowResults = directives{"Results": {Usage: "«-> (type(*))»", Parse: func(p *parser, args []string) { p.AddTypes(args[0], p.ArrowTypes()...) }}}

// parseSCFFor reads "%i = %lower to %upper step %step iter_args(...) -> types : type {...}".
func parseSCFFor(p *parser) {
	if span := p.Span(); p.Accept("unsigned") {
		p.SetAttr("unsignedCmp", ir.Unit{}, span)
	}
	args := []cursor.Argument{p.Argument(ir.Index)}
	p.Expect("=")
	p.Operand("lowerBound")
	p.Expect("to")
	p.Operand("upperBound")
	p.Expect("step")
	p.Operand("step")
	if p.Accept("iter_args") {
		carried := parseAssignments(p, "initArgs")
		p.Expect("->")
		types := p.ResultTypes()
		p.AddTypes("results", types...)
		args = append(args, typeAssignments(p, "initArgs", carried, types)...)
	}
	if p.Accept(":") {
		args[0].Result = p.SpannedType()
	}
	p.SetType("lowerBound", args[0].Result)
	p.Region(args...)
	p.AttrDict()
}

// typeAssignments gives their types to both sides of a list that [parseAssignments] read.
func typeAssignments(p *parser, slot string, args []cursor.Argument, types []ir.Result) []cursor.Argument {
	if len(args) != len(types) {
		span := p.Stmt.NameSpan
		if len(types) > 0 {
			span = types[0].TypeSpan.To(types[len(types)-1].TypeSpan).Or(span)
		}
		p.Failf(span, diag.CountMismatch, "this loop carries %s, but lists %s", diag.Count(len(args), "value"), diag.Count(len(types), "type"))
	}
	p.AddTypes(slot, types...)
	for i := range args {
		args[i].Result = types[i]
	}
	return args
}

// checkCarried checks that a loop has a result for each initial value in a slot, of the same type.
func checkCarried(c *checker, op *ir.Stmt, slot string) {
	if inits := op.Group(slot); checkCarriedCount(c, op, inits) {
		for i := range inits {
			checkResultType(c, op, i, inits[i].Type)
		}
	}
}

func checkCarriedCount(c *checker, op *ir.Stmt, inits []ir.Operand) bool {
	if len(inits) != len(op.Results) {
		c.Errorf(spanOfAll(inits), diag.CountMismatch, "%s needs a result for each initial value: %d, not %d", op.Name, len(inits), len(op.Results))
	}
	return len(inits) == len(op.Results)
}

// parseSCFWhile reads "(%a = %init, ...) : (types) -> types {...} do {...}".
func parseSCFWhile(p *parser) {
	var args []cursor.Argument
	if p.Is("(") {
		args = parseAssignments(p, "inits")
	}
	p.Expect(":")
	inputs, outputs := p.Signature()
	p.AddTypes("results", outputs...)
	p.Region(typeAssignments(p, "inits", args, inputs)...)
	p.Expect("do")
	p.Region()
	p.KeywordAttrDict()
}

func verifySCFWhile(c *checker, op *ir.Stmt) {
	before, after := op.Bodies[0], op.Bodies[1]
	c.CheckEnd(before, "the first region", "scf.condition")
	c.CheckEnd(after, "the 'do' region", "scf.yield")
	checkBlockArgs(c, op, before, ir.OperandTypes(op.Operands))
	// A condition that disagrees with the results says so itself, and the results may be what is wrong.
	results, condition := ir.ResultTypes(op.Results), before.Last()
	if !opdef.WellFormed(condition) || condition.Name != "scf.condition" || operandsHaveTypes(condition.Group("args"), results) {
		checkBlockArgs(c, op, after, results)
	}
}

func operandsHaveTypes(operands []ir.Operand, types []*ir.Type) bool {
	return slices.EqualFunc(operands, types, func(o ir.Operand, t *ir.Type) bool { return o.Type.Matches(t) })
}

func verifySCFYield(c *checker, op *ir.Stmt) {
	parent, region := c.Self().Parent().Stmt(), c.Self().RegionIndex()
	if parent == nil {
		return
	}
	switch parent.Name {
	case "scf.while":
		if region == 1 {
			inits := make([]ir.Result, len(parent.Operands))
			for i, init := range parent.Operands {
				inits[i] = ir.Result{Type: init.Type, TypeSpan: init.TypeSpan}
			}
			checkHandedBack(c, op, op.Operands, inits, "loop-carried value")
		}
		return
	case "scf.for":
		if !operandsHaveTypes(parent.Group("initArgs"), ir.ResultTypes(parent.Results)) {
			return // The loop reports that.
		}
	default:
		// Where the branches agree with each other, the first speaks for all.
		if first := parent.Bodies[0].Last(); region > 0 && opdef.WellFormed(first) && first.Name == op.Name && operandsHaveTypes(first.Operands, ir.OperandTypes(op.Operands)) {
			return
		}
	}
	checkHandedBack(c, op, op.Operands, parent.Results, "result")
}

// checkHandedBack checks the values that a terminator hands to its parent.
func checkHandedBack(c *checker, op *ir.Stmt, have []ir.Operand, want []ir.Result, role string) {
	parent := c.Self().Parent()
	if op.Implicit && len(want) > 0 {
		c.Errorf(source.Span{}, diag.NoTerminator, "this %s has %s, so its region must end with an %s that passes %s",
			parent.Name(), diag.Count(len(want), role), op.Name, ir.JoinTypes(ir.ResultTypes(want)))
	}
	checkPassed(c, have, want, parent, parent.Name(), role)
}

// parseIndexSwitch reads "%i -> types case 1 {...} ... default {...}".
func parseIndexSwitch(p *parser) {
	p.Operand("arg")
	p.AttrDict()
	if p.Accept("->") {
		p.TypesOf("results")
	}
	cases, seen := ir.DenseArray{Elem: ir.I64}, map[int64]source.Span{}
	for p.Accept("case") {
		start := p.Span()
		value := p.Integer()
		if first, twice := seen[value]; twice {
			p.Errorf(p.Since(start), diag.InvalidAttribute, "case %d is given twice", value).
				Relate(first, "it is first given here").Relate(p.Stmt.NameSpan, "in this switch")
		}
		cases.Values, seen[value] = append(cases.Values, value), p.Since(start)
		p.Region()
	}
	p.SetAttr("cases", cases, source.Span{})
	p.Expect("default")
	// The default region is last in the text, but first in the op.
	bodies := []*ir.Body{p.Region()}
	p.Stmt.Bodies = append(bodies, p.Stmt.Bodies[:len(cases.Values)]...)
}

func verifyIndexSwitch(c *checker, op *ir.Stmt) {
	cases := slices.Sorted(slices.Values(op.Ints("cases")))
	if regions := len(op.Bodies) - 1; regions != len(cases) {
		c.Errorf(op.AttrSpan("cases"), diag.CountMismatch, "each region after the default needs a case value: %d, not %d", regions, len(cases))
	}
	for i := 1; i < len(cases); i++ {
		if cases[i] == cases[i-1] {
			c.Errorf(op.AttrSpan("cases"), diag.InvalidAttribute, "case %d is given twice", cases[i])
		}
	}
	// With results, the implied scf.yield reports this itself.
	for _, body := range op.Bodies[1:] {
		if last := body.Last(); last != nil && last.Implicit && len(op.Results) == 0 {
			brace := source.Span{Start: body.Span.End - 1, End: body.Span.End}
			c.Errorf(brace, diag.NoTerminator, "a case must end with scf.yield; only the default region may leave it out").
				Relate(op.NameSpan, "in this switch").
				Offer("Add scf.yield", source.Edit{Span: brace, Text: " scf.yield }"})
		}
	}
}
