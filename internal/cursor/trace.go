package cursor

import (
	"slices"

	"irls/internal/ir"
)

// Trace records what a parse looked for at the end of its text, and so what could be written there.
type Trace struct {
	Words []string // keywords and punctuation, in the order in which they were tried
	Wants Want
	// Attr names the outermost attribute in whose value the parse stopped.
	Attr string
	// Subscripted says that the parse stopped in a list of affine expressions over values.
	Subscripted bool
	// Declared is the offset of the last name that was read as an argument, and so is no use of a value.
	Declared int32
}

// Want is a set of the things that a grammar asks for by kind.
type Want uint8

// The kinds.
const (
	AType Want = 1 << iota
	ASignature
	AnAttr
	AnEntry // the name of an attribute in a dictionary
	ABlock
	ASymbol
)

func (c *Cursor) traced() bool { return c.Trace != nil && c.Kind == EOF }

func (c *Cursor) want(kind Want) {
	if c.traced() {
		c.Trace.Wants |= kind
	}
}

func (c *Cursor) traceSubscripts(inside bool) {
	if c.Trace != nil {
		c.Trace.Subscripted = inside
	}
}

// Is reports whether the current token is this keyword or punctuation.
func (c *Cursor) Is(text string) bool {
	if c.traced() {
		c.Trace.Words = append(c.Trace.Words, text)
	}
	return c.Text == text
}

// IsAny reports whether the current token is one of some keywords.
func (c *Cursor) IsAny(keywords []string) bool {
	if c.traced() {
		c.Trace.Words = append(c.Trace.Words, keywords...)
	}
	return c.Kind == Ident && slices.Contains(keywords, c.Text)
}

// AttrNamed reads the value of an attribute with parse.
func (c *Cursor) AttrNamed(name string, parse func(*Cursor) ir.Attr) ir.Attr {
	if c.Trace == nil || c.Trace.Attr != "" {
		return parse(c)
	}
	c.Trace.Attr = name
	value := parse(c)
	c.Trace.Attr = "" // A parse that fails unwinds past this.
	return value
}
