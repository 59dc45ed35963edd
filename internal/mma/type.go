// Package mma lists what the tensor cores can multiply. The checker, lowering and cudagen all read these
// tables, so they agree on what is legal. Invariants:
//   - A form is legal exactly if its Capability is not zero.
//   - Nothing here knows MLIR or kir, or which lane holds which element.
package mma

import (
	"fmt"
	"strings"
)

// Type is the type of a matrix's elements, as PTX names it.
type Type string

// The types.
const (
	F16  Type = "f16"
	BF16 Type = "bf16"
	TF32 Type = "tf32"
	F32  Type = "f32"
	F64  Type = "f64"
	S8   Type = "s8"
	U8   Type = "u8"
	S4   Type = "s4"
	U4   Type = "u4"
	B1   Type = "b1"
	S32  Type = "s32"
	E4M3 Type = "e4m3"
	E5M2 Type = "e5m2"
)

// Types lists them.
var Types = []Type{F16, BF16, TF32, F32, F64, S8, U8, S4, U4, B1, S32, E4M3, E5M2}

var typeBits = map[Type]int64{F16: 16, BF16: 16, TF32: 32, F32: 32, F64: 64, S8: 8, U8: 8, S4: 4, U4: 4, B1: 1, S32: 32, E4M3: 8, E5M2: 8}

var otherSpellings = map[string]Type{
	"fp16": F16, "float16": F16, "fp32": F32, "float32": F32, "fp64": F64, "float64": F64, "bfloat16": BF16,
	"int8": S8, "uint8": U8, "int32": S32, "int4": S4, "uint4": U4, "int1": B1,
}

// TypeNamed returns the type that PTX or TVM spells so, with or without a leading dot, or else "".
func TypeNamed(name string) Type {
	if name = strings.TrimPrefix(name, "."); typeBits[Type(name)] > 0 {
		return Type(name)
	}
	return otherSpellings[name]
}

// Bits returns the room that an element takes.
func (t Type) Bits() int64 { return typeBits[t] }

// Bytes is [Type.Bits] for a type that is not packed.
func (t Type) Bytes() int64 { return t.Bits() / 8 }

// IsPacked reports whether several elements share a byte.
func (t Type) IsPacked() bool { return t.Bits() < 8 }

// Shape says that an M x K matrix is multiplied by a K x N one.
type Shape struct{ M, N, K int64 }

func (s Shape) String() string { return fmt.Sprintf("m%dn%dk%d", s.M, s.N, s.K) }

// ShapeNamed is the inverse of [Shape.String]. Any other text gives the zero Shape.
func ShapeNamed(name string) (s Shape) {
	if _, err := fmt.Sscanf(name, "m%dn%dk%d", &s.M, &s.N, &s.K); err != nil || s.String() != name {
		return Shape{}
	}
	return s
}

// Layout says which way the neighbouring elements of a matrix lie.
type Layout string

// The layouts.
const (
	Row Layout = "row"
	Col Layout = "col"
)

// Major returns the name that nvcuda::wmma has for a layout.
func (l Layout) Major() string { return string(l) + "_major" }

// LayoutNamed is the inverse of [Layout.Major]. Any other text gives "".
func LayoutNamed(major string) Layout {
	return map[string]Layout{Row.Major(): Row, Col.Major(): Col}[major]
}

// BitOp combines two bits, in a product that counts the ones.
type BitOp string

// The operators.
const (
	Xor BitOp = "xor"
	And BitOp = "and"
)

// Capability returns the first architecture that has the operator, as 80 for sm_80.
func (op BitOp) Capability() int {
	if op == And {
		return 80
	}
	return 0
}
