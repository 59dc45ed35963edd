package ops

import (
	"irls/internal/ir"
	"irls/internal/opdef"
)

func indexDialect() *opdef.Dialect {
	predicate := &opdef.Enum{Name: "index.cmp_predicate", Cases: integerPredicates, Bare: true}
	pair, result := slots{one("lhs", indexType), one("rhs", indexType)}, slots{one("result", indexType)}
	binary := func(name, doc string) *def {
		return &def{Name: name, Doc: doc, Format: "$lhs `,` $rhs attr-dict", Operands: pair, Results: result, Traits: ir.Pure}
	}
	return &opdef.Dialect{Name: "index", Enums: []*opdef.Enum{predicate}, Ops: []*def{
		binary("index.add", "Adds two indices."),
		binary("index.sub", "Subtracts the second index from the first."),
		binary("index.mul", "Multiplies two indices."),
		binary("index.divs", "Divides signed indices, rounding towards zero."),
		binary("index.divu", "Divides unsigned indices, rounding down."),
		binary("index.ceildivs", "Divides signed indices, rounding up."),
		binary("index.ceildivu", "Divides unsigned indices, rounding up."),
		binary("index.floordivs", "Divides signed indices, rounding down."),
		binary("index.rems", "Gives the remainder of a signed division of indices."),
		binary("index.remu", "Gives the remainder of an unsigned division of indices."),
		binary("index.maxs", "Gives the greater of two signed indices."),
		binary("index.maxu", "Gives the greater of two unsigned indices."),
		binary("index.mins", "Gives the lesser of two signed indices."),
		binary("index.minu", "Gives the lesser of two unsigned indices."),
		binary("index.shl", "Shifts an index left, filling with zeros."),
		binary("index.shrs", "Shifts an index right, filling with its sign bit."),
		binary("index.shru", "Shifts an index right, filling with zeros."),
		binary("index.and", "Keeps the bits that are set in both indices."),
		binary("index.or", "Keeps the bits that are set in either index."),
		binary("index.xor", "Keeps the bits that are set in just one of two indices."),
		indexCast("index.casts", "Converts between index and an integer type, keeping the sign."),
		indexCast("index.castu", "Converts between index and an integer type, widening with zeros."),
		indexConstant("index.constant", "Makes an index of a number.", ir.Index),
		indexConstant("index.bool.constant", "Makes an i1 of true or false.", ir.I1),
		{
			Name:     "index.cmp",
			Doc:      "Compares two indices; the predicate says whether they are signed.",
			Format:   "$pred `(` $lhs `,` $rhs `)` attr-dict",
			Operands: pair,
			Results:  slots{one("result", boolType)},
			Attrs:    attrs{attr("pred", predicate.Kind())},
			Traits:   ir.Pure,
		},
		{Name: "index.sizeof", Doc: "Gives the number of bits in an index on the target.", Format: "attr-dict", Results: result, Traits: ir.Pure},
	}}
}

func indexCast(name, doc string) *def {
	t := either(anyInteger, indexType)
	return &def{
		Name: name, Doc: doc,
		Format:   "$input attr-dict `:` type($input) `to` type($output)",
		Operands: slots{one("input", t)},
		Results:  slots{one("output", t)},
		Traits:   ir.Pure,
		Verify:   func(c *checker, op *ir.Stmt) { checkIndexCast(c, op, op.Operands[0].Type, op.Results[0].Type) },
	}
}

func indexConstant(name, doc string, t *ir.Type) *def {
	return &def{
		Name: name, Doc: doc,
		Format:  "attr-dict $value",
		Results: slots{one("result", exactly(t))},
		Attrs:   attrs{attr("value", intAttr(t))},
		Traits:  ir.Pure | ir.ConstantLike,
	}
}
