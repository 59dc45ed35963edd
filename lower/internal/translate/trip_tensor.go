package translate

import (
	"slices"

	"irls/internal/affine"
	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/depend"
	"irls/lower/internal/fusion"
	"irls/lower/internal/scalar"
	"irls/lower/internal/schedule"
)

// In a trip, a tensor op makes its stages as on the host. One whose result is read once is computed where
// it is read, and any other at once, into scratch memory.

// stored is the value of a tensor of a trip that lies in a view, which may be strided.
func stored(v *ir.Value, view *kir.View) value {
	return value{tensor: inMemory(nameOf(v), view), memref: view}
}

// viewOf returns where a tensor lies, or nil if it is computed where it is read.
func (f *frame) viewOf(t *fusion.Tensor) *kir.View {
	if t.IsFree() || slices.Contains(f.trip.deferred, t.Stage) {
		return nil
	}
	return t.View
}

func (f *frame) tile(extra ...*fusion.Stage) schedule.Tile {
	group := &fusion.Group{Stages: slices.Concat(f.trip.deferred, extra)}
	return schedule.Tile{Job: f.job(group, new(fusion.Sizes), ""), Scope: f.scope, Parallel: f.trip.Parallel}
}

func (f *frame) toScratch(op *ir.Op, t *fusion.Tensor, extra ...*fusion.Stage) *kir.View {
	view := f.scratch(op, t.Name, t.Elem, t.Sizes)
	f.tile(extra...).Store(f.origin(op), t, view)
	return view
}

// withTensorsStored runs translate while each tensor that op, or one in its body, reaches by its address has one.
func (f *frame) withTensorsStored(op *ir.Op, translate func()) {
	for inner := range op.Walk() {
		if inner.Kind != ir.OpStmt || !f.program.Valid(inner) || !f.needsMemory(inner) || terminators[inner.Name] {
			continue
		}
		for _, v := range inner.Ins() {
			if v == nil || !typeOf(v).IsTensor() || isInside(v.Op, op) || f.value(v).memref != nil {
				continue
			}
			known := f.value(v)
			view := f.viewOf(known.tensor)
			if view == nil {
				view = f.toScratch(op, known.tensor)
			}
			f.values[v] = stored(v, view)
			defer func() { f.values[v] = known }()
		}
	}
	translate()
}

func (f *frame) extractInTrip(op *ir.Op) {
	t, point := f.tensor(op.In(0)), f.subscripts(op)
	if view := f.viewOf(t); view != nil {
		f.define(op.Out(0), f.noted(view, point))
	} else {
		f.define(op.Out(0), f.tile().Element(f.origin(op), t, point))
	}
}

func (f *frame) noted(view *kir.View, point []kir.Index) *kir.Element {
	element := view.At(point)
	f.trip.Subscripts[element] = depend.Subscripts{View: view, Point: point}
	return element
}

func (f *frame) tensorInTrip(op *ir.Op, r rule) {
	switch v := op.Out(0); {
	case op.Name == "tensor.insert":
		f.values[v] = f.tensorSlot(op, v, op.Input("dest"))
		f.add(&kir.Assign{Origin: f.origin(op), To: f.noted(f.memory(v), f.subscripts(op)), Value: f.scalar(op.In(0))})
	case op.Name == "tensor.insert_slice":
		f.values[v] = f.tensorSlot(op, v, op.Input("dest"))
		f.overwrite(op, f.windowFor(op, f.memory(v)), f.tensor(op.In(0)))
	case op.Name == "tensor.extract_slice" && f.viewOf(f.tensor(op.In(0))) != nil:
		window := sliced(f.tensor(op.In(0)).View, f.sliceOf(op, typeOf(v)))
		window.Sizes = f.sizesOf(v, window.Sizes)
		f.values[v] = stored(v, window)
	case ir.DialectOf(op.Name) == "bufferization" && op.Name != "bufferization.alloc_tensor":
		refuse(op, "%s cannot be exported %s", op.Name, placeNames[f.place])
	default:
		f.computeStages(op, f.stagesOf(op, r))
	}
}

// stagesOf runs a rule of the host's, which must do no more than name numbers.
func (f *frame) stagesOf(op *ir.Op, r rule) []*fusion.Stage {
	first := len(*f.scope)
	f.segment = newSegment()
	defer func() { f.segment = nil }()
	r.run(f, op)
	for _, stmt := range (*f.scope)[first:] {
		if _, names := stmt.(*kir.Let); !names {
			refuse(op, "%s cannot be exported %s", op.Name, placeNames[f.place])
		}
	}
	return f.segment.stages
}

func (f *frame) computeStages(op *ir.Op, stages []*fusion.Stage) {
	for i, stage := range stages {
		switch {
		case stage.Kind == fusion.Free:
		case i == len(stages)-1 && len(op.Values) == 1 && len(stage.Gathers) == 0 && f.hasOneReader(op.Out(0)):
			f.trip.deferred = append(f.trip.deferred, stage)
		default:
			for _, output := range stage.Outputs {
				output.Tensor.View = f.toScratch(op, output.Tensor, stage)
			}
		}
	}
	for i := range op.Values {
		if view := f.viewOf(f.tensor(op.Out(i))); view != nil && f.roleOf(op) == staged {
			f.values[op.Out(i)], f.trip.owned[op.Out(i)] = stored(op.Out(i), view), true
		}
	}
}

// hasOneReader reports whether one op of the same block reads v, and each element only once.
func (u *unit) hasOneReader(v *ir.Value) bool {
	use := onlyUser(v)
	if use == nil || !u.program.Valid(use.Op) {
		return false
	}
	switch user := use.Op; {
	case user.Name == "tensor.parallel_insert_slice":
		return user.Owner().Parent == v.Op.Parent
	case user.Parent != v.Op.Parent:
		return false
	case isStructured(user) && u.roleOf(user) == staged:
		n := nestOf(user)
		m := n.maps[use.Index]
		axes, ok := n.axes(int(use.Index))
		return int(use.Index) >= n.inputs || ok && len(axes) == m.Dims && !slices.ContainsFunc(m.Results, func(e *affine.Expr) bool { return e.Kind != affine.Dim })
	default:
		return user.Name == "scf.yield" || user.Name == "tensor.insert_slice" || scalar.Knows(user.Name)
	}
}

// windowFor returns the part of a view that an op inserts a slice into.
func (f *frame) windowFor(insert *ir.Op, whole *kir.View) *kir.View {
	return sliced(whole, f.sliceOf(insert, typeOf(insert.In(0))))
}

func samePlace(a, b *kir.View) bool {
	return a != nil && a.Buffer == b.Buffer && a.Offset.Equal(b.Offset) && slices.EqualFunc(a.Strides, b.Strides, kir.Index.Equal)
}

// reads reports whether computing t reads a view's buffer. If aligned is set, reading at each
// point just the view's own element does not count.
func (f *frame) reads(t *fusion.Tensor, view *kir.View, aligned bool) bool {
	if own := f.viewOf(t); own != nil {
		return own.Buffer == view.Buffer && (!aligned || !samePlace(own, view))
	}
	return slices.ContainsFunc(t.Stage.Reads, func(r fusion.Read) bool { return f.reads(r.Tensor, view, false) }) ||
		slices.ContainsFunc(t.Stage.Outputs, func(o fusion.Output) bool { return o.Init != nil && f.reads(o.Init, view, aligned) })
}

// overwrite stores a tensor in a view, which it may be computed from.
func (f *frame) overwrite(op *ir.Op, view *kir.View, t *fusion.Tensor) {
	if samePlace(f.viewOf(t), view) {
		return
	}
	if f.reads(t, view, true) {
		t = inMemory(t.Name, f.toScratch(op, t))
	}
	f.tile().Store(f.origin(op), t, view)
}
