package schedule

import (
	"irls/internal/kir"
	"irls/lower/internal/fusion"
)

// lastingScalar declares a variable outside all sweeps. Its start may be nil.
func (b *builder) lastingScalar(name string, t kir.Type, start kir.Expr) *kir.Var {
	v := &kir.Var{Name: name, Of: t, Mutable: true}
	b.own[v] = true
	b.frames[0].scope.Add(&kir.Let{Origin: b.origin, Var: v, Value: start})
	return v
}

// lastingVector declares a vector outside all sweeps, and returns its current lane.
func (b *builder) lastingVector(name string, elem kir.Type) *kir.Element {
	buffer := &kir.Buffer{Name: name, Elem: elem, Space: kir.Local}
	b.frames[0].scope.Add(&kir.Allocate{Origin: b.origin, Buffer: buffer, Size: kir.Fixed(1), Width: b.lanes})
	return &kir.Element{Buffer: buffer, Lane: b.lane}
}

// isLasting reports whether what is computed here must outlast its sweep.
func (b *builder) isLasting() bool { return b.top().sweep != nil && b.top().sweep.lasts }

// lasting returns an element of t in a form that later sweeps can read.
func (b *builder) lasting(t *fusion.Tensor, value kir.Expr) kir.Expr {
	v, _ := value.(*kir.Var)
	_, constant := value.(kir.Const)
	if buffer := kir.BufferOf(value); constant || v != nil && v.Mutable && b.own[v] || buffer != nil && buffer.Space == kir.Local {
		return value
	}
	var place kir.Expr
	if name := b.valueOf(t).Name; b.width > 1 {
		place = b.lastingVector(name, t.Elem)
	} else {
		place = b.lastingScalar(name, t.Elem, nil)
	}
	b.assign(place, value)
	return place
}
