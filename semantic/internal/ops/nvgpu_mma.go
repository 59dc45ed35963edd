package ops

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
)

// nvgpuWarpOps compute on the registers of one warp.
func nvgpuWarpOps() []*def {
	const (
		matrices = "`(` $matrixA `,` $matrixB `,` $matrixC `)` "
		types    = "attr-dict `:` `(` type($matrixA) `,` type($matrixB) `,` type($matrixC) `)` `->` type($res)"
	)
	operands, result := gpuSlots(nvgpuRegisters, "matrixA matrixB matrixC"), slots{one("res", nvgpuRegisters)}
	shape := attrs{attr("mmaShape", arrayOf(i64Attr)), optionalAttr("tf32Enabled", unitAttr)}
	selector := narrowed(i32Attr, "0 or 1, as an i32", func(a ir.Attr) bool { return uint64(a.(ir.Int).Value) <= 1 })
	return []*def{{
		Name:     "nvgpu.ldmatrix",
		Doc:      "Has the warp load 8x8 tiles from shared memory, each lane getting 32 bits of each tile.",
		Format:   "$srcMemref `[` $indices `]` attr-dict `:` type($srcMemref) `->` type($res)",
		Operands: slots{one("srcMemref", rankedMemRef), many("indices", indexType)},
		Results:  result,
		Attrs:    attrs{attr("transpose", boolAttr), attr("numTiles", i32Attr)},
		Traits:   ir.ReadsMemory,
		Verify:   verifyNVGPULoadMatrix,
	}, {
		Name:     "nvgpu.mma.sync",
		Doc:      "Computes A x B + C on the warp's tensor cores, from the part of each matrix that this lane holds.",
		Format:   matrices + types,
		Operands: operands,
		Results:  result,
		Attrs:    shape,
		Traits:   ir.Pure,
		Verify:   func(c *checker, op *ir.Stmt) { checkNVGPUProduct(c, op, false) },
	}, {
		Name:     "nvgpu.mma.sp.sync",
		Doc:      "Computes A x B + C on the warp's tensor cores, where A holds only the two of every four elements that the metadata names.",
		Format:   matrices + "`metadata` `(` $sparseMetadata `)` " + types,
		Operands: slices.Concat(operands, slots{one("sparseMetadata", exactly(ir.Vector([]int64{2}, nil, ir.I16)))}),
		Results:  result,
		Attrs:    slices.Concat(shape, attrs{optionalAttr("sparsitySelector", selector)}),
		Traits:   ir.Pure,
		Verify:   func(c *checker, op *ir.Stmt) { checkNVGPUProduct(c, op, true) },
	}, {
		Name:     "nvgpu.rcp",
		Doc:      "Gives the approximate reciprocal of each element, with subnormal numbers flushed to zero.",
		Format:   "$in `{` `rounding` `=` $rounding (`,` `ftz` $ftz^)? `}` attr-dict `:` type($out)",
		Operands: slots{one("in", sameAs("out"))},
		Results:  slots{one("out", holding(nvgpuRegisters, exactly(ir.F32)))},
		Attrs:    attrs{optionalAttr("rounding", nvgpuRounding.Kind()), optionalAttr("ftz", unitAttr)},
		Traits:   ir.Pure,
		Verify: func(c *checker, op *ir.Stmt) {
			if mode := op.Keyword("rounding"); mode != "" && mode != "approx" || op.Attr("ftz") == nil {
				c.Errorf(op.AttrSpan("rounding"), diag.InvalidAttribute, "nvgpu.rcp supports only {rounding = approx, ftz}")
			}
		},
	}}
}

func verifyNVGPULoadMatrix(c *checker, op *ir.Stmt) {
	const register = 32 // bits
	src, result := op.Operand("srcMemref"), op.Results[0]
	elem, tiles := src.Type.Elem, int64(uint32(op.Int("numTiles")))
	if !result.Type.Elem.Matches(elem) {
		c.Errorf(result.TypeSpan, diag.TypeMismatch, "%s holds %s, but the result holds %s", src, elem, result.Type.Elem).Relate(spanOfType(src), "the type of %s", src)
	}
	checkNVGPUShared(c, op, spanOfType(src), src.Type)
	if c.Failed() || elem.IsForeign() {
		return
	}
	if elem.Width > register || elem.Width == 0 {
		c.Errorf(spanOfType(src), diag.InvalidType, "nvgpu.ldmatrix loads elements of up to %d bits, not %s", register, elem)
		return
	}
	if op.Int("transpose") != 0 && elem.Width != 16 {
		c.Errorf(op.AttrSpan("transpose"), diag.InvalidAttribute, "nvgpu.ldmatrix transposes only elements of 16 bits, not %s", elem)
	}
	if want := []int64{tiles, int64(register / elem.Width)}; !slices.Equal(result.Type.Shape, want) {
		d := c.Errorf(result.TypeSpan, diag.ShapeMismatch, "a lane gets %d x %s from each of %d tiles, so the result has shape %s, not %s",
			want[1], elem, tiles, ir.SizesString(want), ir.SizesString(result.Type.Shape))
		if tiles > 0 {
			c.OfferResultType(d, 0, ir.Vector(want, nil, elem))
		}
	}
}

// checkNVGPUProduct checks the part of each matrix that a lane holds: a row for each of the
// tensor core's tiles, which are 8 x 8 in m and n, and four registers deep in k.
func checkNVGPUProduct(c *checker, op *ir.Stmt, sparse bool) {
	const lanes, side, registersDeep = 32, 8, 4
	a := &op.Operands[0]
	elem, perRegister := a.Type.Elem, int64(1)
	checkGPUSameElements(c, &op.Operands[1], a)
	switch {
	case elem == ir.F64 && sparse:
		c.Errorf(spanOfType(a), diag.InvalidType, "a sparse product cannot be of f64")
	case elem == ir.F32 || elem == ir.F16 || elem == ir.BF16 || elem.IsInteger() && (elem.Width == 8 || elem.Width == 4):
		perRegister = int64(32 / elem.Width)
	case elem != ir.F64:
		c.Errorf(spanOfType(a), diag.InvalidType, "tensor cores multiply i4, i8, f16, bf16, f32 or f64, not %s", elem)
	}
	if op.Attr("tf32Enabled") != nil && elem != ir.F32 {
		c.Errorf(op.AttrSpan("tf32Enabled"), diag.InvalidAttribute, "tf32Enabled is for products of f32, not of %s", elem)
	}
	shape := op.Ints("mmaShape")
	if len(shape) < 3 {
		c.Errorf(op.AttrSpan("mmaShape"), diag.InvalidAttribute, "'mmaShape' must be [m, n, k]")
		return
	}
	m, n, k, depth := shape[0], shape[1], shape[2], registersDeep*perRegister
	for i, part := range [...]struct{ rows, columns, tileRows, tileColumns, width int64 }{
		{m, k, side, depth, perRegister}, {k, n, depth, side, perRegister}, {m, n, side, side, 2},
	} {
		elements, tiles := ir.MulSize(part.rows, part.columns), ir.MulSize(part.rows/part.tileRows, part.columns/part.tileColumns)
		if sparse && i == 0 {
			elements, tiles = elements/2, tiles/2
		}
		matrix := &op.Operands[i]
		if tiles <= 0 || ir.MulSize(tiles, part.width*lanes) != elements {
			c.Errorf(op.AttrSpan("mmaShape"), diag.InvalidAttribute, "%s would be %d x %d, which the %d x %d tiles of a tensor core for %s do not make up",
				matrix, part.rows, part.columns, part.tileRows, part.tileColumns, elem)
		} else if want := [...]int64{tiles, part.width}; !slices.Equal(matrix.Type.Shape, want[:]) {
			c.Errorf(spanOfType(matrix), diag.ShapeMismatch, "%s is a lane's part of %d elements of a %d x %d matrix, so it has shape [%d, %d], not %s",
				matrix, elements, part.rows, part.columns, tiles, part.width, ir.SizesString(matrix.Type.Shape)).Relate(op.AttrSpan("mmaShape"), "m, n and k are given here")
		}
	}
}

// nvgpuWarpgroupOps multiply matrices in shared memory, with four warps at once.
func nvgpuWarpgroupOps() []*def {
	return []*def{{
		Name:     "nvgpu.warpgroup.generate.descriptor",
		Doc:      "Describes a tile in shared memory, so that nvgpu.warpgroup.mma can read it.",
		Format:   "$tensor `,` $tensorMap attr-dict `:` type($tensor) `,` type($tensorMap) `->` type($descriptor)",
		Operands: slots{one("tensor", rankedMemRef), one("tensorMap", nvgpuTensorMap)},
		Results:  slots{one("descriptor", nvgpuDescriptor)},
		Traits:   ir.ReadsMemory,
		Verify: func(c *checker, op *ir.Stmt) {
			tensorMap := op.Operand("tensorMap")
			checkNVGPUTensorMap(c, op, spanOfType(tensorMap), tensorMap.Type)
			if swizzle := tensorMap.Type.Params.Get("swizzle"); swizzle != nil && swizzle != ir.String("swizzle_128b") {
				c.Errorf(spanOfType(tensorMap), diag.InvalidType, "%s supports only tensor maps with swizzle = swizzle_128b", op.Name)
			}
		},
	}, {
		Name:    "nvgpu.warpgroup.mma.init.accumulator",
		Doc:     "Makes an accumulator of zeros, spread over the registers of four warps.",
		Format:  "attr-dict `->` type($matrixC)",
		Results: slots{one("matrixC", nvgpuAccumulator)},
		Verify: func(c *checker, op *ir.Stmt) {
			const rows = 64
			if sum := nvgpuHeld(op.Results[0].Type); sum != nil && (sum.Rank() < 2 || sum.Shape[0]%rows != 0 || !nvgpuFitsColumns(sum.Shape[1], sum.Elem)) {
				c.Errorf(op.Results[0].TypeSpan, diag.InvalidType, "a warpgroup cannot hold %s: it needs a multiple of %d rows, and %s", sum, rows, nvgpuColumnsRule)
			}
		},
	}, {
		Name: "nvgpu.warpgroup.mma",
		Doc:  "Adds the product of two tiles in shared memory to an accumulator, on the tensor cores of four warps.",
		Format: "$descriptorA `,` $descriptorB `,` $matrixC attr-dict `:` " +
			"type($descriptorA) `,` type($descriptorB) `,` type($matrixC) `->` type($matrixD)",
		Operands: slots{one("descriptorA", nvgpuDescriptor), one("descriptorB", nvgpuDescriptor), one("matrixC", nvgpuAccumulator)},
		Results:  slots{one("matrixD", constraint{From: "matrixC", Implied: nvgpuAccumulator.Implied})},
		Attrs:    attrs{optionalAttr("waitGroup", i64Attr), optionalAttr("transposeA", unitAttr), optionalAttr("transposeB", unitAttr)},
		Verify:   verifyNVGPUWarpgroupProduct,
	}, {
		Name:     "nvgpu.warpgroup.mma.store",
		Doc:      "Has four warps store their accumulator in a buffer.",
		Format:   "$matrixD `,` $dstMemref attr-dict `:` type($matrixD) `to` type($dstMemref)",
		Operands: slots{one("matrixD", nvgpuAccumulator), one("dstMemref", rankedMemRef)},
		Traits:   ir.WritesMemory,
		Verify: func(c *checker, op *ir.Stmt) {
			matrix, dst := op.Operand("matrixD"), op.Operand("dstMemref")
			switch sum := nvgpuHeld(matrix.Type); {
			case sum == nil:
			case sum.Elem != ir.F32:
				c.Errorf(spanOfType(matrix), diag.InvalidType, "%s stores only f32, not %s", op.Name, sum.Elem)
			case !slices.Equal(sum.Shape[:min(sum.Rank(), 2)], dst.Type.Shape[:min(dst.Type.Rank(), 2)]):
				c.Errorf(spanOfType(dst), diag.ShapeMismatch, "%s has shape %s, but %s has shape %s", dst, ir.SizesString(dst.Type.Shape), matrix, ir.SizesString(sum.Shape)).
					Relate(spanOfType(matrix), "the type of %s", matrix)
			}
		},
	}}
}

const nvgpuColumnsRule = "up to 256 columns: a multiple of 8 for floats of up to 32 bits, and past 32 of 16 for i1 and i8"

func nvgpuFitsColumns(n int64, elem *ir.Type) bool {
	switch {
	case n < 8 || n > 256 || n%8 != 0:
		return false
	case elem.IsInteger():
		return (elem.Width == 1 || elem.Width == 8) && (n <= 32 || n%16 == 0)
	}
	return elem == ir.F16 || elem == ir.BF16 || elem == ir.F32 || elem.String() == "tf32" || nvgpuIsFloat8(elem)
}

func nvgpuIsFloat8(t *ir.Type) bool { return t.String() == "f8E5M2" || t.String() == "f8E4M3FN" }

func verifyNVGPUWarpgroupProduct(c *checker, op *ir.Stmt) {
	if op.Attr("transposeA") != nil && op.Attr("transposeB") == nil {
		c.Errorf(op.AttrSpan("transposeA"), diag.InvalidAttribute, "nvgpu.warpgroup.mma supports transposeA only together with transposeB")
	}
	var held [3]*ir.Type
	for i := range held {
		if held[i] = nvgpuHeld(op.Operands[i].Type); held[i] == nil {
			return
		} else if held[i].Rank() != 2 {
			c.Errorf(spanOfType(&op.Operands[i]), diag.ShapeMismatch, "%s stands for a matrix, so it needs rank 2, not %d", op.Operands[i], held[i].Rank())
			return
		}
	}
	checkGPUProductShapes(c, op.Operands, held[0].Shape, held[1].Shape, held[2].Shape)
	a, b, sum := held[0].Elem, held[1].Elem, held[2].Elem
	halves := a == b && (a == ir.F16 || a == ir.BF16)
	others := a == b && a.String() == "tf32" || nvgpuIsFloat8(a) && nvgpuIsFloat8(b)
	if supported := sum == ir.F32 && (halves || others) || sum == ir.F16 && halves; !supported {
		c.Errorf(op.NameSpan, diag.InvalidType, "a warpgroup cannot compute %s += %s x %s; it sums f16 or bf16 in f16 or f32, and tf32 or 8-bit floats in f32", sum, a, b)
	}
	if n := held[1].Shape[1]; !nvgpuFitsColumns(n, a) {
		c.Errorf(spanOfType(&op.Operands[1]), diag.InvalidType, "%s has %s columns, but a warpgroup takes %s", op.Operands[1], ir.SizeString(n), nvgpuColumnsRule)
	}
}
