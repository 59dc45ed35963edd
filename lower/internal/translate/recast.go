package translate

import (
	"irls/internal/ir"
	"irls/internal/kir"
)

// recast returns a new name, that of v, for the memory from some element of a buffer on.
func (f *frame) recast(v *ir.Value, start *kir.Address) *kir.Buffer {
	return f.recastAs(v.Op, nameOf(v), elemType(v), start)
}

func (f *frame) recastAs(op *ir.Op, name string, elem kir.Type, start *kir.Address) *kir.Buffer {
	old := start.Buffer
	buffer := &kir.Buffer{Name: name, Elem: elem, Space: old.Space, ReadOnly: old.ReadOnly, Base: old}
	if old.Provenance == kir.Argument {
		buffer.Provenance = kir.Argument
	}
	f.add(&kir.Recast{Origin: f.origin(op), Buffer: buffer, Source: start})
	return buffer
}

// alignForAnyUse readies an array of a block or a thread to hold elements of another type.
func alignForAnyUse(buffer *kir.Buffer) {
	if array := buffer.Root(); array.Space >= kir.Shared && !array.Borrowed {
		array.Alignment = max(array.Alignment, kir.MaxViewAlignment)
	}
}

// byteView translates memref.view.
func (f *frame) byteView(op *ir.Op) {
	source := f.memory(op.In(0))
	alignForAnyUse(source.Buffer)
	start := &kir.Address{Buffer: source.Buffer, Offset: source.Offset.Plus(f.index(op.Input("byte_shift")))}
	f.defineView(op, *kir.RowMajor(f.recast(op.Out(0), start), f.shapeOf(op, "sizes")))
}

// assumeAlignment gives the promise to a new name, since it may hold on only some paths.
func (f *frame) assumeAlignment(op *ir.Op) {
	view, bytes := *f.memory(op.In(0)), op.Int("alignment")
	worthKnowing := bytes > view.Buffer.Elem.Bytes() && !view.Buffer.IsAligned(bytes)
	if f.place == onHost && worthKnowing && view.Offset.Is(0) && !view.Buffer.Unique {
		old := view.Buffer
		view.Buffer = f.recast(op.Out(0), view.Start())
		view.Buffer.Alignment, view.Buffer.Distinct = bytes, old.Distinct
	}
	f.defineView(op, view)
}

func (f *frame) distinctObjects(op *ir.Op) {
	group := new(kir.DistinctGroup)
	for i, v := range op.Ins() {
		view := *f.memory(v)
		if old := view.Buffer; f.place == onHost && old.Provenance != kir.Allocated {
			view.Buffer = f.recast(op.Out(i), &kir.Address{Buffer: old})
			view.Buffer.Alignment, view.Buffer.Distinct = old.Alignment, kir.Distinct{Group: group, Member: i}
		}
		f.values[op.Out(i)] = value{memref: &view}
	}
}

func (f *frame) stridedMetadata(op *ir.Op) {
	view := f.memory(op.In(0))
	f.values[op.Out(0)] = value{memref: &kir.View{Buffer: view.Buffer}}
	for i, number := range view.Layout()[1:] {
		f.define(op.Out(1+i), number)
	}
}

func (f *frame) pointerAsIndex(op *ir.Op) {
	pointer := f.expose(op, nameOf(op.In(0))+"_address", &kir.Address{Buffer: f.memory(op.In(0)).Buffer})
	f.define(op.Out(0), kir.Bitcast.To(kir.I64, pointer))
}
