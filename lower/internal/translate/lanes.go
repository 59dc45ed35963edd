package translate

import (
	"slices"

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
		if _, ok := scalar.Type(t.Elem); !ok {
			refuse(op, "%s cannot be exported: the scalar types are %s", t.Elem, scalarTypes)
		}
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
	f.checkFitsStage(op, x)
	f.add(&kir.Array{Origin: f.origin(op), Buffer: x.array, Size: x.count(), Values: lanes})
	x.reusable = true
	return x
}

// checkFitsStage refuses a vector that a fused kernel could not keep in registers.
func (f *frame) checkFitsStage(op *ir.Op, x *vector) {
	if most := schedule.VectorTuning.Unrolled; f.place == inStage && x.count() > most {
		refuse(op, "a vector %s has at most %d lanes", placeNames[inStage], most)
	}
}

// newVector declares an array for v.
func (f *frame) newVector(op *ir.Op, v *ir.Value, lanes ...kir.Expr) *vector {
	shape, elem, _ := lanesOf(typeOf(v))
	return f.newArray(op, nameOf(v), shape, elem, lanes...)
}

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
