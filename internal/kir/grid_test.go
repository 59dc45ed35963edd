package kir_test

import (
	"os"
	"strings"
	"testing"

	"irls/internal/kir"
	"irls/internal/workspace"
	"irls/lower"
)

func TestVerifyRejectsDamageAcrossBlocks(t *testing.T) {
	text, err := os.ReadFile("../../lower/testdata/reductions.mlir")
	if err != nil {
		t.Fatal(err)
	}
	program := workspace.Open(string(text)).Programs()[0]
	allocation := func(host kir.Scope, address kir.Expr) *kir.Allocate {
		for stmt := range host.All() {
			if s, ok := stmt.(*kir.Allocate); ok && s.Buffer == kir.BufferOf(address) {
				return s
			}
		}
		return nil
	}
	reduction := func(k *kir.Kernel) *kir.GridReduction { return first[*kir.GridReduction](&k.Body, false) }
	for _, test := range []struct {
		function, rule string
		damage         func(k *kir.Kernel, host kir.Scope)
	}{
		{"long_sums", "not zeroed", func(k *kir.Kernel, host kir.Scope) { allocation(host, reduction(k).Tickets).Zeroed = false }},
		{"long_sums", "too small", func(k *kir.Kernel, _ kir.Scope) { k.Grid[1] = k.Grid[1].Scaled(2) }},
		{"long_sums", "not all blocks", func(k *kir.Kernel, _ kir.Scope) {
			at, second := k.Origin, kir.Eq.Of(kir.BlockY.Read(kir.I32), kir.Int(kir.I32, 1))
			k.Body = append(kir.Scope{&kir.If{Origin: at, Kind: kir.ManualGuard, Cond: second, Then: kir.Scope{&kir.Return{Origin: at}}}}, k.Body...)
		}},
		{"long_variances", "two floats and a count", func(k *kir.Kernel, _ kir.Scope) {
			member := &reduction(k).Members[0]
			member.Totals = member.Totals[:2]
		}},
		{"tall_softmax", "not cooperative", func(k *kir.Kernel, _ kir.Scope) { k.Cooperative = false }},
		{"tall_softmax", "may not be resident", func(k *kir.Kernel, _ kir.Scope) { k.Variants[0].When = k.Variants[0].When[:1] }},
		{"tall_softmax", "does not stride", func(k *kir.Kernel, _ kir.Scope) { first[*kir.For](&k.Body, false).Step = kir.Fixed(2) }},
		{"tall_softmax", "state of its own", func(k *kir.Kernel, _ kir.Scope) {
			state := reduction(k).Fused
			for stmt := range k.Body.All() {
				if s, ok := stmt.(*kir.GridReduction); ok {
					s.Fused = state
				}
			}
		}},
		{"tall_softmax", "not first", func(k *kir.Kernel, _ kir.Scope) { k.Body[0], k.Body[1] = k.Body[1], k.Body[0] }},
		{"centre_columns", "not a whole block", func(k *kir.Kernel, _ kir.Scope) {
			first[*kir.GridBroadcast](&k.Body, false).Owner = kir.Eq.Of(kir.ThreadX.Read(kir.I32), kir.Int(kir.I32, 0))
		}},
	} {
		module, err := lower.Module(t.Context(), program, lower.Options{Func: test.function})
		if err != nil {
			t.Fatal(err)
		}
		f := module.Funcs[0]
		test.damage(f.Kernels()[0], f.Body)
		if err := kir.Verify(module, kir.Synchronized); err == nil || !strings.Contains(err.Error(), test.rule) {
			t.Errorf("got %v, want %q", err, test.rule)
		}
	}
}
