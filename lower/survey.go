package lower

import (
	"context"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/source"
	"irls/lower/internal/translate"
)

// KernelsIn describes the kernels that hold the ops in a span. Like [KernelAt], it reads only
// the ops near them, the program may have errors, and Options.Func is ignored.
func KernelsIn(ctx context.Context, program ir.Program, span source.Span, options Options) ([]kir.Profile, error) {
	target, err := options.target()
	if err != nil {
		return nil, err
	}
	passes, err := options.passes()
	if err != nil {
		return nil, err
	}
	return translate.KernelsIn(ctx, program, span, target, func(k *kir.Kernel) {
		for _, p := range passes {
			if p.Kernel != nil {
				p.Kernel(k)
			}
		}
	})
}
