package translate

import (
	"slices"

	"irls/internal/kir"
)

// read returns the lanes of an access. Those that are off come from otherwise.
func (f *frame) read(a *laneAccess, otherwise *vector) *vector {
	op, name, elem := a.op, nameOf(namedResult(a.op)), a.view.Buffer.Elem
	if width := f.width(a); width > 1 {
		held := f.registers(a, name, width)
		f.eachWord(a, held, width, func(register, memory *kir.Element) {
			f.add(&kir.VectorCopy{Origin: f.origin(op), To: register, Source: memory})
		})
		return &vector{shape: a.shape, elem: elem, at: func(point []kir.Index) kir.Expr { return laneIn(held, a.shape, point, width) }}
	}
	out := f.newArray(op, name, a.shape, elem)
	if !a.isWhole() {
		f.copyInto(op, out, otherwise)
	}
	if f.copiesRuns(a) {
		f.eachRun(a, out, func(lanes, memory *kir.Address, count kir.Expr) {
			f.add(&kir.Copy{Origin: f.origin(op), To: lanes, Source: memory, Count: count})
		})
		return out
	}
	f.each(op, a.shape, func(point []kir.Index) {
		f.when(op, a.isOn(point), func() {
			lane := f.let(op, "lane", elem, a.element(point)) // The host may have to fetch it.
			lane.Temporary = true
			f.assign(op, out.element(point), lane)
		})
	})
	return out
}

// write stores the lanes of x that are on, in their order.
func (f *frame) write(a *laneAccess, name string, x *vector) {
	switch op, width := a.op, f.width(a); {
	case width > 1:
		held := f.registers(a, name+"_vec", width)
		f.each(op, a.shape, func(point []kir.Index) { f.assign(op, laneIn(held, a.shape, point, width), x.at(point)) })
		f.eachWord(a, held, width, func(register, memory *kir.Element) {
			f.add(&kir.VectorCopy{Origin: f.origin(op), To: memory, Source: register})
		})
	case f.copiesRuns(a):
		f.eachRun(a, f.stored(op, name, x), func(lanes, memory *kir.Address, count kir.Expr) {
			f.add(&kir.Copy{Origin: f.origin(op), To: memory, Source: lanes, Count: count})
		})
	default:
		f.each(op, a.shape, func(point []kir.Index) {
			f.when(op, a.isOn(point), func() { f.assign(op, a.element(point), x.at(point)) })
		})
	}
}

// copiesRuns reports whether the host should reach an access by copies. Memory that the program
// allocates becomes managed when the host touches it, and that is mostly what a private function gets.
func (f *frame) copiesRuns(a *laneAccess) bool {
	buffer := a.view.Buffer
	managed := buffer.Provenance == kir.Allocated && typeOf(a.base).IsMemRef() ||
		buffer.Provenance == kir.Argument && f.op.Text("sym_visibility") == "private" && !f.exported[f.op]
	return f.place == onHost && !managed
}

// eachRun queues a copy for each run of lanes that are on and are neighbours in memory, and then waits for them all.
func (f *frame) eachRun(a *laneAccess, x *vector, queue func(lanes, memory *kir.Address, count kir.Expr)) {
	outer, length := len(a.shape), int64(1)
	var counts []kir.Index
	for outer > 0 && len(counts) == 0 && a.displacement == nil && len(a.masks) == 0 && (a.shape[outer-1] == 1 || a.strides[outer-1].Is(length)) {
		if outer--; length > 1 && len(a.limits[outer]) > 0 { // A limit times a length could overflow.
			outer++
			break
		}
		counts, length = a.limits[outer], length*a.shape[outer]
	}
	count := extreme(kir.Min, append(slices.Clip(counts), kir.Fixed(length)))
	f.each(a.op, a.shape[:outer], func(point []kir.Index) {
		f.when(a.op, a.isOn(point), func() {
			lanes := &kir.Address{Buffer: x.array, Offset: x.position(point)}
			queue(lanes, &kir.Address{Buffer: a.view.Buffer, Offset: a.element(point).Offset}, count)
		})
	})
	f.add(&kir.StreamSync{Origin: f.origin(a.op)})
}
