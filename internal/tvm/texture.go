package tvm

import "irls/internal/ir"

// IsImage reports whether t is a texture of a valid shape: rows of texels, each four of f16 or f32.
func IsImage(t *ir.Type) bool {
	return t.IsMemRef() && IsTexture(t) && t.Rank() == 3 && t.Shape[2] == 4 && t.Layout == nil && (t.Elem == ir.F16 || t.Elem == ir.F32)
}
