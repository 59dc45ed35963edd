package scalar

import (
	"math/bits"
	"slices"

	"irls/internal/kir"
)

// largestLimit keeps limits small enough that index arithmetic on them cannot overflow.
const largestLimit = 1 << 48

// Bound records on an immutable variable that it lies between 0 and the greatest of some value.
func Bound(v *kir.Var, atMost kir.Expr) {
	top, natural := greatest(atMost)
	if v.Natural = natural; natural && top < largestLimit {
		v.Limit = kir.Fixed(top + 1)
	}
}

// IsNatural reports whether an integer is visibly never negative.
func IsNatural(e kir.Expr) bool {
	_, natural := greatest(e)
	return natural
}

func allNatural(args []kir.Expr) bool {
	return !slices.ContainsFunc(args, func(arg kir.Expr) bool { return !IsNatural(arg) })
}

// greatest returns an upper bound of an integer, and false unless it is visibly never negative.
func greatest(e kir.Expr) (int64, bool) {
	if !e.Type().IsInteger() {
		return 0, false
	}
	switch e := e.(type) {
	case kir.Const:
		return e.Int, e.Int >= 0
	case *kir.Var:
		if limit, ok := e.Limit.Constant(); ok && limit > 0 {
			return limit - 1, e.Natural
		}
		return e.Of.Max(), e.Natural
	case kir.Index:
		if top, ok := e.Bound(); ok {
			return top, true
		}
		return kir.I64.Max(), e.IsNatural()
	case *kir.Apply:
		top, natural := greatestResult(e)
		return top, natural && top >= 0 && top <= e.Of.Max()
	}
	return 0, false
}

func greatestResult(e *kir.Apply) (int64, bool) {
	a, naturalA := greatest(e.Args[0])
	if e.Op == kir.Convert {
		return a, naturalA
	}
	if len(e.Args) != 2 {
		return 0, false
	}
	b, naturalB := greatest(e.Args[1])
	both := naturalA && naturalB
	switch e.Op {
	case kir.Add:
		return a + b, both // An overflow turns it negative.
	case kir.Mul:
		high, low := bits.Mul64(uint64(a), uint64(b))
		return int64(low), both && high == 0
	case kir.Div, kir.CeilDiv:
		return a, both
	case kir.Rem:
		return b - 1, both
	case kir.RemU:
		return b - 1, naturalB
	case kir.And, kir.MinU:
		return b, naturalB
	case kir.Min:
		return min(a, b), both
	case kir.Max:
		return max(a, b), both
	}
	return 0, false
}
