package ops

import (
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/source"
)

func funcDialect() *opdef.Dialect {
	callAttrs := attrs{optionalAttr("arg_attrs", arrayOf(dictAttr)), optionalAttr("res_attrs", arrayOf(dictAttr))}
	return &opdef.Dialect{Name: "func", Ops: []*def{{
		Name:           "func.func",
		Doc:            "Defines a function, or without a body declares one that is defined elsewhere.",
		Usage:          "«private» @sym_name(%argument: type(argument)) «-> (type(results))» {...}",
		Parse:          parseFunc,
		Attrs:          functionAttrs(optionalAttr("no_inline", anyAttr)), // MLIR ignores one that has a value.
		Regions:        regions{anyBlocks("body")},
		Traits:         ir.Isolated | ir.Symbol | ir.AffineScope | ir.AllocationScope,
		DefaultDialect: "func",
		Verify:         verifyFunc,
	}, {
		Name:     "func.return",
		Doc:      "Leaves the function, with its operands as the results.",
		Format:   "attr-dict ($operands^ `:` type($operands))?",
		Operands: slots{many("operands", anyType)},
		Traits:   ir.Pure | ir.Terminator,
		Parents:  []string{"func.func"},
		Verify:   checkReturn,
	}, {
		Name:     "func.call",
		Doc:      "Calls a function of the same module by its name.",
		Format:   "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)",
		Operands: slots{many("operands", anyType)},
		Results:  slots{many("results", anyType)},
		Attrs:    append(attrs{attr("callee", flatSymbolRef), optionalAttr("no_inline", unitAttr)}, callAttrs...),
		Listed:   true,
		Verify:   verifyCall,
	}, {
		Name:  "func.call_indirect",
		Doc:   "Calls the function that a value holds.",
		Usage: "%callee(%callee_operands...) : (type(callee_operands)) -> type(results)",
		Parse: func(p *parser) {
			p.Operand("callee")
			p.OperandsIn("(", "callee_operands", ")")
			p.AttrDict()
			p.Expect(":")
			start := p.Span()
			inputs, outputs := p.Signature()
			p.SetType("callee", ir.Result{Type: ir.Function(ir.ResultTypes(inputs), ir.ResultTypes(outputs)), TypeSpan: p.Since(start)})
			p.AddTypes("callee_operands", inputs...)
			p.AddTypes("results", outputs...)
		},
		Operands: slots{
			one("callee", where("a function", func(t *ir.Type) bool { return t.Kind == ir.FunctionKind })),
			many("callee_operands", anyType),
		},
		Results: slots{many("results", anyType)},
		Attrs:   callAttrs,
		Verify: func(c *checker, op *ir.Stmt) {
			callee := op.Operand("callee")
			if called := ir.Function(ir.OperandTypes(op.Group("callee_operands")), ir.ResultTypes(op.Results)); !called.Matches(callee.Type) {
				c.Errorf(callee.Span, diag.TypeMismatch, "%s is called as %s but has type %s", callee, called, callee.Type)
			}
		},
	}, {
		Name:    "func.constant",
		Doc:     "Makes a value of a function, which can be passed on and called indirectly.",
		Format:  "attr-dict $value `:` type(results)",
		Results: slots{one("result", anyType)},
		Attrs:   attrs{attr("value", flatSymbolRef)},
		Traits:  ir.Pure | ir.ConstantLike,
		Verify: func(c *checker, op *ir.Stmt) {
			if _, function := namedFunction(c, op, "value"); function != nil {
				checkResultType(c, op, 0, signatureOf(function))
			}
		},
	}}}
}

func parseFunc(p *parser) {
	parseVisibility(p)
	p.ReadAttr("sym_name")
	args := parseSignature(p)
	parseFunctionAttrs(p)
	if !p.AtRegion() {
		return
	}
	if body := p.Region(args...); body.Blocks() == 0 {
		p.Errorf(body.Span, diag.NoTerminator, "the body of a function cannot be empty; it needs at least a return")
	}
}

func verifyFunc(c *checker, op *ir.Stmt) {
	checkParameterAttrs(c, op)
	checkBlockArgs(c, op, op.Bodies[0], signatureOf(op).Inputs)
	if visibility := op.Text("sym_visibility"); op.Bodies[0].Blocks() == 0 && (visibility == "" || visibility == "public") {
		d := c.Errorf(op.AttrSpan("sym_name"), diag.InvalidSymbol, "@%s has no body, so it must be declared private", op.Symbol())
		if visibility == "" && !op.Generic {
			d.Offer("Declare it private", source.Edit{Span: source.Span{Start: d.Span.Start, End: d.Span.Start}, Text: "private "})
		}
	}
}

// namedFunction returns the func.func that an attribute names. The statement is nil if there is none to check against.
func namedFunction(c *checker, op *ir.Stmt, attr string) (opdef.Ref, *ir.Stmt) {
	symbol := c.Symbol(op.Attr(attr).(ir.SymbolRef), op.AttrSpan(attr))
	if symbol.Known() && !symbol.Is("func.func") {
		d := c.Errorf(op.AttrSpan(attr), diag.InvalidSymbol, "%s is a %s, not a func.func", op.Attr(attr), symbol.Name())
		c.Relate(d, symbol, source.Span{}, "it is defined here")
		return symbol, nil
	}
	return symbol, symbol.Stmt()
}

func verifyCall(c *checker, op *ir.Stmt) {
	callee, function := namedFunction(c, op, "callee")
	if function == nil {
		return
	}
	signature, name := signatureOf(function), "@"+function.Symbol()
	checkPassed(c, op.Operands, placed(signature.Inputs, function), callee, name, "argument")
	if len(op.Results) != len(signature.Outputs) {
		d := c.Errorf(op.AttrSpan("callee"), diag.CountMismatch, "%s has %s, but this call has %d", name, diag.Count(len(signature.Outputs), "result"), len(op.Results))
		c.Relate(d, callee, function.AttrSpan("function_type"), name+" is declared here")
		return
	}
	for i, want := range signature.Outputs {
		if have := op.Results[i]; !have.Type.Matches(want) {
			d := c.Errorf(have.TypeSpan, diag.TypeMismatch, "result %d of %s has type %s, not %s", i, name, want, have.Type)
			c.Relate(d, callee, function.AttrSpan("function_type"), name+" is declared here")
			c.OfferResultType(d, i, want)
		}
	}
}
