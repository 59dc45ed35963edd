package scalar

import (
	"math"

	"irls/internal/kir"
)

var combiners = map[string]kir.Op{
	"arith.addf": kir.Add, "arith.mulf": kir.Mul,
	"arith.maximumf": kir.Maximum, "arith.minimumf": kir.Minimum, "arith.maxnumf": kir.MaxNum, "arith.minnumf": kir.MinNum,
	"arith.addi": kir.WrapAdd, "arith.muli": kir.WrapMul,
	"arith.maxsi": kir.Max, "arith.minsi": kir.Min, "arith.maxui": kir.MaxU, "arith.minui": kir.MinU,
	"arith.andi": kir.And, "arith.ori": kir.Or, "arith.xori": kir.Xor,
}

// boolCombiners gives the same functions on i1, where true is -1 as a signed number.
var boolCombiners = map[kir.Op]kir.Op{
	kir.WrapAdd: kir.Xor, kir.WrapMul: kir.And, kir.Max: kir.And, kir.Min: kir.Or, kir.MaxU: kir.Or, kir.MinU: kir.And,
}

// Combiner returns the operator for an op with which a reduction may fold elements in any order.
func Combiner(name string, t kir.Type) (kir.Op, bool) {
	op, ok := combiners[name]
	if onBools, differs := boolCombiners[op]; differs && t == kir.Bool {
		op = onBools
	}
	return op, ok
}

// Identity returns the value that a combiner leaves every other unchanged by.
func Identity(op kir.Op, t kir.Type) kir.Const {
	switch op {
	case kir.Add:
		return kir.Float(t, math.Copysign(0, -1)) // +0 would turn a sum of -0 into +0.
	case kir.Mul:
		return kir.Float(t, 1)
	case kir.Maximum:
		return kir.Float(t, math.Inf(-1))
	case kir.Minimum:
		return kir.Float(t, math.Inf(1))
	case kir.MaxNum, kir.MinNum:
		return kir.Float(t, math.NaN())
	case kir.WrapMul:
		return kir.Int(t, 1)
	case kir.Max:
		return kir.Int(t, -t.Max()-1)
	case kir.Min:
		return kir.Int(t, t.Max())
	case kir.And, kir.MinU:
		return kir.Int(t, -1)
	}
	return Zero(t)
}

// IsIdempotent reports whether folding a constant in many times is the same as doing so once.
func IsIdempotent(op kir.Op, c kir.Const) bool {
	switch op {
	case kir.Add, kir.WrapAdd, kir.Xor:
		return c.Int == 0 && c.Float == 0
	case kir.Mul, kir.WrapMul:
		return c.Int == 1 || c.Float == 1
	}
	return true
}
