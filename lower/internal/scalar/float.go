package scalar

import (
	"math"
	"strings"

	"irls/internal/kir"
)

var floatRules = withMathLibrary(map[string]rule{
	"arith.addf":     rounded(plain(kir.Add)),
	"arith.subf":     rounded(plain(kir.Sub)),
	"arith.mulf":     rounded(plain(kir.Mul)),
	"arith.divf":     rounded(plain(kir.Div)),
	"arith.remf":     rounded(plain(kir.Rem)),
	"arith.negf":     rounded(plain(kir.Neg)),
	"arith.maximumf": rounded(plain(kir.Maximum)),
	"arith.minimumf": rounded(plain(kir.Minimum)),
	"arith.maxnumf":  rounded(plain(kir.MaxNum)),
	"arith.minnumf":  rounded(plain(kir.MinNum)),
	"arith.cmpf":     rounded(compareFloats),

	"arith.extf":   cast(false),
	"arith.truncf": cast(false),
	"arith.sitofp": cast(false),
	"arith.uitofp": cast(true),
	"arith.fptosi": cast(false),
	"arith.fptoui": cast(true),

	"math.absf":      rounded(plain(kir.Abs)),
	"math.powf":      rounded(plain("pow")),
	"math.roundeven": rounded(plain("rint")),
	"math.exp":       rounded(exponential),
	"math.fma":       one(fusedMultiplyAdd),
	"math.clampf":    rounded(func(c call) kir.Expr { return kir.Maximum.Of(kir.Minimum.Of(c.args[0], c.args[2]), c.args[1]) }),
	"math.fpowi":     rounded(func(c call) kir.Expr { return kir.PowFloat.Of(c.args[0], resize(c.args[1], kir.I64, false)) }),
	"math.sincos": func(c call) []kir.Expr {
		return append(rounded(plain("sin"))(c), rounded(plain("cos"))(c)...)
	},

	"math.isnan":    rounded(func(c call) kir.Expr { return kir.Ne.Of(c.args[0], c.args[0]) }),
	"math.isinf":    rounded(func(c call) kir.Expr { return magnitude(c.args[0], kir.Eq, math.Inf(1)) }),
	"math.isfinite": rounded(func(c call) kir.Expr { return magnitude(c.args[0], kir.Lt, math.Inf(1)) }),
	"math.isnormal": one(isNormal),
})

// withMathLibrary adds the ops that are named after a function of C's library.
func withMathLibrary(rules map[string]rule) map[string]rule {
	for name := range strings.FieldsSeq(`acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc
		exp2 expm1 floor log log10 log1p log2 round rsqrt sin sinh sqrt tan tanh trunc`) {
		rules["math."+name] = rounded(plain(kir.Op(name)))
	}
	return rules
}

// Widen returns a narrower float as an f32, and any other as it is.
func Widen(value kir.Expr) kir.Expr { return kir.Convert.To(Wide(value.Type()), value) }

// Wide returns the type in which values of type t are computed.
func Wide(t kir.Type) kir.Type {
	if t.IsNarrowFloat() {
		return kir.F32
	}
	return t
}

// rounded computes on widened operands, and rounds to the type of the result.
func rounded(compute func(call) kir.Expr) rule {
	return one(func(c call) kir.Expr {
		wide := make([]kir.Expr, len(c.args))
		for i, arg := range c.args {
			wide[i] = Widen(arg)
		}
		return kir.Convert.To(c.to, compute(call{c.op, wide, c.to}))
	})
}

func exponential(c call) kir.Expr {
	if c.args[0].Type() == kir.F32 && (c.hasFlag("fastmath", "afn") || c.hasFlag("fastmath", "fast")) {
		return kir.FastExp.Of(c.args[0])
	}
	return kir.Exp.Of(c.args[0])
}

// fusedMultiplyAdd takes 8-bit floats through f64: in f32 the sum would be rounded twice.
func fusedMultiplyAdd(c call) kir.Expr {
	if !c.to.IsNarrowFloat() {
		return kir.Fma.Of(c.args...)
	}
	if c.to.Bits() == 16 {
		return kir.HalfFma.Of(c.args...)
	}
	wide := func(i int) kir.Expr { return convertFloat(c.args[i], kir.F64) }
	return kir.Convert.To(c.to, kir.Fma.Of(wide(0), wide(1), wide(2)))
}

func magnitude(x kir.Expr, relation kir.Op, bound float64) kir.Expr {
	return relation.Of(kir.Abs.Of(x), kir.Float(x.Type(), bound))
}

func isNormal(c call) kir.Expr {
	least := map[kir.Type]float64{kir.F8E4M3: 0x1p-6, kir.F8E5M2: 0x1p-14, kir.F16: 0x1p-14, kir.BF16: 0x1p-126, kir.F32: 0x1p-126, kir.F64: 0x1p-1022}
	x := Widen(c.args[0])
	return kir.And.Of(magnitude(x, kir.Ge, least[c.args[0].Type()]), magnitude(x, kir.Lt, math.Inf(1)))
}

// orderedOpposites gives for each predicate that a NaN makes true the one that is its negation.
var orderedOpposites = map[string]string{"ueq": "one", "ugt": "ole", "uge": "olt", "ult": "oge", "ule": "ogt", "uno": "ord"}

func compareFloats(c call) kir.Expr {
	return floatPredicate(c.op.Keyword("predicate"), c.args[0], c.args[1])
}

func floatPredicate(predicate string, a, b kir.Expr) kir.Expr {
	switch predicate {
	case "false":
		return kir.False
	case "true":
		return kir.True
	case "une":
		return kir.Ne.Of(a, b)
	case "one":
		return kir.Or.Of(kir.Lt.Of(a, b), kir.Gt.Of(a, b))
	case "ord":
		return kir.And.Of(kir.Eq.Of(a, a), kir.Eq.Of(b, b))
	}
	if opposite, ok := orderedOpposites[predicate]; ok {
		return kir.Not.Of(floatPredicate(opposite, a, b))
	}
	return relations[predicate[1:]].Of(a, b)
}

func convertFloat(value kir.Expr, to kir.Type) kir.Expr {
	if c, ok := value.(kir.Const); ok && c.Of == kir.F64 && to == kir.F32 {
		return kir.Float(to, float64(float32(c.Float)))
	}
	return kir.Convert.To(to, Widen(value))
}

func floatToInteger(value kir.Expr, to kir.Type, unsigned bool) kir.Expr {
	value = Widen(value)
	switch c, constant := value.(kir.Const); {
	case constant && unsigned: // Out of range it is poison, which must still compile.
		return kir.Int(to, int64(uint64(inRange(c.Float, 0, 0x1p64))))
	case constant:
		return kir.Int(to, int64(inRange(c.Float, -0x1p63, 0x1p63)))
	case to == kir.Bool:
		return resize(kir.Convert.To(kir.I32, value), to, unsigned)
	case unsigned:
		return kir.ConvertU.To(to, value)
	}
	return kir.Convert.To(to, value)
}

func inRange(x, least, limit float64) float64 {
	if least <= x && x < limit {
		return x
	}
	return 0
}

func integerToFloat(value kir.Expr, to kir.Type, unsigned bool) kir.Expr {
	if value.Type() == kir.Bool {
		value = resize(value, kir.I32, unsigned)
	}
	if unsigned && !IsNatural(value) {
		return kir.ConvertU.To(to, value)
	}
	return kir.Convert.To(to, value)
}
