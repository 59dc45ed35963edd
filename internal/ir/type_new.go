package ir

import (
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"weak"
)

// interned finds each live type by its text. It holds them weakly, so that a server
// forgets the types that its user typed on the way to the right one.
var interned = struct {
	sync.Mutex
	byText map[string]weak.Pointer[Type]
}{byText: map[string]weak.Pointer[Type]{}}

func intern(fields Type) *Type {
	interned.Lock()
	defer interned.Unlock()
	key := fields.text + fields.marks
	if t := interned.byText[key].Value(); t != nil {
		return t
	}
	t := new(fields)
	t.Shape, t.Scalable = slices.Clone(t.Shape), slices.Clone(t.Scalable)
	t.Inputs, t.Outputs = slices.Clone(t.Inputs), slices.Clone(t.Outputs)
	interned.byText[key] = weak.Make(t)
	runtime.AddCleanup(t, forgetType, key)
	return t
}

func forgetType(text string) {
	interned.Lock()
	defer interned.Unlock()
	if interned.byText[text].Value() == nil {
		delete(interned.byText, text)
	}
}

// Integer returns the integer type of a width and signedness.
func Integer(width int, signedness Signedness) *Type {
	prefix := [...]string{Signless: "i", Signed: "si", Unsigned: "ui"}[signedness]
	return intern(Type{Kind: IntegerKind, Width: width, Signedness: signedness, text: prefix + strconv.Itoa(width)})
}

// FloatNamed returns the float type with a name such as "f8E4M3FN", or nil if there is none.
func FloatNamed(name string) *Type {
	format := floatFormats[name]
	if format == nil {
		return nil
	}
	return intern(Type{Kind: FloatKind, Width: format.Width, Format: format, text: strings.Clone(name)})
}

// Complex returns complex<elem>.
func Complex(elem *Type) *Type {
	if elem == Unknown {
		return Unknown
	}
	return intern(Type{Kind: ComplexKind, Elem: elem, text: "complex<" + elem.text + ">"})
}

// Tuple returns tuple<members>.
func Tuple(members []*Type) *Type {
	return composite(Type{Kind: TupleKind, Inputs: members, text: "tuple<" + JoinTypes(members) + ">"})
}

// Function returns (inputs) -> outputs.
func Function(inputs, outputs []*Type) *Type {
	results := JoinTypes(outputs)
	if len(outputs) != 1 || outputs[0].Kind == FunctionKind {
		results = "(" + results + ")"
	}
	return composite(Type{Kind: FunctionKind, Inputs: inputs, Outputs: outputs, text: "(" + JoinTypes(inputs) + ") -> " + results})
}

func composite(t Type) *Type {
	var marks strings.Builder
	for _, part := range slices.Concat(t.Inputs, t.Outputs) {
		if part == Unknown {
			return Unknown
		}
		t.opaque = t.opaque || part.opaque
		marks.WriteString(part.marks)
	}
	t.marks = marks.String()
	return intern(t)
}

// Vector returns a vector type. Scalable is nil, or has an entry for each dimension.
func Vector(shape []int64, scalable []bool, elem *Type) *Type {
	return shaped(Type{Kind: VectorKind, Shape: shape, Scalable: scalable, Elem: elem})
}

// Tensor returns a ranked tensor type; encoding may be nil.
func Tensor(shape []int64, elem *Type, encoding Attr) *Type {
	return shaped(Type{Kind: TensorKind, Shape: shape, Elem: elem, Encoding: encoding})
}

// UnrankedTensor returns tensor<*xelem>.
func UnrankedTensor(elem *Type) *Type {
	return shaped(Type{Kind: TensorKind, Unranked: true, Elem: elem})
}

// MemRef returns a ranked memref type; layout and space may be nil.
func MemRef(shape []int64, elem *Type, layout, space Attr) *Type {
	return shaped(Type{Kind: MemRefKind, Shape: shape, Elem: elem, Layout: layout, Space: space})
}

// UnrankedMemRef returns memref<*xelem, space>; space may be nil.
func UnrankedMemRef(elem *Type, space Attr) *Type {
	return shaped(Type{Kind: MemRefKind, Unranked: true, Elem: elem, Space: space})
}

// WithElem returns a shaped type with another element type. For any other type it returns elem.
func (t *Type) WithElem(elem *Type) *Type {
	if !t.IsShaped() {
		return elem
	}
	if t.Elem == elem {
		return t
	}
	fields := *t
	fields.Elem = elem
	return shaped(fields)
}

func shaped(t Type) *Type {
	if t.Elem == Unknown {
		return Unknown
	}
	if m, ok := t.Layout.(MapAttr); ok && m.IsIdentity() && m.Symbols == 0 {
		t.Layout = nil
	}
	if space, ok := t.Space.(Int); ok && space.Value == 0 {
		t.Space = nil
	}
	if !slices.Contains(t.Scalable, true) {
		t.Scalable = nil
	}
	var b strings.Builder
	b.WriteString([...]string{VectorKind: "vector<", TensorKind: "tensor<", MemRefKind: "memref<"}[t.Kind])
	if t.Unranked {
		b.WriteString("*x")
	}
	for i, size := range t.Shape {
		if t.IsScalableAt(i) {
			b.WriteString("[" + SizeString(size) + "]x")
		} else {
			b.WriteString(SizeString(size) + "x")
		}
	}
	b.WriteString(t.Elem.text)
	t.opaque, t.marks = t.Elem.opaque, t.Elem.marks
	for _, a := range [...]Attr{t.Encoding, t.Layout, t.Space} {
		if a != nil {
			b.WriteString(", " + terse(a))
			t.opaque = t.opaque || IsOpaque(a)
		}
	}
	t.text = b.String() + ">"
	return intern(t)
}

// Dialect returns a type of a known dialect. Body is its canonical text after the name,
// angle brackets included, and must determine params.
func Dialect(name, body string, params Dict) *Type {
	text := "!" + name + body
	return intern(Type{Kind: DialectKind, Name: text[1 : 1+len(name)], Params: params, text: text})
}

// Foreign returns a type of an unknown dialect, with the text after its name.
func Foreign(name, body string) *Type {
	text := "!" + name + body
	return intern(Type{Kind: DialectKind, Name: text[1 : 1+len(name)], opaque: true, text: text})
}

// JoinTypes spells a list of types with commas.
func JoinTypes(types []*Type) string { return join(types, (*Type).String) }

// SizeString spells a size, stride or offset.
func SizeString(size int64) string {
	if size == Dynamic {
		return "?"
	}
	return strconv.FormatInt(size, 10)
}

// SizesString spells a list such as "[4, ?]".
func SizesString(sizes []int64) string { return "[" + join(sizes, SizeString) + "]" }

// DialectOf returns the part of a name before its first dot.
func DialectOf(name string) string {
	dialect, _, _ := strings.Cut(name, ".")
	return dialect
}

func join[T any](items []T, spell func(T) string) string {
	var b strings.Builder
	for i, item := range items {
		if i > 0 {
			b.WriteString(", ")
		}
		b.WriteString(spell(item))
	}
	return b.String()
}
