package ops

import (
	"slices"

	"irls/internal/ir"
)

// The constraints on types that several dialects share.
var (
	anyType   = constraint{Summary: "any type"}
	indexType = exactly(ir.Index)
	boolType  = exactly(ir.I1)
	i32Type   = exactly(ir.I32)

	anyInteger      = where("an integer", (*ir.Type).IsInteger)
	signless        = where("a signless integer", (*ir.Type).IsSignless)
	signlessOrIndex = either(signless, indexType)
	anyFloat        = where("a float", (*ir.Type).IsFloat)

	anyShaped    = where("a vector, tensor or memref", (*ir.Type).IsShaped)
	anyVector    = where("a vector", (*ir.Type).IsVector)
	anyTensor    = where("a tensor", (*ir.Type).IsTensor)
	anyMemRef    = where("a memref", (*ir.Type).IsMemRef)
	rankedTensor = where("a ranked tensor", func(t *ir.Type) bool { return t.IsTensor() && t.IsRanked() })
	rankedMemRef = where("a ranked memref", func(t *ir.Type) bool { return t.IsMemRef() && t.IsRanked() })

	boolLike     = like(boolType)
	floatLike    = like(anyFloat)
	integerLike  = like(signlessOrIndex)
	signlessLike = like(signless)
)

func where(summary string, accepts func(*ir.Type) bool) constraint {
	return constraint{Summary: summary, Accepts: accepts}
}

func exactly(t *ir.Type) constraint {
	return constraint{Summary: t.String(), Fixed: t, Accepts: func(other *ir.Type) bool { return other == t }}
}

func either(a, b constraint) constraint {
	return where(a.Summary+" or "+b.Summary, func(t *ir.Type) bool { return a.Accepts(t) || b.Accepts(t) })
}

func oneOf(types ...*ir.Type) constraint {
	return where("one of "+ir.JoinTypes(types), func(t *ir.Type) bool { return slices.Contains(types, t) })
}

// like accepts a scalar, or a vector or tensor of such.
func like(scalar constraint) constraint {
	return where(scalar.Summary+", or a vector or tensor of that", func(t *ir.Type) bool {
		return !t.IsMemRef() && scalar.Accepts(t.ElemOrSelf())
	})
}

// holding limits the elements of a shaped type.
func holding(container, elem constraint) constraint {
	return where(container.Summary+" whose elements are "+elem.Summary, func(t *ir.Type) bool {
		return container.Accepts(t) && elem.Accepts(t.Elem)
	})
}

// sameAs is the type of another slot, or of a typed attribute.
func sameAs(slot string) constraint { return constraint{From: slot} }

// derivedFrom is a type computed from that of another slot. While the op is parsed, derive
// may get a type that breaks that slot's constraint; it may then return nil.
func derivedFrom(slot string, derive func(*ir.Type) *ir.Type) constraint {
	return constraint{Summary: "a type that goes with '" + slot + "'", From: slot, Derive: derive}
}

func elementOf(slot string) constraint { return derivedFrom(slot, (*ir.Type).ElemOrSelf) }

// boolsShapedLike is i1, in the shape of another slot.
func boolsShapedLike(slot string) constraint {
	return derivedFrom(slot, func(t *ir.Type) *ir.Type { return t.WithElem(ir.I1) })
}
