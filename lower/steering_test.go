package lower_test

import (
	"errors"
	"strings"
	"testing"

	"irls/internal/diag"
	"irls/lower"
)

func steered(body string) string {
	return "!t = tensor<256x256xf16>\n!m = memref<256x256xf16>\nfunc.func @f(%x: !t, %m: !m) -> !t {\n" + body + "\nreturn %r : !t\n}"
}

const (
	steeredSum    = "%r = arith.addf %x, %x {$} : !t"
	steeredMatmul = "%r = linalg.matmul {$} ins(%x, %x : !t, !t) outs(%x : !t) -> !t"
)

func TestKernelsFollowTheirAttributes(t *testing.T) {
	for _, c := range []struct{ body, attributes, want string }{
		{steeredSum, "irls.block = 96", "block(96)"},
		{steeredSum, "irls.vector = 2", "kVec=2"},
		{steeredSum, "irls.block = 64, irls.unknown = 1", "block(64)"},
		{"%a = math.exp %x {$} : !t\n%r = arith.addf %a, %x : !t", "irls.block = 96", "block(96)"},
		{"%a = math.exp %x {irls.block = 64} : !t\n%r = arith.addf %a, %x {$} : !t", "irls.block = 96", "block(96)"},
		{"%r = linalg.transpose ins(%x : !t) outs(%x : !t) permutation = [1, 0] {$}", "irls.block = 64", "block(64)"},
		{"linalg.exp {$} ins(%m : !m) outs(%m : !m)\n%r = tensor.cast %x : !t to !t", "irls.block = 96", "block(96)"},
		{steeredMatmul, "irls.tile = [32, 64, 16], irls.stages = 3", "matmul  grid(32)"},
	} {
		text := steered(strings.Replace(c.body, "$", c.attributes, 1))
		if kir := lowered(t, text, lower.Options{}).Text().Text; !strings.Contains(kir, c.want) {
			t.Errorf("%s: want %s in\n%s", c.attributes, c.want, kir)
		}
		hoverAgreesWithExport(t, text, true)
	}
}

func TestAnAttributeThatCannotBeFollowedIsRefusedWhereItStands(t *testing.T) {
	for _, c := range []struct{ body, attribute, value, reason string }{
		{steeredSum, "irls.block", "100", "must be a multiple of 32"},
		{steeredSum, "irls.vector", "16", "at most 8"},
		{steeredSum, "irls.tile", "[64, 64, 32]", "only a matmul has a tile"},
		{steeredSum, "irls.stages", "3", "only a matmul has stages"},
		{"%a = math.exp %x {$} : !t %r = arith.addf %a, %x {irls.block = 64} : !t", "irls.stages", "2", "only a matmul"},
		{"%a = linalg.transpose ins(%x : !t) outs(%x : !t) permutation = [1, 0] {$}\n%r = math.exp %a : !t", "irls.stages", "2", "only a matmul"},
		{"linalg.exp {$} ins(%m : !m) outs(%m : !m)\n%r = tensor.cast %x : !t to !t", "irls.stages", "2", "only a matmul"},
		{steeredMatmul, "irls.block", "96", "a power of two"},
		{steeredMatmul, "irls.tile", "[256, 256, 256]", "irls.tile cannot be followed: "},
	} {
		text := steered(strings.Replace(c.body, "$", c.attribute+" = "+c.value, 1))
		_, err := lower.Module(t.Context(), check(t, text), lower.Options{})
		refusal, ok := errors.AsType[*diag.Diagnostic](err)
		if !ok || text[refusal.Span.Start:refusal.Span.End] != c.value || !strings.Contains(refusal.Message, c.reason) {
			t.Errorf("%s = %s: have %v, want a refusal of the value with %q", c.attribute, c.value, err, c.reason)
		}
		if kernel, whyNone := hover(t, text, c.attribute); !strings.Contains(whyNone, c.reason) {
			t.Errorf("%s = %s: hover has %q, want %q", c.attribute, c.value, kernel+whyNone, c.reason)
		}
	}
}
