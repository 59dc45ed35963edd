package ops

import (
	"irls/internal/diag"
	"irls/internal/ir"
)

// gpuMatrixOps work on the tiles that a subgroup holds for its tensor cores.
func gpuMatrixOps() []*def {
	si8, ui8 := ir.Integer(8, ir.Signed), ir.Integer(8, ir.Unsigned)
	matrixOf := func(types ...*ir.Type) constraint {
		elem := oneOf(types...)
		return where(gpuMatrixType.Summary+" whose elements are "+elem.Summary, func(t *ir.Type) bool {
			return gpuMatrixType.Accepts(t) && elem.Accepts(gpuMatrixElem(t))
		})
	}
	elementFrom := func(slot string, allowed constraint) constraint {
		allowed.From, allowed.Derive = slot, gpuMatrixElem
		return allowed
	}
	stored := oneOf(ir.I8, ir.I32, ir.F16, ir.F32, ir.F64)
	buffer := holding(rankedMemRef, where(stored.Summary+", or 1-D vectors of those", func(t *ir.Type) bool {
		return stored.Accepts(t) || t.IsVector() && t.Rank() == 1 && stored.Accepts(t.Elem)
	}))
	factor := matrixOf(si8, ui8, ir.F16, ir.F32, ir.F64)
	access := attrs{attr("leadDimension", indexAttr), optionalAttr("transpose", unitAttr)}
	return []*def{{
		Name:     "gpu.subgroup_mma_load_matrix",
		Doc:      "Has the subgroup load a tile from a buffer whose rows are leadDimension elements apart.",
		Format:   "$srcMemref `[` $indices `]` attr-dict `:` type($srcMemref) `->` type($res)",
		Operands: slots{one("srcMemref", buffer), many("indices", indexType)},
		Results:  slots{one("res", gpuMatrixType)},
		Attrs:    access,
		Traits:   ir.ReadsMemory,
		Verify:   func(c *checker, op *ir.Stmt) { checkGPUUnitStride(c, op, op.Operand("srcMemref")) },
	}, {
		Name:     "gpu.subgroup_mma_store_matrix",
		Doc:      "Has the subgroup store an accumulator tile in a buffer whose rows are leadDimension elements apart.",
		Format:   "$src `,` $dstMemref `[` $indices `]` attr-dict `:` type($src) `,` type($dstMemref)",
		Operands: slots{one("src", matrixOf(si8, ui8, ir.I32, ir.F16, ir.F32, ir.F64)), one("dstMemref", buffer), many("indices", indexType)},
		Attrs:    access,
		Traits:   ir.WritesMemory,
		Verify: func(c *checker, op *ir.Stmt) {
			checkGPUUnitStride(c, op, op.Operand("dstMemref"))
			checkGPUMatrixRole(c, op, op.Operand("src"), "COp")
		},
	}, {
		Name:     "gpu.subgroup_mma_compute",
		Doc:      "Computes A x B + C for three tiles, on the subgroup's tensor cores.",
		Format:   "$opA `,` $opB `,` $opC attr-dict `:` type($opA) `,` type($opB) `->` type($res)",
		Operands: slots{one("opA", factor), one("opB", factor), one("opC", sameAs("res"))},
		Results:  slots{one("res", matrixOf(ir.I32, ir.F16, ir.F32, ir.F64))},
		Attrs:    attrs{optionalAttr("a_transpose", unitAttr), optionalAttr("b_transpose", unitAttr)},
		Traits:   ir.Pure,
		Verify: func(c *checker, op *ir.Stmt) {
			var shapes [3][]int64
			for i, role := range [...]ir.String{"AOp", "BOp", "COp"} {
				checkGPUMatrixRole(c, op, &op.Operands[i], role)
				shapes[i], _ = ir.Ints(op.Operands[i].Type.Params.Get("shape"))
			}
			checkGPUProductShapes(c, op.Operands, shapes[0], shapes[1], shapes[2])
		},
	}, {
		Name:     "gpu.subgroup_mma_constant_matrix",
		Doc:      "Makes a tile in which every element is the same value.",
		Format:   "$value attr-dict `:` type($res)",
		Operands: slots{one("value", elementFrom("res", oneOf(si8, ui8, ir.I32, ir.F16, ir.F32)))},
		Results:  slots{one("res", gpuMatrixType)},
		Traits:   ir.Pure,
	}, {
		Name:     "gpu.subgroup_mma_extract_thread_local",
		Doc:      "Reads one of the elements of a tile that this thread holds.",
		Format:   "$matrix `[` $indices `]` attr-dict `:` type($matrix) `->` type($res)",
		Operands: slots{one("matrix", gpuMatrixType), many("indices", indexType)},
		Results:  slots{one("res", elementFrom("matrix", gpuNumber))},
		Traits:   ir.Pure,
	}, {
		Name:     "gpu.subgroup_mma_insert_thread_local",
		Doc:      "Copies a tile, with a new value for one of the elements that this thread holds.",
		Format:   "$value `,` $matrix `[` $indices `]` attr-dict `:` type($value) `,` type($matrix) `->` type($res)",
		Operands: slots{one("value", elementFrom("matrix", gpuNumber)), one("matrix", gpuMatrixType), many("indices", indexType)},
		Results:  slots{one("res", gpuMatrixType)},
		Traits:   ir.Pure,
	}, {
		Name:     "gpu.subgroup_mma_elementwise",
		Doc:      "Applies a named operation to each element of some tiles.",
		Format:   "$opType $args attr-dict `:` functional-type($args, $res)",
		Operands: slots{many("args", gpuMatrixType)},
		Results:  slots{one("res", gpuMatrixType)},
		Attrs:    attrs{attr("opType", gpuMatrixOp.Kind())},
		Traits:   ir.Pure,
	}}
}

// gpuMatrixElem returns the element type of an mma_matrix, and nil for any other type.
func gpuMatrixElem(t *ir.Type) *ir.Type {
	elem, _ := t.Params.Get("elementType").(ir.TypeAttr)
	return elem.Type
}

func checkGPUMatrixRole(c *checker, op *ir.Stmt, tile *ir.Operand, want ir.String) {
	if have := tile.Type.Params.Get("operand"); have != want {
		c.Errorf(spanOfType(tile), diag.InvalidType, "in %s, %s must be a tile marked %s, not %s", op.Name, tile, want, have)
	}
}

// checkGPUProductShapes checks that three operands, in this order, are MxK, KxN and MxN.
func checkGPUProductShapes(c *checker, operands []ir.Operand, a, b, sum []int64) {
	if a[1] != b[0] {
		c.Errorf(spanOfType(&operands[1]), diag.ShapeMismatch, "%s has %s columns, so %s needs as many rows, not %s", operands[0], ir.SizeString(a[1]), operands[1], ir.SizeString(b[0])).
			Relate(spanOfType(&operands[0]), "the type of %s", operands[0])
	}
	if sum[0] != a[0] || sum[1] != b[1] {
		c.Errorf(spanOfType(&operands[2]), diag.ShapeMismatch, "%s times %s has shape %s, but %s has shape %s",
			ir.SizesString(a), ir.SizesString(b), ir.SizesString([]int64{a[0], b[1]}), operands[2], ir.SizesString(sum))
	}
}
