package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/fusion"
)

// tensorSlot returns memory for the tensor v, which op will update. It starts as init, unless that is nil.
func (f *frame) tensorSlot(op *ir.Op, v, init *ir.Value) slot {
	view := f.trip.homes[v]
	switch {
	case view != nil:
	case init == nil && !typeOf(v).IsStatic():
		refuse(op, "%s cannot yield a tensor with dynamic sizes yet", op.Name)
	case init == nil:
		view = f.homeFor(op, v, f.sizesOf(v, make([]kir.Index, typeOf(v).Rank())))
	case op.Name != "scf.forall" && f.canTakeOver(op, init):
		view = f.memory(init)
	default:
		if view = f.homeFor(op, v, f.sizes(init)); !isUndefined(init) {
			f.tile().Store(f.origin(op), f.tensor(init), view)
		}
	}
	f.trip.owned[v] = true
	return stored(v, view)
}

// homeFor returns the slice of a shared result if that is all that v is for, and otherwise scratch memory.
func (f *frame) homeFor(op *ir.Op, v *ir.Value, sizes []kir.Index) *kir.View {
	if use := onlyUser(v); use != nil && !v.IsArgument() && use.Op.Name == "tensor.parallel_insert_slice" && f.program.Valid(use.Op) {
		insert, end := use.Op, use.Op.Owner()
		isLater := func(operand *ir.Value) bool { return operand.Op.Parent == op.Parent && operand.Op.Index >= op.Index }
		if end.Parent == op.Parent && len(insertsInto(end, insert.In(1))) == 1 && !slices.ContainsFunc(insert.Ins()[2:], isLater) {
			window := f.windowFor(insert, f.trip.targets[insert.In(1)])
			window.Sizes = sizes
			return window
		}
	}
	return f.scratch(op, nameOf(v), elemType(v), sizes)
}

// canTakeOver reports whether op may update the memory of a tensor, because nothing reads that any more.
func (f *frame) canTakeOver(op *ir.Op, v *ir.Value) bool {
	owner := v.Op.Owner()
	carried := v.IsArgument() && (owner.Name == "scf.for" || owner.Name == "affine.for")
	if !carried && (v.IsArgument() || !f.trip.owned[v]) || v.Op.Parent != op.Parent {
		return false
	}
	// An insert_slice sees for itself whether its source reads its destination.
	return f.readersFrom(v, op, op.Name == "tensor.insert_slice") <= 1
}

// readersFrom counts the uses that read the memory of v when op runs or later, but for op's first operand if it is spared.
func (f *frame) readersFrom(v *ir.Value, op *ir.Op, spared bool) (count int) {
	for use := range v.Uses() {
		switch user, peer := use.Op, use.Op.Within(op.Parent); {
		case user.Name == "tensor.dim" || spared && use == &op.Uses[0]:
		case peer == nil || peer.Index >= op.Index:
			count++
		case f.roleOf(user) >= view && !f.trip.owned[user.Out(0)]:
			count += f.readersFrom(user.Out(0), op, spared)
		}
	}
	return count
}

// fillTensors does the part of [frame.fill] that is about tensors, and returns the rest.
func (f *frame) fillTensors(op *ir.Op, slots []slot, values []*ir.Value) (otherSlots []slot, otherValues []*ir.Value) {
	var views []*kir.View
	var next []*fusion.Tensor
	for i, s := range slots {
		if s.tensor == nil {
			otherSlots, otherValues = append(otherSlots, s), append(otherValues, values[i])
			continue
		}
		t := f.tensor(values[i])
		if !slices.EqualFunc(t.Sizes, s.tensor.Sizes, kir.Index.Equal) {
			refuse(op, "%s may have other sizes than the tensor that it replaces, and a loop can only carry a fixed shape", values[i].Name())
		}
		if slices.ContainsFunc(views, func(view *kir.View) bool { return f.reads(t, view, false) }) {
			t = inMemory(t.Name, f.toScratch(op, t))
		}
		views, next = append(views, s.memref), append(next, t)
	}
	for i, view := range views {
		f.overwrite(op, view, next[i])
	}
	return otherSlots, otherValues
}

// sharedOuts returns the tensors that the results of an scf.forall start as.
func sharedOuts(op *ir.Op) []*ir.Value {
	if op.Name != "scf.forall" {
		return nil
	}
	return op.Inputs("outputs")
}

// shareOuts returns memory for the results of a loop. Its trips read the tensors that those start as,
// so none sees what another has inserted.
func (f *frame) shareOuts(op *ir.Op) (results []slot) {
	inits, args := sharedOuts(op), op.Regions[0].Entry().Args()
	for i, init := range inits {
		arg := &args[len(args)-len(inits)+i]
		results = append(results, f.tensorSlot(op, op.Out(i), init))
		f.values[arg], f.trip.targets[arg] = f.value(init), results[i].memref
	}
	return results
}

func (f *frame) insertInParallel(end *ir.Op) {
	for _, insert := range insertsInto(end, nil) {
		if f.checkValid(insert); insert.Name != "tensor.parallel_insert_slice" || f.trip.targets[insert.In(1)] == nil {
			refuseUnknown(insert)
		}
		f.overwrite(insert, f.windowFor(insert, f.trip.targets[insert.In(1)]), f.tensor(insert.In(0)))
	}
}

// insertsInto returns the ops of an scf.forall.in_parallel that have a destination, or all if that is nil.
func insertsInto(end *ir.Op, dest *ir.Value) []*ir.Op {
	if !hasBody(end) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(end.Regions[0].Entry().Ops()), func(insert *ir.Op) bool {
		return dest != nil && len(insert.Uses) > 1 && insert.In(1) != dest
	})
}

// isUndefined reports whether a tensor is a part of one that tensor.empty made.
func isUndefined(v *ir.Value) bool {
	for range viewsFollowed {
		switch owner := v.Op.Owner(); {
		case v.IsArgument() && owner.Name == "scf.forall" && owner.Sound():
			v = owner.In(len(owner.Uses) - len(v.Op.Values) + int(v.Index))
		case v.Op.Sound() && v.Op.Name == "tensor.extract_slice":
			v = v.Op.In(0)
		default:
			return v.Op.Name == "tensor.empty"
		}
		if v == nil {
			break
		}
	}
	return false
}

// ignoresContents reports whether a use of a tensor needs only its sizes.
func ignoresContents(use *ir.Use) bool {
	return use.Op.Name == "scf.forall" && use.Value.Op.Name == "tensor.empty"
}
