package ops

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/source"
)

// A castRule checks the element types of a cast.
type castRule func(c *checker, op *ir.Stmt, from, to *ir.Type)

func arithCasts() []*def {
	rounding := modifier{"($roundingmode^)? " + fastMathModifier.format, append(attrs{
		optionalAttr("roundingmode", opdef.IntEnum(ir.I32, "to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away")),
	}, fastMathModifier.attrs...)}
	indexes, bits := likeOrMemRef(signlessOrIndex), likeOrMemRef(either(signless, anyFloat))
	return []*def{
		arithCast("arith.extsi", "Widens an integer by repeating its sign bit.", signlessLike, signlessLike, noModifier, castWidens("arith.trunci")),
		arithCast("arith.extui", "Widens an integer with leading zeros.", signlessLike, signlessLike, noModifier, castWidens("arith.trunci")),
		arithCast("arith.trunci", "Narrows an integer to its low bits.", signlessLike, signlessLike, overflowModifier, castNarrows("arith.extsi", "arith.extui")),
		arithCast("arith.extf", "Converts a float to a wider float type.", floatLike, floatLike, fastMathModifier, castWidens("arith.truncf")),
		arithCast("arith.truncf", "Rounds a float to a narrower float type.", floatLike, floatLike, rounding, castNarrows("arith.extf")),
		arithScalingCast("arith.scaling_extf", "Widens a float and multiplies it by the scale of its block.", fastMathModifier, castWidens("arith.scaling_truncf")),
		arithScalingCast("arith.scaling_truncf", "Divides a float by the scale of its block and narrows it.", rounding, castNarrows("arith.scaling_extf")),
		arithCast("arith.sitofp", "Converts a signed integer to the nearest float.", signlessLike, floatLike, noModifier, nil),
		arithCast("arith.uitofp", "Converts an unsigned integer to the nearest float.", signlessLike, floatLike, noModifier, nil),
		arithCast("arith.fptosi", "Converts a float to a signed integer, rounding towards zero.", floatLike, signlessLike, noModifier, nil),
		arithCast("arith.fptoui", "Converts a float to an unsigned integer, rounding towards zero.", floatLike, signlessLike, noModifier, nil),
		arithCast("arith.index_cast", "Converts between index and an integer type, keeping the sign.", indexes, indexes, noModifier, checkIndexCast),
		arithCast("arith.index_castui", "Converts between index and an integer type, widening with zeros.", indexes, indexes, noModifier, checkIndexCast),
		arithCast("arith.bitcast", "Reads the bits of a value as another type of the same width.", bits, bits, noModifier, checkBitcastWidth),
	}
}

func likeOrMemRef(scalar constraint) constraint {
	return where(scalar.Summary+", or a vector, tensor or ranked memref of that", func(t *ir.Type) bool {
		return scalar.Accepts(t.ElemOrSelf()) && (!t.IsMemRef() || t.IsRanked())
	})
}

func arithCast(name, doc string, from, to constraint, m modifier, rule castRule) *def {
	return &def{
		Name: name, Doc: doc,
		Format:   "$in " + m.format + "attr-dict `:` type($in) `to` type($out)",
		Operands: slots{one("in", from)},
		Results:  slots{one("out", to)},
		Attrs:    m.attrs,
		Traits:   elementwiseTraits,
		Verify: func(c *checker, op *ir.Stmt) {
			from, to := op.Operands[0].Type, op.Results[0].Type
			checkCastShape(c, op, from, to)
			if rule != nil {
				rule(c, op, from.ElemOrSelf(), to.ElemOrSelf())
			}
		},
	}
}

func arithScalingCast(name, doc string, m modifier, rule castRule) *def {
	cast := arithCast(name, doc, floatLike, floatLike, m, rule)
	cast.Format = "$in `,` $scale " + m.format + "attr-dict `:` type($in) `,` type($scale) `to` type($out)"
	cast.Operands = append(cast.Operands, one("scale", floatLike))
	return cast
}

// checkCastShape holds a cast to more than other elementwise ops: a tensor keeps even its
// dynamic sizes and its encoding.
func checkCastShape(c *checker, op *ir.Stmt, from, to *ir.Type) {
	same := from.IsVector() || ir.CompatibleShapes(from, to)
	if from.IsTensor() {
		if from.Unranked && from != to {
			c.Errorf(spanOfType(&op.Operands[0]), diag.InvalidType, "%s needs a tensor of known rank, not %s; tensor.cast it first", op.Name, from)
		}
		same = from.Unranked == to.Unranked && slices.Equal(from.Shape, to.Shape) && sameTensorEncoding(from, to)
	}
	if !same {
		want := from.WithElem(to.ElemOrSelf())
		d := c.Errorf(op.Results[0].TypeSpan, diag.ShapeMismatch, "%s changes only the element type, so from %s it gives %s, not %s", op.Name, from, want, to)
		c.OfferResultType(d, 0, want)
	}
}

func castWidens(opposites ...string) castRule {
	return func(c *checker, op *ir.Stmt, from, to *ir.Type) {
		if to.Width <= from.Width {
			reportCastWidth(c, op, from, to, "wider", opposites)
		}
	}
}

func castNarrows(opposites ...string) castRule {
	return func(c *checker, op *ir.Stmt, from, to *ir.Type) {
		if to.Width >= from.Width {
			reportCastWidth(c, op, from, to, "narrower", opposites)
		}
	}
}

func reportCastWidth(c *checker, op *ir.Stmt, from, to *ir.Type, wanted string, opposites []string) {
	d := c.Errorf(op.Results[0].TypeSpan, diag.InvalidType, "%s needs a result %s than its operand, but goes from %s (%s) to %s (%s)",
		op.Name, wanted, from, diag.Count(from.Width, "bit"), to, diag.Count(to.Width, "bit"))
	if from.Width != to.Width && !op.Generic && len(op.Attrs) == 0 {
		for _, name := range opposites {
			d.Offer("Change to "+name, source.Edit{Span: op.NameSpan, Text: name})
		}
	}
}

func checkIndexCast(c *checker, op *ir.Stmt, from, to *ir.Type) {
	if from.IsIndex() == to.IsIndex() {
		c.Errorf(op.Results[0].TypeSpan, diag.InvalidType, "%s converts between index and an integer type, not from %s to %s", op.Name, from, to)
	}
}

func checkBitcastWidth(c *checker, op *ir.Stmt, from, to *ir.Type) {
	if from.Width != to.Width {
		c.Errorf(op.Results[0].TypeSpan, diag.InvalidType, "%s keeps every bit, but %s has %d and %s has %d", op.Name, from, from.Width, to, to.Width)
	}
}
