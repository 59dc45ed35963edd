package translate

import (
	"slices"

	"irls/internal/kir"
)

// width returns how many lanes of an access one instruction of a kernel can move.
func (f *frame) width(a *laneAccess) int64 {
	last, buffer := len(a.shape)-1, a.view.Buffer
	if f.place != inLaunch || last < 0 || a.displacement != nil || !a.isWhole() || !a.strides[last].Is(1) || buffer.Space == kir.Local || !f.inRegisters(lanesIn(a.shape)) {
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
	bytes, promise := width*a.view.Buffer.Elem.Bytes(), a.base.Op
	promised := promise.Name == "memref.assume_alignment" && a.view.Offset.Is(0) && promise.Int("alignment") >= bytes
	return (promised || a.view.Buffer.IsAligned(bytes)) && f.isMultiple(a.start, width)
}

// fitsVisibly reports whether count lanes from start on visibly end within a size.
func (f *frame) fitsVisibly(start kir.Index, count int64, size kir.Index) bool {
	if f.isMultiple(start, count) && f.isMultiple(size, count) { // Then they all fit if the first does.
		count = 1
	}
	return start.IsNatural() && start.Plus(kir.Fixed(count-1)).Below(size)
}

// isMultiple reports whether x is visibly a multiple of n.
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
