package kir

// Type is the type of a scalar. Integers are two's complement; an op that reads them as
// unsigned says so.
type Type uint8

// The types.
const (
	Bool Type = iota + 1
	I8
	I16
	I32
	Offset // I32 or I64, as the kernel's variant says
	I64
	F8E4M3 // with no infinity, and one NaN of each sign
	F8E5M2
	F16
	BF16
	F32
	F64
	Pointer // an [Address], or in a variable or constant a pointer without a type
	IntPair // two I32, which only a [Swizzle] defines and only a [PairSelect] reads
)

var typeFacts = [...]struct {
	name string
	bits int
}{
	Bool: {"i1", 1}, I8: {"i8", 8}, I16: {"i16", 16}, I32: {"i32", 32}, Offset: {"offset", 64}, I64: {"i64", 64},
	F8E4M3: {"f8E4M3FN", 8}, F8E5M2: {"f8E5M2", 8},
	F16: {"f16", 16}, BF16: {"bf16", 16}, F32: {"f32", 32}, F64: {"f64", 64}, Pointer: {"pointer", 64}, IntPair: {"pair", 64},
}

func (t Type) String() string { return typeFacts[t].name }

// Bits returns the width of a value, at most.
func (t Type) Bits() int { return typeFacts[t].bits }

// Bytes returns the size of an element in memory.
func (t Type) Bytes() int64 { return int64(t.Bits()+7) / 8 }

// IsInteger reports whether t is an integer type, which Bool is not.
func (t Type) IsInteger() bool { return I8 <= t && t <= I64 }

// IsFloat reports whether t is a float type.
func (t Type) IsFloat() bool { return F8E4M3 <= t && t <= F64 }

// IsNarrowFloat reports whether t can only be stored, selected and converted.
func (t Type) IsNarrowFloat() bool { return F8E4M3 <= t && t <= BF16 }

// Max returns the largest value of an integer type.
func (t Type) Max() int64 { return 1<<(t.Bits()-1) - 1 }
