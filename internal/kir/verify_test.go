package kir_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"irls/internal/kir"
	"irls/internal/workspace"
	"irls/lower"
)

// first returns the first statement of a type, and removes it if asked to.
func first[T kir.Stmt](scope *kir.Scope, remove bool) (found T) {
	for stmt := range scope.All() {
		if found, ok := stmt.(T); ok {
			if remove {
				*scope = slices.DeleteFunc(*scope, func(other kir.Stmt) bool { return other == stmt })
			}
			return found
		}
	}
	return found
}

func TestVerifyRejectsDamage(t *testing.T) {
	text, err := os.ReadFile("../../examples/softmax.mlir")
	if err != nil {
		t.Fatal(err)
	}
	program := workspace.Open(string(text)).Programs()[0]
	onlyFirstLane := func(origin kir.Origin, stmt kir.Stmt) kir.Stmt {
		return &kir.If{Origin: origin, Kind: kir.ManualGuard, Cond: kir.Eq.Of(kir.ThreadX.Read(kir.I32), kir.Int(kir.I32, 0)), Then: kir.Scope{stmt}}
	}
	for rule, damage := range map[string]func(k *kir.Kernel, main *kir.Scope){
		"is not defined":  func(k *kir.Kernel, _ *kir.Scope) { first[*kir.Let](&k.Body, true) },
		"x_held where":    func(k *kir.Kernel, _ *kir.Scope) { first[*kir.Allocate](&k.Body, true) },
		"has no origin":   func(k *kir.Kernel, _ *kir.Scope) { k.Body[0].From().Line = 0 },
		"in two scopes":   func(k *kir.Kernel, _ *kir.Scope) { k.Body.Add(first[*kir.AllReduce](&k.Body, false)) },
		"another type":    func(k *kir.Kernel, _ *kir.Scope) { first[*kir.Assign](&k.Body, false).Value = kir.True },
		"do not suit":     func(k *kir.Kernel, _ *kir.Scope) { first[*kir.Assign](&k.Body, false).Value.(*kir.Apply).Op = kir.Shl },
		"is not mutable":  func(k *kir.Kernel, _ *kir.Scope) { first[*kir.Assign](&k.Body, false).To.(*kir.Var).Mutable = false },
		"not writable":    func(k *kir.Kernel, _ *kir.Scope) { k.Captures()[1].Buffer.ReadOnly = true },
		"once unrolled":   func(k *kir.Kernel, _ *kir.Scope) { first[*kir.For](&k.Body, false).Unroll = false },
		"is not positive": func(k *kir.Kernel, _ *kir.Scope) { first[*kir.For](&k.Body, false).Step = kir.Fixed(0) },
		"that many bytes": func(k *kir.Kernel, _ *kir.Scope) { k.Variants[0].Values[0] = 8 },
		"last variant":    func(k *kir.Kernel, _ *kir.Scope) { k.Variants = k.Variants[:1] },
		"whole warps":     func(k *kir.Kernel, _ *kir.Scope) { k.Block[0] = kir.Fixed(100) },
		"several rows":    func(k *kir.Kernel, _ *kir.Scope) { k.Block[1] = kir.Fixed(2) },
		"Shared scratch":  func(k *kir.Kernel, _ *kir.Scope) { first[*kir.AllReduce](&k.Body, false).Scratch = nil },
		"on the host":     func(k *kir.Kernel, _ *kir.Scope) { k.Body.Add(&kir.StreamSync{Origin: k.Origin}) },
		"of the block reach it": func(k *kir.Kernel, _ *kir.Scope) {
			k.Body.Add(onlyFirstLane(k.Origin, &kir.BlockSync{Origin: k.Origin}))
		},
		"of the row reach it": func(k *kir.Kernel, _ *kir.Scope) {
			k.Body = slices.Insert(k.Body, 0, onlyFirstLane(k.Origin, &kir.Return{Origin: k.Origin}))
		},
		"outside a kernel":    func(k *kir.Kernel, main *kir.Scope) { main.Add(&kir.BlockSync{Origin: k.Origin}) },
		"suit the callee":     func(_ *kir.Kernel, main *kir.Scope) { first[*kir.Call](main, false).Args = nil },
		"work may be pending": func(_ *kir.Kernel, main *kir.Scope) { first[*kir.StreamSync](main, true) },
		"has no memory":       func(_ *kir.Kernel, main *kir.Scope) { first[*kir.Allocate](main, false).Lifetime = kir.Temporary },
		"touches device memory": func(_ *kir.Kernel, main *kir.Scope) {
			first[*kir.Call](main, false).Results[0].View.Buffer.Space = kir.Global
		},
	} {
		module, err := lower.Module(t.Context(), program, lower.Options{})
		if err != nil {
			t.Fatal(err)
		}
		damage(module.Funcs[0].Body.Kernels()[0], &module.Main.Body)
		if err := kir.Verify(module, kir.Synchronized); err == nil || !strings.Contains(err.Error(), rule) {
			t.Errorf("got %v, want an error with %q", err, rule)
		}
	}
}
