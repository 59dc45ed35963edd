package tir

import (
	"fmt"
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/mma"
	"irls/internal/source"
	"irls/internal/tvm"
)

var fragType = where(`an array of fragments, such as memref<2xf16, "wmma.matrix_a.m16n16k16.row_major">`, func(t *ir.Type) bool {
	return t.IsMemRef() && tvm.IsFragment(t)
})

// fragmentUsers are the only ops that may take a fragment.
var fragmentUsers = []string{"tir.tvm_load_matrix_sync", "tir.tvm_store_matrix_sync", "tir.tvm_fill_fragment", "tir.tvm_mma_sync", "tir.tvm_bmma_sync"}

// yields only pass values on for the op around them, which has the error.
var yields = []string{"scf.yield", "scf.condition", "affine.yield"}

func init() { spaceRules = append(spaceRules, verifyFragmentsOf) }

// verifyFragmentsOf checks that any op may have the fragments that it takes or gives.
func verifyFragmentsOf(c *checker, op *ir.Stmt) {
	for _, operand := range op.Operands {
		if tvm.IsFragment(operand.Type) && !slices.Contains(fragmentUsers, op.Name) && !slices.Contains(yields, op.Name) {
			c.Errorf(operand.Span, diag.InvalidOperand, "%s holds wmma fragments, which are opaque: %s cannot take it; "+
				"tir.tvm_store_matrix_sync puts one in memory", operand, op.Name)
		}
	}
	for _, result := range op.Results {
		switch {
		case !tvm.IsFragment(result.Type):
		case op.Name != "memref.alloca":
			c.Errorf(result.TypeSpan, diag.InvalidType, "only memref.alloca can make wmma fragments")
		default:
			checkFragmentType(c, result)
			if !kernelAround(c.Self()).Exists() {
				c.Later(reviewFragmentPlace)
			}
		}
	}
}

func reviewFragmentPlace(r *review) {
	if reach := reachOf(r, r.Op); reach.fromHost != nil || reach.fromDevice == nil && !reach.inDoubt {
		r.Errorf(r.Op, noSpan, diag.MisplacedOp, "wmma fragments are registers of a warp, so only device code can allocate them")
	}
}

func isPlainArray(t *ir.Type) bool { return t.Rank() == 1 && t.IsStatic() && t.Layout == nil }

func checkFragmentType(c *checker, result ir.Result) {
	t := result.Type
	switch f, wellFormed := tvm.FragmentOf(t); {
	case !wellFormed:
		c.Errorf(result.TypeSpan, diag.InvalidType, `the space of a fragment is "wmma.ROLE.SHAPE.LAYOUT", where ROLE is matrix_a or matrix_b, `+
			`SHAPE is like m16n16k16 and LAYOUT is row_major or col_major; or else "wmma.accumulator.SHAPE"`)
	case !isPlainArray(t):
		c.Errorf(result.TypeSpan, diag.InvalidType, "an array of fragments has one static size, which counts them, and no layout")
	case f.Capability() == 0:
		nearest := f.Nearest()
		choices := make([]string, len(nearest))
		for i, other := range nearest {
			choices[i] = fmt.Sprintf("%s in %q", tvm.MatrixElem(other.Type), other.Space())
		}
		d := c.Errorf(result.TypeSpan, diag.InvalidType, "there is no fragment of %s in %q", t.Elem, f.Space())
		d.Message += "; the nearest legal " + plural(len(choices), "one is ", "ones are ") + anyOf(choices)
		if other := nearest[0]; len(nearest) == 1 && other.Type == f.Type {
			c.OfferResultType(d, 0, t.WithSpace(ir.String(other.Space())))
		}
	}
}

// fragmentAt checks the array in a slot, the index after it and the op's m, n and k. It reports whether the fragment
// is legal. If not, what made it has the error.
func fragmentAt(c *checker, op *ir.Stmt, slot, index string) (mma.Fragment, bool) {
	array := op.Operand(slot)
	position, _ := op.OperandRange(slot)
	if def, _ := c.Self().Source(position); def.IsLabel() && def.Parent().Is("func.func", "gpu.func", "gpu.launch") {
		c.Errorf(array.Span, diag.InvalidOperand, "%s is an argument, but wmma fragments must come straight from a memref.alloca", array)
	}
	f, wellFormed := tvm.FragmentOf(array.Type)
	if !wellFormed || !isPlainArray(array.Type) || f.Capability() == 0 {
		return f, false
	}
	for _, i := range constantsIn(c.Self(), index) {
		if count := array.Type.Shape[0]; i < 0 || i >= count {
			c.Errorf(op.Operand(index).Span, diag.InvalidSlice, "%s has %s, so there is none at %d", array, diag.Count(int(count), "fragment"), i)
		}
	}
	return f, true
}

// checkStatedShape checks those of m, n and k that an op repeats.
func checkStatedShape(c *checker, op *ir.Stmt, slot string, shape mma.Shape) {
	for i, size := range []int64{shape.M, shape.N, shape.K} {
		if name := "mnk"[i : i+1]; tvm.IntOr(op, name, size) != size {
			d := c.Errorf(op.AttrSpan(name), diag.ShapeMismatch, "%s is %s, so '%s' must be %d", op.Operand(slot), shape, name, size)
			d.Offer(fmt.Sprint("Change to ", size), source.Edit{Span: op.AttrSpan(name), Text: fmt.Sprint(size)})
		}
	}
}

func checkRole(c *checker, op *ir.Stmt, slot string, f mma.Fragment, want mma.Role) {
	if operand := op.Operand(slot); f.Role != want {
		c.Errorf(operand.Span, diag.InvalidType, "%s needs %s here, but %s is %s", op.Name, aRole(want), operand, aRole(f.Role))
	}
}

func aRole(role mma.Role) string {
	if role == mma.Accumulator {
		return "an accumulator"
	}
	return "a " + string(role)
}
