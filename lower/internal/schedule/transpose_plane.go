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

// findPlane looks for an input that is contiguous along other axes than the first result's last one.
func (j Job) findPlane() (plane, bool) {
	sizes := j.Sizes.All(j.Group.Stores[0].Sizes)
	count, fixed := kir.Product(sizes).Constant()
	if len(sizes) < 2 || len(j.counts()) > 1 || fixed && count < j.Target.Multiprocessors*Tuning.Tile*Tuning.Tile ||
		slices.ContainsFunc(j.Group.Stages, (*fusion.Stage).Reduces) {
		return plane{}, false
	}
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
