package ops

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
	"irls/internal/view"
)

func memrefViewOps() []*def {
	return []*def{
		sliced(&def{
			Name:     "memref.subview",
			Doc:      "Views part of a buffer: in each dimension, so many elements from an offset, a step apart.",
			Format:   "$source " + sliceFormat + " attr-dict `:` type($source) `to` type($result)",
			Operands: slots{one("source", rankedMemRef)},
			Results:  slots{one("result", rankedMemRef)},
			Traits:   ir.Pure,
			Verify:   verifyExtractedSlice,
		}),
		sliced(&def{
			Name: "memref.reinterpret_cast",
			Doc:  "Views the memory under a buffer with a new offset, new sizes and new strides.",
			Format: "$source `to` `offset` `:` custom<Mixed>($offsets, $static_offsets) `,` `sizes` `:` custom<Mixed>($sizes, $static_sizes) " +
				"`,` `strides` `:` custom<Mixed>($strides, $static_strides) attr-dict `:` type($source) `to` type($result)",
			Operands: slots{one("source", anyMemRef)},
			Results:  slots{one("result", stridedMemRef)},
			Traits:   ir.Pure,
			Verify:   verifyReinterpretCast,
		}),
		expandShape("memref.expand_shape", "Views a buffer with some of its dimensions each split into several.", stridedMemRef),
		collapseShape("memref.collapse_shape", "Views a buffer with groups of neighbouring dimensions each merged into one.", stridedMemRef),
		reshapeByValue("memref.reshape", "Views a contiguous buffer with the shape that another buffer holds.", anyMemRef, ir.ReadsMemory),
		shapedCast("memref.cast", "Views a buffer through a type that states more, or less, of its sizes, strides and offset.", anyMemRef, verifyMemRefCast),
		shapedCast("memref.memory_space_cast", "Views a buffer from another memory space.", anyMemRef, verifyMemorySpaceCast),
		{
			Name:   "memref.transpose",
			Doc:    "Views a buffer with its dimensions in another order, moving no element.",
			Format: "$in custom<Map>($permutation) attr-dict `:` type($in) `to` type($result)",
			Directives: directives{"Map": {Usage: "$*", Parse: func(p *parser, args []string) {
				start := p.Span()
				p.SetAttr(args[0], p.BareMap(), p.Since(start))
			}}},
			Operands: slots{one("in", stridedMemRef)},
			Results:  slots{one("result", stridedMemRef)},
			Attrs:    attrs{attr("permutation", mapAttr)},
			Traits:   ir.Pure,
			Verify:   verifyMemRefTranspose,
		}, {
			Name:     "memref.view",
			Doc:      "Views a buffer of bytes, from a byte offset on, as a contiguous buffer of any shape and element type.",
			Format:   "$source `[` $byte_shift `]` `[` $sizes `]` attr-dict `:` type($source) `to` type($result)",
			Operands: slots{one("source", oneDimensional(holding(anyMemRef, exactly(ir.I8)))), one("byte_shift", indexType), many("sizes", indexType)},
			Results:  slots{one("result", rankedMemRef)},
			Traits:   ir.Pure,
			Verify: func(c *checker, op *ir.Stmt) {
				checkIdentityLayout(c, op, op.Operands[0].Type, op.Operands[0].TypeSpan)
				checkIdentityLayout(c, op, op.Results[0].Type, op.Results[0].TypeSpan)
				checkSpaceKept(c, op)
				checkDynamicSizes(c, op, "sizes")
			},
		},
	}
}

func verifyReinterpretCast(c *checker, op *ir.Stmt) {
	result := op.Results[0].Type
	if checkSliceLists(c, op, 1, result.Rank(), result); !c.Failed() {
		reportView(c, op, view.StaticSlice(op).CheckReinterpreted(op.Operands[0].Type, result), source.Span{})
	}
}

func verifyMemRefCast(c *checker, op *ir.Stmt) {
	reportView(c, op, view.CheckCast(op.Operands[0].Type, op.Results[0].Type), source.Span{})
}

func verifyMemorySpaceCast(c *checker, op *ir.Stmt) {
	from, to := op.Operands[0].Type, op.Results[0]
	checkElemKept(c, op)
	if want := from.WithSpace(to.Type.Space); !want.Matches(to.Type) && !from.HasUnknownLayout() {
		code := diag.LayoutMismatch
		if from.Unranked != to.Type.Unranked || !slices.Equal(from.Shape, to.Type.Shape) {
			code = diag.ShapeMismatch
		}
		c.OfferResultType(c.Errorf(to.TypeSpan, code, "%s changes only the memory space, so it gives %s, not %s", op.Name, want, to.Type), 0, want)
	}
}

func verifyMemRefTranspose(c *checker, op *ir.Stmt) {
	permutation := op.Attr("permutation").(ir.MapAttr).Map
	reportView(c, op, view.CheckTranspose(op.Operands[0].Type, permutation, op.Results[0].Type), op.AttrSpan("permutation"))
}
