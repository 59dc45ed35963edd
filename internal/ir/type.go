package ir

import (
	"math"
	"slices"
	"strings"

	"irls/internal/affine"
)

// Kind says which of a type's fields apply.
type Kind uint8

// The kinds of type.
const (
	UnknownKind Kind = iota
	IntegerKind
	IndexKind
	FloatKind
	NoneKind
	ComplexKind
	TupleKind
	FunctionKind
	VectorKind
	TensorKind
	MemRefKind
	DialectKind
)

// Signedness tells i32, si32 and ui32 apart.
type Signedness uint8

// The three families of integer type.
const (
	Signless Signedness = iota
	Signed
	Unsigned
)

// Dynamic stands for "?" among sizes, strides and offsets.
const Dynamic int64 = math.MinInt64

// MaxRank is the most dimensions that irls accepts in a type.
const MaxRank = 64

// Type is an interned MLIR type. Make one only with the constructors, and never change it.
type Type struct {
	Kind       Kind
	Signedness Signedness
	Unranked   bool
	opaque     bool // holds something of an unknown dialect
	declared   bool // is itself a type of an imported dialect

	Width    int          // in bits, of an integer, float or index (64)
	Format   *FloatFormat // of a float
	Elem     *Type        // of a complex, vector, tensor or memref
	Shape    []int64
	Scalable []bool // nil unless some dimension of a vector is scalable
	Layout   Attr   // of a memref; nil is the identity
	Space    Attr   // of a memref; nil is the default
	Encoding Attr   // of a tensor
	Inputs   []*Type
	Outputs  []*Type // of a function; Inputs also holds the members of a tuple
	Name     string  // of a dialect type, as in "gpu.mma_matrix"
	Params   Dict    // of a type of a known dialect; of an imported one, those that could be read

	text string
	// marks tells it from a type of the same text in a file with other imported dialects.
	marks string
}

// Unknown is the type of whatever a broken op, or one of an unknown dialect, defines.
// It matches anything, so that one slip gives one error. No other type contains it.
var Unknown = &Type{text: "<unknown>"}

// The types that ops ask for by name.
var (
	Index = intern(Type{Kind: IndexKind, Width: 64, text: "index"})
	None  = intern(Type{Kind: NoneKind, text: "none"})
	I1    = Integer(1, Signless)
	I8    = Integer(8, Signless)
	I16   = Integer(16, Signless)
	I32   = Integer(32, Signless)
	I64   = Integer(64, Signless)
	F16   = FloatNamed("f16")
	BF16  = FloatNamed("bf16")
	F32   = FloatNamed("f32")
	F64   = FloatNamed("f64")
)

// String returns the type as MLIR prints it.
func (t *Type) String() string { return t.text }

// Brief returns the type for a message: only its start, if it is too long to read.
func (t *Type) Brief() string {
	const longest = 400
	switch {
	case t == nil:
		return "no type"
	case len(t.text) > longest:
		return strings.ToValidUTF8(t.text[:longest], "") + "..."
	}
	return t.text
}

// IsInteger reports whether t is an integer type of any signedness, which index is not.
func (t *Type) IsInteger() bool { return t.Kind == IntegerKind }

// IsSignless reports whether t is an integer type like i32, and not like si32 or ui32.
func (t *Type) IsSignless() bool { return t.Kind == IntegerKind && t.Signedness == Signless }

// IsIndex reports whether t is index.
func (t *Type) IsIndex() bool { return t.Kind == IndexKind }

// IsFloat reports whether t is a float type.
func (t *Type) IsFloat() bool { return t.Kind == FloatKind }

// IsScalar reports whether t is an integer, index or float type.
func (t *Type) IsScalar() bool { return t.IsInteger() || t.IsIndex() || t.IsFloat() }

// IsVector reports whether t is a vector.
func (t *Type) IsVector() bool { return t.Kind == VectorKind }

// IsTensor reports whether t is a tensor, ranked or not.
func (t *Type) IsTensor() bool { return t.Kind == TensorKind }

// IsMemRef reports whether t is a memref, ranked or not.
func (t *Type) IsMemRef() bool { return t.Kind == MemRefKind }

// IsShaped reports whether t is a vector, tensor or memref.
func (t *Type) IsShaped() bool { return t.IsVector() || t.IsTensor() || t.IsMemRef() }

// IsRanked reports whether t is shaped and its rank is known.
func (t *Type) IsRanked() bool { return t.IsShaped() && !t.Unranked }

// IsStatic reports whether t is ranked and has no dynamic size.
func (t *Type) IsStatic() bool { return t.IsRanked() && !slices.Contains(t.Shape, Dynamic) }

// IsOpaque reports whether t is, or holds, a type or attribute of an unknown dialect.
func (t *Type) IsOpaque() bool { return t.opaque }

// IsForeign reports whether t itself belongs to an unknown dialect, and so could be anything.
func (t *Type) IsForeign() bool { return t.Kind == DialectKind && t.opaque }

// Rank returns the number of dimensions; 0 unless t is ranked.
func (t *Type) Rank() int { return len(t.Shape) }

// IsScalableAt reports whether a dimension of a vector is scalable.
func (t *Type) IsScalableAt(dim int) bool { return t.Scalable != nil && t.Scalable[dim] }

// ElemOrSelf returns the element type of a shaped type, and any other type itself.
func (t *Type) ElemOrSelf() *Type {
	if t.IsShaped() {
		return t.Elem
	}
	return t
}

// DynamicSizes returns how many sizes are "?".
func (t *Type) DynamicSizes() int { return CountDynamic(t.Shape) }

// Elements returns the product of the sizes, or false if it is not static or overflows.
func (t *Type) Elements() (int64, bool) {
	if !t.IsStatic() {
		return 0, false
	}
	if slices.Contains(t.Shape, 0) {
		return 0, true
	}
	n, ok := int64(1), true
	for i := 0; ok && i < len(t.Shape); i++ {
		n, ok = affine.Fold(affine.Mul, n, t.Shape[i])
	}
	return n, ok
}

// CountDynamic returns how many of the values are [Dynamic].
func CountDynamic(values []int64) int {
	n := 0
	for _, v := range values {
		if v == Dynamic {
			n++
		}
	}
	return n
}

// Matches reports whether two types are equal, or may be for all that irls can tell.
// An unknown dialect can spell one type in several ways, so its parts are taken on trust.
func (t *Type) Matches(other *Type) bool {
	switch {
	case t == other || t == Unknown || other == Unknown:
		return true
	case !t.opaque || !other.opaque || t.Kind != other.Kind:
		return false
	case t.declared && other.declared:
		return t.Name == other.Name && !slices.ContainsFunc(t.Params, func(p NamedAttr) bool { return surelyDiffer(p.Value, other.Params.Get(p.Name)) })
	case t.Kind == DialectKind:
		return DialectOf(t.Name) == DialectOf(other.Name)
	}
	return t.Unranked == other.Unranked && slices.Equal(t.Shape, other.Shape) &&
		(t.Elem == nil || t.Elem.Matches(other.Elem))
}
