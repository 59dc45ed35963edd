package ops

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
)

func tensorElementOps() []*def {
	coordinates := holding(rankedTensor, signlessOrIndex)
	return []*def{{
		Name:     "tensor.extract",
		Doc:      "Gives the element of a tensor at the given indices.",
		Format:   "$tensor `[` $indices `]` attr-dict `:` type($tensor)",
		Operands: slots{one("tensor", rankedTensor), many("indices", indexType)},
		Results:  slots{one("result", elementOf("tensor"))},
		Traits:   ir.Pure,
		Verify:   indexedBy("tensor"),
	}, {
		Name:     "tensor.insert",
		Doc:      "Gives a copy of a tensor in which the element at the given indices is replaced.",
		Format:   "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)",
		Operands: slots{one("scalar", elementOf("dest")), one("dest", rankedTensor), many("indices", indexType)},
		Results:  slots{one("result", sameAs("dest"))},
		Traits:   ir.Pure,
		Verify:   indexedBy("dest"),
	}, {
		Name:     "tensor.gather",
		Doc:      "Collects the elements or slices of a tensor that lie at the coordinates in another.",
		Format:   "$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)? attr-dict `:` functional-type(operands, results)",
		Operands: slots{one("source", rankedTensor), one("indices", coordinates)},
		Results:  slots{one("result", rankedTensor)},
		Attrs:    attrs{attr("gather_dims", denseI64s), optionalAttr("unique", unitAttr)},
		Traits:   ir.Pure,
		Verify: func(c *checker, op *ir.Stmt) {
			checkGathered(c, op, "gather_dims", op.Operand("source"), op.Results[0].Type, op.Results[0].TypeSpan)
		},
	}, {
		Name:     "tensor.scatter",
		Doc:      "Gives a copy of a tensor in which the elements or slices at the coordinates in another are replaced.",
		Format:   "$source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` (`unique` $unique^)? attr-dict `:` functional-type(operands, results)",
		Operands: slots{one("source", rankedTensor), one("dest", rankedTensor), one("indices", coordinates)},
		Results:  slots{one("result", rankedTensor)},
		Attrs:    attrs{attr("scatter_dims", denseI64s), optionalAttr("unique", unitAttr)},
		Traits:   ir.Pure,
		Verify: func(c *checker, op *ir.Stmt) {
			checkGathered(c, op, "scatter_dims", op.Operand("dest"), op.Operands[0].Type, op.Operands[0].TypeSpan)
			if op.Attr("unique") == nil {
				d := c.Errorf(op.NameSpan, diag.MissingAttribute, "tensor.scatter needs 'unique', the promise that no two coordinates are the same")
				if end := op.AttrSpan("scatter_dims").End + int32(len(")")); !op.Generic {
					d.Offer("Add unique", source.Edit{Span: source.Span{Start: end, End: end}, Text: " unique"})
				}
			}
		},
	}}
}

// checkGathered checks the type of the pieces that the op's coordinates pick out of whole.
func checkGathered(c *checker, op *ir.Stmt, attr string, whole *ir.Operand, pieces *ir.Type, piecesSpan source.Span) {
	dims, span, indices := op.Ints(attr), op.AttrSpan(attr), op.Operand("indices")
	if len(dims) == 0 {
		c.Errorf(span, diag.InvalidAttribute, "%s needs at least one dimension", attr)
	}
	for i, dim := range dims {
		if dim < 0 || dim >= int64(whole.Type.Rank()) {
			c.Errorf(span, diag.InvalidAttribute, "%s has no dimension %d", whole.Type, dim)
		} else if i > 0 && dim <= dims[i-1] {
			c.Errorf(span, diag.InvalidAttribute, "%s must increase, but %d follows %d", attr, dim, dims[i-1])
		}
	}
	last := indices.Type.Rank() - 1
	if last < 0 || indices.Type.Shape[last] != int64(len(dims)) {
		c.Errorf(spanOfType(indices), diag.ShapeMismatch, "the last dimension of %s holds a coordinate for each of %s, so its size must be %d", indices, attr, len(dims))
	}
	if c.Failed() {
		return
	}
	full, reduced := slices.Clone(indices.Type.Shape[:last]), slices.Clone(indices.Type.Shape[:last])
	for dim, size := range whole.Type.Shape {
		if slices.Contains(dims, int64(dim)) {
			full = append(full, 1)
		} else {
			full, reduced = append(full, size), append(reduced, size)
		}
	}
	kept, dropped := ir.Tensor(full, whole.Type.Elem, whole.Type.Encoding), ir.Tensor(reduced, whole.Type.Elem, whole.Type.Encoding)
	if !pieces.Matches(kept) && !pieces.Matches(dropped) {
		d := c.Errorf(piecesSpan, diag.ShapeMismatch, "the pieces of %s at %s make %s, or without the indexed dimensions %s, but not %s", whole, indices, kept, dropped, pieces)
		if op.Name == "tensor.gather" {
			c.OfferResultType(d, 0, kept)
		}
	}
}

func tensorSliceOps() []*def {
	const insertFormat = "$source `into` $dest " + sliceFormat + " attr-dict `:` type($source) `into` type($dest)"
	return []*def{sliced(&def{
		Name:     "tensor.extract_slice",
		Doc:      "Gives part of a tensor: in each dimension, so many elements from an offset, a step apart.",
		Format:   "$source " + sliceFormat + " attr-dict `:` type($source) `to` type($result)",
		Operands: slots{one("source", rankedTensor)},
		Results:  slots{one("result", rankedTensor)},
		Traits:   ir.Pure,
		Verify:   verifyExtractedSlice,
	}), sliced(&def{
		Name:     "tensor.insert_slice",
		Doc:      "Gives a copy of a tensor in which a slice is replaced by another tensor.",
		Format:   insertFormat,
		Operands: slots{one("source", rankedTensor), one("dest", rankedTensor)},
		Results:  slots{one("result", sameAs("dest"))},
		Traits:   ir.Pure,
		Verify:   verifyInsertedSlice,
	}), sliced(&def{
		Name:     "tensor.parallel_insert_slice",
		Doc:      "Puts one thread's tensor into its slice of a result that the threads of an scf.forall share.",
		Format:   insertFormat,
		Operands: slots{one("source", rankedTensor), one("dest", rankedTensor)},
		Parents:  []string{"scf.forall.in_parallel"},
		Verify:   verifyInsertedSlice,
	})}
}
