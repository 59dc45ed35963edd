package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/fusion"
)

// memory returns a memref, or where a tensor is. A tensor is in memory if a wall uses it.
func (f *frame) memory(v *ir.Value) *kir.View {
	known := f.value(v)
	if known.memref != nil {
		return known.memref
	}
	base := known.tensor
	for base.View == nil && base.IsFree() && base.Stage.Reshapes {
		base = base.Stage.Reads[0].Tensor
	}
	if base.View == nil && f.partial { // The segment that stores it has been skipped.
		known.tensor.View = kir.RowMajor(f.bufferFor(v), known.tensor.Sizes)
		return known.tensor.View
	}
	return kir.RowMajor(base.View.Buffer, known.tensor.Sizes)
}

// returned finds a use of v, or of a reshape of it, by the function's return.
func (f *frame) returned(v *ir.Value) *ir.Use {
	if len(f.op.Regions[0].Blocks) > 1 {
		return nil // Several returns may want one result's memory at once.
	}
	var first *ir.Use
	for use := range v.Uses() {
		found := use
		switch {
		case !f.program.Valid(use.Op):
			continue
		case slices.Contains(tensorReshapes, use.Op.Name) && use.Index == 0:
			found = f.returned(use.Op.Out(0))
		case use.Op.Name != "func.return":
			continue
		}
		if found != nil && (first == nil || found.Index < first.Index) {
			first = found
		}
	}
	return first
}

// bufferFor returns the buffer that holds the tensor v: the caller's if v is returned, or else a new one.
func (f *frame) bufferFor(v *ir.Value) *kir.Buffer {
	if use := f.returned(v); use != nil && typeOf(use.Value).IsRanked() {
		return f.result(use).View.Buffer
	}
	return newTemporary(nameOf(v), elemType(v))
}

func newTemporary(name string, elem kir.Type) *kir.Buffer {
	return &kir.Buffer{Name: name, Elem: elem, Unique: true, Provenance: kir.Allocated}
}

// allocateFor provides memory for the tensor v.
func (f *frame) allocateFor(v *ir.Value, sizes []kir.Index) *kir.View {
	return f.allocate(v.Op, f.bufferFor(v), sizes)
}

// allocateAs provides memory for a tensor that is v, or a step towards it.
func (f *frame) allocateAs(v *ir.Value, t *fusion.Tensor, sizes []kir.Index) *kir.View {
	if t.Name != nameOf(v) {
		return f.temporary(v.Op, t.Name, t.Elem, sizes)
	}
	if sink := f.sinkOf(v); sink != nil {
		return f.destinationFor(sink, sizes)
	}
	return f.allocateFor(v, sizes)
}

func (f *frame) temporary(op *ir.Op, name string, elem kir.Type, sizes []kir.Index) *kir.View {
	return f.allocate(op, newTemporary(name, elem), sizes)
}

func (f *frame) allocate(op *ir.Op, buffer *kir.Buffer, sizes []kir.Index) *kir.View {
	if buffer.Provenance == kir.Allocated {
		f.add(&kir.Allocate{Origin: f.origin(op), Buffer: buffer, Size: kir.Product(sizes)})
	}
	return kir.RowMajor(buffer, sizes)
}

// copyTensor puts a stored tensor into a buffer, unless it is there already.
func (f *frame) copyTensor(op *ir.Op, to *kir.Buffer, from *kir.View) {
	if count := kir.Product(from.Sizes); to != from.Buffer && !count.Is(0) {
		f.add(&kir.Copy{Origin: f.origin(op), To: &kir.Address{Buffer: to}, Source: from.Start(), Count: count})
	}
}

// load reads an element of a memref or tensor.
func (f *frame) load(op *ir.Op) {
	view := f.memory(op.In(0))
	if f.stage != nil {
		f.stage.gathers = append(f.stage.gathers, view)
	}
	f.define(op.Out(0), view.At(f.subscripts(op)))
}

func (f *frame) store(op *ir.Op) {
	target := f.memory(op.Input("memref")).At(f.subscripts(op))
	f.add(&kir.Assign{Origin: f.origin(op), To: target, Value: f.scalar(op.In(0))})
}

func (f *frame) alloc(op *ir.Op) {
	v := op.Out(0)
	if f.place == inLaunch {
		f.deviceArray(v)
		return
	}
	if len(op.Inputs("symbolOperands")) > 0 {
		refuse(op, "a layout with symbols cannot be allocated; allocate a plain memref, and take a view of it")
	}
	lifetime := kir.Manual
	if op.Name == "memref.alloca" {
		lifetime = kir.Scoped
	}
	f.allocateMemRef(v, f.shapeOf(op, "dynamicSizes"), lifetime)
}

// allocateMemRef gives v new memory, with the layout of its type.
func (f *frame) allocateMemRef(v *ir.Value, sizes []kir.Index, lifetime kir.Lifetime) *kir.View {
	if space, _ := spaceOf(typeOf(v)); space != kir.Global {
		refuse(v.Op, "the host can only allocate global memory, and not %s", typeOf(v))
	}
	if t := typeOf(v); t.IsRanked() && t.Rank() != len(sizes) {
		refuse(v.Op, "its operand has rank %d, and not that of %s", len(sizes), t)
	}
	buffer := &kir.Buffer{Name: nameOf(v), Elem: elemType(v), Provenance: kir.Allocated, Unique: lifetime == kir.Temporary}
	view, count := laidOut(v, buffer, sizes)
	f.add(&kir.Allocate{Origin: f.origin(v.Op), Buffer: buffer, Size: count, Lifetime: lifetime})
	f.values[v] = value{memref: view}
	return view
}

// realloc always moves the elements, as it may.
func (f *frame) realloc(op *ir.Op) {
	old := f.memory(op.In(0))
	moved := f.allocateMemRef(op.Out(0), f.shapeOf(op, "dynamicResultSize"), kir.Manual)
	kept := f.let(op, nameOf(op.Out(0))+"_kept", kir.I64, extreme(kir.Min, []kir.Index{old.Sizes[0], moved.Sizes[0]}))
	f.add(&kir.Copy{Origin: f.origin(op), To: moved.Start(), Source: old.Start(), Count: kept})
	f.free(op, old.Buffer, kir.True)
}

// allocaScope leaves what the region allocates to the scope around it, which only frees it later.
func (f *frame) allocaScope(op *ir.Op) {
	f.region(op.Regions[0], f.scope, func(end *ir.Op) {
		for i, v := range end.Ins() {
			if f.values[op.Out(i)] = f.value(v); typeOf(v).IsTensor() {
				f.values[op.Out(i)] = value{tensor: inMemory(nameOf(op.Out(i)), f.memory(v))}
			}
		}
	})
}

func (f *frame) dealloc(op *ir.Op) { f.free(op, f.memory(op.In(0)).Buffer, kir.True) }

// free releases a buffer if a condition holds. The memory of a tensor is not the program's to free.
func (f *frame) free(op *ir.Op, buffer *kir.Buffer, when kir.Expr) {
	buffer = buffer.Root()
	free := &kir.Free{Origin: f.origin(op), Address: &kir.Address{Buffer: buffer}}
	switch {
	case buffer.Unique || kir.Is(when, kir.False):
	case kir.Is(when, kir.True):
		f.add(free)
	default:
		f.add(&kir.If{Origin: free.Origin, Kind: kir.ManualGuard, Cond: when, Then: kir.Scope{free}})
	}
}
