package cursor

import "irls/internal/ir"

// Trust stops reading an imported form that goes on in a way that only its C++ knows.
// It unwinds to [Cursor.TryWhole], and reports nothing.
func (c *Cursor) Trust() { panic(bailout{}) }

// TryWhole runs parse, and reports whether that got by without [Cursor.Trust]. A mistake unwinds further.
func (c *Cursor) TryWhole(parse func()) bool {
	whole := c.Try(parse)
	if !whole && c.Stmt.Broken {
		c.Abandon()
	}
	return whole
}

// BareAttr reads an attribute of a dialect without its name.
func (c *Cursor) BareAttr(name string) ir.Attr {
	parse, start := c.Language.Attr(name), c.Start
	if parse == nil {
		c.Trust()
	}
	c.nest()
	defer c.unnest()
	a := parse(c)
	if c.Start == start { // Attributes that hold each other and read nothing could take for ever.
		c.Trust()
	}
	return a
}

func (c *Cursor) importedType(name string) *ir.Type {
	t, body := importedBody(c, c.Language.Type(name))
	if t == nil {
		return ir.ImportedType(name, body, nil)
	}
	return t
}

// importedBody reads the <...> after the name of a type or attribute. As in MLIR, the brackets alone
// say where that ends. The value is zero unless parse, which may be nil, could read all of it.
func importedBody[V any](c *Cursor, parse func(*Cursor) V) (value V, body string) {
	if parse == nil || !c.atBody() {
		return value, c.foreignBody()
	}
	start, name := c.Lexer, c.Previous
	var parsed V
	whole := c.TryWhole(func() { parsed = parse(c) })
	end := c.Previous.End()
	c.Lexer, c.Previous = start, name
	if body = c.Bracketed(); whole && end == c.Previous.End() {
		return parsed, body
	}
	return value, body
}
