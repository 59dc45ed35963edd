package schedule

import "irls/internal/kir"

// A multiplier is the part of a kernel that holds the sums.
type multiplier interface {
	allocate()
	// multiply adds the product of the operands' tiles in one slot.
	// It calls meanwhile once it has asked for some factors, with a test of whether they are the first.
	multiply(slot kir.Index, meanwhile func(first kir.Expr))
	// unload writes the warp's sums to a tile, from a row on.
	unload(to sharedTile, top kir.Index)
}

// bothTiles names the operands' tiles for a barrier.
const bothTiles = "operand_tiles"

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

// trips returns how many tiles along K a block takes.
func (b *matmulBuilder) trips() kir.Index {
	return b.define("trips", kir.Offset, kir.Index{}, b.depth.CeilOver(kir.Fixed(b.step*b.splits)))
}

// depthAt returns where along K the tiles of one of the block's trips start.
func (b *matmulBuilder) depthAt(trip kir.Index) kir.Index {
	if b.splits > 1 {
		trip = kir.BlockY.Read(kir.Offset).Index().Times(b.trips()).Plus(trip)
	}
	return trip.Scaled(b.step)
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
	}
	b.pipelineLoop(kir.Prolog, kir.Index{}, ahead, func(trip kir.Index) {
		exists := kir.Lt.Of(trip, trips)
		if trips.Minus(ahead).IsNatural() {
			exists = kir.True
		}
		prefetch(trip, trip, exists)
		b.add(&kir.CpAsyncCommit{Origin: b.origin})
	})
	b.pipelineLoop(kir.Main, kir.Index{}, trips, func(trip kir.Index) {
		b.add(&kir.CpAsyncWait{Origin: b.origin, Keep: b.stages - 2})
		b.sync(kir.ReadAfterWrite, bothTiles)
		next := trip.Plus(ahead)
		unit.multiply(b.slot(trip), func(first kir.Expr) {
			if !ahead.Minus(trips).IsNatural() {
				prefetch(next, b.slot(next), kir.All(first, kir.Lt.Of(next, trips)))
			}
		})
		b.add(&kir.CpAsyncCommit{Origin: b.origin})
	})
	b.add(&kir.CpAsyncWait{Origin: b.origin})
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
		prefetch(trip.Plus(one), b.slot(trip.Plus(one)), func() { unit.multiply(b.slot(trip), func(kir.Expr) {}) })
	})
	b.pipelineLoop(kir.Epilog, last, trips, func(trip kir.Index) {
		b.sync(kir.ReadAfterWrite, bothTiles)
		unit.multiply(b.slot(trip), func(kir.Expr) {})
	})
}
