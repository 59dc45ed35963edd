package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/fusion"
)

func materializeRule(op *ir.Op) rule {
	if memref, _ := pathToMemRef(op.In(1)); memref != nil {
		return rule{(*frame).materializeInMemory, wall, onHost}
	}
	return rule{(*frame).materializeInTensor, staged, onHost}
}

// materializeInTensor takes only a shape from a destination that no one can look into.
func (f *frame) materializeInTensor(op *ir.Op) {
	f.sameShape(op, &f.segment.sizes, f.sizes(op.In(1)), f.sizes(op.In(0)))
	f.copyOf(op, f.tensor(op.In(0)))
}

func (f *frame) materializeInMemory(op *ir.Op) {
	if f.sinkOf(op.In(0)) == op {
		return
	}
	source, target := f.memory(op.In(0)), f.windowOf(op, op.In(1))
	if len(op.Values) > 0 && isUsed(op.Out(0)) {
		result := f.allocateFor(op.Out(0), source.Sizes)
		f.values[op.Out(0)] = value{tensor: inMemory(nameOf(op.Out(0)), result)}
		f.copyTensor(op, result.Buffer, source)
	}
	f.copyBetween(op, inMemory(nameOf(op.In(1)), target), inMemory(nameOf(op.In(0)), source))
}

// pathToMemRef returns the memref in which MLIR would keep v, if there is one, and the ops that lead from v to it.
func pathToMemRef(v *ir.Value) (memref *ir.Value, steps []*ir.Op) {
	for v != nil && !typeOf(v).IsMemRef() && (len(steps) == 0 || v.Op.Offset() < steps[len(steps)-1].Offset()) {
		steps, v = append(steps, v.Op), destinationOf(v)
	}
	if v == nil || !typeOf(v).IsMemRef() {
		return nil, nil
	}
	return v, steps
}

// windowOf returns the part of a memref that a destination stands for.
func (f *frame) windowOf(at *ir.Op, dest *ir.Value) *kir.View {
	memref, steps := pathToMemRef(dest)
	view := f.memory(memref)
	for _, op := range slices.Backward(steps) {
		switch f.checkValid(op); {
		case op.Name == "tensor.extract_slice":
			view = sliced(view, f.sliceOf(op, typeOf(op.Out(0))))
		case !slices.Contains(tensorReshapes, op.Name) || op.Name == "tensor.cast":
		case isRowMajor(view):
			whole := kir.RowMajor(view.Buffer, f.sizes(op.Out(0)))
			whole.Offset, view = view.Offset, whole
		default:
			refuse(at, "its destination is a reshape of a strided memref; reshape the memref, and write to that")
		}
	}
	return view
}

// destinationOf returns the operand in whose memory MLIR would compute v, or nil.
func destinationOf(v *ir.Value) *ir.Value {
	switch op := v.Op; {
	case !op.Sound() || len(op.Values) > len(op.Uses):
	case op.Name == "bufferization.to_tensor" && op.Attr("writable") != nil, op.Name == "tensor.extract_slice" || slices.Contains(tensorReshapes, op.Name):
		return op.In(0)
	case slices.Contains([]string{"tensor.insert", "tensor.insert_slice", "tensor.scatter", "linalg.pack", "linalg.unpack", "bufferization.materialize_in_destination"}, op.Name):
		return op.In(1)
	case slices.Contains([]string{"scf.for", "scf.forall", "affine.for"}, op.Name) || ir.DialectOf(op.Name) == "linalg":
		return op.In(len(op.Uses) - len(op.Values) + int(v.Index))
	}
	return nil
}

// sinkOf returns the materialize_in_destination in whose memref v can be computed, or nil.
// With `restrict` no tensor lies in that memref, so only a load could tell that it is written early.
func (u *unit) sinkOf(v *ir.Value) *ir.Op {
	use := onlyUser(v)
	if use == nil || use.Op.Name != "bufferization.materialize_in_destination" || !u.program.Valid(use.Op) || u.roleOf(v.Op) != staged {
		return nil
	}
	sink, dest := use.Op, use.Op.Operands[1].Type
	if sink.Attr("restrict") == nil || !dest.IsMemRef() || !dest.IsRanked() || dest.Layout != nil || sink.Block != v.Op.Block {
		return nil
	}
	for _, op := range slices.Backward(sink.Parent.Ops[:sink.Index]) {
		if u.roleOf(op) == staged && readsMemRefs(op) {
			return nil
		}
		if u.startsSegment(op) {
			if op.Index > v.Op.Index {
				return nil
			}
			break
		}
	}
	return sink
}

// readsMemRefs reports whether the body of op uses a memref.
func readsMemRefs(op *ir.Op) bool {
	for inner := range op.Walk() {
		if inner != op && slices.ContainsFunc(inner.Operands, func(o ir.Operand) bool { return o.Type.IsMemRef() }) {
			return true
		}
	}
	return false
}

// destinationFor returns the memory of a sink's memref, for a tensor of some sizes.
func (f *frame) destinationFor(sink *ir.Op, sizes []kir.Index) *kir.View {
	dest := f.memory(sink.In(1))
	f.sameShape(sink, new(fusion.Sizes), sizes, dest.Sizes)
	return kir.RowMajor(dest.Buffer, sizes)
}
