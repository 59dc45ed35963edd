package translate

import (
	"irls/internal/ir"
	"irls/internal/kir"
)

// Nothing in CUDA computes with 4 bits but the tensor cores. So a vector of i4 stays packed, as lanes of i8 or
// i32, and only the ops here take or give one: those that make an operand of a product, and the products.
func init() {
	typedRules = append(typedRules, func(op *ir.Op) (rule, bool) {
		switch {
		case len(op.Results) != 1:
		case op.Name == "nvgpu.mma.sync" || op.Name == "nvgpu.mma.sp.sync":
			return rule{(*frame).multiplyFragments, wall, inLaunch}, len(op.Operands) > 0 && isNibbles(op.Operands[0].Type)
		case !isNibbles(op.Results[0].Type) || deviceBodyAround(op) == nil:
		case op.Name == "arith.constant":
			return rule{(*frame).constantNibbles, passive, inLaunch}, true
		case op.Name == "vector.bitcast" || op.Name == "vector.shape_cast":
			return rule{(*frame).asNibbles, passive, inLaunch}, true
		}
		return rule{}, false
	})
}

// isNibbles reports whether t is a vector of i4 that a lane could hold for a product.
func isNibbles(t *ir.Type) bool {
	const perWord, mostWords = 8, 4
	if !t.IsVector() || t.Scalable != nil || !t.Elem.IsInteger() || t.Elem.Width != 4 {
		return false
	}
	count, counted := t.Elements()
	return counted && count%perWord == 0 && count <= perWord*mostWords
}

func (f *frame) constantNibbles(op *ir.Op) {
	elements, ok := op.Attr("value").(*ir.Elements)
	if !ok || elements.Decode == nil {
		refuse(op, "only a constant that is written as dense<...> can be exported")
	}
	codes := elements.Decode()
	words := make([]kir.Expr, laneCount(op.Out(0))/8)
	for i := range words {
		var word uint64
		for k := range 8 {
			word |= codes[(8*i+k)%len(codes)] << (4 * k)
		}
		words[i] = kir.Int(kir.I32, int64(word))
	}
	f.defineVector(op.Out(0), f.newArray(op, nameOf(op.Out(0)), []int64{int64(len(words))}, kir.I32, words...))
}

func (f *frame) asNibbles(op *ir.Op) {
	if from := typeOf(op.In(0)); !isNibbles(from) && from.Elem != ir.I8 && from.Elem != ir.I32 {
		refuse(op, "a vector of i4 can only be made of i8 or i32, and not of %s", from.Elem)
	}
	f.values[op.Out(0)] = f.handedOver(op, op.In(0))
}
