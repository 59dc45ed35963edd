package workspace

import (
	"errors"
	"strings"
	"testing"

	"irls/internal/diag"
)

func TestOnlyTheErrorsOfItsOwnPartRefuseAFunction(t *testing.T) {
	const warning, mistake, separator = "arith.constant 1.0e9 : f16\n", "arith.constant 1 : f32\n", "// -----\n"
	function := func(body string) string { return "func.func @f() {\n" + body + "return\n}\n" }
	tooDeep := "arith.constant " + strings.Repeat("[", 300) + "\n"
	for name, c := range map[string]struct {
		text string
		want diag.Code
	}{
		"many warnings":                {function(strings.Repeat(warning, 1100)), ""},
		"an error after many warnings": {function(strings.Repeat(warning, 1100) + "return %x : f32\n"), diag.UndefinedValue},
		"many errors in another part":  {strings.Repeat(mistake, 1100) + separator + function(""), ""},
		"and one in this":              {strings.Repeat(mistake, 1100) + separator + function("return %x : f32\n"), diag.UndefinedValue},
		"a limit in another part":      {tooDeep + separator + function(""), ""},
		"a limit in this part":         {function(tooDeep), diag.LimitExceeded},
		"an error that is expected":    {function("// expected-error @+1 {{}}\nreturn %x : f32\n"), diag.UndefinedValue},
		"bytecode":                     {"ML\xefR", diag.NotText},
		"bytecode read as Latin-1":     {"MLïR", diag.NotText},
	} {
		_, err := Open(c.text).CUDA(t.Context(), Request{Func: "f"})
		var have diag.Code
		if refusal, ok := errors.AsType[*Refusal](err); ok && refusal.Diagnostics[0].Severity == diag.Error {
			have = refusal.Diagnostics[0].Code
		} else if err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if have != c.want {
			t.Errorf("%s: refused with %q, want %q", name, have, c.want)
		}
	}
}

func TestTheCountOfOneFindingIsSingular(t *testing.T) {
	found := Open(strings.Repeat("arith.constant 1.0e9 : f16\n", 1001)).Diagnostics()
	if last := found[len(found)-1]; !strings.HasPrefix(last.Message, "1 finding after this one is not shown") || last.Severity != diag.Warning {
		t.Errorf("have the %s %q", last.Severity, last.Message)
	}
}
