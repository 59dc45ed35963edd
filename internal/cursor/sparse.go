package cursor

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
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
