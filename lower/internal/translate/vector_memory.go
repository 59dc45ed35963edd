package translate

import (
	"slices"

	"irls/internal/affine"
	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/scalar"
)

// A laneAccess says where in a memref or tensor each lane of a vector lies, and which lanes are on.
type laneAccess struct {
	op      *ir.Op
	base    *ir.Value
	view    *kir.View
	shape   []int64
	start   kir.Index   // the offset of the first lane
	strides []kir.Index // along each axis of the vector
	// limits holds, for each axis, the coordinates from which on no lane is on.
	limits [][]kir.Index
	masks  []*vector // that limits cannot express
	// displacement, if set, replaces the strides. It is asked once for each lane that is on, in order.
	displacement func(point []kir.Index) kir.Index
}

// accessAlong returns the access of op whose lanes run along some axes of its base.
func (f *frame) accessAlong(op *ir.Op, base *ir.Value, view *kir.View, first []kir.Index, shape []int64, axes []int) *laneAccess {
	if _, elem, _ := lanesOf(typeOf(vectorMoved(op))); elem != view.Buffer.Elem {
		refuse(op, "its lanes have another type than the elements of %s", base.Name())
	}
	if typeOf(base).IsMemRef() && view.Buffer.Elem == kir.Bool && lanesIn(shape) > 1 {
		refuse(op, "%s cannot be exported on a memref of i1, whose lanes MLIR packs into bits", op.Name)
	}
	a := &laneAccess{op: op, base: base, view: view, shape: shape, start: view.At(first).Offset, strides: at(view.Strides, axes), limits: make([][]kir.Index, len(shape))}
	if takesMask(op) && op.Input("mask") != nil {
		f.restrict(a, op.Input("mask"))
	}
	if around := maskingOp(op); around != nil {
		f.restrict(a, around.In(0))
	}
	return a
}

// vectorMoved returns the vector that op reads from memory or writes there.
func vectorMoved(op *ir.Op) *ir.Value {
	switch {
	case len(op.Results) > 0 && op.Results[0].Type.IsVector():
		return op.Out(0)
	case takesMask(op):
		return op.Input("valueToStore")
	}
	return op.In(0)
}

func takesMask(op *ir.Op) bool {
	return op.Name != "vector.load" && op.Name != "vector.store" && ir.DialectOf(op.Name) == "vector"
}

func (f *frame) restrict(a *laneAccess, v *ir.Value) {
	switch mask := f.vector(v); {
	case mask.count() != lanesIn(a.shape):
		refuse(a.op, "%s does not have one lane for each that it masks", v.Name())
	case !slices.Equal(mask.shape, a.shape):
		a.masks = append(a.masks, f.reshaped(a.op, mask, a.shape))
	case len(a.shape) > 0 && mask.bounds != nil:
		for axis, bound := range mask.bounds {
			a.limit(axis, bound)
		}
	case !mask.uniform || !kir.Is(mask.lane(0), kir.True):
		a.masks = append(a.masks, mask)
	}
}

func (a *laneAccess) limit(axis int, bound kir.Index) {
	if n, fixed := bound.Constant(); !fixed || n < a.shape[axis] {
		a.limits[axis] = append(a.limits[axis], bound)
	}
}

func (a *laneAccess) isWhole() bool { return len(a.masks) == 0 && len(slices.Concat(a.limits...)) == 0 }

// isOn returns the test for a lane, or with fewer coordinates, for all that start with them.
func (a *laneAccess) isOn(point []kir.Index) kir.Expr {
	var tests []kir.Expr
	for axis, x := range point {
		for _, bound := range a.limits[axis] {
			tests = append(tests, below(x, a.shape[axis], bound))
		}
	}
	for _, mask := range a.masks {
		tests = append(tests, mask.at(point))
	}
	return kir.All(tests...)
}

// element takes missing coordinates to be zero.
func (a *laneAccess) element(point []kir.Index) *kir.Element {
	if a.displacement != nil {
		return &kir.Element{Buffer: a.view.Buffer, Offset: a.start.Plus(a.displacement(point))}
	}
	offset := a.start
	for axis, x := range point {
		offset = offset.Plus(x.Times(a.strides[axis]))
	}
	return &kir.Element{Buffer: a.view.Buffer, Offset: offset}
}

// plainAccess returns the access of any load or store but a transfer. Its vector has the given shape.
func (f *frame) plainAccess(op *ir.Op, base *ir.Value, view *kir.View, shape []int64) *laneAccess {
	switch op.Name {
	case "vector.gather", "vector.scatter":
		a, positions := f.accessAlong(op, base, view, f.indices(op.Inputs("offsets")), shape, nil), f.vector(op.Input("indices"))
		a.displacement = func(point []kir.Index) kir.Index {
			position := scalar.Cast(f.cheap(op, "lane", positions.at(point)), kir.I64, false)
			return f.let(op, "position", kir.I64, position).Index().Times(lastStride(view))
		}
		return a
	case "vector.expandload", "vector.compressstore":
		if len(shape) != 1 {
			refuse(op, "%s can only be exported for a vector of one dimension", op.Name)
		}
		a, taken := f.accessAlong(op, base, view, f.firstLane(op, view), shape, nil), f.variable(op, "taken", scalar.Zero(kir.I64))
		a.displacement = func([]kir.Index) kir.Index {
			position := f.let(op, "position", kir.I64, taken)
			f.assign(op, taken, kir.Add.Of(taken, kir.Int(kir.I64, 1)))
			return position.Index().Times(lastStride(view))
		}
		return a
	}
	if lanesIn(shape) == 1 {
		a := f.accessAlong(op, base, view, f.firstLane(op, view), shape, nil)
		a.strides = make([]kir.Index, len(shape))
		return a
	}
	if len(shape) > len(view.Sizes) {
		refuse(op, "its vector has more dimensions than %s", base.Name())
	}
	axes := make([]int, len(shape))
	for i := range axes {
		axes[i] = len(view.Sizes) - len(shape) + i
	}
	return f.accessAlong(op, base, view, f.firstLane(op, view), shape, axes)
}

func lastStride(view *kir.View) kir.Index {
	if len(view.Strides) == 0 {
		return kir.Fixed(1)
	}
	return view.Strides[len(view.Strides)-1]
}

func (f *frame) loadLanes(op *ir.Op) {
	v, base := op.Out(0), op.In(0)
	var otherwise *vector
	if takesMask(op) {
		otherwise = f.vector(op.Input("pass_thru"))
	}
	f.defineVector(v, f.read(f.plainAccess(op, base, f.memory(base), typeOf(v).Shape), otherwise))
}

func (f *frame) storeLanes(op *ir.Op) {
	v, base := vectorMoved(op), op.In(1)
	if takesMask(op) {
		base = op.Input("base")
	}
	f.write(f.plainAccess(op, base, f.destination(op, base), typeOf(v).Shape), nameOf(v), f.vector(v))
}

// destination returns the memory that op writes: its base, or a copy of that which is its result.
func (f *frame) destination(op *ir.Op, base *ir.Value) *kir.View {
	if typeOf(base).IsMemRef() {
		return f.memory(base)
	}
	if len(op.Values) == 0 {
		refuse(op, "it writes a tensor, and has no result")
	}
	f.values[op.Out(0)] = f.newSlot(op, namedResult(op), base)
	return f.memory(op.Out(0))
}

// transfer returns the access of a transfer of v. Its lanes are in the order of memory, without
// the axes that are broadcast; picked lists the axis of v for each of its own.
func (f *frame) transfer(op *ir.Op, v *ir.Value, view *kir.View) (a *laneAccess, picked []int) {
	m, first := mapIn(op, "permutation_map"), f.firstLane(op, view)
	var shape []int64
	var axes []int
	for axis := range m.Dims {
		if i := slices.IndexFunc(m.Results, func(e *affine.Expr) bool { return e.Uses(affine.Dim, axis) }); i >= 0 {
			shape, axes, picked = append(shape, typeOf(v).Shape[i]), append(axes, axis), append(picked, i)
		}
	}
	mapped := len(axes)
	for axis := m.Dims; axis < len(first); axis++ { // those of the vectors in a memref
		i := len(m.Results) + axis - m.Dims
		shape, axes, picked = append(shape, typeOf(v).Shape[i]), append(axes, axis), append(picked, i)
	}
	if elem := typeOf(op.Input("base")).Elem; elem.IsVector() && (elem.Elem != typeOf(v).Elem || !slices.Equal(shape[mapped:], elem.Shape)) {
		refuse(op, "its vector must end in the axes of %s, and have lanes of the same type", elem)
	}
	a = f.accessAlong(op, op.Input("base"), view, first, shape, axes)
	inBounds := op.Ints("in_bounds")
	for n, axis := range axes[:mapped] {
		if inBounds[picked[n]] == 0 && !f.fitsVisibly(first[axis], shape[n], view.Sizes[axis]) {
			a.limit(n, view.Sizes[axis].Minus(first[axis]))
		}
	}
	return a, picked
}

func keepsOrder(picked []int, rank int) bool { return len(picked) == rank && slices.IsSorted(picked) }

func (f *frame) transferRead(op *ir.Op) {
	v, shape := op.Out(0), typeOf(op.Out(0)).Shape
	a, picked := f.transfer(op, v, f.memory(op.Input("base")))
	spread := func(x *vector) *vector {
		if keepsOrder(picked, len(shape)) {
			return x
		}
		return f.reindexed(op, x, shape, func(point []kir.Index) []kir.Index { return at(point, picked) })
	}
	padding := f.vector(op.Input("padding"))
	x := spread(f.read(a, f.reindexed(op, padding, a.shape, func(point []kir.Index) []kir.Index { return point[len(point)-len(padding.shape):] })))
	if around := maskingOp(op); around != nil && around.Input("passthru") != nil {
		read, mask, otherwise := x, spread(f.reshaped(op, f.vector(around.In(0)), a.shape)), f.vector(around.Input("passthru"))
		x = f.setLanes(op, f.newVector(op, namedResult(op)), func(point []kir.Index) kir.Expr {
			return choose(mask.at(point), read.at(point), otherwise.at(point))
		})
	}
	f.defineVector(v, x)
}

func (f *frame) transferWrite(op *ir.Op) {
	v, x := op.In(0), f.vector(op.In(0))
	a, picked := f.transfer(op, v, f.destination(op, op.Input("base")))
	if !keepsOrder(picked, len(x.shape)) {
		x = f.reindexed(op, x, a.shape, func(point []kir.Index) []kir.Index {
			from := make([]kir.Index, len(point))
			for n, axis := range picked {
				from[axis] = point[n]
			}
			return from
		})
	}
	f.write(a, nameOf(v), x)
}
