package ops

import (
	"slices"
	"strconv"
	"strings"

	"irls/internal/affine"
	"irls/internal/cursor"
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
)

// affineControlOps declares the loops and the conditional.
func affineControlOps() []*def {
	groups := attrKind{Summary: "dense elements of type i32", Accepts: func(a ir.Attr) bool {
		elements, ok := a.(*ir.Elements)
		return ok && elements.IsDense() && elements.Type.Elem == ir.I32
	}}
	return []*def{{
		Name:        "affine.for",
		Doc:         "Runs its body for each index from a lower bound up to an upper one, both affine, and may carry values from trip to trip.",
		Usage:       "%i = $lowerBound to $upperBound «step $step» «iter_args(%carried = %inits...) -> (type(results))» {...}",
		Parse:       parseAffineFor,
		Operands:    slots{many("lowerBoundOperands", indexType), many("upperBoundOperands", indexType), many("inits", anyType)},
		Results:     slots{many("results", sameAs("inits"))},
		Attrs:       attrs{attr("lowerBoundMap", mapAttr), attr("upperBoundMap", mapAttr), attr("step", indexAttr)},
		Regions:     regions{oneBlock("region")},
		Traits:      ir.Pure | ir.AllocationScope,
		EndsWith:    "affine.yield",
		ImplicitEnd: true,
		Verify:      verifyAffineFor,
	}, {
		Name:     "affine.parallel",
		Doc:      "Runs its body, in any order, for each point in a box with affine bounds, and may reduce what the trips yield.",
		Usage:    "(%i...) = ($lowerBounds) to ($upperBounds) «step ($steps)» «reduce ($reductions) -> (type(results))» {...}",
		Parse:    parseAffineParallel,
		Operands: slots{many("mapOperands", indexType)},
		Results:  slots{many("results", anyType)},
		Attrs: attrs{
			attr("reductions", arrayOf(atomicRMWKind)), attr("steps", arrayOf(i64Attr)),
			attr("lowerBoundsMap", mapAttr), attr("lowerBoundsGroups", groups), attr("upperBoundsMap", mapAttr), attr("upperBoundsGroups", groups),
		},
		Regions:     regions{oneBlock("region")},
		Traits:      ir.Pure | ir.AllocationScope,
		EndsWith:    "affine.yield",
		ImplicitEnd: true,
		Verify:      verifyAffineParallel,
	}, {
		Name:        "affine.if",
		Doc:         "Runs its first region if its operands lie in an affine set, and otherwise its second.",
		Usage:       "$condition(%operands...)«[%symbols...]» «-> (type(results))» {...} «else {...}»",
		Parse:       parseAffineIf,
		Operands:    slots{many("operands", indexType)},
		Results:     slots{many("results", anyType)},
		Attrs:       attrs{attr("condition", attrKind{Summary: "an affine set", Accepts: is[ir.SetAttr]})},
		Regions:     regions{oneBlock("thenRegion"), optionalBlock("elseRegion")},
		Traits:      ir.Pure,
		EndsWith:    "affine.yield",
		ImplicitEnd: true,
		Verify:      verifyAffineIf,
	}, {
		Name:     "affine.yield",
		Doc:      "Ends the body of an affine loop or conditional, and passes values on to its next trip or its results.",
		Format:   "attr-dict ($operands^ `:` type($operands))?",
		Operands: slots{many("operands", anyType)},
		Traits:   ir.Pure | ir.Terminator,
		Parents:  []string{"affine.for", "affine.parallel", "affine.if"},
		Verify:   checkYield,
	}}
}

var affineSymbolMap = &affine.Map{Symbols: 1, Results: []*affine.Expr{affine.NewSymbol(0)}}

func parseAffineFor(p *parser) {
	args := []cursor.Argument{p.Argument(ir.Index)}
	p.OptionalLocation()
	p.Expect("=")
	parseAffineBound(p, "max", "lowerBoundOperands", "lowerBoundMap")
	p.Expect("to")
	parseAffineBound(p, "min", "upperBoundOperands", "upperBoundMap")
	if !p.Accept("step") {
		p.SetAttr("step", ir.Int{Type: ir.Index, Value: 1}, source.Span{})
	} else if p.Kind == cursor.Value {
		p.Failf(p.Span(), diag.SyntaxError, "the step of affine.for is a number; scf.for takes a value")
	} else if step, _ := p.ReadAttr("step").(ir.Int); step.Value < 0 {
		p.Errorf(p.Stmt.AttrSpan("step"), diag.InvalidAttribute, "the step must be positive, not %d", step.Value)
	}
	if start := p.Span(); p.Accept("iter_args") {
		carried := parseAssignments(p, "inits")
		p.Expect("->")
		types := p.ResultTypes()
		if len(types) != len(carried) {
			p.Failf(p.Since(start), diag.CountMismatch, "the loop carries %s, but lists %s", diag.Count(len(carried), "value"), diag.Count(len(types), "type"))
		}
		for i := range carried {
			carried[i].Result = types[i]
		}
		p.AddTypes("inits", types...)
		args = append(args, carried...)
	}
	p.Region(args...)
	p.AttrDict()
}

// parseAffineBound reads a number, a symbol or a map with its operands. The keyword picks among a map's results.
func parseAffineBound(p *parser, keyword, slot, attr string) {
	picked, start := p.Accept(keyword), p.Span()
	if p.Kind == cursor.Value {
		p.Operand(slot)
		p.SetAttr(attr, ir.MapAttr{Map: affineSymbolMap}, p.Since(start))
		return
	}
	if !p.AtAttr() {
		p.Expected("a bound: a number, a value or an affine map")
	}
	switch bound := p.AttrOfType(ir.Index).(type) {
	case ir.Int:
		p.SetAttr(attr, ir.MapAttr{Map: &affine.Map{Results: []*affine.Expr{affine.NewConstant(bound.Value)}}}, p.Since(start))
	case ir.MapAttr:
		p.SetAttr(attr, bound, p.Since(start))
		if len(bound.Results) > 1 && !picked {
			p.Errorf(p.Since(start), diag.InvalidMap, "this map has %d results, so the bound needs '%s' before it", len(bound.Results), keyword).
				Offer("Insert "+keyword, source.Edit{Span: source.Span{Start: start.Start, End: start.Start}, Text: keyword + " "})
		}
		parseAffineInputs(p, slot, bound.Dims, bound.Symbols)
	default:
		p.Failf(p.Since(start), diag.InvalidAttribute, "a bound is a number, a value or an affine map")
	}
}

func verifyAffineFor(c *checker, op *ir.Stmt) {
	for _, bound := range [...]struct{ slot, attr string }{{"lowerBoundOperands", "lowerBoundMap"}, {"upperBoundOperands", "upperBoundMap"}} {
		m := affineMapIn(op, bound.attr)
		if len(m.Results) == 0 {
			c.Errorf(op.AttrSpan(bound.attr), diag.InvalidMap, "the map of a bound needs at least one result")
		}
		start, end := op.OperandRange(bound.slot)
		if dims := min(m.Dims, end-start); m.Inputs() > 0 {
			checkAffineOperands(c, op, start, dims, end-start-dims)
		}
	}
	checkBlockArgs(c, op, op.Bodies[0], append([]*ir.Type{ir.Index}, ir.ResultTypes(op.Results)...))
}

func parseAffineIf(p *parser) {
	start := p.Span()
	set, ok := p.ReadAttr("condition").(ir.SetAttr)
	if !ok {
		p.Failf(p.Since(start), diag.InvalidAttribute, "the condition of affine.if is an affine set, such as affine_set<(d0) : (d0 >= 0)>")
	}
	parseAffineInputs(p, "operands", set.Dims, set.Symbols)
	p.AddTypes("results", p.ArrowTypes()...)
	if p.Region(); p.Accept("else") {
		p.Region()
	}
	p.AttrDict()
}

func verifyAffineIf(c *checker, op *ir.Stmt) {
	set := op.Attr("condition").(ir.SetAttr)
	checkAffineInputCount(c, op.AttrSpan("condition"), set.Dims, set.Symbols, len(op.Operands))
	checkAffineOperands(c, op, 0, set.Dims, set.Symbols)
	for _, body := range op.Bodies {
		checkBlockArgs(c, op, body, nil)
	}
	if len(op.Results) > 0 && op.Bodies[1].Blocks() == 0 {
		c.Errorf(op.NameSpan, diag.InvalidRegion, "an affine.if with results needs an else region to give them too")
	}
}

func parseAffineParallel(p *parser) {
	var args []cursor.Argument
	p.List("(", ")", func() {
		args = append(args, p.Argument(ir.Index))
		p.OptionalLocation()
	})
	p.Expect("=")
	parseAffineBounds(p, "max", "lowerBounds")
	p.Expect("to")
	parseAffineBounds(p, "min", "upperBounds")

	steps, span := slices.Repeat(ir.Array{ir.Int{Type: ir.I64, Value: 1}}, len(args)), source.Span{}
	if p.Accept("step") {
		start := p.Span()
		m, _ := p.Subscripts("(", ")")
		steps, span = make(ir.Array, len(m.Results)), p.Since(start)
		for i, step := range m.Results {
			if step.Kind != affine.Constant {
				p.Errorf(span, diag.InvalidAttribute, "the steps of affine.parallel must be numbers")
			}
			steps[i] = ir.Int{Type: ir.I64, Value: step.Value}
		}
	}
	p.SetAttr("steps", steps, span)

	reductions, span := ir.Array{}, source.Span{}
	if start := p.Span(); p.Accept("reduce") {
		p.Expect("(")
		for more := true; more; more = p.Accept(",") {
			if p.Kind != cursor.String {
				p.Expected(`a reduction in quotes, such as "addf"`)
			}
			reductions = append(reductions, atomicRMWKind.Parse(p.Cursor))
		}
		p.Expect(")")
		span = p.Since(start)
	}
	p.SetAttr("reductions", reductions, span)

	p.AddTypes("results", p.ArrowTypes()...)
	p.Region(args...)
	p.AttrDict()
}

// parseAffineBounds reads a list of bounds into the attributes whose names have a prefix.
func parseAffineBounds(p *parser, keyword, prefix string) {
	start := p.Span()
	m, operands, groups := p.Bounds(keyword)
	p.AddOperands("mapOperands", operands...)
	p.SetAttr(prefix+"Map", ir.MapAttr{Map: m}, p.Since(start))
	codes, digits := make([]uint64, len(groups)), make([]string, len(groups))
	for i, n := range groups {
		codes[i], digits[i] = uint64(n), strconv.Itoa(n)
	}
	p.SetAttr(prefix+"Groups", &ir.Elements{
		Type:     ir.Tensor([]int64{int64(len(groups))}, ir.I32, nil),
		Spelling: "dense<[" + strings.Join(digits, ", ") + "]>",
		Decode:   func() []uint64 { return codes },
	}, p.Since(start))
}

func verifyAffineParallel(c *checker, op *ir.Stmt) {
	loops := len(op.Bodies[0].Args())
	if steps := len(op.Attr("steps").(ir.Array)); steps != loops {
		c.Errorf(op.AttrSpan("steps"), diag.CountMismatch, "there must be a step for each induction variable: %d, not %d", loops, steps)
	}
	checkAffineGroups(c, op, "lowerBoundsMap", "lowerBoundsGroups", loops)
	checkAffineGroups(c, op, "upperBoundsMap", "upperBoundsGroups", loops)
	checkAffineReductions(c, op)
	lower, upper := affineMapIn(op, "lowerBoundsMap"), affineMapIn(op, "upperBoundsMap")
	checkAffineOperands(c, op, 0, lower.Dims, lower.Symbols)
	checkAffineOperands(c, op, lower.Inputs(), upper.Dims, len(op.Operands))
}

// checkAffineGroups checks how the results of a map are dealt out to the loops.
func checkAffineGroups(c *checker, op *ir.Stmt, mapName, name string, loops int) {
	span := op.AttrSpan(name)
	if n, _ := op.Attr(name).(*ir.Elements).Type.Elements(); n != int64(loops) {
		c.Errorf(span, diag.CountMismatch, "there must be a bound for each induction variable: %d, not %d", loops, n)
		return
	}
	total := int64(0)
	for _, size := range op.Ints(name) {
		if total += size; size == 0 {
			c.Errorf(span, diag.InvalidMap, "each bound needs at least one expression")
		}
	}
	if results := len(affineMapIn(op, mapName).Results); total != int64(results) {
		c.Errorf(span, diag.InvalidMap, "'%s' adds up to %d, but the map has %s", name, total, diag.Count(results, "result"))
	}
}

func checkAffineReductions(c *checker, op *ir.Stmt) {
	kinds, span := op.Ints("reductions"), op.AttrSpan("reductions")
	if len(kinds) != len(op.Results) {
		c.Errorf(span, diag.CountMismatch, "there must be a reduction for each result: %d, not %d", len(op.Results), len(kinds))
		return
	}
	for i, result := range op.Results {
		kind := atomicRMWKind.Cases[kinds[i]]
		if kind == "maxnumf" || kind == "minnumf" || kind == "xori" {
			c.Errorf(span, diag.InvalidAttribute, "MLIR knows %q, but affine.parallel cannot reduce by it", kind)
		} else if domain := affineReductionDomain(kind); domain.Accepts != nil && !domain.Accepts(result.Type) && !result.Type.IsForeign() {
			c.Errorf(result.TypeSpan, diag.InvalidType, "the result of a reduction by %q must be %s, not %s", kind, domain.Summary, result.Type).
				Relate(span, "the reduction is named here")
		}
	}
}

func affineReductionDomain(kind string) constraint {
	switch kind {
	case "assign":
		return anyType
	case "maxs", "mins":
		return where("a signed integer such as si32", func(t *ir.Type) bool { return t.IsInteger() && t.Signedness == ir.Signed })
	case "maxu", "minu":
		return where("an unsigned integer such as ui32", func(t *ir.Type) bool { return t.IsInteger() && t.Signedness == ir.Unsigned })
	}
	if strings.HasSuffix(kind, "f") {
		return anyFloat
	}
	return anyInteger
}
