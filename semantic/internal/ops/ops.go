// Package ops declares the ops, types and attributes of the core dialects, a file for each
// family. Each verdict here is MLIR 22's, and the tests ask mlir-opt.
package ops

import "irls/internal/opdef"

// Dialects returns all the dialects here.
func Dialects() []*opdef.Dialect {
	return []*opdef.Dialect{
		builtinDialect(),
		funcDialect(),

		// Scalars and control flow.
		arithDialect(),
		mathDialect(),
		indexDialect(),
		scfDialect(),
		cfDialect(),
		ubDialect(),

		// Buffers and tensors.
		memrefDialect(),
		tensorDialect(),
		bufferizationDialect(),

		// Structured ops.
		linalgDialect(),

		// Vectors and affine loops.
		vectorDialect(),
		affineDialect(),

		// GPUs.
		gpuDialect(),
		nvgpuDialect(),
	}
}
