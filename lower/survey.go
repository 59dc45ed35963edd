package lower

import (
	"context"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/source"
	"irls/internal/target"
	"irls/lower/internal/translate"
)

// KernelAt returns the text of the kernel that holds op, or a sentence on why there is none.
// The program may have errors: a broken or unknown op is a wall between kernels, and what it
// defines is just a buffer. Options.Func is ignored.
func KernelAt(ctx context.Context, program ir.Program, op *ir.Op, options Options) (kirText, whyNone string, err error) {
	gpu, finish, err := options.forKernels()
	if err != nil {
		return "", "", err
	}
	found, err := translate.KernelAt(ctx, program, op, gpu)
	if found.Launch == nil {
		return "", found.WhyNone, err
	}
	for _, k := range found.Launch.Kernels {
		finish(k)
	}
	return found.Launch.Excerpt(found.Focus...), "", nil
}

// KernelsIn describes the kernels that hold the ops in a span. Like [KernelAt], it reads only
// the ops near them, the program may have errors, and Options.Func is ignored.
func KernelsIn(ctx context.Context, program ir.Program, span source.Span, options Options) ([]kir.Profile, error) {
	gpu, finish, err := options.forKernels()
	if err != nil {
		return nil, err
	}
	return translate.KernelsIn(ctx, program, span, gpu, finish)
}

// forKernels returns the target, and what runs the passes on a kernel that has no module around it.
func (o Options) forKernels() (gpu target.Target, finish func(*kir.Kernel), err error) {
	if gpu, err = o.target(); err != nil {
		return gpu, nil, err
	}
	passes, err := o.passes()
	return gpu, func(k *kir.Kernel) {
		for _, p := range passes {
			if p.Kernel != nil {
				p.Kernel(k)
			}
		}
	}, err
}
