package ops

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/source"
)

var (
	vectorKindEnum = &opdef.Enum{Name: "vector.kind", Cases: []string{
		"add", "mul", "minui", "minsi", "minnumf", "maxui", "maxsi", "maxnumf", "and", "or", "xor", "minimumf", "maximumf",
	}}
	vectorIteratorEnum    = &opdef.Enum{Name: "vector.iterator_type", Cases: []string{"parallel", "reduction"}}
	vectorPunctuationEnum = &opdef.Enum{Name: "vector.punctuation", Cases: []string{"no_punctuation", "newline", "comma", "open", "close"}}

	vectorWithDims = where("a vector with at least one dimension", func(t *ir.Type) bool { return t.IsVector() && t.Rank() > 0 })
	vectorOfOneDim = where("a vector with one dimension", func(t *ir.Type) bool { return t.IsVector() && t.Rank() == 1 })
	vectorFixed    = where("a vector with no scalable dimension", func(t *ir.Type) bool { return t.IsVector() && t.Scalable == nil })
	vectorMask     = holding(vectorWithDims, boolType)
)

func vectorDialect() *opdef.Dialect {
	return &opdef.Dialect{
		Name:  "vector",
		Enums: []*opdef.Enum{vectorKindEnum, vectorIteratorEnum, vectorPunctuationEnum},
		Ops: slices.Concat(vectorShapeOps(), vectorPartOps(), vectorMathOps(), vectorMemoryOps(), vectorTransferOps(), vectorMaskOps(), []*def{{
			Name:     "vector.print",
			Doc:      "Prints a number, a vector, a string or a punctuation mark to standard output, for tests and debugging.",
			Format:   "($source^ `:` type($source))? oilist(`str` $stringLiteral | `punctuation` $punctuation) attr-dict",
			Operands: slots{optional("source", either(anyVector, where("a number", (*ir.Type).IsScalar)))},
			Attrs:    attrs{optionalAttr("punctuation", vectorPunctuationEnum.Kind()), optionalAttr("stringLiteral", stringAttr)},
			Traits:   ir.WritesMemory,
			Verify: func(c *checker, op *ir.Stmt) {
				if mark := op.Keyword("punctuation"); op.Attr("stringLiteral") != nil && (len(op.Operands) > 0 || mark != "" && mark != "newline") {
					c.Errorf(op.AttrSpan("stringLiteral"), diag.InvalidAttribute, "a string is printed on its own, with no value or punctuation")
				}
			},
		}, {
			Name:    "vector.vscale",
			Doc:     "Gives the number by which the machine multiplies the size of each scalable dimension.",
			Format:  "attr-dict",
			Results: slots{one("res", indexType)},
			Traits:  ir.Pure,
		}, {
			Name:    "vector.step",
			Doc:     "Gives the vector 0, 1, 2 and so on.",
			Format:  "attr-dict `:` type($result)",
			Results: slots{one("result", holding(vectorOfOneDim, indexType))},
			Traits:  ir.Pure,
		}}),
	}
}

// vectorDim is a dimension of a vector.
type vectorDim struct {
	size     int64
	scalable bool
}

func (d vectorDim) String() string {
	if d.scalable {
		return "[" + ir.SizeString(d.size) + "]"
	}
	return ir.SizeString(d.size)
}

func vectorDimAt(t *ir.Type, i int) vectorDim { return vectorDim{t.Shape[i], t.IsScalableAt(i)} }

func vectorDims(t *ir.Type) []vectorDim {
	dims := make([]vectorDim, t.Rank())
	for i := range dims {
		dims[i] = vectorDimAt(t, i)
	}
	return dims
}

func vectorOf(dims []vectorDim, elem *ir.Type) *ir.Type {
	shape, scalable := make([]int64, len(dims)), make([]bool, len(dims))
	for i, d := range dims {
		shape[i], scalable[i] = d.size, d.scalable
	}
	return ir.Vector(shape, scalable, elem)
}

// vectorOrElem is the element itself where no dimension is left.
func vectorOrElem(dims []vectorDim, elem *ir.Type) *ir.Type {
	if len(dims) == 0 {
		return elem
	}
	return vectorOf(dims, elem)
}

// vectorElemBits returns the room that a data layout gives an element, or 0 if irls cannot tell.
func vectorElemBits(elem *ir.Type) int64 {
	if elem.Kind == ir.ComplexKind && elem.Elem.Width >= 8 && elem.Elem.Width&(elem.Elem.Width-1) == 0 {
		return 2 * int64(elem.Elem.Width)
	}
	return int64(elem.Width)
}

// checkVectorElems checks that the type at span has the elements of an operand. A scalar is its own element.
func checkVectorElems(c *checker, op *ir.Stmt, of *ir.Operand, t *ir.Type, span source.Span) {
	if want, have := of.Type.ElemOrSelf(), t.ElemOrSelf(); !have.Matches(want) {
		c.Errorf(span, diag.TypeMismatch, "%s needs one element type throughout, but %s has %s and this has %s", op.Name, of, want, have).
			Relate(spanOfType(of), "%s has type %s", of, of.Type)
	}
}

// checkVectorResultElems checks that the result has the elements of the first operand.
func checkVectorResultElems(c *checker, op *ir.Stmt) {
	checkVectorElems(c, op, &op.Operands[0], op.Results[0].Type, op.Results[0].TypeSpan)
}
