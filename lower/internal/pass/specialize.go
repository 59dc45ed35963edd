package pass

import (
	"slices"

	"irls/internal/kir"
)

// specialize folds each compile-time parameter on which all variants agree, and removes what
// that makes pointless: loops of one trip, and scratch memory for reductions that fit a warp.
func specialize(k *kir.Kernel) {
	fixed := map[*kir.Var]kir.Index{}
	for i, constant := range slices.Backward(k.Constants) {
		value := k.Variants[0].Values[i]
		if slices.ContainsFunc(k.Variants, func(v kir.Variant) bool { return v.Values[i] != value }) {
			continue
		}
		fixed[constant] = kir.Fixed(value)
		k.Constants = slices.Delete(k.Constants, i, i+1)
		for n := range k.Variants {
			k.Variants[n].Values = slices.Delete(slices.Clone(k.Variants[n].Values), i, i+1)
		}
	}
	for axis := range k.Grid {
		k.Grid[axis], k.Block[axis] = k.Grid[axis].Replace(fixed), k.Block[axis].Replace(fixed)
	}
	k.SharedBytes = k.SharedBytes.Replace(fixed)
	if k.Family == kir.Explicit {
		return
	}
	for stmt := range k.Body.All() {
		noteFixed(k, stmt, fixed)
	}
	k.Body.Rewrite(func(e kir.Expr) kir.Expr {
		if x, ok := e.(kir.Index); ok {
			return x.Replace(fixed)
		}
		return e
	})
	rebuild(&k.Body, func(stmt kir.Stmt) kir.Scope {
		switch s := stmt.(type) {
		case *kir.For:
			if _, once := fixed[s.Var]; once {
				return s.Body
			}
		case *kir.BlockReduction:
			if threads, _ := k.Team(s.Along); threads.Is(1) {
				return nil
			}
		case *kir.AllReduce:
			if n, ok := kir.Constant(s.Threads); ok && n <= kir.WarpSize {
				s.Scratch = nil
			}
		}
		return kir.Scope{stmt}
	})
	dropRepeatedLets(&k.Body, nil)
}

// noteFixed finds the variables that can only be zero.
func noteFixed(k *kir.Kernel, stmt kir.Stmt, fixed map[*kir.Var]kir.Index) {
	if loop, ok := stmt.(*kir.For); ok && loop.Unroll && loop.Stop.(kir.Index).Replace(fixed).Is(1) {
		fixed[loop.Var] = kir.Index{}
	}
	if let, ok := stmt.(*kir.Let); ok && k.Block[1].Is(1) {
		kir.Inspect(let.Value, func(e kir.Expr) {
			if v, ok := e.(*kir.Var); ok && v.Hardware == kir.ThreadY {
				fixed[v] = kir.Index{}
			}
		})
	}
}

// dropRepeatedLets keeps the first of the like definitions that unwrapped loops and guards have brought together.
func dropRepeatedLets(scope *kir.Scope, visible []*kir.Let) {
	*scope = slices.DeleteFunc(*scope, func(stmt kir.Stmt) bool {
		for _, inner := range kir.Inner(stmt) {
			dropRepeatedLets(inner, visible)
		}
		let, ok := stmt.(*kir.Let)
		if !ok {
			return false
		}
		position, ok := let.Value.(kir.Index)
		if !ok || let.Var.Mutable {
			return false
		}
		if slices.ContainsFunc(visible, func(first *kir.Let) bool { return first.Var == let.Var && position.Equal(first.Value.(kir.Index)) }) {
			return true
		}
		visible = append(visible, let)
		return false
	})
}
