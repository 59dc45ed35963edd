package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/fusion"
)

// A tiling relates a plain tensor to its packed form, whose axes count tiles and then run within one.
type tiling struct {
	outer []int64     // for each of the first packed axes, the plain one whose tiles it counts
	tiled []int64     // for each of the others, the plain one that it runs along
	tiles []kir.Index // the size of a tile along each plain axis
	spans []kir.Index // what all the tiles cover along each plain axis
}

func (f *frame) tilingOf(op *ir.Op, packed []kir.Index) tiling {
	if elemType(op.In(0)) != elemType(op.In(1)) {
		refuse(op, "its source and its destination have different element types")
	}
	t := tiling{outer: op.Ints("outer_dims_perm"), tiled: op.Ints("inner_dims_pos")}
	rank := len(packed) - len(t.tiled)
	if len(t.outer) == 0 {
		for axis := range rank {
			t.outer = append(t.outer, int64(axis))
		}
	}
	t.tiles, t.spans = slices.Repeat([]kir.Index{kir.Fixed(1)}, rank), make([]kir.Index, rank)
	for i, tile := range f.mixed(op, op.Ints("static_inner_tiles"), "inner_tiles") {
		if t.tiles[t.tiled[i]] = packed[rank+i]; packed[rank+i].Is(0) {
			refuse(op, "a tile cannot be empty")
		}
		f.require(op, kir.Compare(kir.Eq, tile, packed[rank+i]))
	}
	for i, axis := range t.outer {
		t.spans[axis] = packed[i].Times(t.tiles[axis])
	}
	return t
}

func (t tiling) plainPoint(packed []kir.Index) []kir.Index {
	plain := make([]kir.Index, len(t.outer))
	for i, axis := range t.outer {
		plain[axis] = packed[i].Times(t.tiles[axis])
	}
	for i, axis := range t.tiled {
		plain[axis] = plain[axis].Plus(packed[len(plain)+i])
	}
	return plain
}

func (t tiling) packedPoint(plain []kir.Index) []kir.Index {
	var packed []kir.Index
	for _, axis := range t.outer {
		packed = append(packed, plain[axis].Over(t.tiles[axis]))
	}
	for _, axis := range t.tiled {
		packed = append(packed, plain[axis].Mod(t.tiles[axis]))
	}
	return packed
}

// packRule makes a view of a linalg.pack or unpack that only moves elements.
func packRule(op *ir.Op) rule {
	run := (*frame).unpack
	if op.Name == "linalg.pack" {
		run = (*frame).pack
	}
	if op.Name == "linalg.pack" && op.Operand("padding_value") != nil || isWindow(op.In(0)) {
		return rule{run, staged, onHost}
	}
	return rule{run, view, onHost}
}

func (f *frame) pack(op *ir.Op) {
	source, sizes := f.tensor(op.In(0)), f.sizes(op.In(1))
	t := f.tilingOf(op, sizes)
	read := fusion.Read{Tensor: source, At: t.plainPoint}
	padding := op.Input("padding_value")
	if padding == nil {
		f.requireWithin(op, t.spans, source.Sizes)
		f.rearrange(op, sizes, read)
		return
	}
	read.When = func(point []kir.Index) kir.Expr {
		var tests []kir.Expr
		for axis, x := range t.plainPoint(point) {
			if size := source.Sizes[axis]; !size.Minus(t.spans[axis]).IsNatural() {
				tests = append(tests, kir.Compare(kir.Lt, x, size))
			}
		}
		return kir.All(tests...)
	}
	f.pointwise(op, fusion.Choose, sizes, read).Body = always(f.scalar(padding))
}

func (f *frame) unpack(op *ir.Op) {
	source, sizes := f.tensor(op.In(0)), f.sizes(op.In(1))
	t := f.tilingOf(op, source.Sizes)
	f.requireWithin(op, sizes, t.spans)
	f.rearrange(op, sizes, fusion.Read{Tensor: source, At: t.packedPoint})
}

func (f *frame) requireWithin(op *ir.Op, sizes, limits []kir.Index) {
	var tests []kir.Expr
	for i, size := range sizes {
		tests = append(tests, kir.Compare(kir.Le, size, limits[i]))
	}
	f.require(op, kir.All(tests...))
}

// rearrange makes op's result the elements of a read: a view, if that is op's role.
func (f *frame) rearrange(op *ir.Op, sizes []kir.Index, read fusion.Read) {
	if f.roleOf(op) == view {
		f.pointwise(op, fusion.Free, sizes, read)
	} else {
		f.pointwise(op, fusion.Compute, sizes, read).Body = passThrough
	}
}
