package probe

import (
	"math/bits"

	"irls/internal/affine"
	"irls/internal/kir"
)

func add(a, b int64) (int64, bool)      { return a + b, true }
func subtract(a, b int64) (int64, bool) { return a - b, true }
func multiply(a, b int64) (int64, bool) { return a * b, true }
func floorDiv(a, b int64) (int64, bool) { return affine.Fold(affine.FloorDiv, a, b) }
func floorMod(a, b int64) (int64, bool) { return affine.Fold(affine.Mod, a, b) }
func first(a, _ int64) (int64, bool)    { return a, true }

func truth(holds bool) (int64, bool) {
	if holds {
		return 1, true
	}
	return 0, true
}

func dividing(f func(a, b int64) int64) func(a, b int64) (int64, bool) {
	return func(a, b int64) (int64, bool) {
		if b == 0 {
			return 0, false
		}
		return f(a, b), true
	}
}

// signedOperators take sign-extended operands. One with a single operand gets it twice.
var signedOperators = map[kir.Op]func(a, b int64) (int64, bool){
	kir.Add: add, kir.WrapAdd: add, kir.Sub: subtract, kir.WrapSub: subtract, kir.Mul: multiply, kir.WrapMul: multiply,
	kir.FloorDiv: floorDiv, kir.FloorMod: floorMod, kir.Convert: first, Pitch: first,

	kir.Div:     dividing(func(a, b int64) int64 { return a / b }),
	kir.Rem:     dividing(func(a, b int64) int64 { return a % b }),
	kir.CeilDiv: func(a, b int64) (int64, bool) { return affine.Fold(affine.CeilDiv, a, b) },
	kir.Neg:     func(a, _ int64) (int64, bool) { return -a, true },
	kir.Abs:     func(a, _ int64) (int64, bool) { return max(a, -a), true },
	kir.Min:     func(a, b int64) (int64, bool) { return min(a, b), true },
	kir.Max:     func(a, b int64) (int64, bool) { return max(a, b), true },
	kir.Shl:     func(a, b int64) (int64, bool) { return a << uint64(b), true },
	kir.Shr:     func(a, b int64) (int64, bool) { return a >> uint64(b), true },
	kir.And:     func(a, b int64) (int64, bool) { return a & b, true },
	kir.Or:      func(a, b int64) (int64, bool) { return a | b, true },
	kir.Xor:     func(a, b int64) (int64, bool) { return a ^ b, true },
	kir.Not:     func(a, _ int64) (int64, bool) { return ^a, true },
	kir.Eq:      func(a, b int64) (int64, bool) { return truth(a == b) },
	kir.Ne:      func(a, b int64) (int64, bool) { return truth(a != b) },
	kir.Lt:      func(a, b int64) (int64, bool) { return truth(a < b) },
	kir.Le:      func(a, b int64) (int64, bool) { return truth(a <= b) },
	kir.Gt:      func(a, b int64) (int64, bool) { return truth(a > b) },
	kir.Ge:      func(a, b int64) (int64, bool) { return truth(a >= b) },
}

// unsignedOperators take zero-extended operands.
var unsignedOperators = map[kir.Op]func(a, b int64) (int64, bool){
	kir.ConvertU: first,
	kir.DivU:     dividing(func(a, b int64) int64 { return int64(uint64(a) / uint64(b)) }),
	kir.RemU:     dividing(func(a, b int64) int64 { return int64(uint64(a) % uint64(b)) }),
	kir.CeilDivU: dividing(func(a, b int64) int64 { return int64(uint64(a)/uint64(b) + min(uint64(a)%uint64(b), 1)) }),
	kir.MinU:     func(a, b int64) (int64, bool) { return int64(min(uint64(a), uint64(b))), true },
	kir.MaxU:     func(a, b int64) (int64, bool) { return int64(max(uint64(a), uint64(b))), true },
	kir.ShrU:     func(a, b int64) (int64, bool) { return int64(uint64(a) >> uint64(b)), true },
	kir.LtU:      func(a, b int64) (int64, bool) { return truth(uint64(a) < uint64(b)) },
	kir.Popcount: func(a, _ int64) (int64, bool) { return int64(bits.OnesCount64(uint64(a))), true },
}

func (m *machine) apply(e *kir.Apply) value {
	switch e.Op {
	case kir.Select:
		return m.choose(m.eval(e.Args[0]), e.Args[1], e.Args[2])
	case kir.Aligned:
		return m.isAligned(e.Args[0], m.eval(e.Args[1]))
	case kir.Disjoint:
		return m.areApart(e.Args)
	case kir.Eq:
		if _, isAddress := e.Args[0].(*kir.Address); isAddress {
			return m.areEqual(e.Args)
		}
	}
	var operands [2]value
	for i, arg := range e.Args {
		operands[min(i, 1)] = m.eval(arg)
	}
	if len(e.Args) == 1 {
		operands[1] = operands[0]
	}
	a, b := operands[0], operands[1]
	if e.Of == kir.Bool && (e.Op == kir.And || e.Op == kir.Or) {
		for _, operand := range operands {
			if m.decides(operand, e.Op == kir.Or) {
				return operand
			}
		}
	}
	result := m.compute(e, a, b)
	if e.Op == Pitch && result.taint.has(inputs) {
		result.taint = result.taint&^inputs | pitched
	}
	return result
}

func (m *machine) compute(e *kir.Apply, a, b value) value {
	f, from := signedOperators[e.Op], int64(-1)
	if f == nil && len(e.Args) > 0 {
		f, from = unsignedOperators[e.Op], 1<<e.Args[0].Type().Bits()-1
	}
	if f == nil || e.Of != kir.Bool && !e.Of.IsInteger() {
		return noValue
	}
	shifts, width := e.Op == kir.Shl || e.Op == kir.Shr || e.Op == kir.ShrU, e.Of.Bits()
	return m.combine(a, b, func(x, y int64) (int64, bool) {
		n, ok := f(x&from, y&from)
		if width == 1 {
			return n & 1, ok
		}
		return n << (64 - width) >> (64 - width), ok && (!shifts || uint64(y) < uint64(width))
	})
}

// decides reports whether a condition is surely the given one in all the active threads.
func (m *machine) decides(condition value, holds bool) bool {
	if condition.taint.has(inexact) {
		return false
	}
	for _, t := range m.active {
		if condition.at(t) != 0 != holds {
			return false
		}
	}
	return true
}

// choose evaluates each arm only in the threads that take it, as it may read an element.
func (m *machine) choose(condition value, then, otherwise kir.Expr) value {
	active, doubt := m.active, m.doubt
	defer func() { m.active, m.doubt = active, doubt }()
	if m.doubt |= doubtOf(condition); !condition.known() {
		m.eval(then)
		m.eval(otherwise)
		return noValue
	}
	yes, no := m.split(condition)
	switch {
	case len(no) == 0:
		return m.eval(then).with(condition.taint)
	case len(yes) == 0:
		return m.eval(otherwise).with(condition.taint)
	}
	m.active = yes
	taken := m.eval(then)
	m.active = no
	return m.overlay(m.eval(otherwise), taken, yes).with(condition.taint)
}
