package cursor

import (
	"strconv"
	"strings"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
)

func (c *Cursor) tensorType() *ir.Type {
	c.Expect("tensor", "<")
	shape, unranked := c.shape()
	elem := c.elementType("tensor", "scalars, complex numbers, vectors or most types of dialects", func(t *ir.Type) bool {
		return t.IsScalar() || t.Kind == ir.ComplexKind || t.IsVector() || t.Kind == ir.DialectKind && t.Name != "tir.handle"
	})
	if unranked {
		c.Accept(",")
		c.Expect(">")
		return ir.UnrankedTensor(elem)
	}
	var encoding ir.Attr
	if c.Accept(",") && !c.Is(">") {
		encoding = c.encoding()
	}
	c.Expect(">")
	if c.Stmt.Broken {
		return ir.Unknown
	}
	return ir.Tensor(shape, elem, encoding)
}

func (c *Cursor) encoding() ir.Attr {
	start, keyword := c.Span(), c.Text
	a := c.Attr()
	switch keyword {
	case "strided":
		c.Errorf(c.Since(start), diag.MalformedType, "a tensor has no layout; only a memref has strides")
	case "array", "distinct":
		c.Errorf(c.Since(start), diag.MalformedType, "MLIR reads %s as the encoding of a tensor only through an alias", keyword)
	}
	return a
}

func (c *Cursor) memRefType() *ir.Type {
	c.Expect("memref", "<")
	shape, unranked := c.shape()
	elem := c.elementType("memref", "scalars, complex numbers, vectors or memrefs", func(t *ir.Type) bool {
		return t.IsScalar() || t.Kind == ir.ComplexKind || t.IsVector() || t.IsMemRef() || t.IsForeign()
	})
	var layout, space ir.Attr
	for c.Accept(",") {
		start := c.Span()
		a := c.Attr()
		span := c.Since(start)
		rank, isLayout := layoutRank(a)
		switch {
		case space != nil:
			c.Errorf(span, diag.MalformedType, "the memory space must come last in a memref type")
		case ir.IsOpaque(a) && c.Is(","):
			layout = a
		case !isLayout:
			space = a
			c.checkSpace(a, span)
		case unranked:
			c.Errorf(span, diag.MalformedType, "an unranked memref cannot have a layout")
		case rank != len(shape):
			c.Errorf(span, diag.MalformedType, "the layout is for rank %d, but the memref has rank %d", rank, len(shape))
		default:
			layout = a
		}
	}
	c.Expect(">")
	switch {
	case c.Stmt.Broken:
		return ir.Unknown
	case unranked:
		return ir.UnrankedMemRef(elem, space)
	}
	return ir.MemRef(shape, elem, layout, space)
}

func layoutRank(a ir.Attr) (rank int, isLayout bool) {
	switch a := a.(type) {
	case ir.Strided:
		return len(a.Strides), true
	case ir.MapAttr:
		return a.Dims, true
	}
	return 0, false
}

func (c *Cursor) checkSpace(a ir.Attr, span source.Span) {
	switch a.(type) {
	case ir.Int, ir.String, ir.Dict, ir.Enum, ir.Record, ir.Opaque:
	default:
		c.Errorf(span, diag.MalformedType, "a memory space is an integer, a string, a dictionary or a dialect's attribute")
	}
}

func (c *Cursor) vectorType() *ir.Type {
	c.Expect("vector", "<")
	var shape []int64
	var scalable []bool
	for c.Kind == Int || c.Is("[") || c.Is("?") || c.Is("*") {
		bracketed := c.Accept("[")
		span, size := c.Span(), int64(0)
		if !c.Accept("?") && !c.Accept("*") {
			size = c.size(len(shape))
		}
		if size == 0 {
			c.Errorf(span, diag.MalformedType, "each size of a vector must be a constant above zero")
		}
		if bracketed {
			c.Expect("]")
		}
		shape, scalable = append(shape, size), append(scalable, bracketed)
		c.cross()
	}
	elem := c.elementType("vector", "integers, floats or index", func(t *ir.Type) bool { return t.IsScalar() || t.IsForeign() })
	c.Expect(">")
	if c.Stmt.Broken {
		return ir.Unknown
	}
	return ir.Vector(shape, scalable, elem)
}

func (c *Cursor) shape() (shape []int64, unranked bool) {
	if c.Accept("*") {
		c.cross()
		return nil, true
	}
	if shape = c.Sizes(); c.Is("[") {
		c.Failf(c.Span(), diag.SyntaxError, "only a vector has scalable sizes such as [4]; here a size is a number or '?'")
	}
	return shape, false
}

// Sizes reads the "4x?x" before an element type.
func (c *Cursor) Sizes() (shape []int64) {
	for c.Kind == Int || c.Is("?") {
		shape = append(shape, c.size(len(shape)))
		c.cross()
	}
	return shape
}

func (c *Cursor) size(dim int) int64 {
	if dim == ir.MaxRank {
		c.Failf(c.Span(), diag.LimitExceeded, "this type has more than %d dimensions, which is the limit", ir.MaxRank)
	}
	switch {
	case c.Accept("?"):
		return ir.Dynamic
	case c.Kind != Int:
		c.Expected("a size")
	case strings.HasPrefix(c.Text, "0x"): // 0x4xf32 starts with a size, not with a hex number.
		c.consume(1)
		return 0
	}
	size, err := strconv.ParseInt(c.Text, 10, 64)
	if err != nil {
		c.Errorf(c.Span(), diag.MalformedType, "a size must be below 2^63")
	}
	c.Next()
	return size
}

// cross reads the x after a size, which the lexer takes for the start of a word.
func (c *Cursor) cross() {
	if c.Kind != Ident || c.Text[0] != 'x' {
		c.Expected("'x' after the size")
	}
	c.consume(1)
}

func (c *Cursor) elementType(container, allowed string, valid func(*ir.Type) bool) *ir.Type {
	if !c.AtType() {
		c.Expected("a size or an element type")
	}
	elem := c.SpannedType()
	if elem.Type != ir.Unknown && !valid(elem.Type) {
		c.Errorf(elem.TypeSpan, diag.MalformedType, "a %s cannot hold %s; it holds %s", container, elem.Type, allowed)
		return ir.Unknown
	}
	return elem.Type
}
