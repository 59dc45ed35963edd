package sketch

import (
	"slices"

	"irls/internal/hazard/probe"
	"irls/internal/ir"
	"irls/internal/kir"
)

// This file keeps the host's accesses out of a sketch unless their buffer is watched: it has been freed,
// or it is new and may be read before it is filled. A model has thousands of the others.

// unread lists the ops that neither read a memref, as far as a sketch says, nor give it another name that is followed.
var unread = []string{"memref.store", "affine.store", "vector.store", "memref.dealloc", "bufferization.to_tensor"}

func mayBeRead(v *ir.Value) bool {
	for use := range v.Uses() {
		if !slices.Contains(unread, use.Op.Name) {
			return true
		}
	}
	return false
}

// reads notes that a buffer may be read. Until then it does not matter which of its elements are written.
func (f *frame) reads(buffer *kir.Buffer) {
	if s := f.watched[buffer]; s != nil {
		s.Written, f.worth = false, true
	}
}

// followed returns the buffer of a memory, unless nothing can be found in who touches it.
func (f *frame) followed(m *memory) *kir.Buffer {
	if _, watched := f.watched[m.Buffer]; watched || f.kernel != nil {
		return m.Buffer
	}
	return nil
}

// fills stops watching a new buffer if a store has as many bytes as all of it, and nothing has read it yet.
func (f *frame) fills(s *probe.Access) {
	allocation := f.watched[s.Buffer]
	if f.kernel != nil || s.Kind != probe.Write || allocation == nil || !allocation.Written || allocation.Bytes == nil {
		return
	}
	bytes := kir.Fixed(s.Elem)
	for _, axis := range s.Axes {
		bytes = bytes.Times(axis.Count)
	}
	if bytes.Equal(allocation.Bytes.(kir.Index)) {
		delete(f.watched, s.Buffer)
	}
}
