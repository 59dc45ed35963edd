package cursor

import (
	"irls/internal/diag"
	"irls/internal/ir"
)

// OptionalLocation reads the loc(...) of an op or an argument, if it is next.
// Only there, and only as the whole location, may an alias come before its definition.
func (c *Cursor) OptionalLocation() {
	if !c.Accept("loc") {
		return
	}
	if c.Expect("("); c.Kind == Hash && c.atAlias() {
		span := c.Span()
		c.Stmt.Locations = append(c.Stmt.Locations, ir.AliasUse{Name: c.Take(), Span: span})
	} else {
		c.location()
	}
	c.Expect(")")
}

func (c *Cursor) locationAttr() ir.Attr {
	c.Expect("loc", "(")
	c.location()
	c.Expect(")")
	return ir.Location{}
}

func (c *Cursor) location() {
	c.nest()
	defer c.unnest()
	switch {
	case c.Kind == Hash && c.atAlias():
		c.locationAlias()
	case c.Kind == Hash:
		c.Next()
		c.foreignBody()
	case c.Kind == String:
		c.Next()
		c.locationSuffix()
	case c.Accept("callsite"):
		c.Expect("(")
		c.location()
		c.Expect("at")
		c.location()
		c.Expect(")")
	case c.Accept("fused"):
		if c.Accept("<") {
			c.Attr()
			c.Expect(">")
		}
		c.List("[", "]", c.location)
	case !c.Accept("unknown"):
		c.Expected(`a location such as "file":1:2`)
	}
}

func (c *Cursor) locationAlias() {
	if def := c.Host.Alias(c.Text); def == nil {
		c.Errorf(c.Span(), diag.UndefinedAlias, "%s is not defined above this line", c.Text)
	} else if !def.MayBeLocation() {
		c.Errorf(c.Span(), diag.InvalidAttribute, "%s is not a location", c.Text)
	}
	c.Next()
}

// locationSuffix reads what follows a name, "(location)", or a file, ":line:column to line:column".
func (c *Cursor) locationSuffix() {
	if c.Accept("(") {
		c.location()
		c.Expect(")")
		return
	}
	if !c.Accept(":") {
		return
	}
	c.TakeKind(Int, "a line number")
	if !c.Accept(":") {
		return
	}
	c.TakeKind(Int, "a column number")
	if c.Accept("to") {
		if c.Kind == Int {
			c.Next()
		}
		c.Expect(":")
		c.TakeKind(Int, "a column number")
	}
}
