package ops

import (
	"strings"

	"irls/internal/ir"
	"irls/internal/opdef"
)

// What the ops of arith and math share: each applies to scalars, or to each element of
// vectors and tensors.

var (
	fastMathEnum = &opdef.Enum{
		Name: "arith.fastmath", Separator: ",",
		Cases: []string{"none", "reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn", "fast"},
	}
	overflowEnum = &opdef.Enum{Name: "arith.overflow", Separator: ",", Cases: []string{"none", "nsw", "nuw"}}
)

// A modifier is an optional attribute that follows the operands.
type modifier struct {
	format string
	attrs  attrs
}

var (
	noModifier       = modifier{}
	fastMathModifier = modifier{"(`fastmath` $fastmath^)? ", attrs{optionalAttr("fastmath", fastMathEnum.Kind())}}
	overflowModifier = modifier{"(`overflow` $overflowFlags^)? ", attrs{optionalAttr("overflowFlags", overflowEnum.Kind())}}
	exactModifier    = modifier{"(`exact` $isExact^)? ", attrs{optionalAttr("isExact", unitAttr)}}
)

const elementwiseTraits = ir.Pure | ir.Elementwise

// uniformOps returns a constructor of ops whose operands and result all have one type.
func uniformOps(t constraint, m modifier, operandNames ...string) func(name, doc string) *def {
	operands, results := make(slots, len(operandNames)), slots{one("result", t)}
	for i, name := range operandNames {
		if operands[i] = one(name, sameAs("result")); i > 0 {
			operands[i].Type.Tolerates = differOnlyInSizes
		}
	}
	format := "$" + strings.Join(operandNames, " `,` $") + " " + m.format + "attr-dict `:` type($result)"
	return func(name, doc string) *def {
		return &def{Name: name, Doc: doc, Format: format, Operands: operands, Results: results, Attrs: m.attrs, Traits: elementwiseTraits}
	}
}

// differOnlyInSizes leaves the sizes of two tensors to [ir.Elementwise], which lets a dynamic one match any.
func differOnlyInSizes(a, b *ir.Type) bool {
	return a.IsTensor() && b.IsTensor() && a.Elem == b.Elem && sameTensorEncoding(a, b)
}

func sameTensorEncoding(a, b *ir.Type) bool {
	return ir.SameAttr(a.Encoding, b.Encoding) || ir.IsOpaque(a.Encoding) && ir.IsOpaque(b.Encoding)
}
