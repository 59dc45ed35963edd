package translate

import (
	"slices"
	"strconv"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/tvm"
	"irls/lower/internal/schedule"
)

// An arrival is a vector of the host's in one scope of a kernel.
type arrival struct {
	v     *ir.Value
	scope *kir.Scope
}

// A parcel is how a vector of the host's reaches a kernel: lane by lane, or in device memory.
type parcel struct {
	lanes  []kir.Expr
	memory *kir.Buffer
}

// vector returns the lanes of v, where this frame can read them. A scalar has no axes.
func (f *frame) vector(v *ir.Value) *vector {
	known := f.value(v)
	if known.vector == nil {
		return splatOf(f.scalar(v), nil)
	}
	f.checkFitsStage(v.Op, known.vector)
	home := f
	for home.values[v].vector == nil && home.outer != nil {
		home = home.outer
	}
	if f.place == onHost || home.place != onHost {
		return known.vector
	}
	key := arrival{v, f.scope}
	if f.arrivals[key] == nil {
		if f.arrivals == nil {
			f.arrivals = map[arrival]*vector{}
		}
		f.arrivals[key] = f.fromHost(home, v, known.vector)
	}
	return f.arrivals[key]
}

// fromHost gives a kernel a vector of the host's, whose arrays it cannot read.
func (f *frame) fromHost(host *frame, v *ir.Value, x *vector) *vector {
	if !host.comesFrom(x, func(*kir.Buffer) bool { return true }) {
		return x
	}
	p := parcel{lanes: x.constants}
	if x.constants == nil || !f.inRegisters(x.count()) {
		p = f.send(host, v, x)
	}
	if p.memory != nil {
		return inArray(p.memory, x.shape)
	}
	copied := f.newVector(v.Op, v, slices.Clone(p.lanes)...)
	copied.reusable = false
	return copied
}

// send has the host hand over a vector, once for all the places in a kernel that use it.
func (f *frame) send(host *frame, v *ir.Value, x *vector) parcel {
	kernel := f
	for kernel.outer.place != onHost {
		kernel = kernel.outer
	}
	p, known := kernel.sent[v]
	switch most := schedule.VectorTuning.Passed; {
	case x.count() > most && f.place == inStage:
		refuse(v.Op, "%s is used %s, which takes at most %d lanes from outside", v.Name(), placeNames[inStage], most)
	case known:
	case x.count() > most:
		p.memory = host.onDevice(v.Op, v)
	default:
		for k := range int(x.count()) {
			p.lanes = append(p.lanes, host.let(v.Op, nameOf(v)+"_"+strconv.Itoa(k), x.elem, x.lane(k)))
		}
	}
	if kernel.sent == nil {
		kernel.sent = map[*ir.Value]parcel{}
	}
	kernel.sent[v] = p
	return p
}

// onDevice copies a vector of the host's into a temporary.
func (f *frame) onDevice(op *ir.Op, v *ir.Value) *kir.Buffer {
	x := f.stored(op, nameOf(v), f.vector(v))
	count := kir.Fixed(x.count())
	copied := f.temporary(op, nameOf(v), x.elem, []kir.Index{count})
	f.add(&kir.Copy{Origin: f.origin(op), To: copied.Start(), Source: &kir.Address{Buffer: x.array}, Count: count}, &kir.StreamSync{Origin: f.origin(op)})
	return copied.Buffer
}

// parameter is [newParam] for an argument or result that may also be a vector.
func parameter(op *ir.Op, name string, t *ir.Type) *kir.Param {
	if tvm.IsImage(t) {
		return textureParam(name, t)
	}
	if holdsVectors(t) {
		p := newParam(op, name, flattened(op, t))
		p.Spelling = t.String()
		return p
	}
	if !t.IsVector() {
		return newParam(op, name, t)
	}
	checkValue(op, t)
	shape, elem, _ := lanesOf(t)
	buffer := &kir.Buffer{Name: name, Elem: elem, Space: kir.Local}
	if op.Name == "gpu.func" {
		buffer.Space = kir.Global
	}
	return &kir.Param{Kind: kir.TensorParam, Vector: true, Elem: elem, Spelling: t.String(), View: kir.RowMajor(buffer, fixedSizes(shape))}
}

// passed returns the arguments that stand for v in a call, or in the launch of a gpu.func.
func (f *frame) passed(op *ir.Op, v *ir.Value) []kir.Expr {
	switch t := typeOf(v); {
	case t.IsVector() && op.Name == "gpu.launch_func":
		return []kir.Expr{&kir.Address{Buffer: f.onDevice(op, v)}}
	case t.IsVector():
		return []kir.Expr{&kir.Address{Buffer: f.stored(op, nameOf(v), f.vector(v)).array}}
	case tvm.IsImage(t):
		return append([]kir.Expr{f.memory(v).Start()}, textureNumbers(f.memory(v))...)
	case t.IsShaped():
		view := f.memory(v)
		return append([]kir.Expr{&kir.Address{Buffer: view.Buffer}}, openNumbers(view, t)...)
	}
	return []kir.Expr{f.scalar(v)}
}

// unknownVector is what hover takes a vector, or a memref of them, for if it cannot tell how the host computes it.
func (f *frame) unknownVector(v *ir.Value) value {
	switch t := typeOf(v); {
	case holdsVectors(t) && v.IsArgument() && v.Op.Owner() == f.op:
		return valueOf(argument(v.Op, nameOf(v), t))
	case holdsVectors(t):
		return valueOf(parameter(v.Op, nameOf(v), t))
	}
	checkValue(v.Op, typeOf(v))
	shape, elem, _ := lanesOf(typeOf(v))
	return value{vector: inArray(&kir.Buffer{Name: nameOf(v), Elem: elem, Space: kir.Local}, shape)}
}
