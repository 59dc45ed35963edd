package schedule

import (
	"slices"

	"irls/internal/kir"
)

// vectors holds what a kernel assumes in order to access several elements at once. The body is
// written for the widest variant; with one lane every assumption holds, so it serves that too.
type vectors struct {
	width int64
	lanes kir.Index // the compile-time parameter for the width; 1 if that is always 1
	lane  *kir.Var

	aligned   []*kir.Buffer // to a whole vector
	multiples []kir.Index   // of the width
	ones      []kir.Index   // strides that must be 1
}

func (b *builder) useVectors(width int64) {
	if b.width, b.lanes = width, kir.Fixed(1); width > 1 {
		b.lanes = b.constant("kVec")
		b.lane = b.coordinate("k", kir.I32, b.lanes)
	}
}

// motion is how an offset changes across the lanes of a vector.
type motion uint8

const (
	scattered motion = iota
	still
	contiguous
)

// A laneProof works out the motion of an offset, given that position starts at a multiple of the width.
type laneProof struct {
	*builder
	position        *kir.Var
	multiples, ones []kir.Index // what it has had to assume
}

// motionOf classifies an access, and makes the kernel assume what that takes.
// A contiguous access is also aligned.
func (b *builder) motionOf(e *kir.Element, position *kir.Var) motion {
	if b.width == 1 {
		return scattered
	}
	p := laneProof{builder: b, position: position}
	m := p.motion(e.Offset)
	if m == scattered || m == contiguous && !p.startsAligned(e.Offset) {
		return scattered
	}
	for _, x := range p.multiples {
		b.multiples = appendNew(b.multiples, x)
	}
	for _, x := range p.ones {
		b.ones = appendNew(b.ones, x)
	}
	if m == contiguous && !slices.Contains(b.aligned, e.Buffer) {
		b.aligned = append(b.aligned, e.Buffer)
	}
	return m
}

func (p *laneProof) motion(x kir.Index) motion {
	result := still
	for _, t := range x.Terms {
		for i, f := range t.Factors {
			switch m := p.factorMotion(f); {
			case m == still:
			case m == contiguous && result == still && t.Scale == 1 && p.areUnitStrides(slices.Delete(slices.Clone(t.Factors), i, i+1)):
				result = contiguous
			default:
				return scattered
			}
		}
	}
	return result
}

func (p *laneProof) factorMotion(f kir.Factor) motion {
	if f.Var == p.position {
		return contiguous
	}
	if m := p.motion(f.Dividend); m != contiguous {
		return m
	}
	// An aligned vector never straddles a multiple of an aligned divisor.
	switch {
	case !p.startsAligned(f.Dividend) || !p.startsAligned(f.Divisor):
		return scattered
	case f.Remainder:
		return contiguous
	}
	return still
}

// areUnitStrides assumes that dynamic strides are 1. A size is natural, and unlikely to be 1.
func (p *laneProof) areUnitStrides(factors []kir.Factor) bool {
	for _, f := range factors {
		if f.Var == nil || p.own[f.Var] || f.Var.Natural {
			return false
		}
		p.ones = append(p.ones, f.Index())
	}
	return true
}

// startsAligned reports whether x is a multiple of the width in the first lane.
func (p *laneProof) startsAligned(x kir.Index) bool {
	for _, t := range x.Terms {
		moves := func(f kir.Factor) bool { return p.factorMotion(f) == contiguous }
		if t.Scale%p.width == 0 || slices.ContainsFunc(t.Factors, moves) {
			continue
		}
		fromHost := kir.Term{Scale: max(t.Scale, -t.Scale)}
		for _, f := range t.Factors {
			if f.Var != nil && !p.own[f.Var] {
				fromHost.Factors = append(fromHost.Factors, f)
			}
		}
		if len(fromHost.Factors) == 0 {
			return false
		}
		p.multiples = append(p.multiples, fromHost.Index())
	}
	return true
}

// isMultiple reports whether x is a multiple of the width, given that some other indices are.
func (v *vectors) isMultiple(x kir.Index, assumed []kir.Index) bool {
	divides := func(d kir.Index) bool {
		_, ok := x.Exactly(d)
		return ok
	}
	return divides(kir.Fixed(v.width)) || slices.ContainsFunc(assumed, divides)
}

// vectorCondition returns the host's test for the widest variant, or nil if it always passes.
func (v *vectors) vectorCondition() *kir.Condition {
	var tests []kir.Expr
	for _, buffer := range v.aligned {
		if !buffer.IsAligned(v.width * buffer.Elem.Bytes()) {
			tests = append(tests, kir.Aligned.Of(&kir.Address{Buffer: buffer}, kir.Fixed(v.width*buffer.Elem.Bytes())))
		}
	}
	for i, x := range v.multiples {
		if !v.isMultiple(x, slices.Delete(slices.Clone(v.multiples), i, i+1)) {
			tests = append(tests, kir.Eq.Of(kir.Rem.Of(x, kir.Int(kir.I64, v.width)), kir.Index{}))
		}
	}
	for _, stride := range v.ones {
		tests = append(tests, kir.Eq.Of(stride, kir.Fixed(1)))
	}
	return condition("vectorize", tests...)
}

// condition joins tests under a name. It returns nil if they always pass.
func condition(name string, tests ...kir.Expr) *kir.Condition {
	if test := kir.All(tests...); !kir.Is(test, kir.True) {
		return &kir.Condition{Name: name, Test: test}
	}
	return nil
}

// when lists the conditions that are not nil.
func when(conditions ...*kir.Condition) []*kir.Condition {
	return slices.DeleteFunc(conditions, func(c *kir.Condition) bool { return c == nil })
}
