package schedule

import (
	"slices"

	"irls/internal/kir"
	"irls/lower/internal/fusion"
)

// Tile writes the code in which one thread of a loop works on tensors.
type Tile struct {
	Job
	Scope *kir.Scope
	// Parallel collects the loops that it makes, whose trips are independent.
	Parallel map[*kir.For]bool
}

// builder computes each stage of the job where it is read, and loads any other tensor.
func (t Tile) builder(at kir.Origin) *builder {
	t.Group = &fusion.Group{Stages: append(slices.Clip(t.Group.Stages), &fusion.Stage{Origin: at})}
	b := newBuilder(t.Job, kir.ParallelLoop, kir.I64)
	b.origin, b.frames = at, []*frame{{scope: t.Scope, fence: true}}
	return b
}

// Element returns one element of a tensor.
func (t Tile) Element(at kir.Origin, tensor *fusion.Tensor, point []kir.Index) kir.Expr {
	return t.builder(at).element(tensor, point)
}

// Store puts a tensor into a view of its sizes, whose elements are distinct. It may read only the one that it replaces.
func (t Tile) Store(at kir.Origin, tensor *fusion.Tensor, to *kir.View) {
	b, box := t.builder(at), &fusion.Stage{Extents: tensor.Sizes}
	axes := make([]int, len(tensor.Sizes))
	for i := range axes {
		axes[i] = i
	}
	var own []kir.Index
	var code kir.Scope
	b.within(&frame{scope: &code, fence: true}, func() {
		b.loops(box, axes, make([]kir.Index, len(axes)), true, func(point []kir.Index) {
			own = point
			b.assign(to.At(point), b.element(tensor, point))
		})
	})
	for stmt := range code.All() {
		if loop, ok := stmt.(*kir.For); ok && slices.ContainsFunc(own, loop.Var.Index().Equal) {
			t.Parallel[loop] = true
		}
	}
	t.Scope.Add(code...)
}
