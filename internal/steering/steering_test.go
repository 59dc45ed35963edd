package steering_test

import (
	"fmt"
	"strings"
	"testing"

	"irls/internal/diag"
	"irls/internal/judge"
	"irls/internal/steering"
	"irls/internal/workspace"
)

// Each op has $ where its attributes go.
const (
	add     = "arith.addf %t, %t {$} : !t"
	generic = `linalg.generic {indexing_maps = [#id], iterator_types = ["parallel", "parallel"], $} outs(%t : !t) { ^bb0(%a: f32): linalg.yield %a : f32 } -> !t`
)

func program(op, attributes string) string {
	return "!t = tensor<8x8xf32>\n#id = affine_map<(i, j) -> (i, j)>\nfunc.func @f(%t: !t, %x: f32) {\n  %r = " +
		strings.Replace(op, "$", attributes, 1) + "\n  return\n}\n"
}

func requireAcceptedByMLIR(t *testing.T, programs []string) {
	t.Helper()
	if ok, why := judge.Verify(t, aliasesOnce(programs)); !ok {
		t.Errorf("mlir-opt rejects an attribute: %s", why)
	}
}

// aliasesOnce joins programs into one file, which one run of mlir-opt can judge.
func aliasesOnce(programs []string) string {
	aliases, _, _ := strings.Cut(programs[0], "func.func")
	file := aliases
	for i, text := range programs {
		file += strings.Replace(strings.TrimPrefix(text, aliases), "@f", fmt.Sprint("@f", i), 1)
	}
	return file
}

func TestEachExampleSuitsEachKindOfOp(t *testing.T) {
	var usages, programs []string
	for _, attribute := range steering.All {
		usages = append(usages, attribute.Usage())
	}
	for _, op := range []string{
		add, generic, "math.exp %t {$} : !t",
		"linalg.matmul {$} ins(%t, %t : !t, !t) outs(%t : !t) -> !t",
		"linalg.transpose ins(%t : !t) outs(%t : !t) permutation = [1, 0] {$}",
		"linalg.softmax {$} dimension(1) ins(%t : !t) outs(%t : !t) -> !t",
		"tensor.concat dim(0) %t, %t {$} : (!t, !t) -> tensor<16x8xf32>",
	} {
		text := program(op, strings.Join(usages, ", "))
		if found := workspace.Open(text).Diagnostics(); len(found) > 0 {
			t.Errorf("%s draws %v", op, found)
		}
		programs = append(programs, text)
	}
	requireAcceptedByMLIR(t, programs)
}

func TestMistakesAreWarnings(t *testing.T) {
	var programs []string
	for _, c := range []struct{ op, attributes, blamed, message, fix string }{
		{add, "irls.block = 64 : i32, irls.tile = array<i32: 8, 256, 16>, other.block = 1, irlsblock", "", "", ""},
		{add, "irls.block = 100", "100", "a multiple of 32", ""},
		{add, "irls.block = 0", "0", "a multiple of 32", ""},
		{add, "irls.block = 2048", "2048", "to 1024", ""},
		{add, "irls.block = [256]", "[256]", "as in irls.block = 256", ""},
		{add, "irls.block = 18446744073709551872 : i128", "18446744073709551872 : i128", "a multiple", ""},
		{add, "irls.block", "irls.block", "a multiple", ""},
		{add, "irls.vector = true", "true", "1, 2, 4", ""},
		{add, "irls.vector = 4.0", "4.0", "1, 2, 4", ""},
		{generic, `irls.stages = "3"`, `"3"`, "from 2 to 8", ""},
		{add, "irls.tile = 64", "64", "a list of three", ""},
		{add, "irls.tile = [64, 64]", "[64, 64]", "a list of three", ""},
		{add, "irls.tile = [64, 48, 64]", "[64, 48, 64]", "powers of two", ""},
		{generic, "irls.blok = 256", "irls.blok", "did you mean irls.block?", "irls.block"},
		{add, `"irls.stage" = 2`, `"irls.stage"`, "did you mean", "irls.stages"},
		{add, "irls.block = 32, irls.blok = 64", "irls.blok", "it knows irls.block, irls.vector", ""},
		{add, "irls.unroll = 4", "irls.unroll", "it knows", ""},
		{"arith.addf %x, %x {$} : f32", "irls.block = 256", "irls.block", "means nothing on this arith.addf", ""},
		{"tensor.empty() {$} : !t", "irls.vector = 2", "irls.vector", "means nothing", ""},
	} {
		text := program(c.op, c.attributes)
		programs = append(programs, text)
		found := workspace.Open(text).Diagnostics()
		if len(found) != min(len(c.blamed), 1) {
			t.Errorf("%s draws %v", c.attributes, found)
			continue
		}
		for _, d := range found {
			fix := ""
			for _, offer := range d.Fixes {
				if fix = offer.Edits[0].Text; offer.Edits[0].Span != d.Span {
					t.Errorf("%s: the fix edits %v", c.attributes, offer.Edits[0].Span)
				}
			}
			if blamed := text[d.Span.Start:d.Span.End]; d.Severity != diag.Warning || blamed != c.blamed || !strings.Contains(d.Message, c.message) || fix != c.fix {
				t.Errorf("%s draws the %s %q at %q, with the fix %q", c.attributes, d.Severity, d.Message, blamed, fix)
			}
		}
	}
	requireAcceptedByMLIR(t, programs)
}
