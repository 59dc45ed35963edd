package tir

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/source"
	"irls/internal/tvm"
	"irls/semantic/internal/ops"
)

// Shorthands that keep a declaration readable.
type (
	checker    = opdef.Checker
	review     = opdef.Review
	constraint = opdef.Constraint
	attrKind   = opdef.AttrKind
	slots      = []opdef.Slot
	attrs      = []opdef.AttrSlot
)

var (
	one, optional, many    = ops.One, ops.Optional, ops.Many
	attr, optionalAttr     = ops.Attr, ops.OptionalAttr
	where, exactly, either = ops.Where, ops.Exactly, ops.Either
	sameAs, derivedFrom    = ops.SameAs, ops.DerivedFrom
)

// The types that builtins work on.
var (
	anyType  = constraint{Summary: "any type"}
	handle   = exactly(tvm.Handle)
	boolType = exactly(ir.I1)
	i32Type  = exactly(ir.I32)

	intType = where("an integer of 1, 8, 16, 32 or 64 bits, or index", isInt)
	fltType = where("f16, bf16, f32 or f64", isFlt)
	intLike = orVectorOf(intType)
	fltLike = orVectorOf(fltType)

	number     = where("an integer of 1, 8, 16, 32 or 64 bits, index, f16, bf16, f32 or f64", func(t *ir.Type) bool { return isInt(t) || isFlt(t) })
	numberLike = orVectorOf(number)

	idxType = where("index, i32 or i64", func(t *ir.Type) bool { return t == ir.Index || t == ir.I32 || t == ir.I64 })
	bufType = where("a ranked memref whose last stride is 1, and that holds no fragments or texels", isBuf)
	ptrType = either(handle, bufType)
)

func isInt(t *ir.Type) bool {
	return t.IsIndex() || t.IsInteger() && slices.Contains([]int{1, 8, 16, 32, 64}, t.Width)
}

func isFlt(t *ir.Type) bool { return t == ir.F16 || t == ir.BF16 || t == ir.F32 || t == ir.F64 }

// isLanes reports whether t is a vector of one fixed size.
func isLanes(t *ir.Type) bool { return t.IsVector() && t.Rank() == 1 && t.Scalable == nil }

func orVectorOf(scalar constraint) constraint {
	return where(scalar.Summary+", or a 1-D vector of that", func(t *ir.Type) bool {
		return scalar.Accepts(t) || isLanes(t) && scalar.Accepts(t.Elem)
	})
}

func isBuf(t *ir.Type) bool {
	return t.IsMemRef() && t.IsRanked() && t.HasUnitLastStride() && !tvm.IsFragment(t) && !tvm.IsTexture(t)
}

// spanOfType returns where an operand's type is spelled, or else the operand.
func spanOfType(o *ir.Operand) source.Span { return o.TypeSpan.Or(o.Span) }
