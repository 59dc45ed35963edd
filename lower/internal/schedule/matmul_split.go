package schedule

import "irls/internal/kir"

// chooseSplit returns among how many blocks to divide a long K, where the tiles alone would leave half the GPU idle.
func (b *matmulBuilder) chooseSplit() int64 {
	tiles, fixedTiles := b.tiles(b.tile).Constant()
	depth, fixedDepth := b.depth.Constant()
	if !fixedTiles || !fixedDepth || tiles == 0 || 2*tiles >= b.Target.Multiprocessors || depth < MatmulTuning.SplitDepth || b.sum.Bytes() < wordBytes {
		return 1
	}
	return min(MatmulTuning.MostSplits, ceilDiv(2*b.Target.Multiprocessors, tiles))
}

// joinSplits adds up the sums of the blocks that share a tile. Only the last of them to finish goes on.
func (b *matmulBuilder) joinSplits() {
	scratch := func(name string, elem kir.Type, size kir.Index, zeroed bool) kir.Expr {
		buffer := &kir.Buffer{Name: name, Elem: elem, Provenance: kir.Allocated}
		b.Host.Add(&kir.Allocate{Origin: b.origin, Buffer: buffer, Size: size, Zeroed: zeroed})
		return &kir.Address{Buffer: buffer}
	}
	x, y := &kir.Var{Name: "a", Of: b.sum}, &kir.Var{Name: "b", Of: b.sum}
	tiles, area, last := b.kernel.Grid[0], b.tile[alongM]*b.tile[alongN], &kir.Var{Name: "is_last", Of: kir.Bool}
	b.add(&kir.SplitSum{
		Origin: b.origin, Combiner: kir.Combiner{A: x, B: y, Result: b.stage.Combiners[0].Of(x, y)},
		Sums: &kir.Address{Buffer: b.sums}, Count: area / b.threads() / b.sumLanes, Last: last,
		Partials: scratch("partials", b.sum, tiles.Scaled(b.splits*area), false), Tickets: scratch("tickets", kir.I32, tiles, true),
	})
	b.onlyIf(kir.ReductionWrite, kir.Not.Of(last), func() { b.add(&kir.Return{Origin: b.origin}) })
}
