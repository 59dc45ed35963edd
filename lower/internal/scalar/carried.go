package scalar

import (
	"math"

	"irls/internal/ir"
	"irls/internal/kir"
)

// Carrier returns what holds a number that CUDA cannot compute with, and false for any other type.
// An integer is extended to the next width, by its sign unless it is unsigned. A tf32 is the f32 of its
// value, and another float is its code in a byte.
func Carrier(t *ir.Type) (kir.Type, bool) {
	if _, native := Type(t); native || !t.IsScalar() || t.Width == 0 || t.Width > 64 {
		return 0, false
	}
	switch {
	case t.Width <= 8:
		return kir.I8, true
	case t.IsFloat():
		return kir.F32, true
	case t.Width <= 16:
		return kir.I16, true
	case t.Width <= 32:
		return kir.I32, true
	}
	return kir.I64, true
}

// carriedCode is [FromCode] for a type that has a [Carrier].
func carriedCode(t *ir.Type, carrier kir.Type, code uint64) kir.Expr {
	switch {
	case carrier == kir.F32:
		return FromCode(ir.F32, uint64(math.Float32bits(float32(t.Format.Decode(code)))))
	case t.IsFloat():
		return kir.Int(carrier, int64(code))
	}
	return kir.Int(carrier, ir.IntFromCode(code, t).Value)
}

// Reinterpret gives a scalar's bits another type of the same width.
func Reinterpret(value kir.Expr, from, to *ir.Type) kir.Expr {
	target, _ := Element(to)
	spare := int64(target.Bits() - to.Width)
	switch c, constant := value.(kir.Const); {
	case from == to:
		return value
	case constant && c.Int == 0 && target == kir.Pointer:
		return kir.Null
	case target == kir.Pointer || spare == 0:
		return kir.Bitcast.To(target, value)
	case to.IsFloat() || to.Signedness == ir.Unsigned:
		return kir.And.Of(value, kir.Int(target, 1<<to.Width-1))
	}
	return kir.Shr.Of(kir.Shl.Of(value, kir.Int(target, spare)), kir.Int(target, spare))
}
