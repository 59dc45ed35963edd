package lower_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"irls/internal/diag"
	"irls/lower"
	"irls/lower/internal/pass"
)

func TestRefusals(t *testing.T) {
	const launch = "%c = arith.constant 64 : index\ngpu.launch blocks(%bx, %by, %bz) in (%gx = %c, %gy = %c, %gz = %c) threads(%tx, %ty, %tz) in (%sx = %c, %sy = %n, %sz = %n)"
	for _, test := range []struct{ body, at, reason string }{
		{"other.op %n : index", "other.op", "does not know the other dialect"},
		{"%0 = arith.constant 1 : i7", "arith.constant", "i7 cannot be exported"},
		{"%0 = tensor.empty() : tensor<2x2xbf16>\n%1 = tensor.empty() : tensor<4xf32>\n" +
			"%2 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [2] into %1 : tensor<2x2xbf16> -> tensor<4xf32>", "linalg.unpack", "different element types"},
		{"%0 = memref.alloc() : memref<4xf32, 7>", "memref.alloc", "memory spaces"},
		{"%0 = tensor.empty() : tensor<4294967296x4294967296xf32>", "tensor.empty", "more elements"},
		{"%0 = arith.constant 1.0 : f32\n%1 = arith.truncf %0 downward : f32 to f8E5M2", "arith.truncf", "nearest even"},
		{"func.call @f(%n) : (index) -> ()", "func.call", "recursion"},
		{"%0 = memref.alloc() : memref<4xi32>\naffine.dma_start %0[0], %0[2], %0[3], %n : memref<4xi32>, memref<4xi32>, memref<4xi32>", "affine.dma_start", "memref.copy"},
		{"%0 = tensor.generate %n {\n^bb0(%i: index):\nvector.print %i : index\ntensor.yield %i : index\n} : tensor<?xindex>", "vector.print", "inside the body"},
		{launch + " workgroup(%w : memref<20000xf32, #gpu.address_space<workgroup>>) {\nmemref.dealloc %w : memref<20000xf32, #gpu.address_space<workgroup>>\ngpu.terminator }", "memref.dealloc", "inside a gpu.launch"},
		{strings.ReplaceAll(launch, "%n", "%c") + " { gpu.terminator }", "gpu.launch", "at most 1024 threads"},
	} {
		refuses(t, "func.func @f(%n: index) {\n"+test.body+"\nreturn\n}", test.at, test.reason)
	}
	refuses(t, `func.func @f(%m: memref<index>) -> tensor<?xf32> {
	  %n = memref.load %m[] : memref<index>
	  %0 = tensor.empty(%n) : tensor<?xf32>
	  return %0 : tensor<?xf32>
	}`, "return", "must follow from the arguments")
}

func refuses(t *testing.T, text, at, reason string) {
	t.Helper()
	_, err := lower.Module(t.Context(), check(t, text), lower.Options{})
	refusal, ok := errors.AsType[*diag.Diagnostic](err)
	if !ok {
		t.Errorf("got %v, want a refusal of\n%s", err, text)
		return
	}
	if got := text[refusal.Span.Start:refusal.Span.End]; got != at || refusal.Code != diag.Unsupported || !strings.Contains(refusal.Message, reason) {
		t.Errorf("got %q at %s, want %q at %s", refusal.Message, got, reason, at)
	}
}

func TestBadOptionsListTheChoices(t *testing.T) {
	program := check(t, read(t, "../examples/softmax.mlir"))
	for choice, options := range map[string]lower.Options{"sm_90": {Arch: "sm_1"}, "place-syncs": {After: "x"}, "softmax": {Func: "x"}} {
		_, err := lower.Module(t.Context(), program, options)
		if _, ok := errors.AsType[*lower.OptionError](err); !ok || !strings.Contains(err.Error(), choice) {
			t.Errorf("%+v: got %v, want an OptionError that offers %s", options, err, choice)
		}
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := lower.Module(ctx, check(t, read(t, "../examples/softmax.mlir")), lower.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func TestEachPassRunsAfterWhatItNeedsAndCanBeShown(t *testing.T) {
	const ragged = "func.func @ragged(%x: tensor<?xf32>) -> tensor<?xf32> {\n%y = math.exp %x : tensor<?xf32>\nreturn %y : tensor<?xf32>\n}"
	text, docs := read(t, "../examples/softmax.mlir")+ragged, read(t, "../docs/kir.md")
	previous := lowered(t, text, lower.Options{After: "translate"}).Text().Text
	for i, p := range pass.Table {
		if p.After != "" && !slices.ContainsFunc(pass.Table[:i], func(earlier pass.Pass) bool { return earlier.Name == p.After }) {
			t.Errorf("%s runs before %s", p.Name, p.After)
		}
		if !strings.Contains(docs, "`"+p.Name+"`") {
			t.Errorf("docs/kir.md does not describe %s", p.Name)
		}
		next := lowered(t, text, lower.Options{After: p.Name}).Text().Text
		if next == previous {
			t.Errorf("%s changes nothing in the example", p.Name)
		}
		previous = next
	}
}

func TestIndicesDoNotDoubleWithEachTranspose(t *testing.T) {
	chain := func(between string) string {
		const wide, tall, flat = "tensor<6x20xf32>", "tensor<20x6xf32>", "tensor<120xf32>"
		var s script
		x, empty := "%x", s.def("tensor.empty() : %s", tall)
		for range 30 {
			x = s.def("linalg.transpose ins(%s : %s) outs(%s : %s) permutation = [1, 0]", x, wide, empty, tall)
			x = s.def("tensor.collapse_shape %s [[0, 1]] : %s into %s", x, tall, flat)
			x = s.def("tensor.expand_shape %s [[0, 1]] output_shape [6, 20] : %s into %s", x, flat, wide)
			if between != "" {
				x = s.def("%s %s : %s", between, x, wide)
			}
		}
		return "func.func @f(%x: " + wide + ") -> " + wide + " {\n" + s.String() + "return " + x + " : " + wide + "\n}"
	}
	if cuda := export(t, chain("math.exp"), lower.Options{}); len(cuda) > 100_000 {
		t.Errorf("the export has %d bytes", len(cuda))
	}
	refuses(t, chain(""), "linalg.transpose", "chain of views")
}
