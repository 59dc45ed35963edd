package scalar

import (
	"irls/internal/kir"
	"irls/internal/tvm"
)

// tirRules holds the builtins of the tir dialect that compute lane by lane.
var tirRules = map[string]rule{
	"tir.bitwise_and": integerRules["arith.andi"],
	"tir.shift_right": func(c call) []kir.Expr {
		if tvm.IsUnsigned(c.op, c.op.Results[0].Type) {
			return integerRules["arith.shrui"](c)
		}
		return integerRules["arith.shrsi"](c)
	},
}
