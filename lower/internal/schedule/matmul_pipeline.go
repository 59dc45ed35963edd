package schedule

import "irls/internal/kir"

// A multiplier is the part of a kernel that holds the sums.
type multiplier interface {
	allocate()
	// multiply adds the product of the operands' tiles in one slot.
	multiply(slot kir.Index)
	// unload writes the warp's sums to a tile, from a row on.
	unload(to sharedTile, top kir.Index)
}

// bothTiles names the operands' tiles for a barrier.
const bothTiles = "lhs_tile and rhs_tile"

func (b *matmulBuilder) allocateTiles() {
	var at int64
	for _, o := range b.operands {
		b.add(&kir.Allocate{Origin: b.origin, Buffer: o.shared, Size: kir.Fixed(b.stages * o.layout(b.tiling).elements()), At: kir.Fixed(at)})
		at += o.stageBytes(b.tiling)
	}
}

func (b *matmulBuilder) sync(hazard kir.Hazard, buffer string) {
	b.add(&kir.BlockSync{Origin: b.origin, Hazard: hazard, Buffer: buffer})
}

// trips returns how many tiles there are along K.
func (b *matmulBuilder) trips() kir.Index {
	return b.define("trips", kir.Offset, kir.Index{}, b.depth.CeilOver(kir.Fixed(b.step)))
}

// pipelineLoop builds one stage of the loop along K, unless it has no trips.
func (b *matmulBuilder) pipelineLoop(stage kir.LoopStage, start, stop kir.Index, build func(trip kir.Index)) {
	if start.Minus(stop).IsNatural() {
		return
	}
	trip := b.variable("trip", kir.Offset, kir.Index{})
	loop := &kir.For{Origin: b.origin, Var: trip, Start: start, Stop: stop, Step: kir.Fixed(1), Stage: stage, Rolled: stage == kir.Main}
	b.inside(&loop.Body, func() { build(trip.Index()) })
	b.add(loop)
}

func (b *matmulBuilder) slot(trip kir.Index) kir.Index { return trip.Mod(kir.Fixed(b.stages)) }

// copyingLoop keeps copies for all but one of the stages in flight. Each trip commits a group, even an empty
// one, so the wait always means the same. The one barrier also frees the slot that the last trip read.
func (b *matmulBuilder) copyingLoop(unit multiplier) {
	trips, ahead := b.trips(), kir.Fixed(b.stages-1)
	prefetch := func(trip, slot kir.Index, exists kir.Expr) {
		b.onlyIf(kir.ManualGuard, exists, func() {
			for _, o := range b.operands {
				b.copyAsync(o, trip, slot)
			}
		})
		b.add(&kir.CpAsyncCommit{Origin: b.origin})
	}
	b.pipelineLoop(kir.Prolog, kir.Index{}, ahead, func(trip kir.Index) {
		prefetch(trip, trip, kir.Any(kir.Compare(kir.Lt, trip, trips), decided(trips.Minus(ahead).IsNatural())))
	})
	b.pipelineLoop(kir.Main, kir.Index{}, trips, func(trip kir.Index) {
		b.add(&kir.CpAsyncWait{Origin: b.origin, Keep: b.stages - 2})
		b.sync(kir.ReadAfterWrite, bothTiles)
		next := trip.Plus(ahead)
		prefetch(next, b.slot(next), kir.Compare(kir.Lt, next, trips))
		unit.multiply(b.slot(trip))
	})
	b.add(&kir.CpAsyncWait{Origin: b.origin})
}

func decided(holds bool) kir.Expr {
	if holds {
		return kir.True
	}
	return kir.False
}

// stagingLoop loads the next tiles into registers before it multiplies, and stores them in the other slot afterwards.
func (b *matmulBuilder) stagingLoop(unit multiplier) {
	one, trips := kir.Fixed(1), b.trips()
	prefetch := func(trip, slot kir.Index, meanwhile func()) {
		for _, o := range b.operands {
			b.stageInRegisters(o, trip)
		}
		meanwhile()
		for _, o := range b.operands {
			b.storeStaged(o, slot)
		}
	}
	first := b.bound("first_trips", kir.Min, trips, one)
	last := trips.Minus(first)
	b.pipelineLoop(kir.Prolog, kir.Index{}, first, func(kir.Index) { prefetch(kir.Index{}, kir.Index{}, func() {}) })
	b.pipelineLoop(kir.Main, kir.Index{}, last, func(trip kir.Index) {
		b.sync(kir.ReadAfterWrite, bothTiles)
		prefetch(trip.Plus(one), b.slot(trip.Plus(one)), func() { unit.multiply(b.slot(trip)) })
	})
	b.pipelineLoop(kir.Epilog, last, trips, func(trip kir.Index) {
		b.sync(kir.ReadAfterWrite, bothTiles)
		unit.multiply(b.slot(trip))
	})
}

// locateInOperand returns the stage's point for a place in a trip's tile as that lies in memory, and whether it exists.
func (b *matmulBuilder) locateInOperand(o *operand, trip, row, column kir.Index) (point []kir.Index, exists kir.Expr) {
	if o.deepInMemory {
		row, column = column, row
	}
	across, isAcross := b.position(o.name+"_"+o.side.axis(), b.corner[o.side].Plus(column), b.extents[o.side], b.tile[o.side])
	k, isDeep := b.position(o.name+"_k", trip.Scaled(b.step).Plus(row), b.depth, b.step)
	return b.operandPoint(o, b.batch, across, k), kir.All(isAcross, isDeep)
}

// position names a coordinate in one of the tiles that cover an extent, and tests it unless they fit exactly.
func (b *matmulBuilder) position(name string, value, extent kir.Index, tile int64) (kir.Index, kir.Expr) {
	at := b.let(b.variable(name, kir.Offset, extent), value).Index()
	if isMultiple(extent, tile) {
		return at, kir.True
	}
	return at, kir.Lt.Of(at, extent)
}

func (b *matmulBuilder) copyAsync(o *operand, trip, slot kir.Index) {
	share := o.share(b.tiling)
	b.unroll("j", share.patches, func(patch kir.Index) {
		row, column := share.corner(b.thread, patch)
		point, exists := b.locateInOperand(o, trip, row, column)
		source, inside := b.source(o, point)
		move := &kir.CpAsync{Origin: b.origin, Source: addressOf(source), Count: share.width}
		if exists = kir.All(exists, inside); !kir.Is(exists, kir.True) {
			exists = b.let(b.variable(o.name+"_exists", kir.Bool, kir.Index{}), exists)
			// Even a copy that reads nothing needs a valid address.
			at := b.variable(o.name+"_at", offsetType(source.Offset), kir.Index{})
			b.let(at, &kir.Apply{Op: kir.Select, Of: at.Of, Args: []kir.Expr{exists, source.Offset, kir.Index{}}})
			move.Source = &kir.Address{Buffer: source.Buffer, Offset: at.Index()}
			move.Valid = kir.Select.Of(exists, kir.Int(kir.I32, share.width), kir.Int(kir.I32, 0))
		}
		move.To = addressOf(b.inTile(o.layout(b.tiling), o.name+"_to", slot, row, column))
		b.add(move)
	})
}

// offsetType returns a type that holds an offset. The host's test for 32 bits knows nothing of what may be negative.
func offsetType(offset kir.Index) kir.Type {
	t := kir.Offset
	offset.EachVar(func(v *kir.Var) {
		if !v.Natural {
			t = kir.I64
		}
	})
	return t
}

func (b *matmulBuilder) stageInRegisters(o *operand, trip kir.Index) {
	share := o.share(b.tiling)
	b.registers(o.staged, share.patches*share.rows, share.width, true)
	b.unroll("j", share.patches*share.rows, func(j kir.Index) {
		row, column := share.corner(b.thread, j.Over(kir.Fixed(share.rows)))
		point, exists := b.locateInOperand(o, trip, row.Plus(j.Mod(kir.Fixed(share.rows))), column)
		to := &kir.Element{Buffer: o.staged, Offset: j}
		if share.width == 1 {
			b.onlyIf(kir.Inline, exists, func() { b.assign(to, b.read(o.read, point)) })
			return
		}
		source, inside := b.source(o, point)
		b.onlyIf(kir.Vectorize, kir.All(exists, inside), func() { b.move(to, source, share.width) })
	})
}

func (b *matmulBuilder) storeStaged(o *operand, slot kir.Index) {
	share, tile, use := o.share(b.tiling), o.layout(b.tiling), o.name+"_to"
	b.unroll("j", share.patches, func(patch kir.Index) {
		row, column := share.corner(b.thread, patch)
		if !o.transposes() {
			b.move(b.inTile(tile, use, slot, row, column), &kir.Element{Buffer: o.staged, Offset: patch}, share.width)
			return
		}
		b.unroll("e", share.width, func(e kir.Index) {
			to := b.inTile(tile, use, slot, column.Plus(e), row)
			staged := func(r kir.Index) *kir.Element {
				return elementOf(o.staged, share.width, patch.Scaled(share.rows).Plus(r).Scaled(share.width).Plus(e))
			}
			if share.rows == 1 {
				b.assign(to, staged(kir.Index{}))
				return
			}
			word := b.registers(localArray(o.name+"_word", o.elem), 1, share.rows, false)
			b.unroll("r", share.rows, func(r kir.Index) { b.assign(elementOf(word, share.rows, r), staged(r)) })
			b.move(to, &kir.Element{Buffer: word}, share.rows)
		})
	})
}
