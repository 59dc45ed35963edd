package ops

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
	"irls/internal/view"
)

// The ops that give a buffer or a tensor another shape.

var reassociationAttr = attrKind{Summary: "groups of dimensions, such as [[0, 1], [2]]", Accepts: arrayOf(arrayOf(i64Attr)).Accepts}

func expandShape(name, doc string, container constraint) *def {
	return &def{
		Name:     name,
		Doc:      doc,
		Usage:    "%src $reassociation output_shape [%output_shape...] : type(src) into type(result)",
		Parse:    parseExpandShape,
		Operands: slots{one("src", container), many("output_shape", indexType)},
		Results:  slots{one("result", container)},
		Attrs:    attrs{attr("reassociation", reassociationAttr), attr("static_output_shape", denseI64s)},
		Traits:   ir.Pure,
		Verify:   verifyExpandShape,
	}
}

func collapseShape(name, doc string, container constraint) *def {
	return &def{
		Name:     name,
		Doc:      doc,
		Format:   "$src $reassociation attr-dict `:` type($src) `into` type($result)",
		Operands: slots{one("src", container)},
		Results:  slots{one("result", container)},
		Attrs:    attrs{attr("reassociation", reassociationAttr)},
		Traits:   ir.Pure,
		Verify: func(c *checker, op *ir.Stmt) {
			reportView(c, op, view.GroupsOf(op).CheckCollapse(op.Operands[0].Type, op.Results[0].Type), op.AttrSpan("reassociation"))
		},
	}
}

func reshapeByValue(name, doc string, container constraint, effects ir.Trait) *def {
	return &def{
		Name:     name,
		Doc:      doc,
		Format:   "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)",
		Operands: slots{one("source", container), one("shape", oneDimensional(holding(container, signlessOrIndex)))},
		Results:  slots{one("result", container)},
		Traits:   effects,
		Verify:   verifyReshapeByValue,
	}
}

// parseExpandShape reads on past a missing output_shape, which older versions of MLIR did
// not have, because the result's type says what to write there.
func parseExpandShape(p *parser) {
	p.Operand("src")
	p.ReadAttr("reassociation")
	groups, missing := p.Stmt.AttrSpan("reassociation"), p.Is(":") || p.Is("{")
	if !missing {
		p.Expect("output_shape")
		parseMixed(p, "[", "output_shape", "static_output_shape", "]")
	}
	p.AttrDict()
	p.Expect(":")
	p.TypeOf("src")
	p.Expect("into")
	result := p.TypeOf("result").Type
	if !missing {
		return
	}
	clause := "output_shape " + ir.SizesString(result.Shape)
	d := p.Errorf(groups, diag.SyntaxError, "%s needs the sizes of its result after the groups: %s", p.Def.Name, clause)
	if result.IsStatic() {
		d.Offer("Add "+clause, source.Edit{Span: source.Span{Start: groups.End, End: groups.End}, Text: " " + clause})
	} else if slices.Contains(result.Shape, ir.Dynamic) {
		d.Message += ", with a value for each '?'"
	}
}

func verifyExpandShape(c *checker, op *ir.Stmt) {
	const attr = "static_output_shape"
	result := op.Results[0]
	reportView(c, op, view.GroupsOf(op).CheckExpand(op.Operands[0].Type, result.Type), op.AttrSpan("reassociation"))
	if checkMixedList(c, op, "output_shape", attr, "size", result.Type.Rank(), result.Type); c.Failed() || result.Type.IsTensor() {
		return // MLIR does not compare a tensor's output_shape with its type.
	}
	for dim, size := range op.Ints(attr) {
		if want := result.Type.Shape[dim]; want != ir.Dynamic && size != want {
			d := c.Errorf(op.AttrSpan(attr), diag.ShapeMismatch, "dimension %d of %s has size %d, so output_shape must give that very number there", dim, result.Type, want)
			if shape := ir.SizesString(result.Type.Shape); result.Type.IsStatic() && !op.Generic {
				d.Offer("Change it to "+shape, source.Edit{Span: d.Span, Text: shape})
			}
		}
	}
}

func verifyReshapeByValue(c *checker, op *ir.Stmt) {
	from, shape, to := &op.Operands[0], &op.Operands[1], op.Results[0]
	checkElemKept(c, op)
	checkIdentityLayout(c, op, from.Type, from.TypeSpan)
	checkIdentityLayout(c, op, to.Type, to.TypeSpan)
	if to.Type.Unranked {
		return
	}
	if length := shape.Type.Shape[0]; length == ir.Dynamic {
		c.Errorf(spanOfType(shape), diag.ShapeMismatch, "%s holds an unknown number of sizes, so the result must be unranked", shape)
	} else if length != int64(to.Type.Rank()) {
		c.Errorf(to.TypeSpan, diag.ShapeMismatch, "the result has rank %d, but the length of %s is %d", to.Type.Rank(), shape, length).
			Relate(spanOfType(shape), "%s has type %s", shape, shape.Type)
	}
	before, knownBefore := from.Type.Elements()
	if after, known := to.Type.Elements(); to.Type.IsTensor() && known && knownBefore && before != after {
		c.Errorf(to.TypeSpan, diag.ShapeMismatch, "%s has %d elements, but %s has %d", from, before, to.Type, after)
	}
}
