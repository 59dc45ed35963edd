package schedule

import (
	"irls/internal/kir"
	"irls/lower/internal/fusion"
	"irls/lower/internal/scalar"
)

// InOrder returns a kernel in which one thread visits the points of the job's one stage in the
// source's order, reading and writing the targets in memory at each. It is slow, and right
// whatever the targets overlap and however often a point writes an element that another does.
func InOrder(job Job, targets []fusion.Read) *kir.Kernel {
	b := newBuilder(job, kir.InOrder, kir.I64)
	b.kernel.Summary = "One thread does everything in the source's order, because the order can matter."
	b.kernel.Variants = []kir.Variant{{}}

	stage := job.Group.Stages[0]
	axes := make([]int, len(stage.Extents))
	for i := range axes {
		axes[i] = i
	}
	b.loops(stage, axes, make([]kir.Index, len(axes)), true, func(point []kir.Index) {
		soFar := make([]kir.Expr, len(targets))
		for i, target := range targets {
			soFar[i] = b.read(target, point)
		}
		for i, value := range b.body(stage, point, soFar) {
			if stage.Combiners != nil {
				value = kir.Convert.To(value.Type(), stage.Combiners[i].Of(scalar.Widen(soFar[i]), scalar.Widen(value)))
			}
			b.assign(b.place(targets[i].Tensor, targets[i].At(point)), value)
		}
	})
	return b.kernel
}
