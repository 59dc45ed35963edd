package translate

import (
	"slices"
	"strconv"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/scalar"
	"irls/lower/internal/schedule"
)

// Vectors live on a stack, the host's or a thread's, and these keep them from overflowing it.
const (
	mostLanes       = 1 << 15
	mostHostBytes   = 4 << 20
	mostThreadBytes = 256 << 10
)

// A vector is a value made of lanes. An op that computes lanes puts them in an array. One that only
// repeats or reorders them leaves no code, and changes where its users look.
type vector struct {
	shape []int64
	elem  kir.Type
	at    func(point []kir.Index) kir.Expr

	array     *kir.Buffer // if it holds exactly the lanes, in row-major order
	reusable  bool        // no other value that is still needed reads that array
	uniform   bool        // all lanes are the same
	constants []kir.Expr  // the lanes, if the source lists them
	bounds    []kir.Index // of a mask that is true just below these, along each axis
	deferred  *ir.Op      // the op whose code each read adds
	views     int         // how many reorderings lie between it and an array
}

// otherLanes says how many lanes, and of what, a thread holds for a type that is no vector.
var otherLanes = func(*ir.Type) (count int64, elem kir.Type, ok bool) { return 0, 0, false }

// lanesOf returns the shape and the lane type of a type that is made of lanes.
func lanesOf(t *ir.Type) (shape []int64, elem kir.Type, ok bool) {
	if t.IsVector() {
		elem, _ = scalar.Type(t.Elem)
		return t.Shape, elem, true
	}
	count, elem, ok := otherLanes(t)
	return []int64{count}, elem, ok
}

func hasLanes(t *ir.Type) bool {
	_, _, ok := lanesOf(t)
	return ok
}

// checkValue is [checkType] for an op that also takes values made of lanes.
func checkValue(op *ir.Op, t *ir.Type) {
	switch count, counted := t.Elements(); {
	case !hasLanes(t):
		checkType(op, t)
	case !t.IsVector():
	case slices.Contains(t.Scalable, true):
		refuse(op, "%s cannot be exported: CUDA has no scalable vectors", t)
	case !counted || count > mostLanes:
		refuse(op, "%s cannot be exported: a vector has at most %d lanes", t, mostLanes)
	default:
		checkType(op, t.Elem)
	}
}

func lanesIn(shape []int64) int64 {
	count := int64(1)
	for _, size := range shape {
		count *= size
	}
	return count
}

func laneCount(v *ir.Value) int {
	shape, _, _ := lanesOf(typeOf(v))
	return int(lanesIn(shape))
}

func fixedSizes(shape []int64) []kir.Index {
	sizes := make([]kir.Index, len(shape))
	for i, size := range shape {
		sizes[i] = kir.Fixed(size)
	}
	return sizes
}

func (x *vector) count() int64 { return lanesIn(x.shape) }

func (x *vector) position(point []kir.Index) kir.Index {
	return kir.Flatten(point, fixedSizes(x.shape))
}

// lane returns the lane at a row-major position.
func (x *vector) lane(k int) kir.Expr {
	return x.at(kir.Unflatten(kir.Fixed(int64(k)), fixedSizes(x.shape)))
}

// element returns where the array of x keeps a lane.
func (x *vector) element(point []kir.Index) *kir.Element {
	return &kir.Element{Buffer: x.array, Offset: x.position(point)}
}

// place is [vector.element] for a row-major position.
func (x *vector) place(k int) *kir.Element {
	return &kir.Element{Buffer: x.array, Offset: kir.Fixed(int64(k))}
}

func inArray(array *kir.Buffer, shape []int64) *vector {
	x := &vector{shape: shape, elem: array.Elem, array: array}
	x.at = func(point []kir.Index) kir.Expr { return x.element(point) }
	return x
}

func splatOf(lane kir.Expr, shape []int64) *vector {
	return &vector{shape: shape, elem: lane.Type(), uniform: true, at: func([]kir.Index) kir.Expr { return lane }}
}

// newArray declares a vector that starts with some lanes, or with none.
func (f *frame) newArray(op *ir.Op, name string, shape []int64, elem kir.Type, lanes ...kir.Expr) *vector {
	x, limit := inArray(&kir.Buffer{Name: name, Elem: elem, Space: kir.Local}, shape), int64(mostThreadBytes)
	if f.place == onHost {
		limit = mostHostBytes
	}
	if f.arrayBytes += x.count() * elem.Bytes(); f.arrayBytes > limit {
		refuse(op, "the vectors up to here need more than %d bytes of stack; keep the large ones in memrefs", limit)
	}
	if f.place == inStage && x.count() > schedule.VectorTuning.Unrolled {
		refuse(op, "a vector %s has at most %d lanes", placeNames[inStage], schedule.VectorTuning.Unrolled)
	}
	f.add(&kir.Array{Origin: f.origin(op), Buffer: x.array, Size: x.count(), Values: lanes})
	x.reusable = true
	return x
}

// newVector declares an array for v.
func (f *frame) newVector(op *ir.Op, v *ir.Value, lanes ...kir.Expr) *vector {
	shape, elem, _ := lanesOf(typeOf(v))
	return f.newArray(op, nameOf(v), shape, elem, lanes...)
}

// lane returns one lane of v. A scalar stands for any number of them.
func (f *frame) lane(v *ir.Value, k int) kir.Expr { return f.vector(v).lane(k) }

// defineLanes gives v its lanes one by one.
func (f *frame) defineLanes(v *ir.Value, at func(k int) kir.Expr) {
	lanes := make([]kir.Expr, laneCount(v))
	for k := range lanes {
		lanes[k] = at(k)
	}
	f.values[v] = value{vector: f.newVector(v.Op, v, lanes...)}
}

// defineVector gives v, which may also be a scalar, the lanes of x.
func (f *frame) defineVector(v *ir.Value, x *vector) {
	if hasLanes(typeOf(v)) {
		f.values[v] = value{vector: x}
	} else {
		f.define(v, x.lane(0))
	}
}

// A laneNest describes the loops over lanes that are open.
type laneNest struct {
	depth    int
	unrolled int64 // trips, or 0 if there is none
}

// inRegisters reports whether loops over so many lanes are unrolled, which keeps arrays in registers.
func (f *frame) inRegisters(count int64) bool {
	tuning := schedule.VectorTuning
	return f.place&(inLaunch|inStage) != 0 && count <= tuning.Unrolled && count*f.nest.unrolled <= tuning.UnrolledInAll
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
