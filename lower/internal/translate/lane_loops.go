package translate

import (
	"strconv"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/schedule"
)

// A laneNest describes the loops over lanes that are open.
type laneNest struct {
	depth    int
	unrolled int64 // trips, or 0 if there is none
}

// inRegisters reports whether loops over so many lanes are unrolled, which keeps arrays in registers.
func (f *frame) inRegisters(count int64) bool {
	tuning := schedule.VectorTuning
	return f.place == inStage || f.place == inLaunch && count <= tuning.Unrolled && count*f.nest.unrolled <= tuning.UnrolledInAll
}

// each runs what body adds at each point of a shape, in row-major order.
func (f *frame) each(op *ir.Op, shape []int64, body func(point []kir.Index)) {
	scope, nest, unroll := f.scope, f.nest, f.inRegisters(lanesIn(shape))
	if unroll {
		f.nest.unrolled = max(1, nest.unrolled) * lanesIn(shape)
	}
	point := make([]kir.Index, len(shape))
	for axis, size := range shape {
		if size == 1 {
			continue
		}
		if f.nest.depth == len(f.counters) { // All nests share them, so that their names stay short.
			f.counters = append(f.counters, &kir.Var{Name: "k" + strconv.Itoa(f.nest.depth), Of: kir.I64, Natural: true})
		}
		loop := &kir.For{Origin: f.origin(op), Var: f.counters[f.nest.depth], Start: kir.Index{}, Stop: kir.Fixed(size), Step: kir.Fixed(1), Unroll: unroll}
		f.add(loop)
		f.scope, point[axis] = &loop.Body, loop.Var.Index()
		f.nest.depth++
	}
	body(point)
	f.scope, f.nest = scope, nest
}

// when runs what body adds only if a condition holds.
func (f *frame) when(op *ir.Op, condition kir.Expr, body func()) {
	switch {
	case kir.Is(condition, kir.True):
		body()
	case !kir.Is(condition, kir.False):
		guard := &kir.If{Origin: f.origin(op), Kind: kir.ManualGuard, Cond: condition}
		f.add(guard)
		f.into(&guard.Then, body)
	}
}

func (f *frame) assign(op *ir.Op, to, value kir.Expr) {
	f.add(&kir.Assign{Origin: f.origin(op), To: to, Value: value})
}

// setLanes fills the array of x.
func (f *frame) setLanes(op *ir.Op, x *vector, at func(point []kir.Index) kir.Expr) *vector {
	f.each(op, x.shape, func(point []kir.Index) { f.assign(op, x.element(point), at(point)) })
	return x
}

// copyInto fills the array of to with the lanes of x: in one loop, if that has an array too.
func (f *frame) copyInto(op *ir.Op, to, x *vector) {
	if flat := []int64{x.count()}; x.array != nil {
		to, x = inArray(to.array, flat), inArray(x.array, flat)
	}
	f.setLanes(op, to, x.at)
}

// copyLanes returns x in a new array.
func (f *frame) copyLanes(op *ir.Op, name string, x *vector) *vector {
	copied := f.newArray(op, name, x.shape, x.elem)
	f.copyInto(op, copied, x)
	return copied
}

// stored returns x in an array, which may be the one that it has.
func (f *frame) stored(op *ir.Op, name string, x *vector) *vector {
	if x.array != nil {
		return x
	}
	return f.copyLanes(op, name, x)
}

// updatable returns an array for result that starts as source: that of source, if nothing else needs it.
func (f *frame) updatable(result, source *ir.Value) *vector {
	x := f.vector(source)
	if x.reusable && onlyUser(source) != nil && source.Op.Block == result.Op.Block {
		return x
	}
	return f.copyLanes(result.Op, nameOf(namedResult(result.Op)), x)
}

// inspectLane calls visit for all that goes into a typical lane of x, whose position it also gives.
func (f *frame) inspectLane(x *vector, visit func(e kir.Expr, position kir.Index)) {
	point := make([]kir.Index, len(x.shape))
	for axis, size := range x.shape {
		if size > 1 {
			point[axis] = (&kir.Var{Of: kir.I64, Natural: true}).Index()
		}
	}
	var code kir.Scope
	see := func(e kir.Expr) { visit(e, x.position(point)) }
	f.into(&code, func() { kir.Inspect(x.at(point), see) })
	for stmt := range code.All() {
		stmt.Parts().Inspect(see)
	}
}

// comesFrom reports whether the lanes of x come from a buffer that passes a test.
func (f *frame) comesFrom(x *vector, test func(*kir.Buffer) bool) (found bool) {
	f.inspectLane(x, func(e kir.Expr, _ kir.Index) { found = found || kir.BufferOf(e) != nil && test(kir.BufferOf(e)) })
	return found
}
