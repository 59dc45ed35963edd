package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/fusion"
)

// The rules for ops that cross between tensors and memrefs. They share memory wherever MLIR's
// one-shot bufferization would, or where no program could tell.
func init() {
	addRules(map[string]rule{
		"bufferization.to_buffer":      {(*frame).toBuffer, passive, onHost},
		"bufferization.to_tensor":      {(*frame).toTensor, view, onHost},
		"bufferization.clone":          {(*frame).clone, passive, onHost},
		"bufferization.dealloc":        {(*frame).deallocUnlessRetained, wall, onHost},
		"bufferization.dealloc_tensor": {ignore, passive, onHost},
	})
}

func (f *frame) toBuffer(op *ir.Op) {
	v := op.Out(0)
	if !typeOf(v).IsMemRef() || elemType(op.In(0)) != elemType(v) {
		refuse(op, "%s is no memref of the elements of %s", typeOf(v), op.In(0).Name())
	}
	need := f.accessTo(v)
	if op.Attr("read_only") != nil && need&writes != 0 { // A store would be undefined, but must compile.
		need = need&^writes | passes
	}
	source, shared := f.memoryToShare(op, need)
	if !shared {
		own := f.allocateMemRef(v, source.Sizes, need.lifetime())
		own.Buffer.Unique = own.Buffer.Unique && need&renames == 0
		f.copyView(op, own, source)
		return
	}
	if source.Buffer.ReadOnly && need&passes != 0 {
		writable := *source
		writable.Buffer = f.recast(v, &kir.Address{Buffer: source.Buffer})
		writable.Buffer.ReadOnly, source = false, &writable
	}
	f.defineView(op, *source)
}

// memoryToShare returns where the tensor of a to_buffer is, and whether the memref can be that very memory.
func (f *frame) memoryToShare(op *ir.Op, need access) (*kir.View, bool) {
	use, t := &op.Uses[0], typeOf(op.Out(0))
	if !f.reopensWindow(use) {
		source := f.memory(use.Value)
		return source, hasLayout(source, t) && f.lend(use, source.Buffer, need)
	}
	var source *kir.View
	if made := use.Value.Op; made.Name == "bufferization.to_tensor" {
		source = f.memory(made.In(0))
	} else {
		source = f.windowOf(op, use.Value)
	}
	root := source.Buffer.Root()
	constant := root.ReadOnly || root.Static != nil && root.Static.Constant
	return source, hasLayout(source, t) && (need.onlyReads() || !constant)
}

// lend readies a tensor's own buffer for a use, and reports whether that changes nothing that is still read.
func (f *frame) lend(use *ir.Use, buffer *kir.Buffer, need access) bool {
	if need.onlyReads() {
		return true
	}
	// Only an argument outlives all the scopes of the function.
	if need&writes == 0 || need&leaves != 0 && buffer.Provenance != kir.Argument || !f.canOverwrite(use) {
		return false
	}
	buffer.ReadOnly, buffer.Unique = false, buffer.Unique && need&escapes == 0
	return true
}

// lifetime returns that of a copy of a tensor. One that leaves is the program's to free.
func (a access) lifetime() kir.Lifetime {
	if a&leaves != 0 {
		return kir.Manual
	}
	return kir.Temporary
}

// argumentMemory returns the memory to pass for a call's tensor operand: a copy, if the callee would spoil it.
func (f *frame) argumentMemory(use *ir.Use) *kir.View {
	view := f.memory(use.Value)
	need := f.tensorAccess(use)
	// A callee takes it that no memref which it writes holds one of its tensors.
	hasMemRefs := slices.ContainsFunc(use.Op.Operands, func(o ir.Operand) bool { return o.Type.IsMemRef() })
	exposed := isWindow(use.Value) && !view.Buffer.Root().Unique && (hasMemRefs || view.Buffer.Root().Static != nil)
	if !exposed && f.lend(use, view.Buffer, need) {
		return view
	}
	spare := newTemporary(nameOf(use.Value)+"_copy", view.Buffer.Elem)
	f.add(&kir.Allocate{Origin: f.origin(use.Op), Buffer: spare, Size: kir.Product(view.Sizes), Lifetime: need.lifetime()})
	f.copyTensor(use.Op, spare, view)
	return kir.RowMajor(spare, view.Sizes)
}

func (f *frame) toTensor(op *ir.Op) {
	if !typeOf(op.In(0)).IsMemRef() || !typeOf(op.Out(0)).IsTensor() {
		refuse(op, "only a memref can be made a tensor")
	}
	source := f.memory(op.In(0))
	if t := typeOf(op.Out(0)); source.Buffer.Elem != elemType(op.Out(0)) || t.IsRanked() && t.Rank() != len(source.Sizes) {
		refuse(op, "%s has another rank or element type than %s", op.In(0).Name(), t)
	}
	if isRowMajor(source) && source.Offset.Is(0) {
		f.values[op.Out(0)] = value{tensor: inMemory(nameOf(op.Out(0)), source)}
		return
	}
	f.pointwise(op, fusion.Free, source.Sizes, fusion.Aligned(inMemory(nameOf(op.In(0)), source)))
}

func allocTensorRule(op *ir.Op) rule {
	if op.Operand("copy") != nil {
		return rule{func(f *frame, op *ir.Op) { f.copyOf(op, f.tensor(op.Input("copy"))) }, staged, onHost}
	}
	return rule{func(f *frame, op *ir.Op) { f.emptyTensor(op, "dynamic_sizes") }, view, onHost}
}

// copyOf makes op's result a tensor with memory of its own, should it need any.
func (f *frame) copyOf(op *ir.Op, source *fusion.Tensor) {
	f.pointwise(op, fusion.Compute, source.Sizes, fusion.Aligned(source)).Body = passThrough
}

func (f *frame) clone(op *ir.Op) {
	source := f.memory(op.In(0))
	f.copyView(op, f.allocateMemRef(op.Out(0), source.Sizes, kir.Manual), source)
}

// deallocUnlessRetained frees each buffer once if any of its conditions holds, unless it is retained.
func (f *frame) deallocUnlessRetained(op *ir.Op) {
	memrefs, conditions, retained := op.Inputs("memrefs"), f.scalars(op.Inputs("conditions")), op.Inputs("retained")
	asked := func(v *ir.Value, among int) kir.Expr {
		var tests []kir.Expr
		for i, other := range memrefs[:among] {
			tests = append(tests, kir.All(conditions[i], sameAllocation(f.memory(v).Buffer, f.memory(other).Buffer)))
		}
		return kir.Any(tests...)
	}
	for i, v := range retained {
		f.define(op.Out(i), asked(v, len(memrefs)))
	}
	for i, v := range memrefs {
		spared := []kir.Expr{asked(v, i)}
		for _, other := range retained {
			spared = append(spared, sameAllocation(f.memory(v).Buffer, f.memory(other).Buffer))
		}
		f.free(op, f.memory(v).Buffer, kir.All(conditions[i], negated(kir.Any(spared...))))
	}
}

func sameAllocation(a, b *kir.Buffer) kir.Expr {
	switch a, b = a.Root(), b.Root(); {
	case a == b:
		return kir.True
	case a.IsApartFrom(b):
		return kir.False
	case a.Elem != b.Elem: // C++ compares only pointers of one type.
		return kir.Eq.Of(kir.Bitcast.To(kir.I64, &kir.Address{Buffer: a}), kir.Bitcast.To(kir.I64, &kir.Address{Buffer: b}))
	}
	return kir.Eq.Of(&kir.Address{Buffer: a}, &kir.Address{Buffer: b})
}

func negated(condition kir.Expr) kir.Expr {
	if c, ok := condition.(kir.Const); ok {
		return kir.Int(kir.Bool, 1-c.Int)
	}
	return kir.Not.Of(condition)
}
