package ops

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
)

func bufferizationDialect() *opdef.Dialect {
	// A dialect's own types can stand on either side of the boundary.
	foreign := where("a dialect's type like one", (*ir.Type).IsForeign)
	tensorLike, bufferLike := either(anyTensor, foreign), either(anyMemRef, foreign)
	promises := attrs{optionalAttr("restrict", unitAttr), optionalAttr("writable", unitAttr)}
	return &opdef.Dialect{Name: "bufferization", VerifyAttr: verifyBufferizationAttr, Ops: []*def{{
		Name:     "bufferization.alloc_tensor",
		Doc:      "Makes a tensor that will get a buffer of its own, either unspecified or as a copy of another.",
		Format:   "`(` $dynamic_sizes `)` (`copy` `(` $copy^ `)`)? (`size_hint` `=` $size_hint^)? attr-dict `:` type($result)",
		Operands: slots{many("dynamic_sizes", indexType), optional("copy", sameAs("result")), optional("size_hint", indexType)},
		Results:  slots{one("result", anyTensor)},
		Attrs:    attrs{optionalAttr("memory_space", anyAttr)},
		Traits:   ir.Allocates,
		Verify: func(c *checker, op *ir.Stmt) {
			if original, sizes := op.Operand("copy"), op.Group("dynamic_sizes"); original == nil {
				checkDynamicSizes(c, op, "dynamic_sizes")
			} else if len(sizes) > 0 {
				c.Errorf(spanOfAll(sizes), diag.CountMismatch, "a copy has the sizes of %s, so it takes none of its own", original)
			}
		},
	}, {
		Name:     "bufferization.dealloc_tensor",
		Doc:      "Frees the buffer that a tensor will get.",
		Format:   "$tensor attr-dict `:` type($tensor)",
		Operands: slots{one("tensor", anyTensor)},
		Traits:   ir.Frees,
	}, {
		Name:     "bufferization.to_tensor",
		Doc:      "Gives what a buffer holds as a tensor.",
		Format:   "$buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict `:` type($buffer) `to` type($result)",
		Operands: slots{one("buffer", bufferLike)},
		Results:  slots{one("result", tensorLike)},
		Attrs:    promises,
		Traits:   ir.ReadsMemory,
		Verify:   verifyBufferBoundary,
	}, {
		Name:     "bufferization.to_buffer",
		Doc:      "Gives the buffer that will hold a tensor.",
		Format:   "$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)",
		Operands: slots{one("tensor", tensorLike)},
		Results:  slots{one("buffer", bufferLike)},
		Attrs:    attrs{optionalAttr("read_only", unitAttr)},
		Traits:   ir.Pure,
		Verify:   verifyBufferBoundary,
	}, {
		Name:     "bufferization.materialize_in_destination",
		Doc:      "Puts the elements of a tensor into a given buffer, or into the one that another tensor will get.",
		Format:   "$source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest attr-dict `:` functional-type(operands, results)",
		Operands: slots{one("source", anyTensor), one("dest", either(anyTensor, anyMemRef))},
		Results:  slots{optional("result", anyTensor)},
		Attrs:    promises,
		Traits:   ir.WritesMemory,
		Verify:   verifyMaterialize,
	}, {
		Name:     "bufferization.clone",
		Doc:      "Allocates a buffer and fills it with the elements of another.",
		Format:   "$input attr-dict `:` type($input) `to` type($output)",
		Operands: slots{one("input", anyMemRef)},
		Results:  slots{one("output", anyMemRef)},
		Traits:   ir.Allocates | ir.ReadsMemory | ir.WritesMemory,
	}, {
		Name:     "bufferization.dealloc",
		Doc:      "Frees each buffer whose condition holds, unless a retained one shares its memory, and tells which of those are now owned.",
		Format:   "(`(` $memrefs^ `:` type($memrefs) `)` `if` `(` $conditions `)`)? (`retain` `(` $retained^ `:` type($retained) `)`)? attr-dict",
		Operands: slots{many("memrefs", anyMemRef), many("conditions", boolType), many("retained", anyMemRef)},
		Results:  slots{many("updatedConditions", derivedFrom("retained", func(*ir.Type) *ir.Type { return ir.I1 }))},
		Traits:   ir.Frees,
		Verify: func(c *checker, op *ir.Stmt) {
			if buffers, conditions := op.Group("memrefs"), op.Group("conditions"); len(buffers) != len(conditions) {
				c.Errorf(spanOfAll(conditions), diag.CountMismatch, "bufferization.dealloc needs a condition for each buffer: %d, not %d", len(buffers), len(conditions))
			}
		},
	}}}
}

func verifyBufferBoundary(c *checker, op *ir.Stmt) {
	from, to := op.Operands[0].Type, op.Results[0]
	if from.IsForeign() || to.Type.IsForeign() {
		return
	}
	checkElemKept(c, op)
	checkShapeKept(c, op)
	if !slices.Equal(from.Shape, to.Type.Shape) {
		c.Errorf(to.TypeSpan, diag.ShapeMismatch, "%s needs the same shape on both sides, '?' for '?', but has %s and %s", op.Name, from, to.Type)
	}
}

func verifyMaterialize(c *checker, op *ir.Stmt) {
	from, dest := &op.Operands[0], &op.Operands[1]
	switch {
	case dest.Type.IsMemRef() && len(op.Results) > 0:
		c.Errorf(op.Results[0].TypeSpan, diag.CountMismatch, "%s is a buffer and is filled in place, so there is no result", dest)
	case dest.Type.IsMemRef() && op.Attr("writable") == nil:
		c.Errorf(dest.Span, diag.MissingAttribute, "%s is a buffer, so it must be marked 'writable'", dest)
	case dest.Type.IsMemRef():
	case len(op.Results) == 0:
		c.Errorf(op.NameSpan, diag.CountMismatch, "%s is a tensor, so there must be a result of its type", dest)
	case op.Attr("restrict") != nil || op.Attr("writable") != nil:
		c.Errorf(dest.Span, diag.InvalidAttribute, "'restrict' and 'writable' are for buffers, but %s is a tensor", dest)
	default:
		checkResultType(c, op, 0, dest.Type)
	}
	checkCopied(c, op)
	if from.Type.Unranked != dest.Type.Unranked {
		c.Errorf(spanOfType(dest), diag.ShapeMismatch, "%s and %s must both be ranked, or both unranked", from, dest)
	}
}

func verifyBufferizationAttr(c *checker, op *ir.Stmt, a ir.NamedAttr) {
	if a.Name != "bufferization.manual_deallocation" {
		c.Errorf(a.Span, diag.InvalidAttribute, "the only attribute of bufferization that an op can have is manual_deallocation, not %s", a.Name)
	} else if !op.Has(ir.Allocates|ir.Frees) || ir.DialectOf(op.Name) == "bufferization" && op.Name != "bufferization.clone" {
		c.Errorf(a.Span, diag.InvalidAttribute, "%s is for ops that allocate or free a buffer themselves, which %s does not", a.Name, op.Name)
	}
}

// checkBufferizationArgAttr checks an attribute of this dialect on an argument of a function.
func checkBufferizationArgAttr(c *checker, function *ir.Stmt, a ir.NamedAttr) {
	need := func(ok bool, what string) {
		if !ok {
			c.Errorf(a.Span, diag.InvalidAttribute, "%s must be %s", a.Name, what)
		}
	}
	switch a.Name {
	case "bufferization.writable":
		need(boolAttr.Accepts(a.Value), boolAttr.Summary)
		need(function.Bodies[0].Blocks() > 0, "on a function that has a body")
	case "bufferization.access":
		access, _ := a.Value.(ir.String)
		need(slices.Contains([]ir.String{"none", "read", "write", "read-write"}, access), `"none", "read", "write" or "read-write"`)
	case "bufferization.buffer_layout":
		need(is[ir.Strided](a.Value) || is[ir.MapAttr](a.Value) || ir.IsOpaque(a.Value), "a layout: strided<...> or an affine map")
	default:
		c.Errorf(a.Span, diag.InvalidAttribute, "the attributes of bufferization that an argument can have are writable, access and buffer_layout, not %s", a.Name)
	}
}
