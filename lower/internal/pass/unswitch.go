package pass

import (
	"slices"

	"irls/internal/kir"
)

// longestUnswitched is the most statements that are worth reading, and compiling, twice.
const longestUnswitched = 24

// unswitch gives a short pointwise kernel that tests each element a copy of its nest without the
// tests, for the threads whose last element is inside the tensor.
func unswitch(k *kir.Kernel) {
	if k.Family != kir.Pointwise {
		return
	}
	start := slices.IndexFunc(k.Body, func(stmt kir.Stmt) bool {
		_, defines := stmt.(*kir.Let)
		guard, _ := stmt.(*kir.If)
		return !defines && (guard == nil || guard.Kind != kir.Misaligned)
	})
	if start < 0 {
		return
	}
	nest, u := k.Body[start:], unswitcher{kernel: k, last: map[*kir.Var]kir.Index{}}
	if !u.study(nest) {
		return
	}
	bare := nest.Clone()
	rebuild(&bare, withoutBoundsTest)
	both := &kir.If{Origin: *nest[0].From(), Kind: kir.Unswitch, Cond: kir.Lt.Of(u.furthest, u.count), Then: bare, Else: slices.Clone(nest)}
	k.Body = append(k.Body[:start], both)
}

// An unswitcher looks for one test that implies all the bounds tests of a nest.
type unswitcher struct {
	kernel          *kir.Kernel
	last            map[*kir.Var]kir.Index // the value of each of the nest's positions on the last trip
	furthest, count kir.Index
	guards          int
}

// study reports whether there is such a test, and whether it saves a test for each element.
func (u *unswitcher) study(nest kir.Scope) bool {
	size, perElement, unrolled, defined := 0, false, false, map[*kir.Var]bool{}
	for stmt := range nest.All() {
		if size++; size > longestUnswitched {
			return false
		}
		for _, v := range stmt.Parts().Vars {
			defined[v] = true
		}
		switch s := stmt.(type) {
		case *kir.For:
			if defined[s.Var] = true; s.Unroll {
				u.last[s.Var], unrolled = s.Stop.(kir.Index).Minus(kir.Fixed(1)), true
			}
		case *kir.Let:
			if x, ok := s.Value.(kir.Index); ok && onlyGrows(x) {
				u.last[s.Var] = x.Replace(u.last)
			}
		}
		if guard, ok := isBoundsTest(stmt); ok {
			if !u.cover(guard.Cond.(*kir.Apply)) {
				return false
			}
			perElement = perElement || guard.Kind == kir.Inline
		}
	}
	hoistable := true
	u.furthest.Plus(u.count).EachVar(func(v *kir.Var) { hoistable = hoistable && !defined[v] })
	return hoistable && perElement && unrolled
}

// cover extends the test to one more guard.
func (u *unswitcher) cover(test *kir.Apply) bool {
	position, count := test.Args[0].(kir.Index), test.Args[1].(kir.Index)
	if test.Op != kir.Lt || !onlyGrows(position) || u.guards > 0 && !count.Equal(u.count) {
		return false
	}
	position = position.Replace(u.last)
	if u.guards++; u.guards == 1 || u.atMost(u.furthest, position) {
		u.furthest, u.count = position, count
	}
	return u.atMost(position, u.furthest)
}

func (u *unswitcher) atMost(a, b kir.Index) bool {
	return !slices.ContainsFunc(u.kernel.Variants, func(v kir.Variant) bool {
		n, fixed := b.Minus(a).Replace(u.kernel.Bindings(v)).Constant()
		return !fixed || n < 0
	})
}

// onlyGrows reports whether x is greatest where all its variables are.
func onlyGrows(x kir.Index) bool {
	divides := func(f kir.Factor) bool { return f.Var == nil }
	return x.IsNatural() && !slices.ContainsFunc(x.Terms, func(t kir.Term) bool { return slices.ContainsFunc(t.Factors, divides) })
}

func withoutBoundsTest(stmt kir.Stmt) kir.Scope {
	if guard, ok := isBoundsTest(stmt); ok {
		return guard.Then
	}
	if move, ok := stmt.(*kir.VectorCopy); ok {
		move.Valid = nil // The test of its last lane is among those covered.
	}
	return kir.Scope{stmt}
}
