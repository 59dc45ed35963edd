package ops

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
)

// atomicRMWKind says how an atomic update or a reduction combines two values.
var atomicRMWKind = opdef.IntEnum(ir.I64,
	"addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu",
	"minimumf", "minnumf", "mins", "minu", "mulf", "muli", "ori", "xori")

var integerPredicates = []string{"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"}

func arithDialect() *opdef.Dialect {
	return &opdef.Dialect{
		Name:  "arith",
		Enums: []*opdef.Enum{fastMathEnum, overflowEnum},
		Ops:   slices.Concat(arithIntegerOps(), arithFloatOps(), arithCasts(), []*def{arithConstant(), arithSelect()}),
	}
}

func arithIntegerOps() []*def {
	plain := uniformOps(integerLike, noModifier, "lhs", "rhs")
	wrapping := uniformOps(integerLike, overflowModifier, "lhs", "rhs")
	exact := uniformOps(integerLike, exactModifier, "lhs", "rhs")
	return []*def{
		wrapping("arith.addi", "Adds two integers, wrapping around on overflow."),
		wrapping("arith.subi", "Subtracts the second integer from the first, wrapping around on overflow."),
		wrapping("arith.muli", "Multiplies two integers, and keeps the low bits of the product."),
		wrapping("arith.shli", "Shifts an integer left, filling with zeros."),
		exact("arith.shrsi", "Shifts an integer right, filling with its sign bit."),
		exact("arith.shrui", "Shifts an integer right, filling with zeros."),
		exact("arith.divsi", "Divides signed integers, rounding towards zero."),
		exact("arith.divui", "Divides unsigned integers, rounding down."),
		plain("arith.ceildivsi", "Divides signed integers, rounding up."),
		plain("arith.ceildivui", "Divides unsigned integers, rounding up."),
		plain("arith.floordivsi", "Divides signed integers, rounding down."),
		plain("arith.remsi", "Gives the remainder of a signed division, which has the sign of the dividend."),
		plain("arith.remui", "Gives the remainder of an unsigned division."),
		plain("arith.andi", "Keeps the bits that are set in both integers."),
		plain("arith.ori", "Keeps the bits that are set in either integer."),
		plain("arith.xori", "Keeps the bits that are set in just one of two integers."),
		plain("arith.maxsi", "Gives the greater of two signed integers."),
		plain("arith.maxui", "Gives the greater of two unsigned integers."),
		plain("arith.minsi", "Gives the lesser of two signed integers."),
		plain("arith.minui", "Gives the lesser of two unsigned integers."),
		arithWideProduct("arith.mulsi_extended", "Multiplies signed integers, and gives the low and the high half of the full product."),
		arithWideProduct("arith.mului_extended", "Multiplies unsigned integers, and gives the low and the high half of the full product."),
		{
			Name:     "arith.addui_extended",
			Doc:      "Adds unsigned integers, and gives the sum and its carry bit.",
			Format:   "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)",
			Operands: slots{one("lhs", sameAs("sum")), one("rhs", sameAs("sum"))},
			Results:  slots{one("sum", integerLike), one("overflow", boolLike)},
			Traits:   elementwiseTraits,
		},
		arithComparison("arith.cmpi", "Compares two integers; the predicate says whether they are signed.", integerLike, noModifier, integerPredicates...),
	}
}

func arithFloatOps() []*def {
	unary := uniformOps(floatLike, fastMathModifier, "operand")
	binary := uniformOps(floatLike, fastMathModifier, "lhs", "rhs")
	return []*def{
		unary("arith.negf", "Flips the sign of a float."),
		binary("arith.addf", "Adds two floats."),
		binary("arith.subf", "Subtracts the second float from the first."),
		binary("arith.mulf", "Multiplies two floats."),
		binary("arith.divf", "Divides the first float by the second."),
		binary("arith.remf", "Gives the remainder of a float division, which has the sign of the dividend."),
		binary("arith.maximumf", "Gives the greater of two floats, or NaN if either is NaN."),
		binary("arith.minimumf", "Gives the lesser of two floats, or NaN if either is NaN."),
		binary("arith.maxnumf", "Gives the greater of two floats, or the other one if one is NaN."),
		binary("arith.minnumf", "Gives the lesser of two floats, or the other one if one is NaN."),
		arithComparison("arith.cmpf", "Compares two floats; with a NaN, an ordered predicate (o...) is false and an unordered one (u...) true.", floatLike, fastMathModifier,
			"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true"),
	}
}

func arithWideProduct(name, doc string) *def {
	return &def{
		Name: name, Doc: doc,
		Format:   "$lhs `,` $rhs attr-dict `:` type($lhs)",
		Operands: slots{one("lhs", integerLike), one("rhs", sameAs("lhs"))},
		Results:  slots{one("low", sameAs("lhs")), one("high", sameAs("lhs"))},
		Traits:   elementwiseTraits,
	}
}

func arithComparison(name, doc string, t constraint, m modifier, predicates ...string) *def {
	return &def{
		Name: name, Doc: doc,
		Format:   "$predicate `,` $lhs `,` $rhs " + m.format + "attr-dict `:` type($lhs)",
		Operands: slots{one("lhs", t), one("rhs", sameAs("lhs"))},
		Results:  slots{one("result", boolsShapedLike("lhs"))},
		Attrs:    append(attrs{attr("predicate", opdef.IntEnum(ir.I64, predicates...))}, m.attrs...),
		Traits:   elementwiseTraits,
	}
}

func arithConstant() *def {
	return &def{
		Name:    "arith.constant",
		Doc:     "Makes a value of a number, or of a vector or tensor of numbers.",
		Format:  "attr-dict $value",
		Results: slots{one("result", sameAs("value"))},
		Attrs:   attrs{attr("value", typedAttr)},
		Traits:  ir.Pure | ir.ConstantLike,
		Verify:  verifyArithConstant,
	}
}

func verifyArithConstant(c *checker, op *ir.Stmt) {
	t, span := op.Results[0].Type, op.AttrSpan("value")
	if t.IsInteger() && !t.IsSignless() {
		c.Errorf(span, diag.InvalidType, "arith works on signless integers: write i%d, not %s", t.Width, t)
	}
	switch value := op.Attr("value").(type) {
	case ir.Int, ir.Float:
	case *ir.Elements:
		if t.Scalable != nil && !repeatsOneValue(value) {
			c.Errorf(span, diag.InvalidAttribute, "the length of %s is not known until the program runs, so its constant must repeat one value", t)
		}
	default:
		if mayBeElements := ir.IsOpaque(value) && (t.IsShaped() || t.IsForeign()); !mayBeElements {
			c.Errorf(span, diag.InvalidAttribute, "a constant is an integer, a float, or elements such as dense<...>")
		}
	}
}

func repeatsOneValue(a *ir.Elements) bool {
	if a.Splat || a.Decode == nil {
		return a.IsDense()
	}
	codes := a.Decode()
	return !slices.ContainsFunc(codes, func(code uint64) bool { return code != codes[0] })
}

func arithSelect() *def {
	return &def{
		Name:   "arith.select",
		Doc:    "Gives its second operand where the condition is true, and its third elsewhere.",
		Format: "$condition `,` $true_value `,` $false_value attr-dict `:` custom<Types>(type($condition), type($result))",
		Directives: directives{"Types": {Usage: "«type(condition),» type(result)", Parse: func(p *parser, _ []string) {
			condition, result := ir.Result{Type: ir.I1}, p.SpannedType()
			if p.Accept(",") {
				condition, result = result, p.SpannedType()
			}
			p.SetType("condition", condition)
			p.SetType("result", result)
		}}},
		Operands: slots{one("condition", boolLike), one("true_value", sameAs("result")), one("false_value", sameAs("result"))},
		Results:  slots{one("result", anyType)},
		Traits:   elementwiseTraits,
		Verify: func(c *checker, op *ir.Stmt) {
			condition, result := &op.Operands[0], op.Results[0].Type
			if condition.Type == ir.I1 {
				return
			}
			if want := result.WithElem(ir.I1); !condition.Type.Matches(want) {
				c.Errorf(spanOfType(condition), diag.ShapeMismatch, "to choose between values of type %s, %s must be i1 or %s, not %s", result, condition, want, condition.Type)
			}
		},
	}
}
