package ops

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/source"
)

var (
	// alignmentAttr is a number of bytes that an address is a multiple of.
	alignmentAttr = powerOfTwoAttr(ir.I64)

	// stridedMemRef takes a layout of an unknown dialect on trust.
	stridedMemRef = where("a ranked memref whose layout is a matter of strides and an offset", func(t *ir.Type) bool {
		return t.IsMemRef() && (t.IsStrided() || ir.IsOpaque(t.Layout))
	})
)

func powerOfTwoAttr(t *ir.Type) attrKind {
	return narrowed(intAttr(t), "a power of two of type "+t.String(), func(a ir.Attr) bool {
		n := a.(ir.Int).Value
		return n > 0 && n&(n-1) == 0
	})
}

// oneDimensional limits a shaped type to rank 1.
func oneDimensional(container constraint) constraint {
	return where(container.Summary+", of rank 1", func(t *ir.Type) bool { return container.Accepts(t) && t.Rank() == 1 })
}

func memrefDialect() *opdef.Dialect {
	return &opdef.Dialect{Name: "memref", Ops: slices.Concat(
		memrefLifetimeOps(), memrefGlobalOps(), memrefAccessOps(), memrefQueryOps(), memrefViewOps(),
	)}
}

func memrefLifetimeOps() []*def {
	return []*def{
		memrefAllocation("memref.alloc", "Allocates a buffer on the heap, given a value for each dynamic size.", verifyMemRefAlloc),
		memrefAllocation("memref.alloca", "Allocates a buffer that is freed at the end of the function or memref.alloca_scope around it.", verifyMemRefAlloca),
		{
			Name:     "memref.realloc",
			Doc:      "Gives a one-dimensional buffer another size, keeping the elements that fit; the old memref is dead afterwards.",
			Format:   "$source (`(` $dynamicResultSize^ `)`)? attr-dict `:` type($source) `to` type($result)",
			Operands: slots{one("source", oneDimensional(anyMemRef)), optional("dynamicResultSize", indexType)},
			Results:  slots{one("result", oneDimensional(anyMemRef))},
			Attrs:    attrs{optionalAttr("alignment", alignmentAttr)},
			Traits:   ir.Allocates | ir.Frees,
			Verify: func(c *checker, op *ir.Stmt) {
				checkIdentityLayout(c, op, op.Operands[0].Type, op.Operands[0].TypeSpan)
				checkIdentityLayout(c, op, op.Results[0].Type, op.Results[0].TypeSpan)
				checkSpaceKept(c, op)
				checkElemKept(c, op)
				checkDynamicSizes(c, op, "dynamicResultSize")
			},
		}, {
			Name:     "memref.dealloc",
			Doc:      "Frees a buffer that memref.alloc made.",
			Format:   "$memref attr-dict `:` type($memref)",
			Operands: slots{one("memref", anyMemRef)},
			Traits:   ir.Frees,
		}, {
			Name:  "memref.alloca_scope",
			Doc:   "Runs its region once, and then frees what memref.alloca allocated there.",
			Usage: "«-> (type(results))» {...}",
			Parse: func(p *parser) {
				p.AddTypes("results", p.ArrowTypes()...)
				p.Region()
				p.AttrDict()
			},
			Results:     slots{many("results", anyType)},
			Regions:     regions{oneBlock("bodyRegion")},
			Traits:      ir.Pure | ir.AllocationScope,
			EndsWith:    "memref.alloca_scope.return",
			ImplicitEnd: true,
			Verify:      func(c *checker, op *ir.Stmt) { checkBlockArgs(c, op, op.Bodies[0], nil) },
		}, {
			Name:     "memref.alloca_scope.return",
			Doc:      "Ends a memref.alloca_scope, with its operands as the results.",
			Format:   "attr-dict ($results^ `:` type($results))?",
			Operands: slots{many("results", anyType)},
			Traits:   ir.Pure | ir.Terminator,
			Parents:  []string{"memref.alloca_scope"},
			Verify:   checkYield,
		},
	}
}

func memrefAllocation(name, doc string, verify func(*checker, *ir.Stmt)) *def {
	return &def{
		Name:     name,
		Doc:      doc,
		Format:   "`(` $dynamicSizes `)` (`[` $symbolOperands^ `]`)? attr-dict `:` type($memref)",
		Operands: slots{many("dynamicSizes", indexType), many("symbolOperands", indexType)},
		Results:  slots{one("memref", rankedMemRef)},
		Attrs:    attrs{optionalAttr("alignment", alignmentAttr)},
		Traits:   ir.Allocates,
		Verify:   verify,
	}
}

func verifyMemRefAlloc(c *checker, op *ir.Stmt) {
	checkDynamicSizes(c, op, "dynamicSizes")
	t, symbols := op.Results[0].Type, op.Group("symbolOperands")
	if want, known := t.LayoutSymbols(); known && len(symbols) != want {
		c.Errorf(spanOfAll(symbols).Or(op.Results[0].TypeSpan), diag.CountMismatch,
			"the layout of %s leaves %s open, so %s needs that many values in square brackets, not %d", t, diag.Count(want, "number"), op.Name, len(symbols))
	}
}

func verifyMemRefAlloca(c *checker, op *ir.Stmt) {
	if !c.Self().Enclosing(func(r opdef.Ref) bool { return r.Has(ir.AllocationScope) }).Exists() {
		c.Errorf(op.NameSpan, diag.MisplacedOp, "memref.alloca belongs in a function or a memref.alloca_scope, whose end frees the buffer")
	}
	verifyMemRefAlloc(c, op)
}

func memrefGlobalOps() []*def {
	return []*def{{
		Name:       "memref.global",
		Doc:        "Defines a named buffer that lives as long as the program, or without a value declares one that is defined elsewhere.",
		Format:     "($sym_visibility^)? (`constant` $constant^)? $sym_name `:` custom<Contents>($type, $initial_value) attr-dict",
		Directives: directives{"Contents": {Usage: "type(*) «= $initial_value»", Parse: parseGlobalContents}},
		Attrs: attrs{
			attr("sym_name", symbolName), optionalAttr("sym_visibility", stringAttr),
			attr("type", narrowed(typeAttr, "a memref type whose sizes are all known", func(a ir.Attr) bool {
				t := a.(ir.TypeAttr).Type
				return t.IsMemRef() && t.IsStatic()
			})),
			optionalAttr("initial_value", attrKind{Summary: "a list of elements such as dense<0>, or 'uninitialized'", Accepts: func(a ir.Attr) bool {
				return is[ir.Unit](a) || is[*ir.Elements](a) || ir.IsOpaque(a)
			}}),
			optionalAttr("constant", unitAttr), optionalAttr("alignment", alignmentAttr),
		},
		Traits: ir.Symbol,
		Verify: func(c *checker, op *ir.Stmt) {
			t := op.Attr("type").(ir.TypeAttr).Type
			if value, ok := op.Attr("initial_value").(*ir.Elements); ok && (!value.Type.Elem.Matches(t.Elem) || !slices.Equal(value.Type.Shape, t.Shape)) {
				c.Errorf(op.AttrSpan("initial_value"), diag.TypeMismatch, "a value of type %s cannot fill %s", value.Type, t).
					Relate(op.AttrSpan("type"), "the type of @%s is here", op.Symbol())
			}
		},
	}, {
		Name:    "memref.get_global",
		Doc:     "Gives the buffer that a memref.global names.",
		Format:  "$name `:` type($result) attr-dict",
		Results: slots{one("result", where("a memref whose sizes are all known", func(t *ir.Type) bool { return t.IsMemRef() && t.IsStatic() }))},
		Attrs:   attrs{attr("name", flatSymbolRef)},
		Traits:  ir.Pure,
		Verify:  verifyGetGlobal,
	}}
}

// parseGlobalContents reads "type = value", where the value leaves out its own type.
func parseGlobalContents(p *parser, _ []string) {
	t := p.SpannedType()
	if !t.Type.IsMemRef() || !t.Type.IsStatic() {
		p.Failf(t.TypeSpan, diag.InvalidType, "a global is a memref whose sizes are all known, not %s", t.Type)
	}
	p.SetAttr("type", ir.TypeAttr{Type: t.Type}, t.TypeSpan)
	if !p.Accept("=") {
		return
	}
	start, value := p.Span(), ir.Attr(ir.Unit{})
	if !p.Accept("uninitialized") {
		if p.Is("unit") {
			p.Expected("'uninitialized' or a list of elements")
		}
		want := ir.Tensor(t.Type.Shape, t.Type.Elem, nil)
		value = p.AttrOfType(want)
		if aliased, ok := value.(*ir.Elements); ok && !aliased.Type.Matches(want) {
			p.Errorf(p.Since(start), diag.TypeMismatch, "the value of %s needs type %s, not %s", t.Type, want, aliased.Type)
		}
	}
	p.SetAttr("initial_value", value, p.Since(start))
}

func verifyGetGlobal(c *checker, op *ir.Stmt) {
	name, span := op.Attr("name").(ir.SymbolRef), op.AttrSpan("name")
	symbol := c.Symbol(name, span)
	if symbol.Known() && !symbol.Is("memref.global") {
		d := c.Errorf(span, diag.InvalidSymbol, "%s is a %s, not a memref.global", name, symbol.Name())
		c.Relate(d, symbol, source.Span{}, "it is defined here")
	} else if global := symbol.Stmt(); global != nil {
		if want, have := global.Attr("type").(ir.TypeAttr).Type, op.Results[0]; !have.Type.Matches(want) {
			d := c.Errorf(have.TypeSpan, diag.TypeMismatch, "%s has type %s, not %s", name, want, have.Type)
			c.Relate(d, symbol, global.AttrSpan("type"), "that type is declared here")
			c.OfferResultType(d, 0, want)
		}
	}
}

func memrefQueryOps() []*def {
	return []*def{
		shapedDim("memref.dim", "Gives the size of one dimension of a buffer.", anyMemRef),
		shapedRank("memref.rank", "Gives the number of dimensions of a buffer.", "memref", anyMemRef),
		{
			Name:     "memref.extract_aligned_pointer_as_index",
			Doc:      "Gives the address of the memory under a buffer, before its offset is added.",
			Format:   "$source `:` type($source) `->` type($aligned_pointer) attr-dict",
			Operands: slots{one("source", anyMemRef)},
			Results:  slots{one("aligned_pointer", indexType)},
			Traits:   ir.Pure,
		}, {
			Name:      "memref.extract_strided_metadata",
			Doc:       "Takes a buffer apart into its base, its offset, its sizes and its strides.",
			Format:    "$source `:` type($source) `->` type(results) attr-dict",
			Operands:  slots{one("source", stridedMemRef)},
			Results:   slots{one("base_buffer", stridedMemRef), one("offset", indexType), many("sizes", indexType), many("strides", indexType)},
			EvenSplit: true,
			Traits:    ir.Pure,
			Verify: func(c *checker, op *ir.Stmt) {
				t := op.Operands[0].Type
				checkResultType(c, op, 0, ir.MemRef(nil, t.Elem, nil, t.Space))
				if have := len(op.Results); have != 2+2*t.Rank() {
					c.Errorf(op.NameSpan, diag.CountMismatch, "%s comes apart into a base, an offset, and a size and a stride for each dimension: %d results, not %d", t, 2+2*t.Rank(), have)
				}
			},
		}, {
			Name:     "memref.assume_alignment",
			Doc:      "Gives the same buffer, with the promise that its address is a multiple of a number of bytes.",
			Format:   "$memref `,` $alignment attr-dict `:` type($memref)",
			Operands: slots{one("memref", rankedMemRef)},
			Results:  slots{one("result", sameAs("memref"))},
			Attrs:    attrs{attr("alignment", powerOfTwoAttr(ir.I32))},
			Traits:   ir.Pure,
		}, {
			Name:     "memref.distinct_objects",
			Doc:      "Gives the same buffers, with the promise that no two of them overlap.",
			Format:   "$operands attr-dict `:` type($operands)",
			Operands: slots{many("operands", rankedMemRef)},
			Results:  slots{many("results", sameAs("operands"))},
			Traits:   ir.Pure,
			Verify: func(c *checker, op *ir.Stmt) {
				if len(op.Operands) == 0 {
					c.Errorf(op.NameSpan, diag.CountMismatch, "memref.distinct_objects needs at least one buffer")
				}
			},
		},
	}
}
