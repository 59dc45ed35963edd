package schedule

import (
	"irls/internal/kir"
	"irls/internal/mma"
	"irls/lower/internal/scalar"
)

// One ldmatrix loads a fragment: two by two matrices, so this many of M or N.
const matrixRows, fragmentRows = 8, 16

// fragmentDepth returns how much of K a fragment holds.
func fragmentDepth(form *mma.Form) int64 { return 2 * kir.MatrixRowBytes / form.A.Bytes() }

func (b *matmulBuilder) allocateSums(lanes int64) {
	b.sums, b.sumLanes = b.registers(localArray("sums", b.sum), b.tile[alongM]*b.tile[alongN]/b.threads()/lanes, lanes, true), lanes
}

// A tensorUnit multiplies with mma. Each lane holds a pair of sums from each 8 x 8 of its warp's tile. The pairs
// are in row-major order of the 16 x 8 that the largest mma makes, and there the upper comes first.
type tensorUnit struct {
	*matmulBuilder
	fragments [2]*kir.Buffer
}

// perRegister returns how many elements of an operand one register holds.
func (u *tensorUnit) perRegister() int64 { return wordBytes / u.form.A.Bytes() }

func (u *tensorUnit) allocate() {
	u.allocateSums(2)
	for s, o := range u.operands {
		elements := u.warpTile(o.side) * fragmentDepth(u.form) / kir.WarpSize
		u.fragments[s] = u.registers(kir.InWords(localArray(o.name+"_fragments", o.elem)), elements, 1, false)
	}
}

// pair returns the position among the sums of the pair from an 8 x 8.
func (u *tensorUnit) pair(row, column kir.Index) kir.Index {
	two := kir.Fixed(2)
	return row.Over(two).Scaled(u.warpTile(alongN) / matrixRows).Plus(column).Scaled(2).Plus(row.Mod(two))
}

func (u *tensorUnit) register(s matmulSide, position kir.Index) *kir.Address {
	return &kir.Address{Buffer: u.fragments[s], Offset: position.Scaled(u.perRegister())}
}

func (u *tensorUnit) multiply(slot kir.Index, meanwhile func(first kir.Expr)) {
	depth, two := fragmentDepth(u.form), kir.Fixed(2)
	u.unroll("k", u.step/depth, func(k kir.Index) {
		for _, o := range u.operands {
			u.loadFragments(o, slot, k.Scaled(depth))
		}
		meanwhile(kir.Compare(kir.Eq, k, kir.Index{}))
		// The smaller instructions of sm_75 take half of a fragment's depth, and one of them half of its rows.
		u.unroll("half", depth/u.form.K, func(half kir.Index) {
			u.unroll("i", u.warpTile(alongM)/u.form.M, func(i kir.Index) {
				u.unroll("n", u.warpTile(alongN)/u.form.N, func(column kir.Index) {
					row := i.Scaled(u.form.M / matrixRows)
					u.add(&kir.Mma{
						Origin: u.origin, Form: *u.form, Sum: &kir.Address{Buffer: u.sums, Offset: u.pair(row, column)},
						A: u.register(alongM, row.Over(two).Scaled(4).Plus(half.Scaled(2)).Plus(row.Mod(two))),
						B: u.register(alongN, column.Scaled(2).Plus(half)),
					})
				})
			})
		})
	})
}

// loadFragments loads the warp's part of an operand, from some depth in its tile on. An mma wants the four
// matrices of its left operand with M varying fastest, and those of its right one with K.
func (u *tensorUnit) loadFragments(o *operand, slot, k kir.Index) {
	eight, two := kir.Fixed(matrixRows), kir.Fixed(2)
	matrix, row := u.laneInWarp.Over(eight), u.laneInWarp.Mod(eight)
	outer, deeper := matrix.Mod(two), matrix.Over(two)
	if o.side == alongN {
		outer, deeper = deeper, outer
	}
	u.unroll("i", u.warpTile(o.side)/fragmentRows, func(i kir.Index) {
		across := u.warp[o.side].Scaled(u.warpTile(o.side)).Plus(i.Scaled(fragmentRows)).Plus(outer.Times(eight))
		r, c := across, k.Plus(deeper.Scaled(fragmentDepth(u.form)/2))
		if !o.deepInTile {
			r, c = c, r
		}
		from := u.inTile(o.layout(u.tiling), o.name+"_from", slot, r.Plus(row), c)
		u.add(&kir.LoadMatrix{Origin: u.origin, To: u.register(o.side, i.Scaled(4)), Row: addressOf(from), Count: 4, Transposed: !o.deepInTile})
	})
}

func (u *tensorUnit) unload(to sharedTile, top kir.Index) {
	eight := kir.Fixed(matrixRows)
	spot := u.swizzle("spot", kir.Scatter, u.laneInWarp.Mod(eight), u.laneInWarp.Over(eight), eight, kir.Fixed(4))
	row, pair := u.half("spot_row", kir.I32, spot, false), u.half("spot_pair", kir.I32, spot, true)
	row.Var().Limit, pair.Var().Limit = eight, kir.Fixed(4)
	left := u.warp[alongN].Scaled(u.warpTile(alongN))
	u.unroll("m", u.warpTile(alongM)/matrixRows, func(i kir.Index) {
		u.unroll("n", u.warpTile(alongN)/matrixRows, func(n kir.Index) {
			place := u.inTile(to, "sums_to", kir.Index{}, top.Plus(i.Times(eight)).Plus(row), left.Plus(n.Times(eight)).Plus(pair.Scaled(2)))
			u.move(place, &kir.Element{Buffer: u.sums, Offset: u.pair(i, n)}, 2)
		})
	})
}

// laneGrid is how the lanes of a warp lie over its tile without tensor cores.
var laneGrid = [2]int64{4, 8}

// longestRun is the most neighbouring rows or columns that one of those lanes takes.
const longestRun = 4

// A scalarUnit has each thread multiply a few rows by a few columns. They come in runs of a vector, and
// the runs of neighbouring lanes are neighbours, so that no load of them meets a bank twice.
type scalarUnit struct {
	*matmulBuilder
	run     int64
	factors [2]*kir.Buffer
}

// count returns how many rows or columns a thread has.
func (u *scalarUnit) count(s matmulSide) int64 { return u.warpTile(s) / laneGrid[s] }

// start returns where in the warp's tile one of the thread's runs starts.
func (u *scalarUnit) start(s matmulSide, run kir.Index) kir.Index {
	lane := kir.Unflatten(u.laneInWarp, []kir.Index{kir.Fixed(laneGrid[alongM]), kir.Fixed(laneGrid[alongN])})[s]
	return run.Scaled(laneGrid[s]).Plus(lane).Scaled(u.run)
}

func (u *scalarUnit) allocate() {
	u.run = min(longestRun, kir.MaxVectorBytes/u.sum.Bytes())
	for _, o := range u.operands {
		u.run = min(u.run, kir.MaxVectorBytes/o.elem.Bytes(), u.count(o.side))
	}
	u.allocateSums(u.run)
	for s, o := range u.operands {
		u.factors[s] = u.registers(localArray(o.name+"_factors", o.elem), u.count(o.side)/u.run, u.run, false)
	}
}

func (u *scalarUnit) multiply(slot kir.Index, meanwhile func(first kir.Expr)) {
	u.unroll("k", u.step, func(k kir.Index) {
		for s, o := range u.operands {
			u.unroll("run", u.count(o.side)/u.run, func(run kir.Index) {
				column := u.warp[s].Scaled(u.warpTile(o.side)).Plus(u.start(o.side, run))
				u.move(&kir.Element{Buffer: u.factors[s], Offset: run}, u.inTile(o.layout(u.tiling), "", slot, k, column), u.run)
			})
		}
		meanwhile(kir.Compare(kir.Eq, k, kir.Index{}))
		u.unroll("i", u.count(alongM), func(i kir.Index) {
			u.unroll("n", u.count(alongN), func(n kir.Index) {
				sum := elementOf(u.sums, u.run, i.Scaled(u.count(alongN)).Plus(n))
				args := []kir.Expr{nil, nil, sum}
				args[u.Left], args[1-u.Left] = elementOf(u.factors[alongM], u.run, i), elementOf(u.factors[alongN], u.run, n)
				term := u.stage.Body(u.top().scope, u.origin, make([]kir.Index, len(u.stage.Extents)), args)[0]
				u.assign(sum, u.stage.Combiners[0].Of(sum, scalar.Widen(term)))
			})
		})
	})
}

func (u *scalarUnit) unload(to sharedTile, top kir.Index) {
	runs, length := u.count(alongN)/u.run, kir.Fixed(u.run)
	u.unroll("i", u.count(alongM), func(i kir.Index) {
		u.unroll("run", runs, func(run kir.Index) {
			row := top.Plus(u.start(alongM, i.Over(length))).Plus(i.Mod(length))
			column := u.warp[alongN].Scaled(u.warpTile(alongN)).Plus(u.start(alongN, run))
			u.move(u.inTile(to, "", kir.Index{}, row, column), &kir.Element{Buffer: u.sums, Offset: i.Scaled(runs).Plus(run)}, u.run)
		})
	})
}
