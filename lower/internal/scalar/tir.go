package scalar

import (
	"irls/internal/kir"
	"irls/internal/tvm"
)

// tirRules holds the builtins of the tir dialect that compute lane by lane.
var tirRules = map[string]rule{
	"tir.bitwise_and":      integerRules["arith.andi"],
	"tir.bitwise_or":       integerRules["arith.ori"],
	"tir.bitwise_xor":      integerRules["arith.xori"],
	"tir.bitwise_not":      one(func(c call) kir.Expr { return flipped(c.args[0]) }),
	"tir.shift_left":       integerRules["arith.shli"],
	"tir.shift_right":      shiftRight,
	"tir.popcount":         integerRules["math.ctpop"],
	"tir.q_multiply_shift": one(plain(kir.QMultiplyShift)),
	"tir.isnan":            floatRules["math.isnan"],
	"tir.fma":              floatRules["math.fma"],
	"tir.isnullptr":        one(func(c call) kir.Expr { return isNull(c.args[0]) }),
	"tir.likely":           one(likely),

	"tir.call_llvm_intrin": intrinsic, "tir.call_llvm_pure_intrin": intrinsic, "tir.call_spirv_pure_glsl450": intrinsic,
}

func flipped(x kir.Expr) kir.Expr {
	if x.Type() == kir.Bool {
		return kir.Not.Of(x)
	}
	return kir.Xor.Of(x, kir.Int(x.Type(), -1))
}

func shiftRight(c call) []kir.Expr {
	if tvm.IsUnsigned(c.op, c.op.Results[0].Type) {
		return integerRules["arith.shrui"](c)
	}
	return integerRules["arith.shrsi"](c)
}

// isNull decides for a string, as C++ compilers warn of a comparison with one.
func isNull(pointer kir.Expr) kir.Expr {
	if _, text := pointer.(kir.String); text {
		return kir.False
	}
	return kir.Eq.Of(pointer, kir.Null)
}

func likely(c call) kir.Expr {
	if _, fixed := c.args[0].(kir.Const); fixed || c.op.Results[0].Type.IsVector() {
		return c.args[0]
	}
	return kir.Likely.Of(c.args[0])
}

// intrinsic computes an LLVM intrinsic or a GLSL instruction that has a value.
func intrinsic(c call) []kir.Expr {
	called, _ := tvm.IntrinsicOf(c.op)
	c.args = c.args[:called.Arity]
	does := called.Does
	if instead, ok := onOneBit[does]; ok && c.to == kir.Bool {
		does = instead
	}
	for _, rules := range []map[string]rule{intrinsicRules, integerRules, floatRules} {
		if r, ok := rules[does]; ok {
			return r(c)
		}
	}
	panic("no rule for the intrinsic " + does)
}

// onOneBit reads an i1 as 0 or 1, where arith would take it for 0 or -1.
var onOneBit = map[string]string{
	"arith.minsi": "arith.minui", "arith.maxsi": "arith.maxui", "clamp_signed": "clamp_unsigned", "reverse_bits": "reverse_bytes",
}

// intrinsicRules holds what no core op does.
var intrinsicRules = map[string]rule{
	"exp10": rounded(plain("exp10")),
	"fma":   rounded(plain(kir.Fma)),
	"fract": rounded(func(c call) kir.Expr { return kir.Sub.Of(c.args[0], kir.Op("floor").Of(c.args[0])) }),
	"clamp": rounded(clamped(kir.MaxNum, kir.MinNum)),
	"mix": rounded(func(c call) kir.Expr {
		x, y, a := c.args[0], c.args[1], c.args[2]
		return kir.Add.Of(kir.Mul.Of(x, kir.Sub.Of(kir.Float(a.Type(), 1), a)), kir.Mul.Of(y, a))
	}),

	"clamp_signed":   signed(clamped(kir.Max, kir.Min)),
	"clamp_unsigned": unsigned(clamped(kir.MaxU, kir.MinU)),
	"reverse_bits":   one(plain(kir.ReverseBits)),
	"reverse_bytes":  unsigned(plain(kir.ReverseBytes)),
	"lowest_one": one(func(c call) kir.Expr {
		return kir.Select.Of(kir.Eq.Of(c.args[0], Zero(c.to)), kir.Int(c.to, -1), kir.Ctz.Of(c.args[0]))
	}),
	"highest_one": one(func(c call) kir.Expr { return highestOne(c.args[0]) }),
	"highest_unlike_sign": one(func(c call) kir.Expr {
		return highestOne(kir.Xor.Of(c.args[0], kir.Shr.Of(c.args[0], kir.Int(c.to, 31))))
	}),
	"expect": one(func(c call) kir.Expr {
		if kir.Is(c.args[1], kir.True) {
			return likely(c)
		}
		if kir.Is(c.args[1], kir.False) {
			return kir.Not.Of(likely(call{c.op, []kir.Expr{kir.Not.Of(c.args[0])}, c.to}))
		}
		return c.args[0]
	}),
}

func clamped(greater, lesser kir.Op) func(call) kir.Expr {
	return func(c call) kir.Expr { return lesser.Of(greater.Of(c.args[0], c.args[1]), c.args[2]) }
}

func highestOne(x kir.Expr) kir.Expr { return kir.Sub.Of(kir.Int(kir.I32, 31), kir.Clz.Of(x)) }
