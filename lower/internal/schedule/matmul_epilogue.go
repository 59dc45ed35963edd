package schedule

import (
	"slices"

	"irls/internal/kir"
	"irls/lower/internal/scalar"
)

// epilogue passes the sums through Shared memory, in the operands' place, so that each thread gets whole vectors
// of rows. It computes all that the job stores from those. Unless it is zero, limit bounds the vectors.
func (b *matmulBuilder) epilogue(unit multiplier, limit int64) {
	tile := sharedTile{buffer: &kir.Buffer{Name: "sums_tile", Elem: b.sum, Space: kir.Shared}, rows: b.outputRows(b.tiling), columns: b.tile[alongN]}
	if b.form != nil {
		tile.chunk = matrixRows // which is what four lanes write
	}
	b.sync(kir.WriteAfterRead, bothTiles)
	b.add(&kir.Allocate{Origin: b.origin, Buffer: tile.buffer, Size: kir.Fixed(tile.elements()), At: kir.Index{}, Alias: b.operands[alongM].shared})

	b.chooseOutputWidth(atMostIfSet(min(tile.columns, tile.elements()/b.threads()), limit))
	rounds, warpsInRound := b.tile[alongM]/tile.rows, kir.Fixed(tile.rows/b.warpTile(alongM))
	b.repeat(kir.For{Rolled: true}, "round", rounds, func(round kir.Index) {
		b.onlyIf(kir.ManualGuard, kir.Compare(kir.Eq, b.warp[alongM].Over(warpsInRound), round), func() {
			unit.unload(tile, b.warp[alongM].Mod(warpsInRound).Scaled(b.warpTile(alongM)))
		})
		b.sync(kir.ReadAfterWrite, tile.buffer.Name)
		b.repeat(kir.For{}, "piece", tile.elements()/b.width/b.threads(), func(piece kir.Index) {
			position := b.thread.Plus(piece.Scaled(b.threads())).Scaled(b.width)
			b.finishVector(tile, round.Scaled(tile.rows), kir.Unflatten(position, []kir.Index{kir.Fixed(tile.rows), kir.Fixed(tile.columns)}))
		})
		if rounds > 1 {
			b.sync(kir.WriteAfterRead, tile.buffer.Name)
		}
	})
	if b.width > 1 {
		b.assumed[b.width] = b.vectors
	}
}

// chooseOutputWidth takes the widest vectors in which the last result can be stored. Where the operands
// go element by element so does that, and one kernel serves any alignment.
func (b *matmulBuilder) chooseOutputWidth(limit int64) {
	for _, t := range slices.Concat(b.Group.Inputs, b.Group.Stores) {
		limit = min(limit, kir.MaxVectorBytes/t.Elem.Bytes())
	}
	if max(b.operands[alongM].width, b.operands[alongN].width) == 1 {
		limit = 1
	}
	row, column := b.coordinate("", kir.Offset, b.extents[alongM]), b.coordinate("", kir.Offset, b.extents[alongN])
	position := b.Sizes.Position(b.stage, b.point(b.batch, [2]kir.Index{row.Index(), column.Index()}, kir.Index{}))
	t := b.Group.Stores[len(b.Group.Stores)-1]
	width := b.widest(b.place(t, kir.Unflatten(position, b.Sizes.All(t.Sizes))), kir.True, column, limit)
	b.vectors = b.assumed[width]
	b.width, b.lanes = width, kir.Fixed(width)
	b.lane = b.variable("e", kir.I32, b.lanes)
}

// finishVector computes and stores the results for the vector at some place in a tile of sums,
// whose first row is top in the block's.
func (b *matmulBuilder) finishVector(tile sharedTile, top kir.Index, at []kir.Index) {
	row, isRow := b.position("row", b.corner[alongM].Plus(top).Plus(at[0]), b.extents[alongM], b.tile[alongM])
	column, isColumn := b.position("column", b.corner[alongN].Plus(at[1]), b.extents[alongN], b.tile[alongN])
	kind := kir.Vectorize
	if b.width == 1 {
		kind = kir.Inline
	}
	b.onlyIf(kind, kir.All(isRow, isColumn), func() {
		width := min(b.width, kir.MaxVectorBytes/b.sum.Bytes())
		totals := b.registers(localArray("totals", b.sum), b.width/width, width, false)
		b.unroll("part", b.width/width, func(part kir.Index) {
			b.move(&kir.Element{Buffer: totals, Offset: part}, b.inTile(tile, "sums_from", kir.Index{}, at[0], at[1].Plus(part.Scaled(width))), width)
		})
		total := elementOf(totals, width, b.lane.Index().Mod(b.lanes))

		c := b.newCourse("column", kir.Offset, b.extents[alongN], column, kir.Index{}, kir.Fixed(1))
		c.first = column.Var()
		var done *sweep
		b.sweep(c, false, func(s *sweep) {
			position := b.Sizes.Position(b.stage, b.point(b.batch, [2]kir.Index{row, s.position.Index()}, kir.Index{}))
			b.finishProduct(position, total)
			for _, t := range b.Group.Stores {
				s.store(t, position)
			}
			done = s
		})
		b.add(slices.Concat(done.late, done.eachLane(), done.stores)...)
	})
}

// finishProduct adds the initial value to a total, and makes that the element of the product with a position.
func (b *matmulBuilder) finishProduct(position kir.Index, total kir.Expr) {
	result := b.stage.Outputs[0].Tensor
	point := b.stage.PointOf(result, kir.Unflatten(position, b.Sizes.All(result.Sizes)))
	if init := b.inits(b.stage, point)[0]; init != nil && !kir.Is(init, scalar.Zero(result.Elem)) {
		total = b.stage.Combiners[0].Of(scalar.Widen(init), total)
	}
	b.rememberResults(b.stage, point, rounded(b.stage, []kir.Expr{total}))
}
