package cursor

import (
	"strconv"
	"strings"

	"irls/internal/diag"
	"irls/internal/ir"
)

const maxIntegerWidth = 1<<24 - 1

var commonTypes = map[string]*ir.Type{
	"index": ir.Index, "none": ir.None, "i1": ir.I1, "i8": ir.I8, "i16": ir.I16, "i32": ir.I32, "i64": ir.I64,
	"f16": ir.F16, "bf16": ir.BF16, "f32": ir.F32, "f64": ir.F64,
}

// Type reads a type.
func (c *Cursor) Type() *ir.Type {
	t := c.OptionalType()
	if t == nil {
		c.Expected("a type")
	}
	return t
}

// SpannedType reads a type and notes where it is.
func (c *Cursor) SpannedType() ir.Result {
	start := c.Span()
	return ir.Result{Type: c.Type(), TypeSpan: c.Since(start)}
}

// AtType reports whether a type starts here.
func (c *Cursor) AtType() bool {
	if c.Kind != Ident {
		c.want(AType)
		return c.Is("(") || c.Kind == Bang
	}
	_, _, isInteger := integerName(c.Text)
	return isInteger || commonTypes[c.Text] != nil || bracketedType(c.Text) != nil || ir.FloatNamed(c.Text) != nil
}

// OptionalType reads a type if one starts here, and returns nil otherwise.
func (c *Cursor) OptionalType() *ir.Type {
	c.nest()
	defer c.unnest()
	switch {
	case c.Is("("):
		inputs, outputs := c.Signature()
		return ir.Function(ir.ResultTypes(inputs), ir.ResultTypes(outputs))
	case c.Kind == Bang:
		return c.dialectType()
	case c.Kind != Ident:
		c.want(AType)
		return nil
	}
	if parse := bracketedType(c.Text); parse != nil {
		return memoized(c, &c.Memo.types, parse)
	}
	t := c.scalarType()
	if t != nil {
		c.Next()
	}
	return t
}

func bracketedType(keyword string) func(*Cursor) *ir.Type {
	switch keyword {
	case "tensor":
		return (*Cursor).tensorType
	case "memref":
		return (*Cursor).memRefType
	case "vector":
		return (*Cursor).vectorType
	case "complex":
		return (*Cursor).complexType
	case "tuple":
		return (*Cursor).tupleType
	}
	return nil
}

func (c *Cursor) scalarType() *ir.Type {
	if t := commonTypes[c.Text]; t != nil {
		return t
	}
	digits, signedness, ok := integerName(c.Text)
	if !ok {
		return ir.FloatNamed(c.Text)
	}
	width, err := strconv.Atoi(digits)
	if err != nil || width > maxIntegerWidth {
		c.Errorf(c.Span(), diag.MalformedType, "an integer type has at most %d bits", maxIntegerWidth)
		return ir.Unknown
	}
	return ir.Integer(width, signedness)
}

func integerName(name string) (digits string, signedness ir.Signedness, ok bool) {
	for signedness, prefix := range [...]string{ir.Signless: "i", ir.Signed: "si", ir.Unsigned: "ui"} {
		if digits, found := strings.CutPrefix(name, prefix); found {
			return digits, ir.Signedness(signedness), digits != "" && skip(digits, 0, digit) == len(digits)
		}
	}
	return "", 0, false
}

// TypeList reads one or more types separated by commas.
func (c *Cursor) TypeList() []ir.Result {
	types := []ir.Result{c.SpannedType()}
	for c.Accept(",") {
		types = append(types, c.SpannedType())
	}
	return types
}

// ParenTypes reads "(types)".
func (c *Cursor) ParenTypes() (types []ir.Result) {
	c.List("(", ")", func() { types = append(types, c.SpannedType()) })
	return types
}

// ResultTypes reads what follows an arrow: one type, or any number in parentheses.
func (c *Cursor) ResultTypes() []ir.Result {
	if c.Is("(") {
		return c.ParenTypes()
	}
	return []ir.Result{c.SpannedType()}
}

// ArrowTypes reads "-> types" if an arrow is next.
func (c *Cursor) ArrowTypes() []ir.Result {
	if !c.Accept("->") {
		return nil
	}
	return c.ResultTypes()
}

// Signature reads a function type, and notes where each of its parts is.
func (c *Cursor) Signature() (inputs, outputs []ir.Result) {
	if c.Is("(") {
		inputs = c.ParenTypes()
		c.Expect("->")
		return inputs, c.ResultTypes()
	}
	if c.Kind != Bang {
		c.want(ASignature)
		c.Expected("a function type such as (f32) -> f32")
	}
	alias := c.SpannedType()
	if alias.Type.Kind != ir.FunctionKind {
		c.Failf(alias.TypeSpan, diag.InvalidType, "expected a function type, found %s", alias.Type)
	}
	return unspanned(alias.Type.Inputs), unspanned(alias.Type.Outputs)
}

func unspanned(types []*ir.Type) []ir.Result {
	results := make([]ir.Result, len(types))
	for i, t := range types {
		results[i].Type = t
	}
	return results
}

func (c *Cursor) complexType() *ir.Type {
	c.Expect("complex", "<")
	elem := c.elementType("complex", "integers or floats", func(t *ir.Type) bool { return t.IsInteger() || t.IsFloat() })
	c.Expect(">")
	return ir.Complex(elem)
}

func (c *Cursor) tupleType() *ir.Type {
	c.Expect("tuple")
	var members []*ir.Type
	c.List("<", ">", func() { members = append(members, c.Type()) })
	return ir.Tuple(members)
}
