package translate

import (
	"slices"

	"irls/internal/ir"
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

// width returns how many lanes of an access one instruction of a kernel can move.
func (f *frame) width(a *laneAccess) int64 {
	last, buffer := len(a.shape)-1, a.view.Buffer
	if f.place != inLaunch || last < 0 || a.displacement != nil || !a.isWhole() || !a.strides[last].Is(1) || buffer.Space > kir.Managed || !f.inRegisters(lanesIn(a.shape)) {
		return 1
	}
	for width := kir.MaxVectorBytes / buffer.Elem.Bytes(); width > 1; width /= 2 {
		aligned := a.shape[last]%width == 0 && (a.op.Int("alignment") >= width*buffer.Elem.Bytes() || f.startsAligned(a, width))
		for axis, stride := range a.strides[:last] {
			aligned = aligned && (a.shape[axis] == 1 || f.isMultiple(stride, width))
		}
		if aligned {
			return width
		}
	}
	return 1
}

// startsAligned reports whether the first lane is visibly a multiple of width elements past an aligned address.
func (f *frame) startsAligned(a *laneAccess, width int64) bool {
	if promise := a.base.Op; promise.Name == "memref.assume_alignment" && f.program.Valid(promise) && a.view.Offset.Is(0) {
		return promise.Int("alignment") >= width*a.view.Buffer.Elem.Bytes() && f.isMultiple(a.start, width)
	}
	return a.view.Buffer.Provenance == kir.Allocated && f.isMultiple(a.start, width)
}

// isMultiple reports whether x is visibly a multiple of a power of two.
func (f *frame) isMultiple(x kir.Index, n int64) bool { return f.evenness(x)%n == 0 }

// noteEvenness records what divides an immutable variable of a kernel that is a sum of multiples of some values.
// The host's variables are left out, as hover may not know where they come from.
func (f *frame) noteEvenness(v *kir.Var, parts ...kir.Expr) {
	if f.place == inLaunch && v.Of.IsInteger() {
		if n := f.evenness(parts...); n > 1 {
			f.even[v] = n
		}
	}
}

// evenness returns a power of two that divides all of some integers, up to the lanes of the widest access.
func (f *frame) evenness(parts ...kir.Expr) int64 {
	common := int64(kir.MaxVectorBytes)
	lowestBit := func(n int64) int64 { return (n | common) & -(n | common) }
	for _, e := range parts {
		switch e := e.(type) {
		case kir.Const:
			common = lowestBit(e.Int)
		case *kir.Var:
			common = min(common, max(1, f.even[e]))
		case kir.Index:
			for _, term := range e.Terms {
				product := lowestBit(term.Scale)
				for _, factor := range term.Factors {
					product = lowestBit(product * max(1, f.even[factor.Var]))
				}
				common = product
			}
		case *kir.Apply:
			switch e.Op {
			case kir.Add, kir.WrapAdd, kir.Sub, kir.WrapSub:
				common = min(common, f.evenness(e.Args...))
			case kir.Mul, kir.WrapMul:
				common = lowestBit(f.evenness(e.Args[0]) * f.evenness(e.Args[1]))
			default:
				return 1
			}
		default:
			return 1
		}
	}
	return common
}

// registers returns a Local array of words, of width lanes each, that can hold an access.
func (f *frame) registers(a *laneAccess, name string, width int64) *kir.Buffer {
	buffer := &kir.Buffer{Name: name, Elem: a.view.Buffer.Elem, Space: kir.Local}
	f.add(&kir.Allocate{Origin: f.origin(a.op), Buffer: buffer, Size: kir.Fixed(lanesIn(a.shape) / width), Width: kir.Fixed(width)})
	return buffer
}

func laneIn(registers *kir.Buffer, shape []int64, point []kir.Index, width int64) *kir.Element {
	position := kir.Flatten(point, fixedSizes(shape))
	if lanesIn(shape) == width {
		return &kir.Element{Buffer: registers, Lane: position}
	}
	return &kir.Element{Buffer: registers, Offset: position.Over(kir.Fixed(width)), Lane: position.Mod(kir.Fixed(width))}
}

func (f *frame) eachWord(a *laneAccess, registers *kir.Buffer, width int64, move func(register, memory *kir.Element)) {
	words, last := slices.Clone(a.shape), len(a.shape)-1
	words[last] /= width
	f.each(a.op, words, func(point []kir.Index) {
		register := &kir.Element{Buffer: registers, Offset: kir.Flatten(point, fixedSizes(words))}
		move(register, a.element(append(point[:last:last], point[last].Scaled(width))))
	})
}

// printLanes prints as mlir-runner does, in nested brackets.
func (f *frame) printLanes(op *ir.Op, x *vector, point []kir.Index) {
	text := func(s string) { f.add(&kir.Print{Origin: f.origin(op), Text: s}) }
	if len(point) == len(x.shape) {
		f.add(&kir.Print{Origin: f.origin(op), Value: f.cheap(op, "lane", x.at(point)), Unsigned: typeOf(op.In(0)).Elem.IsIndex()})
		return
	}
	text("( ")
	f.each(op, x.shape[len(point):][:1], func(k []kir.Index) {
		f.when(op, kir.Compare(kir.Ne, k[0], kir.Index{}), func() { text(", ") })
		f.printLanes(op, x, slices.Concat(point, k))
	})
	text(" )")
}
