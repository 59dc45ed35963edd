package cursor

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
)

// Attr reads an attribute.
func (c *Cursor) Attr() ir.Attr { return c.AttrOfType(nil) }

// AttrOfType reads an attribute whose type, if t is not nil, the text leaves out.
func (c *Cursor) AttrOfType(t *ir.Type) ir.Attr {
	switch c.Text {
	case "true", "false":
		return ir.Bool(c.Take() == "true")
	case "unit":
		c.Next()
		return ir.Unit{}
	}
	if c.AtType() {
		return ir.TypeAttr{Type: c.Type()}
	}
	c.nest()
	defer c.unnest()
	switch c.Kind {
	case Hash:
		return c.dialectAttr(t)
	case Symbol:
		return c.SymbolRef()
	case String:
		return c.stringAttr(t)
	case Int, Float:
		return c.numberAttr(t)
	}
	return c.keywordAttr(t)
}

func (c *Cursor) keywordAttr(t *ir.Type) ir.Attr {
	switch c.Text {
	case "-":
		return c.numberAttr(t)
	case "[":
		return memoized(c, &c.Memo.attrs, (*Cursor).array)
	case "{":
		return c.Dict(nil)
	case "affine_map":
		return memoized(c, &c.Memo.attrs, (*Cursor).affineMap)
	case "affine_set":
		return memoized(c, &c.Memo.attrs, (*Cursor).affineSet)
	case "strided":
		return memoized(c, &c.Memo.attrs, (*Cursor).stridedLayout)
	case "array":
		return c.denseArray()
	case "dense":
		return c.dense(t)
	case "dense_resource":
		return c.denseResource(t)
	case "sparse":
		return c.sparse(t)
	case "distinct":
		return c.distinct()
	case "loc":
		return c.locationAttr()
	}
	c.want(AnAttr)
	c.Expected("an attribute value")
	return nil
}

// AtAttr reports whether an attribute starts here.
func (c *Cursor) AtAttr() bool {
	c.want(AnAttr)
	switch c.Text {
	case "-", "[", "{", "true", "false", "unit", "affine_map", "affine_set", "strided", "array",
		"dense", "dense_resource", "sparse", "distinct", "loc":
		return true
	}
	return c.Kind == Hash || c.Kind == Symbol || c.Kind == String || c.Kind == Int || c.Kind == Float || c.AtType()
}

func (c *Cursor) stringAttr(t *ir.Type) ir.Attr {
	start := c.Span()
	text := c.StringLiteral()
	if t == nil && c.Is(":") && c.typeFollows() {
		spelling := c.Slice(start)
		c.Next()
		return ir.Opaque{Spelling: spelling, Type: c.Type()}
	}
	return ir.String(text)
}

func (c *Cursor) array() ir.Attr {
	items := make(ir.Array, 0, 4)
	c.List("[", "]", func() { items = append(items, c.Attr()) })
	return items
}

// Dict reads {name = value, ...} and appends its entries to others, with which they must not clash.
func (c *Cursor) Dict(others ir.Dict) ir.Dict {
	const searched = 16 // entries, before a set pays off
	var seen map[string]bool
	c.List("{", "}", func() {
		entry := ir.NamedAttr{NameSpan: c.Span(), Span: c.Span(), Value: ir.Unit{}}
		c.want(AnEntry)
		entry.Name = c.Word("the name of an attribute")
		if entry.Name == "" {
			c.Errorf(entry.Span, diag.SyntaxError, "the name of an attribute cannot be empty")
		}
		if seen[entry.Name] || slices.ContainsFunc(others[:min(len(others), searched)], func(a ir.NamedAttr) bool { return a.Name == entry.Name }) {
			c.Errorf(entry.Span, diag.Redefinition, "the attribute %s is given twice", entry.Name)
		}
		if len(others) >= searched {
			if seen == nil {
				seen = map[string]bool{}
			}
			seen[entry.Name] = true
		}
		if c.Accept("=") {
			start := c.Span()
			entry.Value, entry.Span = c.AttrNamed(entry.Name, (*Cursor).Attr), c.Since(start)
		}
		others = append(others, entry)
	})
	return others
}

func (c *Cursor) distinct() ir.Attr {
	start := c.Span()
	c.Expect("distinct", "[")
	c.TakeKind(Int, "a number")
	c.Expect("]", "<")
	if !c.Is(">") {
		c.Attr()
	}
	c.Expect(">")
	return ir.Opaque{Spelling: c.Slice(c.Since(start))}
}
