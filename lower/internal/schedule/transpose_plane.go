package schedule

import (
	"slices"

	"irls/internal/kir"
	"irls/lower/internal/fusion"
)

// A plane sees the results as a row-major batch of matrices, such that some inputs are
// contiguous down the columns.
type plane struct{ batch, rows, columns kir.Index }

// A read is an element of an input, by its row-major position and by its place in memory.
type read struct {
	tensor   *fusion.Tensor
	position kir.Index
	source   *kir.Element
}

// readsAt returns what the results need from memory at a position, unconditionally.
func (j Job) readsAt(position kir.Index) []read {
	b := newBuilder(j, kir.Transpose, kir.Offset)
	b.useVectors(1)
	for _, t := range j.Group.Stores {
		b.element(t, kir.Unflatten(position, j.Sizes.All(t.Sizes)))
	}
	var reads []read
	for _, t := range j.Group.Inputs {
		for _, k := range b.top().known[t] {
			reads = append(reads, read{t, k.position, b.place(t, kir.Unflatten(k.position, j.Sizes.All(t.Sizes)))})
		}
	}
	return reads
}

// findPlane tries each shape that the results have, or had before they were reshaped.
func (j Job) findPlane() (plane, bool) {
	count, fixed := j.counts()[0].Constant()
	if len(j.counts()) > 1 || fixed && count < j.Target.Multiprocessors*Tuning.Tile*Tuning.Tile ||
		slices.ContainsFunc(j.Group.Stages, (*fusion.Stage).Reduces) {
		return plane{}, false
	}
	for _, sizes := range j.shapes() {
		if p, ok := j.planeIn(sizes); ok {
			return p, true
		}
	}
	return plane{}, false
}

// shapes lists the different sizes of the tensors that have several axes, and as many elements as the results.
func (j Job) shapes() [][]kir.Index {
	tensors := slices.Clone(j.Group.Stores)
	for _, stage := range slices.Backward(j.Group.Stages) {
		for _, r := range stage.Reads {
			t := r.Tensor
			for t.IsFree() && t.Stage.Reshapes {
				t = t.Stage.Reads[0].Tensor
			}
			tensors = append(tensors, t)
		}
	}
	var shapes [][]kir.Index
	count := j.counts()[0]
	for _, t := range tensors {
		sizes := j.Sizes.All(t.Sizes)
		same := func(other []kir.Index) bool { return slices.EqualFunc(sizes, other, kir.Index.Equal) }
		if len(sizes) > 1 && !slices.ContainsFunc(shapes, same) && j.Sizes.Count(t).Equal(count) {
			shapes = append(shapes, sizes)
		}
	}
	return shapes
}

// planeIn looks for an input that is contiguous along other axes than the last of some sizes.
func (j Job) planeIn(sizes []kir.Index) (plane, bool) {
	point, axes := make([]kir.Index, len(sizes)), make([]*kir.Var, len(sizes))
	for i, size := range sizes {
		if axes[i] = (&kir.Var{Of: kir.I64, Natural: true, Limit: size}); !size.Is(1) {
			point[i] = axes[i].Index()
		}
	}
	for _, r := range j.readsAt(kir.Flatten(point, sizes)) {
		offset := r.source.Offset
		last := slices.IndexFunc(axes, func(v *kir.Var) bool { return strideOf(offset, v).Is(1) })
		if last < 0 || !slices.ContainsFunc(axes[last+1:], offset.Uses) {
			continue
		}
		first := last
		for first > 0 && (sizes[first-1].Is(1) || strideOf(offset, axes[first-1]).Equal(kir.Product(sizes[first:last+1]))) {
			first--
		}
		return plane{kir.Product(sizes[:first]), kir.Product(sizes[first : last+1]), kir.Product(sizes[last+1:])}, true
	}
	return plane{}, false
}

// strideOf returns what multiplies v in x, or zero if x is not linear in v.
func strideOf(x kir.Index, v *kir.Var) kir.Index {
	rest := x.Replace(map[*kir.Var]kir.Index{v: {}})
	if stride, ok := x.Minus(rest).Exactly(v.Index()); ok && !stride.Uses(v) {
		return stride
	}
	return kir.Index{}
}

func (p plane) position(matrix, row, column kir.Index) kir.Index {
	return kir.Flatten([]kir.Index{matrix, row, column}, []kir.Index{p.batch, p.rows, p.columns})
}
