package tir

import "irls/internal/ir"

func init() {
	lanes := where("a 1-D vector of fixed size", isLanes)
	even := slots{one("v", where("a 1-D vector of a fixed, even size", func(t *ir.Type) bool { return isLanes(t) && t.Shape[0]%2 == 0 }))}
	half := slots{one("half", resized("v", func(n int64) int64 { return n / 2 }))}
	declare(&builtin{
		Name: "vectorlow", Doc: "Gives the first half of a vector's lanes.",
		Operands: even, Results: half, Effect: pure, Verify: checkHeldInCUDA,
	}, &builtin{
		Name: "vectorhigh", Doc: "Gives the second half of a vector's lanes.",
		Operands: even, Results: half, Effect: pure, Verify: checkHeldInCUDA,
	}, &builtin{
		Name: "vectorcombine", Doc: "Gives the lanes of a, and then those of b.",
		Operands: slots{one("a", lanes), one("b", sameAs("a"))},
		Results:  slots{one("result", resized("a", func(n int64) int64 { return ir.MulSize(n, 2) }))}, Effect: pure, Verify: checkHeldInCUDA,
	})
}

// resized is the 1-D vector in another slot, with another number of lanes.
func resized(slot string, size func(int64) int64) constraint {
	return derivedFrom(slot, func(t *ir.Type) *ir.Type {
		if !isLanes(t) || size(t.Shape[0]) < 1 {
			return nil
		}
		return ir.Vector([]int64{size(t.Shape[0])}, nil, t.Elem)
	})
}

// checkHeldInCUDA warns of a number or a vector, among the op's operands and results, that export has no type for.
func checkHeldInCUDA(c *checker, op *ir.Stmt) {
	check := func(t ir.Result) {
		elem := t.Type.ElemOrSelf()
		inLanes := isInt(elem) || isFlt(elem) || elem == ir.FloatNamed("f8E4M3FN") || elem == ir.FloatNamed("f8E5M2")
		if t.Type.IsVector() && !inLanes || t.Type.IsScalar() && elem.Width > 64 {
			noExport(c, t.TypeSpan, "%s cannot be exported on %s: CUDA has no such type", op.Name, t.Type)
		}
	}
	for i := range op.Operands {
		check(ir.Result{Type: op.Operands[i].Type, TypeSpan: spanOfType(&op.Operands[i])})
	}
	for _, result := range op.Results {
		check(result)
	}
}
