package ops

import (
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
)

func mathDialect() *opdef.Dialect {
	unary := uniformOps(floatLike, fastMathModifier, "operand")
	binary := uniformOps(floatLike, fastMathModifier, "lhs", "rhs")
	ternary := uniformOps(floatLike, fastMathModifier, "a", "b", "c")
	integerUnary := uniformOps(integerLike, noModifier, "operand")
	integerBinary := uniformOps(integerLike, noModifier, "lhs", "rhs")
	return &opdef.Dialect{Name: "math", Ops: []*def{
		unary("math.absf", "Clears the sign of a float."),
		binary("math.copysign", "Gives the magnitude of the first float with the sign of the second."),
		ternary("math.fma", "Computes a * b + c, rounding only once."),
		mathClamp(),

		unary("math.ceil", "Rounds a float up to a whole number."),
		unary("math.floor", "Rounds a float down to a whole number."),
		unary("math.trunc", "Rounds a float towards zero, to a whole number."),
		unary("math.round", "Rounds a float to the nearest whole number, with halves going away from zero."),
		unary("math.roundeven", "Rounds a float to the nearest whole number, with halves going to the even one."),

		unary("math.sqrt", "Takes the square root."),
		unary("math.rsqrt", "Computes one over the square root."),
		unary("math.cbrt", "Takes the cube root."),
		binary("math.powf", "Raises a float to a float power."),
		integerBinary("math.ipowi", "Raises a signed integer to an integer power."),
		mathFloatToIntegerPower(),

		unary("math.exp", "Raises e to a power."),
		unary("math.exp2", "Raises 2 to a power."),
		unary("math.expm1", "Computes exp(x) - 1, without losing precision near zero."),
		unary("math.log", "Takes the natural logarithm."),
		unary("math.log2", "Takes the logarithm to base 2."),
		unary("math.log10", "Takes the logarithm to base 10."),
		unary("math.log1p", "Computes log(1 + x), without losing precision near zero."),
		unary("math.erf", "Computes the Gauss error function."),
		unary("math.erfc", "Computes 1 - erf(x), without losing precision for large x."),

		unary("math.sin", "Takes the sine of an angle in radians."),
		unary("math.cos", "Takes the cosine of an angle in radians."),
		unary("math.tan", "Takes the tangent of an angle in radians."),
		mathSinCos(),
		unary("math.asin", "Gives the angle, in radians, that has this sine."),
		unary("math.acos", "Gives the angle, in radians, that has this cosine."),
		unary("math.atan", "Gives the angle, in radians, that has this tangent."),
		binary("math.atan2", "Gives the angle, in radians, of the point whose y and x are the operands."),
		unary("math.sinh", "Takes the hyperbolic sine."),
		unary("math.cosh", "Takes the hyperbolic cosine."),
		unary("math.tanh", "Takes the hyperbolic tangent."),
		unary("math.asinh", "Inverts the hyperbolic sine."),
		unary("math.acosh", "Inverts the hyperbolic cosine."),
		unary("math.atanh", "Inverts the hyperbolic tangent."),

		mathFloatTest("math.isfinite", "Tells whether a float is neither infinite nor NaN."),
		mathFloatTest("math.isinf", "Tells whether a float is infinite, of either sign."),
		mathFloatTest("math.isnan", "Tells whether a float is NaN."),
		mathFloatTest("math.isnormal", "Tells whether a float is finite, and neither zero nor subnormal."),

		integerUnary("math.absi", "Gives the magnitude of a signed integer."),
		integerUnary("math.ctlz", "Counts the zero bits above an integer's highest set bit."),
		integerUnary("math.cttz", "Counts the zero bits below an integer's lowest set bit."),
		integerUnary("math.ctpop", "Counts the set bits of an integer."),
	}}
}

func mathClamp() *def {
	clamp := uniformOps(floatLike, fastMathModifier, "value", "min", "max")("math.clampf", "Limits a float to a range.")
	clamp.Format = "$value `to` `[` $min `,` $max `]` " + fastMathModifier.format + "attr-dict `:` type($result)"
	return clamp
}

func mathFloatToIntegerPower() *def {
	return &def{
		Name:     "math.fpowi",
		Doc:      "Raises a float to a signed integer power.",
		Format:   "$lhs `,` $rhs " + fastMathModifier.format + "attr-dict `:` type($lhs) `,` type($rhs)",
		Operands: slots{one("lhs", floatLike), one("rhs", integerLike)},
		Results:  slots{one("result", sameAs("lhs"))},
		Attrs:    fastMathModifier.attrs,
		Traits:   elementwiseTraits,
		Verify: func(c *checker, op *ir.Stmt) {
			if base, power := &op.Operands[0], &op.Operands[1]; !ir.CompatibleShapes(base.Type, power.Type) {
				c.Errorf(spanOfType(power), diag.ShapeMismatch, "each element of %s needs its own power, so %s must be %s, not %s", base, power, base.Type.WithElem(power.Type.ElemOrSelf()), power.Type)
			}
		},
	}
}

func mathSinCos() *def {
	return &def{
		Name:     "math.sincos",
		Doc:      "Takes both the sine and the cosine of an angle in radians.",
		Format:   "$operand " + fastMathModifier.format + "attr-dict `:` type($operand)",
		Operands: slots{one("operand", floatLike)},
		Results:  slots{one("sin", sameAs("operand")), one("cos", sameAs("operand"))},
		Attrs:    fastMathModifier.attrs,
		Traits:   elementwiseTraits,
	}
}

func mathFloatTest(name, doc string) *def {
	return &def{
		Name: name, Doc: doc,
		Format:   "$operand attr-dict `:` type($operand)",
		Operands: slots{one("operand", floatLike)},
		Results:  slots{one("result", boolsShapedLike("operand"))},
		Attrs:    fastMathModifier.attrs,
		Traits:   elementwiseTraits,
	}
}
