package fusion

import (
	"slices"

	"irls/internal/kir"
)

// Sizes records which dynamic sizes are equal, and spells equal ones alike.
// The zero value knows of none.
type Sizes struct{ same map[*kir.Var]kir.Index }

// Unify records that a and b are equal. It reports whether that is news, which the host must check.
func (s *Sizes) Unify(a, b kir.Index) bool {
	a, b = s.Of(a), s.Of(b)
	if a.Equal(b) {
		return false
	}
	if b.Var() == nil {
		a, b = b, a
	}
	if v := b.Var(); v != nil && !a.Uses(v) {
		if s.same == nil {
			s.same = map[*kir.Var]kir.Index{}
		}
		update := map[*kir.Var]kir.Index{v: a}
		for other, value := range s.same {
			s.same[other] = value.Replace(update)
		}
		s.same[v] = a
	}
	return true
}

// Of returns the usual spelling of an index.
func (s *Sizes) Of(x kir.Index) kir.Index {
	if s.same == nil {
		return x
	}
	return x.Replace(s.same)
}

// All returns the usual spellings of some indices.
func (s *Sizes) All(indices []kir.Index) []kir.Index {
	if s.same == nil {
		return indices
	}
	spelled := make([]kir.Index, len(indices))
	for i, x := range indices {
		spelled[i] = s.Of(x)
	}
	return spelled
}

// View returns v in the usual spellings.
func (s *Sizes) View(v *kir.View) *kir.View {
	return &kir.View{Buffer: v.Buffer, Offset: s.Of(v.Offset), Sizes: s.All(v.Sizes), Strides: s.All(v.Strides)}
}

// Count returns the number of elements in t.
func (s *Sizes) Count(t *Tensor) kir.Index { return s.Of(kir.Product(t.Sizes)) }

// Rows returns the number of elements in each of a stage's results.
func (s *Sizes) Rows(stage *Stage) kir.Index { return s.Count(stage.Outputs[0].Tensor) }

// Columns returns the number of points that feed each of them.
func (s *Sizes) Columns(stage *Stage) kir.Index { return kir.Product(s.reducedExtents(stage)) }

func (s *Sizes) reducedExtents(stage *Stage) []kir.Index {
	var extents []kir.Index
	for _, axis := range stage.ReducedAxes() {
		extents = append(extents, s.Of(stage.Extents[axis]))
	}
	return extents
}

// Point returns the point of a stage with a row-major position in its first result, and one
// among the points that feed that element.
func (s *Sizes) Point(stage *Stage, row, column kir.Index) []kir.Index {
	first := stage.Outputs[0].Tensor
	point := stage.PointOf(first, kir.Unflatten(row, s.All(first.Sizes)))
	along := kir.Unflatten(column, s.reducedExtents(stage))
	for i, axis := range stage.ReducedAxes() {
		point[axis] = along[i]
	}
	return point
}

// Position returns the row-major position in a stage's first result of the element that a point feeds.
func (s *Sizes) Position(stage *Stage, point []kir.Index) kir.Index {
	first := stage.Outputs[0]
	return kir.Flatten(first.At(point), s.All(first.Tensor.Sizes))
}

// Resolve follows a read through views. It returns a nil tensor if it ends at a fill.
func (s *Sizes) Resolve(read Read, point []kir.Index) (*Tensor, []kir.Index) {
	t, at := read.Tensor, s.All(read.At(point))
	for t.IsFree() {
		if len(t.Stage.Reads) == 0 {
			return nil, nil
		}
		view := t.Stage.Reads[0]
		t, at = view.Tensor, s.All(view.At(t.Stage.PointOf(t, at)))
	}
	return t, at
}

// viewsSearched keeps [Sizes.IsTangled] from taking quadratic time over a long chain of harmless views.
const viewsSearched = 64

// IsTangled reports whether following views from t gives an index that is beyond the limits.
// Its length can double with each transpose that is reshaped.
func (s *Sizes) IsTangled(t *Tensor, limits Limits) bool {
	position := &kir.Var{Of: kir.I64, Natural: true, Limit: s.Count(t)}
	at := kir.Unflatten(position.Index(), s.All(t.Sizes))
	for n := 0; n < viewsSearched && t.IsFree() && len(t.Stage.Reads) > 0; n++ {
		view := t.Stage.Reads[0]
		t, at = view.Tensor, s.All(view.At(t.Stage.PointOf(t, at)))
		if slices.ContainsFunc(at, func(x kir.Index) bool { return mentions(x, position) > limits.Mentions }) {
			return true
		}
	}
	return false
}
