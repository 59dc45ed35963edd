package pass

import (
	"math"

	"irls/internal/kir"
)

const (
	// mostBytes is far more than any GPU has, and few enough that 64 bits can add some such sizes.
	mostBytes = 1e18
	// tooLarge stands for a greater size. No allocation can give it.
	tooLarge = math.MaxInt64
)

func isAddressable(bytes kir.Expr) kir.Expr { return kir.Lt.Of(bytes, kir.Float(kir.F64, mostBytes)) }

// magnitude bounds a size in floating point, which cannot wrap round as the size itself can.
func magnitude(x kir.Index) kir.Expr { return scaledMagnitude(x, 1) }

func scaledMagnitude(x kir.Index, scale float64) kir.Expr {
	var terms []kir.Expr
	for _, t := range x.Terms {
		var factors []kir.Expr
		for _, f := range t.Factors {
			if f.Var != nil {
				factors = append(factors, kir.Convert.To(kir.F64, f.Var))
			} else {
				factors = append(factors, magnitude(f.Dividend))
			}
		}
		if weight := scale * math.Abs(float64(t.Scale)); weight != 1 || len(factors) == 0 {
			factors = append(factors, kir.Float(kir.F64, weight))
		}
		terms = append(terms, joined(kir.Mul, factors))
	}
	if len(terms) == 0 {
		return kir.Float(kir.F64, 0)
	}
	return joined(kir.Add, terms)
}

func joined(op kir.Op, operands []kir.Expr) kir.Expr {
	result := operands[0]
	for _, operand := range operands[1:] {
		result = op.Of(result, operand)
	}
	return result
}
