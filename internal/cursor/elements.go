package cursor

import (
	"encoding/hex"
	"slices"
	"strings"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
)

// payload is the measured text of some elements, as between the angle brackets of dense<...>.
type payload struct {
	first Lexer // at its first token
	span  source.Span
	shape []int64 // of its lists; nil if it is one value or nothing
}

func (c *Cursor) dense(t *ir.Type) ir.Attr {
	start := c.Span()
	c.Expect("dense", "<")
	p := c.payload()
	c.Expect(">")
	a := c.elements(start, t)
	if !c.Stmt.Broken {
		c.checkPayload(a, p)
	}
	return a
}

func (c *Cursor) payload() payload {
	p := payload{first: c.Lexer, span: c.Span()}
	if !c.Is(">") {
		p.shape = c.measure()
	}
	p.span = c.Since(p.span)
	return p
}

// elements reads the type that ends an attribute whose text so far began at start.
func (c *Cursor) elements(start source.Span, t *ir.Type) *ir.Elements {
	a, span := &ir.Elements{Spelling: c.Slice(c.Since(start)), Type: t}, start
	if t == nil {
		c.Expect(":")
		spelled := c.SpannedType()
		a.Type, span = spelled.Type, spelled.TypeSpan
	}
	if !a.Type.IsShaped() {
		c.Errorf(span, diag.InvalidLiteral, "a list of elements needs a tensor or vector type, not %s", a.Type)
	} else if !a.Type.IsStatic() {
		c.Errorf(span, diag.InvalidLiteral, "a list of elements needs a type whose sizes are all known, not %s", a.Type)
	}
	return a
}

// measure reads nested lists of values, and returns their shape.
func (c *Cursor) measure() []int64 {
	if !c.Is("[") {
		c.skipElement()
		return nil
	}
	c.nest()
	defer c.unnest()
	var inner []int64
	count := int64(0)
	c.List("[", "]", func() {
		start := c.Span()
		shape := c.measure()
		if count++; count == 1 {
			inner = shape
		} else if !slices.Equal(shape, inner) {
			c.Errorf(c.Since(start), diag.InvalidLiteral, "this item has the shape %s, but the first has %s", ir.SizesString(shape), ir.SizesString(inner))
		}
	})
	return slices.Insert(inner, 0, count)
}

func (c *Cursor) skipElement() {
	switch {
	case c.Accept("("):
		c.skipScalar()
		c.Expect(",")
		c.skipScalar()
		c.Expect(")")
	case c.Kind == String:
		c.Next()
	default:
		c.skipScalar()
	}
}

func (c *Cursor) skipScalar() {
	if !c.Accept("true") && !c.Accept("false") {
		c.number()
	}
}

func scalarOf(elem *ir.Type) (scalar *ir.Type, parts int) {
	if elem.Kind == ir.ComplexKind {
		return elem.Elem, 2
	}
	return elem, 1
}

func (c *Cursor) checkPayload(a *ir.Elements, p payload) {
	scalar, _ := scalarOf(a.Type.Elem)
	a.Splat = p.shape == nil && !p.span.Empty()
	switch count, _ := a.Type.Elements(); {
	case p.first.Kind == String && scalar.IsScalar():
		c.checkHex(a, p)
		return
	case p.span.Empty() && count != 0:
		c.Errorf(p.first.relative(c), diag.InvalidLiteral, "%s needs %s, but none is given", a.Type, diag.Count(int(count), "element"))
	case p.shape != nil && !slices.Equal(p.shape, a.Type.Shape):
		c.Errorf(p.span, diag.InvalidLiteral, "these elements have the shape %s, but their type is %s", ir.SizesString(p.shape), a.Type)
	}
	c.reread(p, a.Type.Elem, func(uint64) {})
	if scalar.IsScalar() && scalar.Width <= 64 {
		a.Decode = func() []uint64 { return decodeList(a) }
	}
}

// reread goes over a payload again, as its type follows it.
func (c *Cursor) reread(p payload, elem *ir.Type, emit func(uint64)) {
	after, previous := c.Lexer, c.Previous
	c.Lexer = p.first
	c.readCodes(elem, c.Origin+p.span.End, emit)
	c.Lexer, c.Previous = after, previous
}

func (l *Lexer) relative(c *Cursor) source.Span {
	return source.Span{Start: l.Start, End: l.End()}.Shift(-c.Origin)
}

// readCodes checks the values of a measured payload, up to an offset, against their type, and passes on their codes.
func (c *Cursor) readCodes(elem *ir.Type, end int32, emit func(uint64)) {
	scalar, parts := scalarOf(elem)
	for inPair := false; c.Start < end && !c.Stmt.Broken; {
		switch {
		case c.Kind == Punct && !c.Is("-"):
			inPair = c.Is("(") || inPair && c.Is(",")
			c.Next()
		case !scalar.IsScalar():
			if c.Kind != String {
				c.Errorf(c.Span(), diag.InvalidLiteral, "elements of type %s are written as strings", elem)
			}
			c.Next()
		case !inPair && parts == 2:
			c.Errorf(c.Span(), diag.InvalidLiteral, "an element of type %s is written as a pair: (real, imaginary)", elem)
		case inPair && parts == 1:
			c.Errorf(c.Span(), diag.InvalidLiteral, "a pair such as (1.0, 2.0) goes only with complex elements, but these are %s", elem)
		default:
			emit(c.code(scalar))
		}
	}
}

// code reads a value of a scalar type, and returns its bits.
func (c *Cursor) code(t *ir.Type) uint64 {
	if span := c.Span(); c.Is("true") || c.Is("false") || c.Kind == String {
		if c.Kind == String || !t.IsInteger() || t.Width != 1 {
			c.Errorf(span, diag.InvalidLiteral, "%s is not a value of type %s", c.Describe(), t)
		}
		return uint64(ir.Bool(c.Take() == "true").Value)
	}
	if t.IsFloat() {
		return c.floatOfType(c.number(), t)
	}
	unused := 64 - min(t.Width, 64)
	return uint64(c.integerOfType(c.number(), t).Value) << unused >> unused
}

func decodeList(a *ir.Elements) (codes []uint64) {
	text := source.NewText(a.Spelling)
	c := Cursor{Lexer: NewLexer(text, source.Span{End: text.Len()}), Frame: Frame{Stmt: &ir.Stmt{}}}
	c.Expect("dense", "<")
	c.readCodes(a.Type.Elem, text.Len(), func(code uint64) { codes = append(codes, code) })
	return codes
}

func (c *Cursor) checkHex(a *ir.Elements, p payload) {
	digits, ok := strings.CutPrefix(strings.Trim(p.first.Text, `"`), "0x")
	if !ok || len(digits)%2 != 0 || skip(digits, 0, hexDigit) != len(digits) {
		c.Errorf(p.span, diag.InvalidLiteral, `a string of numbers is "0x" and then two hex digits for each byte`)
		return
	}
	scalar, parts := scalarOf(a.Type.Elem)
	count, _ := a.Type.Elements()
	size := (scalar.Width + 7) / 8
	have, want := int64(len(digits)/2), ir.MulSize(count, int64(size*parts))
	a.Splat = have == int64(size*parts)
	packed := scalar.Width == 1 && parts == 1
	if packed {
		want, a.Splat = (count+7)/8, digits == "00" || strings.EqualFold(digits, "ff")
	}
	if !a.Splat && have != want {
		c.Errorf(p.span, diag.InvalidLiteral, "this string holds %s, but %s needs %s", diag.Count(int(have), "byte"), a.Type, ir.SizeString(want))
	} else if scalar.Width > 0 && scalar.Width <= 64 {
		a.Decode = func() []uint64 { return decodeHex(a, packed) }
	}
}

func decodeHex(a *ir.Elements, packed bool) []uint64 {
	_, digits, _ := strings.Cut(a.Spelling, `"0x`)
	digits, _, _ = strings.Cut(digits, `"`)
	data, _ := hex.DecodeString(digits)
	scalar, parts := scalarOf(a.Type.Elem)
	count, _ := a.Type.Elements()
	if a.Splat {
		count = 1
	}
	codes, size := make([]uint64, int(count)*parts), (scalar.Width+7)/8
	for i := range codes {
		if packed {
			codes[i] = uint64(data[i/8] >> (i % 8) & 1)
			continue
		}
		for j, b := range data[i*size : (i+1)*size] {
			codes[i] |= uint64(b) << (8 * j)
		}
		codes[i] &= 1<<scalar.Width - 1
	}
	return codes
}

func (c *Cursor) denseResource(t *ir.Type) ir.Attr {
	start := c.Span()
	c.Expect("dense_resource", "<")
	c.Word("the name of a resource")
	c.Expect(">")
	a := &ir.Elements{Spelling: c.Slice(c.Since(start)), Type: t}
	if t == nil {
		c.Expect(":")
		spelled := c.SpannedType()
		if a.Type = spelled.Type; !a.Type.IsShaped() {
			c.Errorf(spelled.TypeSpan, diag.InvalidLiteral, "a resource needs a tensor or vector type, not %s", a.Type)
		}
	}
	return a
}

func (c *Cursor) denseArray() ir.Attr {
	c.Expect("array", "<")
	elem := c.SpannedType()
	a := ir.DenseArray{Elem: elem.Type}
	if t := a.Elem; !t.IsInteger() && !t.IsFloat() || t.Width%8 != 0 && t.Width != 1 {
		c.Failf(elem.TypeSpan, diag.InvalidLiteral, "an array holds i1, or integers or floats of whole bytes, but not %s", t)
	}
	for more := c.Accept(":"); more; more = c.Accept(",") {
		if a.Elem.Width == 1 && !c.Is("true") && !c.Is("false") {
			c.Expected("true or false")
		}
		code := c.code(a.Elem)
		if a.Elem.IsInteger() {
			code = uint64(ir.IntFromCode(code, a.Elem).Value)
		}
		a.Values = append(a.Values, int64(code))
	}
	c.Expect(">")
	return a
}
