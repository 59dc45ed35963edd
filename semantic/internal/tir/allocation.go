package tir

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/tvm"
)

var textureScopes = []string{"global.texture", "global.texture-weight", "global.texture-nhwc"}

func init() {
	scope := anyText
	scope.Cases = append([]string{"global"}, textureScopes...)
	ranked := where("a ranked memref", func(t *ir.Type) bool { return t.IsMemRef() && t.IsRanked() })
	declare(&builtin{
		Name: "nd_mem_alloc_with_scope", Doc: "Allocates device memory or a texture, which is freed when control leaves the block.",
		Operands: slots{many("sizes", exactly(ir.Index))}, Results: slots{one("memory", ranked)},
		Attrs: attrs{attr("scope", scope)}, Place: hostOnly,
		Origin: func(op opdef.Ref) memory {
			m := memoryOfType(op.Stmt().Results[0].Type)
			m.space = global
			return m
		},
		Verify: verifyScopedAllocation,
	})
}

func verifyScopedAllocation(c *checker, op *ir.Stmt) {
	result, scope := op.Results[0], op.Text("scope")
	switch t := result.Type; {
	case scope == "global" && (t.Layout != nil || t.Space != nil && spaceOfType(t) != global):
		d := c.Errorf(result.TypeSpan, diag.LayoutMismatch, `the scope "global" gives a memref in global memory with the identity layout, not %s`, t)
		if tvm.IsTexture(t) {
			d.Message += `; a texture needs the scope "global.texture"`
		}
	case slices.Contains(textureScopes, scope) && !tvm.IsImage(t):
		c.Errorf(result.TypeSpan, diag.InvalidType, "the scope %q gives a %s, not %s", scope, textureForm, t)
	case len(op.Operands) != t.DynamicSizes():
		c.Errorf(result.TypeSpan, diag.CountMismatch, "%s needs a size for each '?': %d, not %d", t, t.DynamicSizes(), len(op.Operands))
	case scope != "global" && !slices.Contains(textureScopes, scope):
		noExport(c, op.AttrSpan("scope"), `CUDA has no memory of the scope %q; it has "global" and the three "global.texture" scopes`, scope)
	}
	for i, size := range op.Operands {
		if n := constantAt(c.Self(), i); len(n) == 1 && n[0] < 0 {
			c.Errorf(size.Span, diag.InvalidOperand, "a size must be at least 0, but %s is %d", size, n[0])
		}
	}
	if !tvm.IsImage(result.Type) { // No op that could misuse a texture takes one.
		c.Later(reviewScopedAllocation)
	}
}

func reviewScopedAllocation(r *review) {
	if use := firstMisuse(r, r.Op.Out(0), longestViewChain); use != nil {
		operand, verb := use.Op.Operands[use.Index], "be returned, yielded or passed to another block"
		if frees(use) {
			verb = "be freed here too"
		}
		r.Errorf(use.Op, operand.Span, diag.InvalidOperand, "the memory of %s is freed at the end of its block, so it cannot %s", operand, verb).
			Relate(r.Op.Locate(r.Op.NameSpan), "it is allocated here")
	}
}

// otherNames are the ops besides the [views] whose first result is the memory of their first operand.
var otherNames = []string{"memref.memory_space_cast", "memref.extract_strided_metadata"}

// firstMisuse finds where a value, or a view of it, is freed or handed out of the block that allocates it.
func firstMisuse(r *review, v *ir.Value, viewsLeft int) (first *ir.Use) {
	for use := range v.Uses() {
		found := use
		switch op := use.Op; {
		case !r.Valid(op):
			continue
		case (slices.Contains(views, op.Name) || slices.Contains(otherNames, op.Name)) && use.Index == 0 && viewsLeft > 0:
			found = firstMisuse(r, op.Out(0), viewsLeft-1)
		case !frees(use) && op.Name != "tir.ret" && !op.Has(ir.Terminator):
			continue
		}
		if found != nil && (first == nil || found.Op.Offset() < first.Op.Offset() || found.Op == first.Op && found.Index < first.Index) {
			first = found
		}
	}
	return first
}

func frees(use *ir.Use) bool {
	if use.Op.Name == "bufferization.dealloc" {
		return int(use.Index) < len(use.Op.Group("memrefs"))
	}
	return slices.Contains([]string{"memref.dealloc", "memref.realloc", "gpu.dealloc"}, use.Op.Name)
}
