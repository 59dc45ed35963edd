package ops

import (
	"slices"

	"irls/internal/affine"
	"irls/internal/diag"
	"irls/internal/ir"
)

func linalgPackOps() []*def {
	const tiling = "(`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos " +
		"`inner_tiles` `=` custom<Mixed>($inner_tiles, $static_inner_tiles) `into` $dest attr-dict `:` type($source) `->` type($dest)"
	source, dest, tiles := one("source", rankedTensor), one("dest", rankedTensor), many("inner_tiles", indexType)
	own := attrs{optionalAttr("outer_dims_perm", denseI64s), attr("inner_dims_pos", denseI64s), attr("static_inner_tiles", denseI64s)}
	return []*def{{
		Name:       "linalg.pack",
		Doc:        "Cuts some dimensions of a tensor into tiles, which become its innermost dimensions.",
		Format:     "$source (`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)? " + tiling,
		Directives: directives{"Mixed": mixedList},
		Operands:   slots{source, dest, optional("padding_value", anyType), tiles},
		Results:    slots{one("result", sameAs("dest"))},
		Attrs:      own,
		Traits:     ir.Pure,
		Verify:     verifyLinalgPack,
	}, {
		Name:       "linalg.unpack",
		Doc:        "Joins the tiles of a packed tensor back into whole dimensions, and drops any padding.",
		Format:     "$source " + tiling,
		Directives: directives{"Mixed": mixedList},
		Operands:   slots{source, dest, tiles},
		Results:    slots{one("result", sameAs("dest"))},
		Attrs:      own,
		Traits:     ir.Pure,
		Verify:     func(c *checker, op *ir.Stmt) { linalgCheckTiling(c, op, op.Operand("dest"), op.Operand("source")) },
	}}
}

func verifyLinalgPack(c *checker, op *ir.Stmt) {
	source, dest := op.Operand("source"), op.Operand("dest")
	if linalgCheckTiling(c, op, source, dest); c.Failed() {
		return
	}
	if padding := op.Operand("padding_value"); padding != nil {
		if !padding.Type.Matches(source.Type.Elem) {
			c.Errorf(spanOfType(padding), diag.TypeMismatch, "%s pads %s, so its type is %s, not %s", padding, source, source.Type.Elem, padding.Type)
		}
		return
	}
	tiles := linalgKnownTiles(c, op)
	for i, dim := range op.Ints("inner_dims_pos") {
		outer := int(dim)
		if permutation := op.Ints("outer_dims_perm"); len(permutation) > 0 {
			outer = slices.Index(permutation, dim)
		}
		switch size, tile, count := source.Type.Shape[dim], tiles[i], dest.Type.Shape[outer]; {
		case size == ir.Dynamic:
		case tile != ir.Dynamic && size%tile != 0:
			c.Errorf(op.AttrSpan("static_inner_tiles"), diag.ShapeMismatch, "dimension %d of %s has size %d, which tiles of %d do not divide; the last tile needs a padding_value", dim, source, size, tile)
		case tile == ir.Dynamic && count > 0 && size%count != 0:
			c.Errorf(spanOfType(dest), diag.ShapeMismatch, "dimension %d of %s has size %d, which does not make %d equal tiles; the last tile needs a padding_value", dim, source, size, count)
		}
	}
}

// linalgKnownTiles returns the tile sizes, with those of constants filled in.
func linalgKnownTiles(c *checker, op *ir.Stmt) []int64 {
	tiles := slices.Clone(op.Ints("static_inner_tiles"))
	operand, _ := op.OperandRange("inner_tiles")
	for i, tile := range tiles {
		if tile == ir.Dynamic {
			if n, ok := c.Self().Constant(operand).(ir.Int); ok {
				tiles[i] = n.Value
			}
			operand++
		}
	}
	return tiles
}

// linalgCheckTiling checks that packed has the shape of plain, cut into the op's tiles.
func linalgCheckTiling(c *checker, op *ir.Stmt, plain, packed *ir.Operand) {
	tiles, dims, permutation := op.Ints("static_inner_tiles"), op.Ints("inner_dims_pos"), op.Ints("outer_dims_perm")
	tilesSpan, rank := op.AttrSpan("static_inner_tiles"), plain.Type.Rank()
	linalgCheckDimensions(c, op, "inner_dims_pos", plain)
	linalgCheckDimensions(c, op, "outer_dims_perm", plain)
	switch values := len(op.Group("inner_tiles")); {
	case len(permutation) > 0 && len(permutation) != rank:
		c.Errorf(op.AttrSpan("outer_dims_perm"), diag.CountMismatch, "'outer_dims_perm' lists all %d dimensions of %s or none, not %d", rank, plain, len(permutation))
	case len(tiles) != len(dims):
		c.Errorf(tilesSpan, diag.CountMismatch, "'inner_dims_pos' names %s to tile, but this gives %s", diag.Count(len(dims), "dimension"), diag.Count(len(tiles), "tile size"))
	case values < ir.CountDynamic(tiles):
		c.Errorf(tilesSpan, diag.CountMismatch, "this has %s, but only %s for them", diag.Count(ir.CountDynamic(tiles), "dynamic tile size"), diag.Count(values, "operand"))
	case slices.ContainsFunc(linalgKnownTiles(c, op), func(tile int64) bool { return tile == 0 }):
		c.Errorf(tilesSpan, diag.InvalidAttribute, "a tile cannot have size 0")
	case packed.Type.Rank() != rank+len(tiles):
		c.Errorf(spanOfType(packed), diag.ShapeMismatch, "%s needs the %s of %s and one for each of %s: rank %d, not %d",
			packed, diag.Count(rank, "dimension"), plain, diag.Count(len(tiles), "tile size"), rank+len(tiles), packed.Type.Rank())
	case !slices.Equal(packed.Type.Shape[rank:], tiles):
		c.Errorf(spanOfType(packed), diag.ShapeMismatch, "the last sizes of %s are those of a tile, with ? for each one given by a value: %s, not %s",
			packed, ir.SizesString(tiles), ir.SizesString(packed.Type.Shape[rank:])).Relate(tilesSpan, "the tile sizes are given here")
	}
	if c.Failed() {
		return
	}
	for outer, have := range packed.Type.Shape[:rank] {
		dim := int64(outer)
		if len(permutation) > 0 {
			dim = permutation[outer]
		}
		size, tiled := plain.Type.Shape[dim], slices.Index(dims, dim)
		switch {
		case size == ir.Dynamic || have == ir.Dynamic:
		case tiled < 0 && have != size:
			c.Errorf(spanOfType(packed), diag.ShapeMismatch, "dimension %d of %s is dimension %d of %s, which is not tiled, so its size is %d, not %d", outer, packed, dim, plain, size, have)
		case tiled >= 0 && tiles[tiled] != ir.Dynamic:
			if want, _ := affine.Fold(affine.CeilDiv, size, tiles[tiled]); have != want {
				c.Errorf(spanOfType(packed), diag.ShapeMismatch, "dimension %d of %s counts the tiles along dimension %d of %s: %d ceildiv %d = %d, not %d",
					outer, packed, dim, plain, size, tiles[tiled], want, have)
			}
		}
	}
}
