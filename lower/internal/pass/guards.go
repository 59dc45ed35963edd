package pass

import (
	"math"

	"irls/internal/kir"
)

// proveGuards removes each bounds test that no thread of any variant can fail.
func proveGuards(k *kir.Kernel) {
	if k.Family == kir.Explicit {
		return
	}
	needed := map[*kir.If]bool{}
	for _, variant := range k.Variants {
		r := reach{kernel: k, constants: k.Bindings(variant), greatest: map[*kir.Var]int64{}}
		for stmt := range k.Body.All() {
			if guard, ok := stmt.(*kir.If); ok {
				needed[guard] = needed[guard] || !r.inBounds(guard)
			}
			r.learn(stmt)
		}
	}
	rebuild(&k.Body, func(stmt kir.Stmt) kir.Scope {
		guard, ok := stmt.(*kir.If)
		switch {
		case !ok || needed[guard]:
			return kir.Scope{stmt}
		case guard.Cond.(*kir.Apply).Op == kir.Lt:
			return guard.Then
		}
		return nil
	})
	dropRepeatedLets(&k.Body, nil)
}

// reach knows how large each natural variable gets in one variant.
type reach struct {
	kernel    *kir.Kernel
	constants map[*kir.Var]kir.Index
	greatest  map[*kir.Var]int64
}

func isBoundsTest(stmt kir.Stmt) (*kir.If, bool) {
	guard, ok := stmt.(*kir.If)
	return guard, ok && (guard.Kind == kir.Inline || guard.Kind == kir.Vectorize)
}

// inBounds reports whether a guard compares a position with a count that it is always below.
func (r *reach) inBounds(guard *kir.If) bool {
	if _, ok := isBoundsTest(guard); !ok {
		return false
	}
	test, ok := guard.Cond.(*kir.Apply)
	if !ok || test.Op != kir.Lt && test.Op != kir.Ge || len(guard.Else) > 0 {
		return false
	}
	position, bounded := r.of(test.Args[0])
	count, fixed := kir.Constant(test.Args[1])
	return bounded && fixed && position < count
}

func (r *reach) learn(stmt kir.Stmt) {
	switch s := stmt.(type) {
	case *kir.Let:
		delete(r.greatest, s.Var) // Each stage of a pipeline defines the same variables.
		if n, ok := r.of(s.Value); ok && !s.Var.Mutable {
			r.greatest[s.Var] = n
		}
	case *kir.For:
		delete(r.greatest, s.Var)
		start, bounded := r.of(s.Start)
		stop, fixedStop := kir.Constant(kir.Replace(s.Stop, r.constants))
		step, fixedStep := kir.Constant(kir.Replace(s.Step, r.constants))
		if bounded && fixedStop && fixedStep && start < step {
			r.greatest[s.Var] = (stop-1)/step*step + start
		}
	}
}

// of returns the greatest value of a sum of products.
func (r *reach) of(e kir.Expr) (int64, bool) {
	x, ok := e.(kir.Index)
	if !ok || !x.IsNatural() {
		return 0, false
	}
	sum := 0.0 // A float cannot overflow, and is exact as far as the result is trusted.
	for _, t := range x.Replace(r.constants).Terms {
		product := float64(t.Scale)
		for _, f := range t.Factors {
			product *= r.ofFactor(f)
		}
		sum += product
	}
	return int64(min(sum, 1<<52)), sum < 1<<52
}

func (r *reach) ofFactor(f kir.Factor) float64 {
	divisor, fixed := f.Divisor.Constant()
	if f.Var != nil || !fixed {
		return r.ofVar(f.Var)
	}
	switch dividend, bounded := r.of(f.Dividend); {
	case f.Remainder:
		return float64(divisor - 1)
	case bounded:
		return float64(dividend / divisor)
	}
	return math.MaxInt64
}

func (r *reach) ofVar(v *kir.Var) float64 {
	n, ok := r.greatest[v]
	switch {
	case v == nil:
	case kir.ThreadX <= v.Hardware && v.Hardware <= kir.ThreadZ:
		n, ok = r.kernel.Block[v.Hardware-kir.ThreadX].Replace(r.constants).Minus(kir.Fixed(1)).Constant()
	case kir.BlockX <= v.Hardware && v.Hardware <= kir.BlockZ:
		n, ok = r.kernel.Grid[v.Hardware-kir.BlockX].Replace(r.constants).Minus(kir.Fixed(1)).Constant()
	}
	if !ok {
		return math.MaxInt64
	}
	return float64(n)
}
