package schedule

import "irls/internal/kir"

// variable returns the one variable with a name and a limit. Code that is written twice, for two stages
// of the pipeline, so reads the same in both.
func (b *matmulBuilder) variable(name string, t kir.Type, limit kir.Index) *kir.Var {
	key := name + " " + limit.String()
	if b.names[key] == nil {
		b.names[key] = b.coordinate(name, t, limit)
	}
	return b.names[key]
}

// define names an index, unless it is a constant.
func (b *matmulBuilder) define(name string, t kir.Type, limit, value kir.Index) kir.Index {
	if _, fixed := value.Constant(); fixed {
		return value
	}
	return b.let(b.variable(name, t, limit), value).Index()
}

// bound names the [kir.Min] or the [kir.Max] of two offsets.
func (b *matmulBuilder) bound(name string, op kir.Op, x, y kir.Index) kir.Index {
	if gap, fixed := x.Minus(y).Constant(); fixed && gap < 0 == (op == kir.Min) {
		return x
	} else if fixed {
		return y
	}
	return b.let(b.variable(name, kir.Offset, kir.Index{}), &kir.Apply{Op: op, Of: kir.Offset, Args: []kir.Expr{x, y}}).Index()
}

// inside builds a scope out of which nothing is moved.
func (b *matmulBuilder) inside(scope *kir.Scope, build func()) {
	b.within(&frame{scope: scope, fence: true}, build)
}

// onlyIf builds code under a condition, which may be [kir.True].
func (b *matmulBuilder) onlyIf(kind kir.PredicateKind, holds kir.Expr, build func()) {
	branch := &kir.If{Origin: b.origin, Kind: kind, Cond: holds}
	if b.inside(&branch.Then, build); kir.Is(holds, kir.True) {
		b.add(branch.Then...)
	} else {
		b.add(branch)
	}
}

// repeat builds the body of a loop from 0, or the code alone if there is one trip.
func (b *matmulBuilder) repeat(loop kir.For, name string, trips int64, build func(trip kir.Index)) {
	if trips == 1 {
		build(kir.Index{})
		return
	}
	loop.Origin, loop.Var = b.origin, b.variable(name, kir.I32, kir.Fixed(trips))
	loop.Start, loop.Stop, loop.Step = kir.Index{}, loop.Var.Limit, kir.Fixed(1)
	b.inside(&loop.Body, func() { build(loop.Var.Index()) })
	b.add(&loop)
}

func (b *matmulBuilder) unroll(name string, trips int64, build func(trip kir.Index)) {
	b.repeat(kir.For{Unroll: true}, name, trips, build)
}

// registers declares a Local array of vectors, or of single elements if width is 1.
func (b *matmulBuilder) registers(buffer *kir.Buffer, size, width int64, zeroed bool) *kir.Buffer {
	allocate := &kir.Allocate{Origin: b.origin, Buffer: buffer, Size: kir.Fixed(size), Zeroed: zeroed}
	if width > 1 {
		allocate.Width = kir.Fixed(width)
	}
	b.add(allocate)
	return buffer
}

func localArray(name string, elem kir.Type) *kir.Buffer {
	return &kir.Buffer{Name: name, Elem: elem, Space: kir.Local}
}

// elementOf returns an element of an array of vectors, by its position among all their lanes.
func elementOf(array *kir.Buffer, width int64, position kir.Index) *kir.Element {
	if width == 1 {
		return &kir.Element{Buffer: array, Offset: position}
	}
	return &kir.Element{Buffer: array, Offset: position.Over(kir.Fixed(width)), Lane: position.Mod(kir.Fixed(width))}
}

// move copies between memory and a Local vector with some lanes, which may be words that hold narrower elements.
func (b *matmulBuilder) move(to, source *kir.Element, lanes int64) {
	switch {
	case to.Type() != source.Type():
		b.add(&kir.WordCopy{Origin: b.origin, To: addressOf(to), Source: addressOf(source), Words: lanes})
	case lanes == 1:
		b.assign(to, source)
	default:
		b.add(&kir.VectorCopy{Origin: b.origin, To: to, Source: source})
	}
}

func (b *matmulBuilder) swizzle(name string, kind kir.SwizzleKind, x, y, extentX, extentY kir.Index) *kir.Var {
	pair := b.variable(name, kir.IntPair, kir.Index{})
	b.add(&kir.Swizzle{Origin: b.origin, Out: pair, Kind: kind, X: x, Y: y, ExtentX: extentX, ExtentY: extentY})
	return pair
}

// half names one half of a pair.
func (b *matmulBuilder) half(name string, t kir.Type, pair *kir.Var, second bool) kir.Index {
	v := b.variable(name, t, kir.Index{})
	b.add(&kir.PairSelect{Origin: b.origin, Var: v, Pair: pair, Second: second})
	return v.Index()
}

// bankBytes is how much of Shared memory holds each bank once.
const bankBytes = 128

// A sharedTile is a row-major matrix in Shared memory, or one for each stage of a pipeline.
type sharedTile struct {
	buffer             *kir.Buffer
	rows, columns, pad int64
	// chunk, unless zero, is how many elements stay together when each row is shuffled by its number, so that
	// the same chunk of neighbouring rows falls into different banks.
	chunk int64
}

func (t sharedTile) elements() int64 { return t.rows * (t.columns + t.pad) }

func (t sharedTile) bytes() int64 { return t.elements() * t.buffer.Elem.Bytes() }

// inTile returns an element of a tile. What it has to define is named after use.
func (b *matmulBuilder) inTile(t sharedTile, use string, slot, row, column kir.Index) *kir.Element {
	if t.chunk > 0 && t.columns > t.chunk {
		chunks, perBanks := t.columns/t.chunk, bankBytes/(t.chunk*t.buffer.Elem.Bytes())
		span, size := kir.Fixed(min(chunks, perBanks)), kir.Fixed(t.chunk)
		turn := row.Over(kir.Fixed(max(1, perBanks/chunks))).Mod(span)
		pair := b.swizzle(use, kir.XOR, turn, column.Over(size).Mod(span), span, span)
		chunk := column.Over(size).Over(span).Times(span).Plus(b.half(use+"_chunk", kir.I32, pair, true))
		column = chunk.Times(size).Plus(column.Mod(size))
	}
	return &kir.Element{Buffer: t.buffer, Offset: row.Scaled(t.columns + t.pad).Plus(column).Plus(slot.Scaled(t.elements()))}
}

func addressOf(e *kir.Element) *kir.Address { return &kir.Address{Buffer: e.Buffer, Offset: e.Offset} }
