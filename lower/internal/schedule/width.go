package schedule

import (
	"slices"

	"irls/internal/kir"
)

// reach notes that offsets in the kernel can come to x.
func (b *builder) reach(x kir.Index) { b.reaches = appendNew(b.reaches, x) }

// reachAll notes that the kernel addresses a view. A term that may be negative holds a
// variable that is passed in 64 bits, so it cannot overflow.
func (b *builder) reachAll(view *kir.View) {
	end := view.Span()
	for _, t := range view.Offset.Terms {
		if t.Index().IsNatural() {
			end = end.Plus(t.Index())
		}
	}
	b.reach(end)
}

// narrowTest returns the host's test for 32-bit offsets, and notes which variables it bounds.
func (b *builder) narrowTest() kir.Expr {
	var tests []kir.Expr
	for _, x := range b.reaches {
		multipleOfX := func(other kir.Index) bool {
			times, ok := other.Exactly(x)
			n, fixed := times.Constant()
			return ok && fixed && n > 1
		}
		if !slices.ContainsFunc(b.reaches, multipleOfX) {
			tests = append(tests, kir.Compare(kir.Lt, x, kir.Fixed(Tuning.NarrowLimit)))
		}
		if len(x.Terms) == 1 && x.IsNatural() {
			x.EachVar(func(v *kir.Var) { b.kernel.Bounded = append(b.kernel.Bounded, v) })
		}
	}
	return kir.All(tests...)
}

// staysNarrow reports whether the terms of the kernel's indices that have only 32-bit variables
// fit 32 bits, given that those variables stay below bound.
func (b *builder) staysNarrow(bound int64) bool {
	narrow := bound < Tuning.NarrowLimit
	var check func(x kir.Index)
	check = func(x kir.Index) {
		room := Tuning.NarrowLimit
		for _, t := range x.Terms {
			if size := max(t.Scale, -t.Scale); len(t.Factors) == 0 {
				room -= min(size, Tuning.NarrowLimit)
			} else if t.Index().Type() == kir.I32 {
				room -= min(size, Tuning.NarrowLimit) * bound
			}
			for _, f := range t.Factors {
				check(f.Dividend)
			}
			narrow = narrow && room >= 0
		}
	}
	for stmt := range b.kernel.Body.All() {
		stmt.Parts().Inspect(func(e kir.Expr) {
			if x, ok := e.(kir.Index); ok {
				check(x)
			}
		})
	}
	return narrow
}
