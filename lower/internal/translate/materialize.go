package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/fusion"
)

func materializeRule(op *ir.Op) rule {
	if mayBeKeptInMemRef(op.In(1)) {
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
	source := f.memory(op.In(0))
	if len(op.Values) > 0 && isUsed(op.Out(0)) {
		result := f.allocateFor(op.Out(0), source.Sizes)
		f.values[op.Out(0)] = value{tensor: inMemory(nameOf(op.Out(0)), result)}
		f.copyTensor(op, result.Buffer, source)
	}
	if f.placeOf(op.In(1)) == nil {
		f.sameShape(op, new(fusion.Sizes), f.sizes(op.In(1)), source.Sizes)
		return
	}
	f.copyBetween(op, inMemory(nameOf(op.In(1)), f.windowOf(op, op.In(1))), inMemory(nameOf(op.In(0)), source))
}

// sinkOf returns the materialize_in_destination in whose memref v can be computed, or nil.
// With `restrict` no unseen tensor lies in that memref, so only a load could tell that it is written early.
func (u *unit) sinkOf(v *ir.Value) *ir.Op {
	use := onlyUser(v)
	if use == nil || use.Op.Name != "bufferization.materialize_in_destination" || !u.program.Valid(use.Op) || u.roleOf(v.Op) != staged {
		return nil
	}
	sink, dest := use.Op, use.Op.Operands[1].Type
	if sink.Attr("restrict") == nil || !dest.IsMemRef() || !dest.IsRanked() || dest.Layout != nil || sink.Block != v.Op.Block {
		return nil
	}
	if sink.In(1) == nil || u.accessTo(wholeOf(sink.In(1)))&windows != 0 {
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

// wholeOf returns the memref that v is a view of.
func wholeOf(v *ir.Value) *ir.Value {
	for n := 0; n < viewsFollowed && v.Op.Sound() && slices.Contains(memRefViews, v.Op.Name) && v.Op.In(0) != nil; n++ {
		v = v.Op.In(0)
	}
	return v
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
