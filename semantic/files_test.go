package semantic_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"irls/internal/diag"
	"irls/internal/workspace"
)

// summary lists the findings of a text as "line severity code".
func summary(text string) string {
	document := workspace.Open(text)
	var found []string
	for _, d := range document.Diagnostics() {
		line, _ := document.Text().Position(d.Span.Start)
		found = append(found, fmt.Sprint(line+1, " ", d.Severity, " ", d.Code))
	}
	return strings.Join(found, "; ")
}

func TestFilesAsEngineersKeepThem(t *testing.T) {
	const f = "func.func private @f()\n"
	const call = "func.func @g() {\n  call @f() : () -> ()\n  return\n}\n"
	for name, c := range map[string]struct{ text, want string }{
		"parts are independent":      {f + "// -----\n" + f + "// -----\n" + call, "6 error undefined-symbol"},
		"a part lacks a brace":       {"func.func @f() {\n  return\n// -----\nfunc.func @f() {\nreturn\n  }\n", "2 error syntax-error"},
		"a longer rule is a comment": {f + "// ----------\n" + call, ""},
		"a separator inside braces":  {"module {\n" + f + "// -----\n" + call + "}\n", ""},
		"a log of passes": {
			"// -----// IR Dump After CSE (cse) //----- //\n" + call + "\n// -----// IR Dump Before DCE (dce) ('func.func' operation: @g) //----- //\n" + call, "",
		},
		"a log without the module": {
			"// -----// IR Dump After CSE (cse) //----- //\nfunc.func @g(%n: index) {\n  gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)\n  return\n}\n" +
				"// -----// IR Dump After CSE (cse) //----- //\ngpu.func @k() kernel {\n  gpu.return\n}\n", "",
		},
		"an expected error":           {"// expected-error @+1 {{public}}\nfunc.func @f()\n", "2 hint invalid-symbol"},
		"one expected below":          {"// expected-error @below {{a}}\n// expected-note @below {{b}}\nfunc.func @f()\n", "3 hint invalid-symbol"},
		"one expected on its line":    {"func.func @f() // expected-error {{public}}\nfunc.func @g()\n", "1 hint invalid-symbol; 2 error invalid-symbol"},
		"one note for each dialect":   {"a.x\nb.x\na.y\n// -----\na.z\n", "1 information unchecked-op; 2 information unchecked-op"},
		"inside an unknown op":        {"my.loop %i to %n {\n  %a = arith.addi %i, %i : index\n  arith.addi %a, %b : index\n  yield\n}\n", "1 information unchecked-op; 3 error undefined-value"},
		"an unknown op, ill indented": {"module {\n    my.op {\n  size = 1\n  } : i32\n}\n", "2 information unchecked-op"},
		"the symbol of an unknown op": {"my.func @f() {\n}\n" + call, "1 information unchecked-op"},
		"bytecode":                    {"ML\xefR\x0dMLIR22", "1 error not-text"},
		"nothing":                     {"", ""},
	} {
		if have := summary(c.text); have != c.want {
			t.Errorf("%s: have %q, want %q", name, have, c.want)
		}
	}
}

func TestSavingAFileAnotherWayChangesNothing(t *testing.T) {
	for _, c := range readCases(t, caseFiles(t)...) {
		want := summary(c.text)
		for name, text := range map[string]string{
			"CRLF":      strings.ReplaceAll(c.text, "\n", "\r\n"),
			"a BOM":     "\uFEFF" + c.text,
			"tabs":      strings.ReplaceAll(c.text, "  ", "\t"),
			"comments":  strings.ReplaceAll(c.text, "\n", " // naïve } \"日本\n"),
			"no ending": strings.TrimRight(c.text, "\n"),
		} {
			if have := summary(text); have != want {
				t.Errorf("%s with %s: have %q, want %q", c, name, have, want)
			}
		}
	}
}

func TestLimits(t *testing.T) {
	nest := func(open, inner, closer string, n int) string {
		return strings.Repeat(open, n) + inner + strings.Repeat(closer, n)
	}
	doubling := "!t0 = i32\n"
	for i := range 70 {
		doubling += fmt.Sprintf("!t%d = tuple<!t%d, !t%[2]d>\n", i+1, i)
	}
	for name, c := range map[string]struct {
		text string
		want diag.Code
	}{
		"256 regions":    {nest("module {\n", "", "}\n", 256), ""},
		"deep regions":   {nest("module {\n", "", "}\n", 100000), diag.LimitExceeded},
		"deep arrays":    {"#a = " + nest("[", "", "]", 1000000), diag.LimitExceeded},
		"deep tuples":    {"!t = " + nest("tuple<", "i1", ">", 100000), diag.LimitExceeded},
		"deep functions": {"!t = " + strings.Repeat("() -> (", 100000), diag.LimitExceeded},
		"deep maps":      {"#m = affine_map<(i) -> " + nest("(", "i", ")", 100000) + ">", diag.LimitExceeded},
		"deep elements":  {"#d = dense<" + nest("[", "1", "]", 100000) + "> : tensor<1xi8>", diag.LimitExceeded},
		"rank 64":        {"!t = tensor<" + strings.Repeat("1x", 64) + "f32>", ""},
		"rank 65":        {"!t = tensor<" + strings.Repeat("1x", 65) + "f32>", diag.LimitExceeded},
		"aliases":        {doubling, diag.LimitExceeded},
		"a huge number":  {"func.func @f(%0: i32) -> i32 {\n  return %0#4000000000 : i32\n}", diag.SyntaxError},
		"a huge count":   {"%0:2000000000 = arith.constant 1 : i32", diag.CountMismatch},
		"a huge splat":   {"%0 = arith.constant dense<1> : tensor<4000000000x4000000000xi8>", ""},
	} {
		var want, have []diag.Code
		if c.want != "" {
			want = append(want, c.want)
		}
		for _, d := range errorsIn(c.text) {
			have = append(have, d.Code)
		}
		if !slices.Equal(have, want) {
			t.Errorf("%s: have %v, want %v", name, have, want)
		}
	}
}

func TestAThousandDiagnosticsAndACount(t *testing.T) {
	errors := errorsIn(strings.Repeat("arith.constant 1 : f32\n", 1500))
	if last := errors[len(errors)-1]; len(errors) != 1001 || last.Code != diag.LimitExceeded || !strings.HasPrefix(last.Message, "500 findings") {
		t.Errorf("have %d errors, the last being %q", len(errors), last.Message)
	}
}
