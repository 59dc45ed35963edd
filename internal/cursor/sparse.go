package cursor

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
)

// sparse reads sparse<positions, values>.
func (c *Cursor) sparse(t *ir.Type) ir.Attr {
	start := c.Span()
	c.Expect("sparse", "<")
	if c.Accept(">") {
		return c.elements(start, t)
	}
	positions := c.payload()
	c.Expect(",")
	values := c.payload()
	c.Expect(">")
	a := c.elements(start, t)
	if c.Stmt.Broken {
		return a
	}
	count := c.checkPositions(a.Type, positions)
	if values.shape != nil && !slices.Equal(values.shape, []int64{count}) {
		c.Errorf(values.span, diag.InvalidLiteral, "this needs a flat list of %s, one for each position, but has the shape %s",
			diag.Count(int(count), "value"), ir.SizesString(values.shape))
	}
	c.checkPayload(&ir.Elements{Type: ir.Tensor([]int64{count}, a.Type.Elem, nil)}, values)
	return a
}

// checkPositions returns how many there are. A single number stands for each index of one position.
func (c *Cursor) checkPositions(t *ir.Type, p payload) int64 {
	rank, shape, repeats := len(t.Shape), p.shape, 1
	if shape == nil {
		shape, repeats = []int64{1, int64(rank)}, rank
	}
	if flat := len(shape) == 1 && rank == 1; !flat && !slices.Equal(shape[1:], []int64{int64(rank)}) {
		c.Errorf(p.span, diag.InvalidLiteral, "each position in %s is a list of %s, but these have the shape %s", t, diag.Count(rank, "number"), ir.SizesString(shape))
	}
	dim := 0
	c.reread(p, ir.I64, func(index uint64) {
		for range repeats {
			if index >= uint64(t.Shape[dim]) {
				c.Errorf(p.span, diag.InvalidLiteral, "the index %d is outside dimension %d of %s", int64(index), dim, t)
			}
			dim = (dim + 1) % rank
		}
	})
	return shape[0]
}

// DecodeSparse returns the code of each element of a valid sparse<...> of numbers, in row-major order.
func DecodeSparse(a *ir.Elements) []uint64 {
	count, _ := a.Type.Elements()
	codes, text := make([]uint64, count), source.NewText(a.Spelling)
	c := Cursor{Lexer: NewLexer(text, source.Span{End: text.Len()}), Frame: Frame{Stmt: &ir.Stmt{}}}
	if c.Expect("sparse", "<"); c.Is(">") {
		return codes
	}
	positions := c.payload()
	c.Expect(",")
	values := c.payload()

	var indices []uint64
	c.reread(positions, ir.I64, func(index uint64) { indices = append(indices, index) })
	rank, entries := len(a.Type.Shape), c.checkPositions(a.Type, positions)
	list := &ir.Elements{Spelling: "dense<" + c.Slice(values.span) + ">", Type: ir.Tensor([]int64{entries}, a.Type.Elem, nil)}
	c.checkPayload(list, values)
	given := list.Decode()
	for entry := int(entries) - 1; entry >= 0; entry-- { // Of two at one position, the first counts.
		var position uint64
		for dim, size := range a.Type.Shape {
			position = position*uint64(size) + indices[(entry*rank+dim)%len(indices)]
		}
		codes[position] = given[entry%len(given)]
	}
	return codes
}
