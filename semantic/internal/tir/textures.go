package tir

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/tvm"
	"irls/semantic/internal/ops"
)

const textureForm = `memref<HxWx4xT, "texture"> with T f16 or f32`

func texelOf(image *ir.Type) *ir.Type { return ir.Vector([]int64{4}, nil, image.ElemOrSelf()) }

func init() {
	image, x, y := one("t", where("a "+textureForm, tvm.IsImage)), one("x", idxType), one("y", idxType)
	declare(&builtin{
		Name: "texture2d_load", Doc: "Reads the texel at column x and row y, or only its channel ch; all are zero outside the image.",
		Operands: slots{image, x, y, optional("ch", idxType)}, Results: slots{one("texel", anyType)}, Place: deviceOnly,
		Verify: verifyTextureLoad,
	}, &builtin{
		Name: "texture2d_store", Doc: "Writes the texel at column x and row y, unless that is outside the image.",
		Operands: slots{image, x, y, one("v", anyType)}, Place: deviceOnly,
		Verify: verifyTextureStore,
	})
	spaceRules = append(spaceRules, checkTextureUser)
}

func verifyTextureLoad(c *checker, op *ir.Stmt) {
	want := texelOf(op.Operand("t").Type)
	if op.Operand("ch") != nil {
		want = want.Elem
	}
	checkConstant(c, op, "ch", "the channel", 0, 3)
	ops.CheckResultType(c, op, 0, want)
}

func verifyTextureStore(c *checker, op *ir.Stmt) {
	if t, v := op.Operand("t"), op.Operand("v"); !v.Type.Matches(texelOf(t.Type)) {
		c.Errorf(v.Span, diag.TypeMismatch, "%s is %s, but a texel of %s is %s", v, v.Type, t, texelOf(t.Type))
	}
}

var textureUsers = []string{"tir.texture2d_load", "tir.texture2d_store", "memref.dim", "func.call", "func.call_indirect", "gpu.launch_func"}

func checkTextureUser(c *checker, op *ir.Stmt) {
	for _, operand := range op.Operands {
		if tvm.IsImage(operand.Type) && !slices.Contains(textureUsers, op.Name) {
			c.Errorf(operand.Span, diag.InvalidOperand, "%s is a texture, so only tir.texture2d_load, tir.texture2d_store, memref.dim, calls and kernel launches may use it", operand)
		}
	}
}
