// Package ops declares the ops, types and attributes of the core dialects, a file for each
// family. Each verdict here is MLIR 22's, and the tests ask mlir-opt.
package ops

import (
	"sync"

	"irls/internal/opdef"
)

// Core returns the language of all the dialects here.
var Core = sync.OnceValue(func() *opdef.Language {
	return opdef.NewLanguage(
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
	)
})
