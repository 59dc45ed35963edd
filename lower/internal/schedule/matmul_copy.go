package schedule

import (
	"cmp"

	"irls/internal/kir"
)

// wordBytes is the size of a register.
const wordBytes = 4

// A share is the part of an operand's tile that one thread loads: some patches, each a vector from some rows of memory.
type share struct {
	patches, rows, width int64
	down, across         int64 // patches in the tile
	words                int64 // in a vector of narrow elements that stay packed on their way through registers; or zero
}

func (o *operand) share(t tiling) share {
	rows, columns := t.step, t.tile[o.side]
	if o.deepInMemory {
		rows, columns = columns, rows
	}
	s, each := share{rows: 1, width: o.width}, rows*columns/t.threads()
	switch {
	case !o.transposes():
	case t.async:
		s.width = 1 // Each element goes to another row of the tile.
	case o.forTensorCores && o.width >= wordBytes && each >= wordBytes*wordBytes:
		s.rows = wordBytes // Bytes are transposed in squares, a word from each row.
	}
	s.width = max(1, min(s.width, each/s.rows, columns))
	s.patches, s.down, s.across = each/s.rows/s.width, rows/s.rows, columns/s.width
	if o.elem.Bytes() < wordBytes && (!o.transposes() || s.rows > 1) {
		s.words = s.width * o.elem.Bytes() / wordBytes
	}
	return s
}

// registers returns how many the share fills.
func (s share) registers(elem kir.Type) int64 {
	if s.words > 0 {
		return s.patches * s.rows * s.words
	}
	return s.patches * s.width * ceilDiv(elem.Bytes(), wordBytes)
}

// corner returns where in the tile, as it lies in memory, one of a thread's patches starts.
func (s share) corner(thread, patch kir.Index) (row, column kir.Index) {
	position := thread.Plus(patch.Scaled(s.down * s.across / s.patches))
	if s.rows > 1 && s.width > s.rows { // Neighbours then store along a row of the tile, and still load whole sectors.
		return position.Mod(kir.Fixed(s.down)).Scaled(s.rows), position.Over(kir.Fixed(s.down)).Scaled(s.width)
	}
	return position.Over(kir.Fixed(s.across)).Scaled(s.rows), position.Mod(kir.Fixed(s.across)).Scaled(s.width)
}

// locateInOperand returns the stage's point for a place in a trip's tile as that lies in memory, and whether it exists.
func (b *matmulBuilder) locateInOperand(o *operand, trip, row, column kir.Index) (point []kir.Index, exists kir.Expr) {
	if o.deepInMemory {
		row, column = column, row
	}
	across, isAcross := b.position(o.name+"_"+o.side.axis(), b.corner[o.side].Plus(column), b.extents[o.side], b.tile[o.side])
	k, isDeep := b.position(o.name+"_k", b.depthAt(trip).Plus(row), b.depth, b.step*b.splits)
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
		if o.transposes() {
			row, column = column, row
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
	lanes := share.width
	if share.words > 0 {
		o.staged.Elem, lanes = kir.I32, share.words
	}
	b.registers(o.staged, share.patches*share.rows, lanes, true)
	b.unroll("j", share.patches*share.rows, func(j kir.Index) {
		row, column := share.corner(b.thread, j.Over(kir.Fixed(share.rows)))
		point, exists := b.locateInOperand(o, trip, row.Plus(j.Mod(kir.Fixed(share.rows))), column)
		to := &kir.Element{Buffer: o.staged, Offset: j}
		if share.width == 1 {
			b.onlyIf(kir.Inline, exists, func() { b.assign(to, b.read(o.read, point)) })
			return
		}
		source, inside := b.source(o, point)
		b.onlyIf(kir.Vectorize, kir.All(exists, inside), func() { b.move(to, source, lanes) })
	})
}

func (b *matmulBuilder) storeStaged(o *operand, slot kir.Index) {
	share := o.share(b.tiling)
	b.unroll("j", share.patches, func(patch kir.Index) {
		row, column := share.corner(b.thread, patch)
		transposed := func(e kir.Index) *kir.Element {
			return b.inTile(o.layout(b.tiling), o.name+"_to", slot, column.Plus(e), row)
		}
		switch {
		case !o.transposes():
			to := b.inTile(o.layout(b.tiling), o.name+"_to", slot, row, column)
			b.move(to, &kir.Element{Buffer: o.staged, Offset: patch}, cmp.Or(share.words, share.width))
		case share.rows == 1:
			b.unroll("e", share.width, func(e kir.Index) {
				b.assign(transposed(e), elementOf(o.staged, share.width, patch.Scaled(share.width).Plus(e)))
			})
		default:
			b.unroll("word", share.words, func(word kir.Index) {
				columns := b.transposeBytes(o.name, func(r int64) kir.Expr {
					return elementOf(o.staged, share.words, patch.Scaled(share.rows).Plus(kir.Fixed(r)).Scaled(share.words).Plus(word))
				})
				b.unroll("e", wordBytes, func(e kir.Index) {
					b.move(transposed(word.Scaled(wordBytes).Plus(e)), &kir.Element{Buffer: columns, Offset: e}, 1)
				})
			})
		}
	})
}

// transposeBytes returns an array with the columns of a square of bytes, given a word for each row.
func (b *matmulBuilder) transposeBytes(name string, row func(int64) kir.Expr) *kir.Buffer {
	columns, zips := b.registers(localArray(name+"_columns", kir.I32), wordBytes, 1, false), []kir.Op{kir.ZipLow, kir.ZipHigh}
	for i := range int64(wordBytes) {
		even, odd := zips[i/2].Of(row(0), row(2)), zips[i/2].Of(row(1), row(3))
		b.assign(elementOf(columns, 1, kir.Fixed(i)), zips[i%2].Of(even, odd))
	}
	return columns
}
