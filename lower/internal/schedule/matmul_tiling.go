package schedule

import (
	"cmp"
	"fmt"
	"slices"

	"irls/internal/kir"
	"irls/lower/internal/fusion"
)

// registerFile is how many registers a multiprocessor has, and mostRegisters how many one thread can name.
const registerFile, mostRegisters = 64 << 10, 256

// A tiling says how a product is divided among blocks, warps and trips.
type tiling struct {
	tile   [2]int64 // of the result, for one block
	step   int64    // along K, for one trip
	warps  [2]int64
	stages int64
	async  bool // the operands reach Shared memory by cp.async, not through registers
}

func (t tiling) threads() int64 { return t.warps[alongM] * t.warps[alongN] * kir.WarpSize }

func (t tiling) warpTile(s matmulSide) int64 { return t.tile[s] / t.warps[s] }

// chooseTiling returns the first tiling that follows what is asked and fits the GPU.
func (b *matmulBuilder) chooseTiling(asked fusion.Steering) tiling {
	if asked.Block&(asked.Block-1) != 0 {
		decline("irls.block", "the threads of a matmul are a power of two")
	}
	if most := kir.MaxVectorBytes / min(b.operands[alongM].elem.Bytes(), b.operands[alongN].elem.Bytes()); asked.Vector > most {
		decline("irls.vector", "one access holds at most %d of the operands' elements", most)
	}
	var objection string
	for _, shape := range b.shapes(asked) {
		for _, threads := range b.blockSizes(asked) {
			t := b.newTiling(shape, threads, b.form != nil || asked.Stages > 2)
			reason := b.objection(t)
			if reason == "" {
				return b.withStages(t, asked.Stages)
			}
			objection = cmp.Or(objection, reason)
		}
	}
	attribute := "irls.tile"
	if asked.Tile[0] == 0 {
		attribute = "irls.block"
	}
	decline(attribute, "%s", objection)
	return tiling{}
}

// shapes lists the tiles to try, each as M, N and K.
func (b *matmulBuilder) shapes(asked fusion.Steering) [][3]int64 {
	if asked.Tile[0] > 0 {
		return [][3]int64{asked.Tile}
	}
	step := MatmulTuning.ScalarDepth
	if b.form != nil {
		step = MatmulTuning.TensorDepthBytes / b.form.A.Bytes()
	}
	large, small := MatmulTuning.LargeTile, MatmulTuning.SmallTile
	shapes := [][3]int64{{small, small, step}, {small, small, step / 2}, {large, large, step}, {small / 2, small / 2, step}}
	if b.wantsLargeTiles() {
		shapes = slices.Insert(shapes, 0, shapes[2])
	}
	return shapes
}

func (b *matmulBuilder) wantsLargeTiles() bool {
	for _, extent := range b.extents {
		if n, fixed := extent.Constant(); fixed && n <= MatmulTuning.SmallTile {
			return false
		}
	}
	tiles, fixedTiles := b.tiles([2]int64{MatmulTuning.LargeTile, MatmulTuning.LargeTile}).Constant()
	_, fixedDepth := b.depth.Constant()
	seldomRuns := b.fallback && fixedTiles && fixedDepth // Then only a pointer can be amiss, and small tiles compile faster.
	return (b.form != nil || b.sum == kir.F32) && (!fixedTiles || tiles >= b.Target.Multiprocessors) && !seldomRuns
}

func (b *matmulBuilder) blockSizes(asked fusion.Steering) []int64 {
	usual := MatmulTuning.ScalarThreads
	if b.form != nil {
		usual = MatmulTuning.TensorThreads
	}
	switch {
	case asked.Block > 0:
		return []int64{asked.Block}
	case asked.Tile[0] > 0:
		return []int64{usual, usual * 2, usual * 4, usual / 2, usual / 4, kir.WarpSize}
	}
	return []int64{usual, usual * 2}
}

// newTiling divides a tile among the warps, as squarely as it can.
func (b *matmulBuilder) newTiling(shape [3]int64, threads int64, wantsAsync bool) tiling {
	t := tiling{tile: [2]int64{shape[0], shape[1]}, step: shape[2], warps: [2]int64{1, 1}, stages: 2}
	for t.threads() < threads {
		if t.warpTile(alongM) >= t.warpTile(alongN) {
			t.warps[alongM] *= 2
		} else {
			t.warps[alongN] *= 2
		}
	}
	t.async = wantsAsync && b.Target.Capability >= kir.AsyncCapability
	for _, o := range b.operands {
		t.async = t.async && o.inMemory && o.share(t).width*o.elem.Bytes() >= wordBytes
	}
	return t
}

// objection returns why a tiling is no good, or "".
func (b *matmulBuilder) objection(t tiling) string {
	leastWarpTile, leastStep, mostSums := [2]int64{2 * laneGrid[alongM], 2 * laneGrid[alongN]}, int64(1), MatmulTuning.ScalarSums
	if b.form != nil {
		leastWarpTile, leastStep, mostSums = [2]int64{fragmentRows, fragmentRows}, fragmentDepth(b.form), MatmulTuning.TensorSums
	}
	subject := fmt.Sprintf("with %d threads on a tile of %d x %d x %d, ", t.threads(), t.tile[alongM], t.tile[alongN], t.step)
	var copies, staging int64
	for _, o := range b.operands {
		share := o.share(t)
		if share.patches == 0 {
			return subject + "some would have nothing to load"
		}
		copies += share.patches
		staging += share.registers(o.elem)
	}
	if !b.operands[alongM].linear || !b.operands[alongN].linear {
		mostSums = MatmulTuning.ScalarSums // Their addresses need the rest.
	}
	budget := min(mostRegisters, registerFile/t.threads())
	switch sums := b.sumRegisters(t); {
	case t.warpTile(alongM) < leastWarpTile[alongM] || t.warpTile(alongN) < leastWarpTile[alongN]:
		return subject + fmt.Sprintf("a warp would have less than %d x %d of the result", leastWarpTile[alongM], leastWarpTile[alongN])
	case t.step < leastStep:
		return fmt.Sprintf("the tensor cores take at least %d of K at a time", leastStep)
	case sums > mostSums || budget < mostRegisters && sums > budget/4:
		return subject + fmt.Sprintf("each would need %d registers for its sums", sums)
	case t.async && copies > MatmulTuning.Copies, !t.async && staging > min(MatmulTuning.StagingRegisters, budget/8):
		return subject + "each would have too much to load at once"
	case b.sharedBytes(t) > b.Target.SharedBytes:
		return subject + b.outOfShared(t)
	}
	return ""
}

func (b *matmulBuilder) sumRegisters(t tiling) int64 {
	return t.tile[alongM] * t.tile[alongN] / t.threads() * ceilDiv(b.sum.Bytes(), wordBytes)
}

func (b *matmulBuilder) outOfShared(t tiling) string {
	return fmt.Sprintf("the tiles would take %d KB of shared memory, and %s has %d", ceilDiv(b.sharedBytes(t), 1<<10), b.Target.Name, b.Target.SharedBytes>>10)
}

// withStages deepens the pipeline of a tiling.
func (b *matmulBuilder) withStages(t tiling, asked int64) tiling {
	switch {
	case !t.async && asked > t.stages:
		decline("irls.stages", "these operands pass through registers, which gives 2 stages; more need sm_80, and copies of 4 bytes or more")
	case asked > 0:
		if t.stages = asked; b.sharedBytes(t) > b.Target.SharedBytes {
			decline("irls.stages", "%s", b.outOfShared(t))
		}
	case t.async:
		if t.stages = MatmulTuning.Stages; b.Target.SharedBytes < MatmulTuning.RoomyBytes {
			t.stages--
		}
		for b.sharedBytes(t) > b.Target.SharedBytes {
			t.stages--
		}
	}
	return t
}

// stageBytes returns how much Shared memory all the stages of one operand take, up to where the next may start.
func (o *operand) stageBytes(t tiling) int64 {
	return ceilDiv(t.stages*o.layout(t).bytes(), bankBytes) * bankBytes
}

func (b *matmulBuilder) operandBytes(t tiling) int64 {
	return b.operands[alongM].stageBytes(t) + b.operands[alongN].stageBytes(t)
}

// outputRows returns how many rows of the result pass through Shared memory at once: those of some whole warps.
func (b *matmulBuilder) outputRows(t tiling) int64 {
	rows := t.tile[alongM]
	for rows > t.warpTile(alongM) && rows*t.tile[alongN]*b.sum.Bytes() > max(b.operandBytes(t), MatmulTuning.OutputBytes) {
		rows /= 2
	}
	return rows
}

func (b *matmulBuilder) sharedBytes(t tiling) int64 {
	return max(b.operandBytes(t), b.outputRows(t)*t.tile[alongN]*b.sum.Bytes())
}

// resident returns how many blocks must fit a multiprocessor. Left to choose, the assembler may spill to fit more.
func (b *matmulBuilder) resident() int64 {
	registers := int64(mostRegisters)
	if b.isLean() {
		registers /= 2
	}
	return max(1, registerFile/registers/b.threads())
}

// isLean reports whether a finished kernel needs few registers besides its sums: it is f32, with constant
// sizes that the tiles divide, one load of each operand a trip, and a simple epilogue.
func (b *matmulBuilder) isLean() bool {
	lean, cost := b.form == nil && b.splits == 1 && b.step == MatmulTuning.ScalarDepth && isMultiple(b.depth, b.step), 0
	for s, o := range b.operands {
		lean = lean && o.elem == kir.F32 && o.linear && o.share(b.tiling).patches == 1 && isMultiple(b.extents[s], b.tile[s])
	}
	for _, stage := range b.Group.Stages {
		cost += stage.Cost
	}
	captures := b.kernel.Captures()
	return lean && b.sum == kir.F32 && b.kernel.Variants[0].Offset == kir.I32 && cost <= MatmulTuning.LeanCost &&
		len(captures) <= MatmulTuning.LeanBuffers && captures[len(captures)-1].Var == nil
}
