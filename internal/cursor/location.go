package cursor

// OptionalLocation reads loc(...) if it is next.
func (c *Cursor) OptionalLocation() {
	if c.Accept("loc") {
		c.Expect("(")
		c.location()
		c.Expect(")")
	}
}

func (c *Cursor) location() {
	c.nest()
	defer c.unnest()
	switch {
	case c.Kind == Hash: // An alias for a location may be defined further down.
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
