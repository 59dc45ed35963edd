package ops

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
)

// vectorMaskOps declares the ops that make masks, and the one that applies a mask to another op.
func vectorMaskOps() []*def {
	mask := slots{one("result", holding(anyVector, boolType))}
	return []*def{{
		Name:     "vector.create_mask",
		Doc:      "Makes a mask that is set below the given bound in each dimension.",
		Format:   "$operands attr-dict `:` type($result)",
		Operands: slots{many("operands", indexType)},
		Results:  mask,
		Traits:   ir.Pure,
		Verify: func(c *checker, op *ir.Stmt) {
			if t := op.Results[0].Type; len(op.Operands) != max(t.Rank(), 1) {
				c.Errorf(spanOfAll(op.Operands), diag.CountMismatch, "%s needs %s, not %d", t, diag.Count(max(t.Rank(), 1), "bound"), len(op.Operands))
			}
		},
	}, {
		Name:    "vector.constant_mask",
		Doc:     "Makes a mask that is set below a constant bound in each dimension.",
		Format:  "$mask_dim_sizes attr-dict `:` type($result)",
		Results: mask,
		Attrs:   attrs{attr("mask_dim_sizes", denseI64s)},
		Traits:  ir.Pure,
		Verify:  verifyVectorConstantMask,
	}, {
		// The masked op needs no names for its results, so a yield that the text leaves out
		// has no operands, and stands for all of them.
		Name:        "vector.mask",
		Doc:         "Runs the one op in its region only on the lanes where a mask is set, and gives that op's results.",
		Usage:       "%mask«, %passthru» {...} : type(mask) «-> type(results)»",
		Parse:       parseVectorMask,
		Operands:    slots{one("mask", vectorMask), optional("passthru", anyType)},
		Results:     slots{many("results", anyType)},
		Regions:     regions{oneBlock("maskRegion")},
		Traits:      ir.Pure,
		EndsWith:    "vector.yield",
		ImplicitEnd: true,
		Verify:      verifyVectorMask,
	}, {
		Name:     "vector.yield",
		Doc:      "Ends the region of a vector.mask, and gives it its results.",
		Format:   "attr-dict ($operands^ `:` type($operands))?",
		Operands: slots{many("operands", anyType)},
		Traits:   ir.Pure | ir.Terminator,
		Verify:   verifyVectorYield,
	}}
}

func verifyVectorConstantMask(c *checker, op *ir.Stmt) {
	t, bounds, span := op.Results[0].Type, op.Ints("mask_dim_sizes"), op.AttrSpan("mask_dim_sizes")
	dims := vectorDims(t)
	if len(dims) == 0 {
		dims = []vectorDim{{size: 1}}
	}
	if len(bounds) != len(dims) {
		c.Errorf(span, diag.CountMismatch, "%s needs %s, not %d", t, diag.Count(len(dims), "bound"), len(bounds))
		return
	}
	for i, bound := range bounds {
		switch dim := dims[i]; {
		case bound < 0 || bound > dim.size:
			c.Errorf(span, diag.InvalidSlice, "the bound of dimension %d must be from 0 to %d, not %d", i, dim.size, bound)
		case dim.scalable && bound != 0 && bound != dim.size:
			c.Errorf(span, diag.InvalidSlice, "dimension %d is scalable, so its bound is 0 or all %d, not %d", i, dim.size, bound)
		case bound != 0 && slices.Contains(bounds, 0):
			c.Errorf(span, diag.InvalidAttribute, "a bound of 0 clears the whole mask, so MLIR wants all bounds to be 0")
		}
	}
}

func parseVectorMask(p *parser) {
	p.Operand("mask")
	if p.Accept(",") {
		p.Operand("passthru")
	}
	p.Region()
	p.AttrDict()
	p.Expect(":")
	mask := p.TypeOf("mask")
	results := p.ArrowTypes()
	p.AddTypes("results", results...)
	if p.Count("passthru") > 0 {
		if len(results) == 0 {
			p.Failf(mask.TypeSpan, diag.CountMismatch, "a pass-through value fills the lanes of a result, but there is no '-> type' after this")
		}
		p.SetType("passthru", results[0])
	}
}

// vectorMasked returns the statements of a vector.mask before its terminator.
func vectorMasked(mask *ir.Stmt) []*ir.Stmt {
	ops := mask.Bodies[0].Ops(0)
	if last := len(ops) - 1; last >= 0 && ops[last].Has(ir.Terminator) {
		return ops[:last]
	}
	return ops
}

func verifyVectorMask(c *checker, op *ir.Stmt) {
	body, ops := op.Bodies[0], vectorMasked(op)
	checkBlockArgs(c, op, body, nil)
	switch last := body.Last(); {
	case len(ops) == 0 && last != nil && last.Implicit && len(op.Results) > 0:
		c.Errorf(op.NameSpan, diag.CountMismatch, "this has %s, but its region is empty", diag.Count(len(op.Results), "result"))
	case len(ops) > 1 && !ops[0].Broken && !ops[1].Broken:
		c.Errorf(body.Locate(ops[1], ops[1].NameSpan), diag.InvalidRegion, "vector.mask holds one op, and this is a second").
			Relate(op.NameSpan, "the mask is applied here")
	case len(ops) == 1 && opdef.WellFormed(ops[0]) && !ops[0].Has(ir.Imported):
		checkVectorMaskedOp(c, op, ops[0])
	}
}

func checkVectorMaskedOp(c *checker, op, inner *ir.Stmt) {
	name, mask := op.Bodies[0].Locate(inner, inner.NameSpan), op.Operand("mask")
	want := vectorLanesOf(inner)
	if want == nil {
		c.Errorf(name, diag.InvalidRegion, "%s cannot be masked; only transfers, gathers, contractions, outer products and reductions of vectors can", inner.Name).
			Relate(op.NameSpan, "the mask is applied here")
		return
	}
	if len(inner.Results) != len(op.Results) {
		c.Errorf(op.NameSpan, diag.CountMismatch, "this has %s, but the masked %s has %d", diag.Count(len(op.Results), "result"), inner.Name, len(inner.Results)).
			Relate(name, "the masked op is here")
		return
	}
	for i, result := range inner.Results {
		if have := op.Results[i]; !have.Type.Matches(result.Type) {
			d := c.Errorf(have.TypeSpan, diag.TypeMismatch, "the masked %s gives %s, not %s", inner.Name, result.Type, have.Type).Relate(op.NameSpan, "the mask is applied here")
			c.OfferResultType(d, i, result.Type)
		}
	}
	if !mask.Type.Matches(want) {
		c.Errorf(mask.Span, diag.ShapeMismatch, "this %s needs a mask of type %s, but %s has type %s", inner.Name, want, mask, mask.Type).Relate(name, "the masked op is here")
	}
	if passthru := op.Operand("passthru"); passthru != nil && inner.Name != "vector.transfer_read" {
		c.Errorf(passthru.Span, diag.InvalidOperand, "only a vector.transfer_read takes a pass-through value, not %s", inner.Name)
	} else if passthru != nil && !passthru.Type.Matches(op.Results[0].Type) {
		c.Errorf(passthru.Span, diag.TypeMismatch, "%s fills the lanes of %s, but has type %s", passthru, op.Results[0].Type, passthru.Type)
	}
}

// vectorLanesOf returns the type of the mask for an op, or nil if it cannot have one.
// The type is unknown if the op has a mistake of its own to report.
func vectorLanesOf(op *ir.Stmt) *ir.Type {
	switch op.Name {
	case "vector.reduction", "vector.multi_reduction":
		return op.Operands[0].Type.WithElem(ir.I1)
	case "vector.outerproduct":
		return op.Results[0].Type.WithElem(ir.I1)
	case "vector.gather":
		return op.Operand("indices").Type.WithElem(ir.I1)
	case "vector.transfer_read":
		return vectorTransferLanes(op, op.Results[0].Type)
	case "vector.transfer_write":
		return vectorTransferLanes(op, op.Operands[0].Type)
	case "vector.contract":
		maps, fault := vectorContractMaps(op)
		if fault != nil {
			return ir.Unknown
		}
		var dims []vectorDim
		for _, loop := range vectorContractLoops(op, maps) {
			if loop.factors == 0 {
				return ir.Unknown
			}
			dims = append(dims, loop.vectorDim)
		}
		return vectorOf(dims, ir.I1)
	}
	return nil
}

func vectorTransferLanes(op *ir.Stmt, vector *ir.Type) *ir.Type {
	m := op.Attr("permutation_map").(ir.MapAttr).Map
	if vectorTransferMapFault(m, op.Operand("base").Type, vector, true) != "" {
		return ir.Unknown
	}
	return vectorTransferMask(m, vector)
}

// verifyVectorYield checks a yield that the text spells out.
func verifyVectorYield(c *checker, op *ir.Stmt) {
	parent := c.Self().Parent()
	if op.Implicit || !parent.Is("vector.mask") || parent.Stmt() == nil {
		return
	}
	mask := parent.Stmt()
	if len(op.Operands) != len(mask.Results) {
		checkYield(c, op)
	}
	if ops := vectorMasked(mask); len(ops) == 1 && len(ops[0].Results) == len(mask.Results) {
		for i, operand := range op.Operands {
			if def, position := c.Self().Source(i); def.Exists() && (!def.Parent().Same(parent) || position != i) {
				d := c.Errorf(operand.Span, diag.InvalidOperand, "the region must yield the results of the masked op, in order, which %s is not", operand)
				c.Relate(d, parent, mask.NameSpan, "the mask is applied here")
			}
		}
	}
}
