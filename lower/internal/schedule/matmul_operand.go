package schedule

import (
	"maps"
	"slices"

	"irls/internal/kir"
	"irls/lower/internal/fusion"
)

// An operand is one of the two matrices of a product.
type operand struct {
	side matmulSide
	name string
	read fusion.Read
	elem kir.Type
	// Memory and the Shared tile each have rows that run along K, or else along the operand's side.
	deepInMemory, deepInTile bool
	width                    int64 // the most elements that one load can take from a row
	inMemory                 bool  // it needs no computing
	linear                   bool  // its offsets need no division and no test
	forTensorCores           bool

	shared, staged *kir.Buffer
}

func (o *operand) transposes() bool { return o.deepInMemory != o.deepInTile }

// newOperand works out how an operand lies in memory. Unless it is zero, limit bounds the elements in one access.
func (b *matmulBuilder) newOperand(s matmulSide, limit int64) *operand {
	o := &operand{side: s, name: [...]string{"lhs", "rhs"}[s], read: b.stage.Reads[b.Left^int(s)], width: 1, forTensorCores: b.form != nil}
	o.elem = o.read.Tensor.Elem
	o.shared, o.staged = &kir.Buffer{Name: o.name + "_tile", Elem: o.elem, Space: kir.Shared}, localArray(o.name+"_next", o.elem)

	batch, across, k := b.coordinate("", kir.Offset, b.batches), b.coordinate("", kir.Offset, b.extents[s]), b.coordinate("", kir.Offset, b.depth)
	point := b.operandPoint(o, batch.Index(), across.Index(), k.Index())
	b.inside(new(kir.Scope), func() { b.read(o.read, point) }) // for how far its offsets reach, and the lines of its views

	o.deepInMemory = true
	if t, at := b.Sizes.Resolve(o.read, point); t != nil {
		o.deepInMemory = !b.fastest(t, at).Uses(across)
	}
	// ldmatrix transposes pairs of bytes, and a thread without it wants neighbours along its side.
	o.deepInTile = o.forTensorCores && (o.deepInMemory || o.elem.Bytes() == 1)

	if source, inside := b.source(o, point); source != nil {
		along := across
		if o.deepInMemory {
			along = k
		}
		o.width = b.widest(source, inside, along, atMostIfSet(kir.MaxVectorBytes/o.elem.Bytes(), limit))
		o.inMemory = true
		o.linear = kir.Is(inside, kir.True) && !divides(source.Offset, across) && !divides(source.Offset, k)
	}
	return o
}

// divides reports whether x has a quotient or a remainder of v.
func divides(x kir.Index, v *kir.Var) bool {
	return slices.ContainsFunc(x.Terms, func(t kir.Term) bool {
		return slices.ContainsFunc(t.Factors, func(f kir.Factor) bool { return f.Dividend.Uses(v) })
	})
}

func atMostIfSet(n, limit int64) int64 {
	if limit > 0 {
		return min(n, limit)
	}
	return n
}

func (b *matmulBuilder) operandPoint(o *operand, batch, across, k kir.Index) []kir.Index {
	var at [2]kir.Index
	at[o.side] = across
	return b.point(batch, at, k)
}

// fastest returns the coordinate whose neighbours are most likely to be neighbours in memory.
func (b *matmulBuilder) fastest(t *fusion.Tensor, at []kir.Index) kir.Index {
	var last kir.Index
	for i, x := range at {
		if _, fixed := x.Constant(); fixed {
			continue
		}
		if last = x; t.View != nil && t.View.Strides[i].Is(1) {
			break
		}
	}
	return last
}

// source returns where in memory an operand's element is, if that holds wherever inside does and the
// element is zero everywhere else. Otherwise the element has to be computed, and it returns nil.
func (b *matmulBuilder) source(o *operand, point []kir.Index) (source *kir.Element, inside kir.Expr) {
	t, at := b.Sizes.Resolve(o.read, point)
	inside = kir.True
	if t != nil && b.computes(t) && isZeroPad(t.Stage, at) {
		inner := t.Stage.Reads[0]
		inside = inner.When(at)
		t, at = b.Sizes.Resolve(inner, at)
	}
	if t == nil || b.computes(t) {
		return nil, nil
	}
	return b.place(t, at), inside
}

func isZeroPad(stage *fusion.Stage, point []kir.Index) bool {
	if stage.Kind != fusion.Choose || len(stage.Reads) != 1 || stage.Reads[0].When == nil {
		return false
	}
	var code kir.Scope
	border, ok := stage.Body(&code, stage.Origin, point, nil)[0].(kir.Const)
	return ok && border.Int == 0 && border.Float == 0 // -0 is as good in a sum that starts from +0.
}

// assumptions holds, for each width of a vector, what the accesses of that width rely on.
type assumptions map[int64]vectors

// widest returns the most elements, up to limit, that can move at once from e on as along counts up.
// They never straddle the limit of along, nor a change in inside. What that takes is assumed.
func (b *matmulBuilder) widest(e *kir.Element, inside kir.Expr, along *kir.Var, limit int64) int64 {
	_, fixed := along.Limit.Constant()
	for width := limit; width > 1; width /= 2 {
		if fixed && !isMultiple(along.Limit, width) {
			continue
		}
		b.vectors = b.assumed[width]
		b.width, b.multiples = width, appendNew(b.multiples, along.Limit)
		moves := b.motionOf(e, along) == contiguous
		kir.Inspect(inside, func(part kir.Expr) {
			if x, ok := part.(kir.Index); ok {
				moves = moves && b.motionOf(&kir.Element{Offset: x}, along) == still
			}
		})
		if moves {
			b.assumed[width] = b.vectors
			return width
		}
	}
	return 1
}

// condition returns the host's test of the assumptions, or nil if it always passes.
func (a assumptions) condition() *kir.Condition {
	var tests []kir.Expr
	for _, width := range slices.Backward(slices.Sorted(maps.Keys(a))) {
		v := a[width]
		if c := v.vectorCondition(); c != nil {
			tests = append(tests, c.Test)
		}
	}
	return condition("vectorize", tests...)
}

// layout returns the shape of an operand's tile in Shared memory.
func (o *operand) layout(t tiling) sharedTile {
	tile := sharedTile{buffer: o.shared, rows: t.step, columns: t.tile[o.side]}
	if o.deepInTile {
		tile.rows, tile.columns = tile.columns, tile.rows
	}
	if o.forTensorCores {
		tile.chunk = kir.MatrixRowBytes / o.elem.Bytes()
	} else if o.transposes() {
		tile.pad = longestRun // The lanes that write a column then use different banks.
	}
	return tile
}
