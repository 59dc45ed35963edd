package sketch

import (
	"slices"

	"irls/internal/affine"
	"irls/internal/hazard/probe"
	"irls/internal/ir"
	"irls/internal/kir"
)

func init() {
	point := func(kind probe.Kind, slot string, names ...string) {
		addRule(func(f *frame, op *ir.Op) { f.pointAccess(op, kind, slot) }, names...)
	}
	point(probe.Read, "memref", "memref.load", "affine.load", "affine.vector_load")
	point(probe.Write, "memref", "memref.store", "affine.store", "affine.vector_store")
	point(probe.Atomic, "memref", "memref.atomic_rmw", "memref.generic_atomic_rmw")
	point(probe.Read, "base", "vector.load", "vector.maskedload", "vector.expandload")
	point(probe.Write, "base", "vector.store", "vector.maskedstore", "vector.compressstore")
	point(probe.Read, "tensor", "tensor.extract")
	point(probe.Write, "dest", "tensor.insert")
	addRule((*frame).transfer, "vector.transfer_read", "vector.transfer_write")
	addRule((*frame).scattered, "vector.gather", "vector.scatter")
	addRule(func(f *frame, op *ir.Op) { f.copy(op, op.In(0), op.In(1)) }, "memref.copy")
	addRule(func(f *frame, op *ir.Op) { f.copy(op, op.Input("src"), op.Input("dst")) }, "gpu.memcpy")
	addRule(func(f *frame, op *ir.Op) { f.whole(op, probe.Write, op.Input("dst")) }, "gpu.memset")
	addRule(func(f *frame, op *ir.Op) { f.use(op, op.Ins()...) }, "gpu.host_register", "gpu.host_unregister")
	addRule(func(*frame, *ir.Op) {}, "memref.prefetch", "affine.prefetch", "memref.rank", "vector.print", "gpu.printf")
}

// limit adds a limit to an access, unless the forms show that it holds.
func (f *frame) limit(s *probe.Access, limit probe.Limit) {
	last := limit.First
	if !limit.Count.Is(1) {
		last = last.Plus(limit.Count.Minus(kir.Fixed(1)).Times(limit.Step))
	}
	if limit.Count.Is(0) || limit.First.IsNatural() && limit.Step.IsNatural() && isBelow(last, limit.Size) || isUnknown(last) {
		return
	}
	_, static := limit.Size.Constant()
	limit.Overruns = !static && f.overruns(last, limit.Size)
	s.Limits, f.worth = append(s.Limits, limit), true
}

// isBelow is [kir.Index.Below], quicker for the commonest index: the variable of a static loop.
func isBelow(x, size kir.Index) bool {
	if v := x.Var(); v != nil && v.Natural {
		limit, _ := v.Limit.Constant()
		if n, fixed := size.Constant(); fixed && limit > 0 {
			return limit <= n
		}
	}
	return x.Below(size)
}

// box returns the access of the elements from a point on, with a count for each dimension; nil counts for one element.
func (f *frame) box(op *ir.Op, kind probe.Kind, v *ir.Value, point, counts []kir.Index) *probe.Access {
	m := f.memory(v)
	s := &probe.Access{Node: f.node(op, v), Kind: kind, Name: v.Name(), Point: point, Buffer: f.followed(m), Elem: m.elem, Alignment: op.Int("alignment")}
	if len(point) != len(m.Sizes) {
		s.Start = unknown()
		return s
	}
	if s.Alignment == 0 && !m.base.Is(0) && f.typeOf(v).Elem.IsScalar() { // A view of bytes may start anywhere.
		s.Alignment = m.elem
	}
	if s.Alignment > 0 {
		s.Buffer = m.Buffer
	}
	if s.Buffer != nil {
		s.Start = m.start(point)
	}
	for dim := range point {
		count := kir.Fixed(1)
		if counts != nil {
			count = counts[dim]
		}
		if !count.Is(1) && s.Buffer != nil {
			s.Axes = append(s.Axes, probe.Axis{Count: count, Stride: m.Strides[dim].Scaled(m.elem)})
		}
		f.limit(s, probe.Limit{Dim: dim, First: point[dim], Count: count, Step: kir.Fixed(1), Size: m.Sizes[dim]})
	}
	return s
}

// spill lets a run of elements go on into the next row, as it does in memory, but not past the last.
func (f *frame) spill(s *probe.Access, v *ir.Value, count kir.Index) {
	m, last := f.memory(v), len(s.Point)-1
	if n := len(s.Limits) - 1; last > 0 && n >= 0 && s.Limits[n].Dim == last && len(m.Strides) == len(s.Point) {
		s.Limits[n].Count, s.Limits[n].Overruns = f.extreme(kir.Min, count, kir.Fixed(1)), false
		f.limit(s, probe.Limit{Dim: probe.Flat, First: m.At(s.Point).Offset.Minus(m.Offset), Count: count, Step: kir.Fixed(1), Size: m.Span()})
	}
}

func (f *frame) touch(s *probe.Access) {
	if s.Buffer != nil || len(s.Limits) > 0 {
		f.add(s)
		f.worth = f.worth || s.Alignment > 0
	}
	if s.Kind == probe.Read || s.Kind == probe.Atomic {
		f.reads(s.Buffer)
	}
	f.fills(s)
}

// vague returns an access of some elements of v, perhaps of none.
func (f *frame) vague(op *ir.Op, kind probe.Kind, v *ir.Value) *probe.Access {
	return &probe.Access{Node: f.node(op, v), Kind: kind, Name: v.Name(), Buffer: f.followed(f.memory(v)), Start: unknown(), Axes: []probe.Axis{{Count: unknown()}}}
}

// use requires that the memrefs among some values have not been freed.
func (f *frame) use(op *ir.Op, values ...*ir.Value) {
	for _, v := range values {
		if f.typeOf(v).IsMemRef() {
			f.touch(f.vague(op, probe.Use, v))
		}
	}
}

func ones(n int) []kir.Index { return slices.Repeat([]kir.Index{kir.Fixed(1)}, n) }

// moved returns the value that an access loads or stores.
func moved(op *ir.Op) *ir.Value {
	switch op.Name {
	case "vector.maskedstore", "vector.compressstore":
		return op.Input("valueToStore")
	case "vector.transfer_write", "tensor.insert":
		return op.In(0)
	}
	if len(op.Values) > 0 {
		return op.Out(0)
	}
	return op.In(0)
}

func (f *frame) pointAccess(op *ir.Op, kind probe.Kind, slot string) {
	v, t := op.Input(slot), f.typeOf(moved(op))
	point := f.indices(op.Inputs("indices"))
	if ir.DialectOf(op.Name) == "affine" {
		point = f.evaluate(op, "map", op.Inputs("indices"))
	}
	var counts []kir.Index
	if t.IsVector() && t != f.typeOf(v).Elem {
		if counts = f.laneCounts(op, t); len(counts) > len(point) || t.Elem != f.typeOf(v).Elem {
			f.touch(f.vague(op, kind, v))
			return
		}
		counts = append(ones(len(point)-len(counts)), counts...)
	}
	s := f.box(op, kind, v, point, counts)
	if t.Rank() == 1 && counts != nil {
		f.spill(s, v, counts[len(counts)-1])
	}
	if kind == probe.Write {
		s.Alike = f.alike(op)
	}
	s.Folds = op.Name == "memref.atomic_rmw" && op.Keyword("kind") != "assign"
	if t.IsMemRef() && kind == probe.Write {
		f.add(&probe.Opaque{Buffers: f.buffersOf(op)})
	}
	if f.touch(s); op.Name == "tensor.insert" {
		f.values[op.Out(0)] = f.value(v)
	}
}

// alike returns which threads are known to store the same value.
func (f *frame) alike(store *ir.Op) probe.Alike {
	switch v := moved(store); {
	case f.kernel == nil:
	case f.caller == nil:
		return f.kernel.agreement.on(v)
	case v.Op.Has(ir.ConstantLike):
		return probe.InGrid
	}
	return 0
}

// laneCounts returns how many lanes of a vector an op moves along each axis.
func (f *frame) laneCounts(op *ir.Op, t *ir.Type) []kir.Index {
	counts := fixed(t.Shape)
	for axis := range counts {
		if t.IsScalableAt(axis) {
			counts[axis] = unknown()
		}
	}
	for _, use := range op.Uses {
		if mask := use.Value; mask != moved(op) && f.typeOf(mask).IsVector() && f.typeOf(mask).Elem == ir.I1 {
			return f.masked(counts, mask)
		}
	}
	if around := op.Owner(); around.Name == "vector.mask" {
		return f.masked(counts, nil)
	}
	return counts
}

// masked cuts counts to the lanes that a mask of one dimension is seen to enable.
func (f *frame) masked(counts []kir.Index, mask *ir.Value) []kir.Index {
	if mask != nil && len(counts) == 1 && mask.Op.Name == "vector.create_mask" && len(mask.Op.Uses) == 1 && f.see(mask.Op) {
		return []kir.Index{f.extreme(kir.Min, counts[0], f.index(mask.Op.In(0)))}
	}
	for axis := range counts {
		counts[axis] = unknown()
	}
	return counts
}

// transfer clips each dimension that is not promised to be in bounds.
func (f *frame) transfer(op *ir.Op) {
	v, t, kind := op.Input("base"), f.typeOf(moved(op)), probe.Read
	if op.Name == "vector.transfer_write" {
		kind = probe.Write
	}
	order, inBounds := op.Attr("permutation_map").(ir.MapAttr), op.Ints("in_bounds")
	lanes, point, sizes := f.laneCounts(op, t), f.indices(op.Inputs("indices")), f.memory(v).Sizes
	if t.Elem != f.typeOf(v).Elem || len(order.Results) != len(lanes) || len(inBounds) != len(lanes) || len(sizes) != len(point) {
		f.touch(f.vague(op, kind, v))
		return
	}
	counts := ones(len(point))
	for axis, e := range order.Results {
		if e.Kind != affine.Dim {
			continue
		}
		dim := e.Value
		if counts[dim] = lanes[axis]; inBounds[axis] == 0 && !point[dim].Plus(lanes[axis]).Minus(kir.Fixed(1)).Below(sizes[dim]) {
			counts[dim] = f.extreme(kir.Min, lanes[axis], sizes[dim].Minus(point[dim]))
		}
	}
	s := f.box(op, kind, v, point, counts)
	if kind == probe.Write {
		s.Alike = f.alike(op)
	}
	f.touch(s)
}

func (f *frame) scattered(op *ir.Op) {
	if op.Name == "vector.gather" {
		f.use(op, op.In(0))
	} else {
		f.touch(f.vague(op, probe.Write, op.In(0)))
	}
}
