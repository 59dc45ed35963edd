package ir

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"irls/internal/affine"
	"irls/internal/source"
)

// Attr is an immutable attribute: one of the types in this file. Compare two with [SameAttr].
type Attr interface {
	// String returns a canonical spelling.
	String() string
}

// Unit is the attribute whose presence is its meaning.
type Unit struct{}

func (Unit) String() string { return "unit" }

// Int is an integer, index or boolean attribute.
type Int struct {
	Type *Type
	// Value is sign-extended from the type's width; zero-extended for i1 and unsigned types.
	Value int64
	// Wide holds the number instead, if the type is wider than 64 bits and Value cannot.
	Wide *big.Int
	// Wrapped says that the text gave a positive number, whose top bit makes Value negative.
	Wrapped bool
}

// Bool returns true or false as an attribute.
func Bool(value bool) Int {
	if value {
		return Int{Type: I1, Value: 1}
	}
	return Int{Type: I1}
}

func (a Int) String() string {
	switch {
	case a.Type == I1:
		return strconv.FormatBool(a.Value != 0)
	case a.Wide != nil:
		return a.Wide.String() + " : " + a.Type.text
	case a.Type.Signedness == Unsigned:
		return strconv.FormatUint(uint64(a.Value), 10) + " : " + a.Type.text
	}
	return strconv.FormatInt(a.Value, 10) + " : " + a.Type.text
}

// Float is a float attribute, already rounded to its type.
type Float struct {
	Type *Type
	Bits uint64 // its code in the type's format
}

// Value returns the number.
func (a Float) Value() float64 { return a.Type.Format.Decode(a.Bits) }

func (a Float) String() string {
	if v := a.Value(); !math.IsNaN(v) && !math.IsInf(v, 0) {
		return strconv.FormatFloat(v, 'e', -1, 64) + " : " + a.Type.text
	}
	return "0x" + strings.ToUpper(strconv.FormatUint(a.Bits, 16)) + " : " + a.Type.text
}

// String is a string attribute, with its escapes decoded.
type String string

func (a String) String() string { return strconv.Quote(string(a)) }

// TypeAttr is a type used as an attribute.
type TypeAttr struct{ Type *Type }

func (a TypeAttr) String() string { return a.Type.text }

// SymbolRef is @a, or @a::@b for a symbol inside another, without the at signs.
type SymbolRef []string

func (a SymbolRef) String() string { return "@" + strings.Join(a, "::@") }

// Array is [a, b, ...].
type Array []Attr

func (a Array) String() string { return "[" + join(a, terse) + "]" }

// NamedAttr is an entry of a dictionary.
type NamedAttr struct {
	Name  string
	Value Attr
	Span  source.Span // of the value, among a statement's own attributes; empty if only implied
	// NameSpan is empty unless the entry is spelled in a dictionary.
	NameSpan source.Span
}

// Dict is {name = value, ...}, in the order of the text.
type Dict []NamedAttr

// Get returns the value with a name, or nil.
func (a Dict) Get(name string) Attr {
	for i := range a {
		if a[i].Name == name {
			return a[i].Value
		}
	}
	return nil
}

func (a Dict) String() string {
	sorted := slices.SortedFunc(slices.Values(a), func(x, y NamedAttr) int { return strings.Compare(x.Name, y.Name) })
	return "{" + join(sorted, func(e NamedAttr) string { return e.Name + " = " + e.Value.String() }) + "}"
}

// DenseArray is array<i64: 1, 2>. Floats are held as their codes.
type DenseArray struct {
	Elem   *Type
	Values []int64
}

func (a DenseArray) String() string {
	if len(a.Values) == 0 {
		return "array<" + a.Elem.text + ">"
	}
	return "array<" + a.Elem.text + ": " + join(a.Values, func(v int64) string { return strconv.FormatInt(v, 10) }) + ">"
}

// Elements is dense<...>, dense_resource<...> or sparse<...>, with its shaped type.
type Elements struct {
	Type     *Type
	Spelling string // up to the closing angle bracket
	Splat    bool   // one value stands for all
	// Decode returns the code of each element in row-major order, zero-extended: just one for
	// a splat, and two for each complex number. It is nil unless the attribute is dense and
	// holds numbers of up to 64 bits.
	Decode func() []uint64
}

// IsDense reports whether the attribute is spelled dense<...>.
func (a *Elements) IsDense() bool {
	return strings.HasPrefix(a.Spelling, "dense") && !strings.HasPrefix(a.Spelling, "dense_")
}

func (a *Elements) String() string { return a.Spelling + " : " + a.Type.text }

// MapAttr is affine_map<...>.
type MapAttr struct{ *affine.Map }

func (a MapAttr) String() string { return "affine_map<" + a.Map.String() + ">" }

// SetAttr is affine_set<...>.
type SetAttr struct{ *affine.Set }

func (a SetAttr) String() string { return "affine_set<" + a.Set.String() + ">" }

// Enum is an attribute of a known dialect that holds a keyword, such as
// #gpu.address_space<workgroup>, or a set of flags joined by commas.
type Enum struct{ Name, Value string }

func (a Enum) String() string { return "#" + a.Name + "<" + a.Value + ">" }

// Record is any other attribute of a known dialect.
type Record struct {
	Name   string
	Params Dict
}

func (a Record) String() string { return "#" + a.Name + "<" + a.Params.String() + ">" }

// Opaque is an attribute of an unknown dialect, or distinct[...]<...>, kept as text.
type Opaque struct {
	Spelling string
	Type     *Type // nil unless the text gives one
}

func (a Opaque) String() string {
	if a.Type != nil {
		return a.Spelling + " : " + a.Type.text
	}
	return a.Spelling
}

// Location is loc(...).
type Location struct{}

func (Location) String() string { return "loc(unknown)" }

// Invalid stands for an attribute whose mistake has been reported.
type Invalid struct{}

func (Invalid) String() string { return "<invalid>" }

// SameAttr reports whether two attributes, either of which may be nil, are equal.
func SameAttr(a, b Attr) bool {
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	return a.String() == b.String()
}

// IsOpaque reports whether a belongs to an unknown dialect.
func IsOpaque(a Attr) bool {
	_, ok := a.(Opaque)
	return ok
}

// TypeOfAttr returns the type that an attribute carries, or nil.
func TypeOfAttr(a Attr) *Type {
	switch a := a.(type) {
	case Int:
		return a.Type
	case Float:
		return a.Type
	case *Elements:
		return a.Type
	case Opaque:
		return a.Type
	case String:
		return None
	}
	return nil
}

// Ints returns the numbers of array<iN: ...>, of [1, 2] or of dense integers, with a splat repeated.
func Ints(a Attr) ([]int64, bool) {
	switch a := a.(type) {
	case DenseArray:
		return a.Values, a.Elem.IsInteger()
	case Array:
		values := make([]int64, len(a))
		for i, item := range a {
			n, ok := item.(Int)
			if !ok {
				return nil, false
			}
			values[i] = n.Value
		}
		return values, true
	case *Elements:
		return a.ints()
	}
	return nil, false
}

// maxSplatCopies keeps a size in the text from sizing a table.
const maxSplatCopies = 1 << 16

func (a *Elements) ints() ([]int64, bool) {
	elem := a.Type.Elem
	n, ok := a.Type.Elements()
	if !ok || a.Decode == nil || !elem.IsInteger() && !elem.IsIndex() || a.Splat && n > maxSplatCopies {
		return nil, false
	}
	codes, values := a.Decode(), make([]int64, n)
	for i := range values {
		values[i] = IntFromCode(codes[i%len(codes)], elem).Value
	}
	return values, true
}

// IntFromCode returns the integer whose low bits, as many as the type has, are those of code.
func IntFromCode(code uint64, t *Type) Int {
	unused := 64 - min(t.Width, 64)
	if t.Signedness == Unsigned || t == I1 {
		return Int{Type: t, Value: int64(code << unused >> unused)}
	}
	return Int{Type: t, Value: int64(code) << unused >> unused}
}

// terse leaves out the type of an i64, as MLIR does inside arrays and types.
func terse(a Attr) string {
	if n, ok := a.(Int); ok && n.Type == I64 {
		return strconv.FormatInt(n.Value, 10)
	}
	return a.String()
}
