package ops

import (
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
)

// What the ops on buffers share with those on tensors.

func shapedDim(name, doc string, container constraint) *def {
	return &def{
		Name:   name,
		Doc:    doc,
		Format: "attr-dict $source `,` $index `:` type($source)",
		Operands: slots{
			one("source", where(container.Summary+" that has a dimension", func(t *ir.Type) bool { return container.Accepts(t) && (t.Unranked || t.Rank() > 0) })),
			one("index", indexType),
		},
		Results: slots{one("result", indexType)},
		Traits:  ir.Pure,
	}
}

func shapedRank(name, doc, slot string, container constraint) *def {
	return &def{
		Name:     name,
		Doc:      doc,
		Format:   "$" + slot + " attr-dict `:` type($" + slot + ")",
		Operands: slots{one(slot, container)},
		Results:  slots{one("result", indexType)},
		Traits:   ir.Pure,
	}
}

func shapedCast(name, doc string, container constraint, verify func(*checker, *ir.Stmt)) *def {
	return &def{
		Name:     name,
		Doc:      doc,
		Format:   "$source attr-dict `:` type($source) `to` type($dest)",
		Operands: slots{one("source", container)},
		Results:  slots{one("dest", container)},
		Traits:   ir.Pure,
		Verify:   verify,
	}
}

// indexedBy returns a verifier which checks that "indices" picks one element of a slot.
func indexedBy(slot string) func(*checker, *ir.Stmt) {
	return func(c *checker, op *ir.Stmt) { checkIndexCount(c, op, "indices", op.Operand(slot).Type) }
}

// checkDynamicSizes checks that a slot holds a value for each "?" in the result's shape.
func checkDynamicSizes(c *checker, op *ir.Stmt, slot string) {
	if result, sizes := op.Results[0], op.Group(slot); len(sizes) != result.Type.DynamicSizes() {
		c.Errorf(spanOfAll(sizes).Or(result.TypeSpan), diag.CountMismatch, "%s needs a value for each '?' in the shape of %s: %d, not %d",
			op.Name, result.Type, result.Type.DynamicSizes(), len(sizes))
	}
}

// checkElemKept checks that the result has the element type of the first operand.
func checkElemKept(c *checker, op *ir.Stmt) {
	if from, to := &op.Operands[0], op.Results[0]; !from.Type.Elem.Matches(to.Type.Elem) {
		d := c.Errorf(to.TypeSpan, diag.TypeMismatch, "%s keeps the element type, but %s holds %s and the result %s", op.Name, from, from.Type.Elem, to.Type.Elem)
		c.OfferResultType(d, 0, to.Type.WithElem(from.Type.Elem))
	}
}

// checkSpaceKept checks that the result is in the memory space of the first operand.
func checkSpaceKept(c *checker, op *ir.Stmt) {
	if from, to := &op.Operands[0], op.Results[0]; !from.Type.SameSpace(to.Type) {
		d := c.Errorf(to.TypeSpan, diag.LayoutMismatch, "%s stays in one memory space, but %s is in %s and the result in %s", op.Name, from, from.Type.SpaceName(), to.Type.SpaceName())
		c.OfferResultType(d, 0, to.Type.WithSpace(from.Type.Space))
	}
}

// checkShapeKept checks that the result may have the shape of the first operand.
func checkShapeKept(c *checker, op *ir.Stmt) {
	checkShapesAgree(c, op, op.Operands[0].Type, op.Results[0].Type, op.Results[0].TypeSpan)
}

// checkShapesAgree checks that two shaped types may have one shape. Span is that of the second.
func checkShapesAgree(c *checker, op *ir.Stmt, from, to *ir.Type, span source.Span) {
	switch {
	case from.Unranked || to.Unranked:
	case from.Rank() != to.Rank():
		c.Errorf(span, diag.ShapeMismatch, "%s keeps the shape, but %s has rank %d and %s has rank %d", op.Name, from, from.Rank(), to, to.Rank())
	default:
		for dim, size := range from.Shape {
			if !ir.CompatibleSizes(size, to.Shape[dim]) {
				c.Errorf(span, diag.ShapeMismatch, "%s keeps the shape, but dimension %d has size %d in %s and %d in %s", op.Name, dim, size, from, to.Shape[dim], to)
			}
		}
	}
}

func checkIdentityLayout(c *checker, op *ir.Stmt, t *ir.Type, span source.Span) {
	if !t.HasIdentityLayout() && !ir.IsOpaque(t.Layout) {
		c.Errorf(span, diag.LayoutMismatch, "%s works only on memrefs that spell no layout, but this one has %s", op.Name, t.Layout)
	}
}
