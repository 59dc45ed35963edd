package ops

import (
	"slices"

	"irls/internal/affine"
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/source"
)

func affineDialect() *opdef.Dialect {
	basis := directives{"Basis": {Usage: "(%*...)", Parse: func(p *parser, args []string) { parseMixed(p, "(", args[0], args[1], ")") }}}
	flag := attrKind{Summary: "any attribute", IsUnit: true} // The generic form spells its absence as false.
	return &opdef.Dialect{Name: "affine", Ops: slices.Concat(affineControlOps(), affineMemoryOps(), []*def{
		affineMapOp("affine.apply", "Computes an index by applying an affine map with one result.", "mapOperands", verifyAffineApply),
		affineMapOp("affine.min", "Gives the least of the results of an affine map.", "operands", verifyAffineExtreme),
		affineMapOp("affine.max", "Gives the greatest of the results of an affine map.", "operands", verifyAffineExtreme),
		{
			Name:       "affine.delinearize_index",
			Doc:        "Splits a row-major position into an index for each size of a basis.",
			Format:     "$linear_index `into` custom<Basis>($dynamic_basis, $static_basis) attr-dict `:` type($multi_index)",
			Directives: basis,
			Operands:   slots{one("linear_index", indexType), many("dynamic_basis", indexType)},
			Results:    slots{many("multi_index", indexType)},
			Attrs:      attrs{attr("static_basis", denseI64s)},
			Traits:     ir.Pure,
			Verify: func(c *checker, op *ir.Stmt) {
				checkAffineBasis(c, op, len(op.Results))
				for _, size := range op.Ints("static_basis") {
					if size != ir.Dynamic && size < 1 {
						c.Errorf(op.AttrSpan("static_basis"), diag.InvalidAttribute, "each size in the basis must be positive, not %d", size)
					}
				}
			},
		}, {
			Name:       "affine.linearize_index",
			Doc:        "Joins an index for each size of a basis into a row-major position.",
			Format:     "(`disjoint` $disjoint^)? `[` $multi_index `]` `by` custom<Basis>($dynamic_basis, $static_basis) attr-dict `:` type($linear_index)",
			Directives: basis,
			Operands:   slots{many("multi_index", indexType), many("dynamic_basis", indexType)},
			Results:    slots{one("linear_index", indexType)},
			Attrs:      attrs{attr("static_basis", denseI64s), optionalAttr("disjoint", flag)},
			Traits:     ir.Pure,
			Verify:     func(c *checker, op *ir.Stmt) { checkAffineBasis(c, op, len(op.Group("multi_index"))) },
		},
	})}
}

func affineMapOp(name, doc, slot string, verify func(*checker, *ir.Stmt)) *def {
	return &def{
		Name: name, Doc: doc, Verify: verify,
		Usage: "$map(%" + slot + "...)«[%symbols...]»",
		Parse: func(p *parser) {
			start := p.Span()
			m, ok := p.ReadAttr("map").(ir.MapAttr)
			if !ok {
				p.Failf(p.Since(start), diag.InvalidAttribute, "%s starts with an affine map", name)
			}
			if name == "affine.apply" {
				parseAffineInputs(p, slot, m.Dims, m.Symbols)
			} else { // MLIR counts only the total for these.
				parseAffineLists(p, slot)
			}
			p.AttrDict()
		},
		Operands: slots{many(slot, indexType)},
		Results:  slots{one("result", indexType)},
		Attrs:    attrs{attr("map", mapAttr)},
		Traits:   ir.Pure,
	}
}

// parseAffineLists reads "(dimensions)[symbols]" into a slot, and returns how many there are of each.
func parseAffineLists(p *parser, slot string) (dims, symbols int) {
	if dims = p.OperandsIn("(", slot, ")"); p.Is("[") {
		symbols = p.OperandsIn("[", slot, "]")
	}
	return dims, symbols
}

// parseAffineInputs reads the operands of a map or set that has so many dimensions and symbols.
func parseAffineInputs(p *parser, slot string, wantDims, wantSymbols int) {
	start := p.Span()
	if dims, symbols := parseAffineLists(p, slot); dims != wantDims || symbols != wantSymbols {
		p.Errorf(p.Since(start), diag.CountMismatch, "this needs %s in (...) and %s in [...], but has %d and %d",
			diag.Count(wantDims, "dimension"), diag.Count(wantSymbols, "symbol"), dims, symbols)
	}
}

// affineMapIn returns the map in an attribute of an op that meets its declaration.
func affineMapIn(op *ir.Stmt, name string) *affine.Map { return op.Attr(name).(ir.MapAttr).Map }

// checkAffineInputCount checks that there is an operand for each input of a map or set.
func checkAffineInputCount(c *checker, span source.Span, dims, symbols, have int) {
	if have != dims+symbols {
		c.Errorf(span, diag.CountMismatch, "this takes %s and %s, but gets %s", diag.Count(dims, "dimension"), diag.Count(symbols, "symbol"), diag.Count(have, "operand"))
	}
}

func verifyAffineApply(c *checker, op *ir.Stmt) {
	m := affineMapIn(op, "map")
	if len(m.Results) != 1 {
		c.Errorf(op.AttrSpan("map"), diag.InvalidMap, "affine.apply gives one index, but %s has %s", m, diag.Count(len(m.Results), "result"))
	}
	checkAffineInputCount(c, op.AttrSpan("map"), m.Dims, m.Symbols, len(op.Operands))
	// Any index may be an operand, except that a dimension may not pass for a symbol.
	for i := m.Dims; i < len(op.Operands); i++ {
		if class := affineClassOf(c.Self(), i); class&affineSurelyDim != 0 && class&affineMaybeSymbol == 0 {
			reportAffineOperand(c, op, i, "symbol")
		}
	}
}

func verifyAffineExtreme(c *checker, op *ir.Stmt) {
	m := affineMapIn(op, "map")
	checkAffineInputCount(c, op.AttrSpan("map"), m.Dims, m.Symbols, len(op.Operands))
	if len(m.Results) == 0 {
		c.Errorf(op.AttrSpan("map"), diag.InvalidMap, "%s needs a map with at least one result to choose from", op.Name)
	}
}

func checkAffineBasis(c *checker, op *ir.Stmt, indices int) {
	basis, span := op.Ints("static_basis"), op.AttrSpan("static_basis")
	if indices != len(basis) && indices != len(basis)+1 {
		c.Errorf(span, diag.CountMismatch, "a basis of %s goes with as many indices, or with one more that has no bound, but not with %d", diag.Count(len(basis), "size"), indices)
	}
	if gaps, values := ir.CountDynamic(basis), len(op.Group("dynamic_basis")); gaps != values {
		c.Errorf(span, diag.CountMismatch, "the basis leaves room for %s, but the op has %d", diag.Count(gaps, "value"), values)
	}
}
