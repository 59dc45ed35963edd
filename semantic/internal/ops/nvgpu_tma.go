package ops

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
)

// The limits of the tensor memory accelerator.
const (
	nvgpuMaxBoxRank  = 5
	nvgpuMaxBoxSize  = 256
	nvgpuRowMultiple = 16 // bytes
)

// nvgpuTensorMapOps copy whole tiles between global and shared memory, with the tensor memory accelerator.
func nvgpuTensorMapOps() []*def {
	descriptor, coordinates, predicate := one("tensorMapDescriptor", nvgpuTensorMap), many("coordinates", indexType), optional("predicate", boolType)
	return []*def{{
		Name:     "nvgpu.tma.create.descriptor",
		Doc:      "Describes, on the host, a buffer in global memory and the tiles in which kernels will copy it.",
		Format:   "$tensor `box` `[` $boxDimensions `]` attr-dict `:` type($tensor) `->` type($tensorMap)",
		Operands: slots{one("tensor", gpuUnrankedMemRef), many("boxDimensions", indexType)},
		Results:  slots{one("tensorMap", nvgpuTensorMap)},
		Verify: func(c *checker, op *ir.Stmt) {
			checkNVGPUBoxRank(c, op.Group("boxDimensions"))
			checkNVGPUTensorMap(c, op, op.Results[0].TypeSpan, op.Results[0].Type)
		},
	}, {
		Name:     "nvgpu.tma.fence.descriptor",
		Doc:      "Makes earlier writes to a tensor map visible to the copies that use it.",
		Format:   "$tensorMapDescriptor attr-dict `:` type($tensorMapDescriptor)",
		Operands: slots{descriptor},
	}, {
		Name:     "nvgpu.tma.prefetch.descriptor",
		Doc:      "Brings a tensor map into the cache ahead of the copies that use it.",
		Format:   "$tensorMapDescriptor" + nvgpuPredicate + "attr-dict `:` type($tensorMapDescriptor)",
		Operands: slots{descriptor, predicate},
	}, {
		Name: "nvgpu.tma.async.load",
		Doc:  "Starts to copy a tile from global to shared memory, and counts its bytes at a barrier as they arrive.",
		Format: "$tensorMapDescriptor `[` $coordinates `]` `,` $barriers `[` $mbarId `]` `to` $dst (`multicast_mask` `=` $multicastMask^)?" +
			nvgpuPredicate + "attr-dict `:` type($tensorMapDescriptor) `,` type($barriers) `->` type($dst)",
		Operands: slots{
			one("dst", rankedMemRef), one("barriers", nvgpuBarriers), descriptor, coordinates, one("mbarId", indexType),
			optional("multicastMask", exactly(ir.I16)), predicate,
		},
		Traits: ir.ReadsMemory | ir.WritesMemory,
		Verify: verifyNVGPUTileCopy,
	}, {
		Name:     "nvgpu.tma.async.store",
		Doc:      "Starts to copy a tile from shared to global memory.",
		Format:   "$src `to` $tensorMapDescriptor `[` $coordinates `]`" + nvgpuPredicate + "attr-dict `:` type($src) `->` type($tensorMapDescriptor)",
		Operands: slots{one("src", rankedMemRef), descriptor, coordinates, predicate},
		Traits:   ir.ReadsMemory | ir.WritesMemory,
		Verify:   verifyNVGPUTileCopy,
	}}
}

func checkNVGPUBoxRank(c *checker, values []ir.Operand) {
	if len(values) > nvgpuMaxBoxRank {
		c.Errorf(spanOfAll(values), diag.CountMismatch, "a tile has at most %d dimensions, not %d", nvgpuMaxBoxRank, len(values))
	}
}

var nvgpuSwizzleBytes = map[ir.Attr]int64{ir.String("swizzle_32b"): 32, ir.String("swizzle_64b"): 64, ir.String("swizzle_128b"): 128}

// checkNVGPUTensorMap checks that the hardware can copy the tiles of a tensor map.
func checkNVGPUTensorMap(c *checker, op *ir.Stmt, span source.Span, t *ir.Type) {
	tile := nvgpuHeld(t)
	if tile == nil {
		return
	}
	if t.Params.Get("interleave") != ir.String("none") {
		c.Errorf(span, diag.InvalidType, "%s supports only tensor maps with interleave = none", op.Name)
	}
	checkNVGPUShared(c, op, span, tile)
	for dim, size := range tile.Shape {
		if size < 1 || size > nvgpuMaxBoxSize {
			c.Errorf(span, diag.InvalidType, "each size of a tile is a constant from 1 to %d, but dimension %d is %s", nvgpuMaxBoxSize, dim, ir.SizeString(size))
		}
	}
	if want := nvgpuSwizzleBytes[t.Params.Get("swizzle")]; want > 0 && tile.Rank() > 1 {
		row := tile.Shape[tile.Rank()-1]
		if bytes, known := nvgpuBytes(row, tile.Elem); known && bytes != want {
			c.Errorf(span, diag.ShapeMismatch, "this swizzle needs rows of %d bytes, but %d x %s is %d", want, row, tile.Elem, bytes)
		}
	}
}

// verifyNVGPUTileCopy checks a copy whose first operand is its buffer in shared memory.
func verifyNVGPUTileCopy(c *checker, op *ir.Stmt) {
	buffer, descriptor, coordinates := &op.Operands[0], op.Operand("tensorMapDescriptor"), op.Group("coordinates")
	checkNVGPUTensorMap(c, op, spanOfType(descriptor), descriptor.Type)
	checkNVGPUShared(c, op, spanOfType(buffer), buffer.Type)
	checkNVGPUBoxRank(c, coordinates)
	tile := nvgpuHeld(descriptor.Type)
	if tile == nil {
		return
	}
	if tile.Elem != buffer.Type.Elem {
		c.Errorf(spanOfType(buffer), diag.TypeMismatch, "%s holds %s, but the tiles of %s hold %s", buffer, buffer.Type.Elem, descriptor, tile.Elem).
			Relate(spanOfType(descriptor), "the type of %s", descriptor)
	}
	if !slices.Equal(tile.Shape, buffer.Type.Shape) {
		c.Errorf(spanOfType(buffer), diag.ShapeMismatch, "%s has shape %s, but the tiles of %s have shape %s", buffer, ir.SizesString(buffer.Type.Shape), descriptor, ir.SizesString(tile.Shape)).
			Relate(spanOfType(descriptor), "the type of %s", descriptor)
	}
	if tile.Rank() > 0 {
		row := tile.Shape[tile.Rank()-1]
		if bytes, known := nvgpuBytes(row, tile.Elem); known && bytes%nvgpuRowMultiple != 0 {
			c.Errorf(spanOfType(descriptor), diag.InvalidType, "a row of a tile is a multiple of %d bytes, but %d x %s is %d", nvgpuRowMultiple, row, tile.Elem, bytes)
		}
	}
	checkIndexCount(c, op, "coordinates", tile)
}
