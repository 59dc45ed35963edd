package schedule

import (
	"fmt"
	"slices"

	"irls/internal/kir"
	"irls/internal/mma"
	"irls/lower/internal/fusion"
	"irls/lower/internal/scalar"
)

// Matmul is the family of tiled contractions.
const Matmul kir.Family = "matmul"

// A matmulSide is one of the two axes of a product, and the operand that runs along it.
type matmulSide int

const (
	alongM matmulSide = iota
	alongN
)

var sides = []matmulSide{alongM, alongN}

// A product is the contraction of a job, as a batch of matrices.
type product struct {
	*fusion.Contraction
	stage          *fusion.Stage
	extents        [2]kir.Index
	batches, depth kir.Index
	sum            kir.Type
	form           *mma.Form // nil if the tensor cores cannot do it
}

// A matmulBuilder writes one kernel for a product. Each block takes a tile of the result.
type matmulBuilder struct {
	*builder
	*product
	tiling
	splits   int64 // blocks that share a tile, each with a part of K
	fallback bool  // it runs only where the operands turn out not to be aligned
	operands [2]*operand
	assumed  assumptions
	names    map[string]*kir.Var

	thread, batch kir.Index
	corner        [2]kir.Index // of the block's tile
	warp          [2]kir.Index // which of the block's warps this is
	laneInWarp    kir.Index
	sums          *kir.Buffer
	sumLanes      int64
}

// matmulKernels returns nil unless the job is a contraction that is worth tiling. If the best kernel
// needs aligned operands, a second one moves single elements.
func matmulKernels(job Job) []*kir.Kernel {
	i := slices.IndexFunc(job.Group.Stages, func(s *fusion.Stage) bool { return s.Contraction != nil })
	if i < 0 {
		return nil
	}
	p := newProduct(job, job.Group.Stages[i])
	if p.depth.Is(0) { // One operand's type says so, though the other's does not.
		return nil
	}
	best, vectorize := buildMatmul(job, p, job.steering(), false)
	if vectorize == nil {
		return []*kir.Kernel{best}
	}
	job.Name += "_unaligned"
	fallback, _ := buildMatmul(job, p, fusion.Steering{Vector: 1}, true)
	return []*kir.Kernel{best, fallback}
}

func newProduct(job Job, stage *fusion.Stage) *product {
	c := stage.Contraction
	extent := func(axes []int) kir.Index { return job.Sizes.Of(kir.Product(stage.ExtentsOf(axes))) }
	p := &product{
		Contraction: c, stage: stage, sum: scalar.Wide(stage.Outputs[0].Tensor.Elem),
		extents: [2]kir.Index{extent(c.M), extent(c.N)}, batches: extent(c.Batch), depth: extent(c.K),
	}
	for _, form := range kir.PlainMmaForms(stage.Reads[0].Tensor.Elem, p.sum, c.Unsigned) {
		if c.Widens && form.Capability() <= job.Target.Capability {
			p.form = &form
		}
	}
	return p
}

// tiles returns how many of a size cover the results.
func (p *product) tiles(size [2]int64) kir.Index {
	return p.batches.Times(p.extents[alongM].CeilOver(kir.Fixed(size[alongM]))).Times(p.extents[alongN].CeilOver(kir.Fixed(size[alongN])))
}

// buildMatmul returns a kernel, and what it needs of the operands' alignment.
func buildMatmul(job Job, p *product, asked fusion.Steering, fallback bool) (*kir.Kernel, *kir.Condition) {
	b := &matmulBuilder{builder: newBuilder(job, Matmul, kir.Offset), product: p, fallback: fallback, assumed: assumptions{}, names: map[string]*kir.Var{}}
	b.origin = p.stage.Origin
	for _, s := range sides {
		b.operands[s] = b.newOperand(s, asked.Vector)
	}
	b.tiling, b.splits = b.chooseTiling(asked), 1
	if !fallback {
		b.splits = b.chooseSplit()
	}
	b.locate()

	var unit multiplier = &scalarUnit{matmulBuilder: b}
	how := "in registers"
	if p.form != nil {
		unit, how = &tensorUnit{matmulBuilder: b}, "on the tensor cores"
	}
	b.allocateTiles()
	unit.allocate()
	if b.async {
		b.copyingLoop(unit)
	} else {
		b.stagingLoop(unit)
	}
	if b.splits > 1 {
		b.joinSplits()
	}
	b.epilogue(unit, asked.Vector)

	b.kernel.Summary = fmt.Sprintf("Each block multiplies a %d x %d tile of the result %s, %d of K at a time.", b.tile[alongM], b.tile[alongN], how, b.step)
	if b.splits > 1 {
		b.kernel.Summary += fmt.Sprintf(" %d blocks share its K.", b.splits)
	}
	b.kernel.Block[0], b.kernel.SharedBytes = kir.Fixed(b.threads()), kir.Fixed(b.sharedBytes(b.tiling))
	vectorize := b.assumed.condition()
	b.kernel.Variants = b.variants(vectorize)
	b.kernel.Resident = b.resident()
	return b.kernel, vectorize
}

func (b *matmulBuilder) variants(vectorize *kir.Condition) []kir.Variant {
	b.reach(b.depth)
	narrow := b.narrowTest()
	if kir.Is(narrow, kir.False) {
		return []kir.Variant{{Offset: kir.I64, When: when(vectorize)}}
	}
	small := condition("fits_32_bits", narrow)
	variants := []kir.Variant{{Offset: kir.I32, When: when(vectorize, small)}}
	if vectorize == nil && small != nil {
		variants = append(variants, kir.Variant{Offset: kir.I64})
	}
	return variants
}

// point returns the stage's point for a row and a column of one product, and a position along K.
func (b *matmulBuilder) point(batch kir.Index, at [2]kir.Index, k kir.Index) []kir.Index {
	point := make([]kir.Index, len(b.stage.Extents))
	spread := func(position kir.Index, axes []int) {
		for i, x := range kir.Unflatten(position, b.Sizes.All(b.stage.ExtentsOf(axes))) {
			point[axes[i]] = x
		}
	}
	spread(batch, b.Batch)
	spread(at[alongM], b.M)
	spread(at[alongN], b.N)
	spread(k, b.K)
	return point
}

// locate says where the thread is in its block, and the block in the result.
func (b *matmulBuilder) locate() {
	b.thread = b.define("thread", kir.I32, kir.Fixed(b.threads()), kir.ThreadX.Read(kir.I32).Index())
	b.laneInWarp = b.define("lane", kir.I32, kir.Fixed(kir.WarpSize), b.thread.Mod(kir.Fixed(kir.WarpSize)))
	warps := []kir.Index{kir.Fixed(b.warps[alongM]), kir.Fixed(b.warps[alongN])}
	var counts [2]kir.Index
	for s, at := range kir.Unflatten(b.thread.Over(kir.Fixed(kir.WarpSize)), warps) {
		b.warp[s] = b.define("warp_"+matmulSide(s).axis(), kir.I32, warps[s], at)
		counts[s] = b.define("tiles_"+matmulSide(s).axis(), kir.Offset, kir.Index{}, b.extents[s].CeilOver(kir.Fixed(b.tile[s])))
	}
	b.kernel.Grid[0], b.kernel.Grid[1] = b.tiles(b.tile), kir.Fixed(b.splits)
	tiles := counts[alongM].Times(counts[alongN])
	at := kir.Unflatten(kir.BlockX.Read(kir.Offset).Index(), []kir.Index{b.batches, tiles})
	b.batch = b.define("batch", kir.Offset, b.batches, at[0])
	for s, tile := range b.tileAt(b.define("tile", kir.Offset, tiles, at[1]), counts[alongM], counts[alongN]) {
		b.corner[s] = b.define(matmulSide(s).axis()+"0", kir.Offset, kir.Index{}, tile.Scaled(b.tile[s]))
	}
}

// tileAt returns the row and the column of the tile with a position in the order of the blocks. They snake
// down and up the columns of a band of rows, so that those that run together find their operands in L2.
func (b *matmulBuilder) tileAt(position, rows, columns kir.Index) []kir.Index {
	if rows.Is(1) || columns.Is(1) {
		return kir.Unflatten(position, []kir.Index{rows, columns})
	}
	top, height := kir.Index{}, rows
	if band := kir.Fixed(MatmulTuning.Band); !band.Minus(rows).IsNatural() {
		top = b.define("band_top", kir.Offset, kir.Index{}, position.Over(band.Times(columns)).Times(band))
		position = b.define("in_band", kir.Offset, kir.Index{}, position.Mod(band.Times(columns)))
		if height = band; !isMultiple(rows, MatmulTuning.Band) {
			height = b.bound("band_height", kir.Min, rows.Minus(top), band)
		}
	}
	pair := b.swizzle("snake", kir.ZShape, position.Over(height), position.Mod(height), columns, height)
	return []kir.Index{top.Plus(b.half("tile_row", kir.Offset, pair, true)), b.half("tile_column", kir.Offset, pair, false)}
}

func (s matmulSide) axis() string { return [...]string{"m", "n"}[s] }

func isMultiple(x kir.Index, n int64) bool {
	_, ok := x.Exactly(kir.Fixed(n))
	return ok
}
