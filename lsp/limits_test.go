//go:build linux && !race

package lsp

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// A strain is a text at or past a limit, or one that is cheap unless something is quadratic.
type strain struct {
	text string // Every request is tried at each ‸.
	code string // of its first error, if it has any
}

func strains() map[string]strain {
	const n, huge = 20_000, "tensor<4000000000x4000000000xf32>"
	many := func(text string) string { return strings.Repeat(text, n) }
	numbered := func(count int, format string) string {
		var b strings.Builder
		for i := range count {
			fmt.Fprintf(&b, format, i, i+1)
		}
		return b.String()
	}
	in := func(body string) string { return "func.func ‸@f(%x: f32) {\n" + body + "\nreturn\n}\n" }
	nested := func(depth int) string {
		return in(strings.Repeat("scf.execute_region {\n", depth) + "%y = ‸math.exp ‸%x : f32\n" + strings.Repeat("scf.yield }\n", depth))
	}
	return map[string]strain{
		"regions at the limit": {nested(250), ""},
		"regions":              {nested(n), "limit-exceeded"},
		"arrays":               {"‸#a = " + many("[") + "‸" + many("]"), "limit-exceeded"},
		"tuples":               {in(`%y = "a.b"() : () -> ‸` + many("tuple<") + "‸f32" + many(">")), "limit-exceeded"},
		"parentheses":          {"#a = ‸affine_map<(d0) -> (" + many("(") + "‸d0" + many(")") + ")>", "limit-exceeded"},
		"open function types":  {"!a = " + many("() -> (") + "‸", "limit-exceeded"},
		"open locations":       {in(`"a.b"() : () -> () loc(` + many("callsite(") + `‸"a":1:1`), "limit-exceeded"},
		"rank":                 {in("%y = ‸tensor.empty() : ‸tensor<" + many("1x") + "f32>"), "limit-exceeded"},
		"doubling aliases":     {"!t0 = f32\n" + numbered(100, "!t%[2]d = tuple<!t%[1]d, !t%[1]d>\n") + "func.func private ‸@f(‸!t100)", "limit-exceeded"},
		"result number":        {in("‸%0:2 = a.b\n%1 = arith.addf ‸%0#4000000000, %0#‸1 : f32"), "syntax-error"},
		"result count":         {in("‸%0:2000000000 = a.b\n%1 = math.exp ‸%0#1999999999 : ‸f32"), ""},
		"dimensions":           {in("‸%c = arith.constant dense<1.0> : " + huge + "\n%y = ‸math.exp ‸%c : ‸" + huge), ""},
		"lanes":                {in("%v = vector.broadcast %x : f32 to vector<200000000xf32>\n‸vector.print ‸%v : vector<200000000xf32>"), ""},
		"one line":             {numbered(n, `func.func @"é%[1]d"() { return } `) + in(""), ""},
		"regions of one op":    {in("a.b %x " + many("{\n c.d %x\n} %x ") + "‸%x"), ""},
	}
}

// TestLimits runs itself in a process whose memory and time are capped, far above what it needs.
func TestLimits(t *testing.T) {
	const capped = "IRLS_TEST_IS_CAPPED"
	if os.Getenv(capped) == "" {
		child := exec.Command("sh", "-c", `ulimit -v 3000000 && ulimit -t 60 && exec timeout 500 "$0" -test.run '^TestLimits$'`, os.Args[0])
		child.Env = append(os.Environ(), capped+"=1", "GOMAXPROCS=2")
		if output, err := child.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%.4000s", err, output)
		}
		return
	}
	for name, c := range strains() {
		t.Run(name, func(t *testing.T) {
			pieces := strings.Split(c.text, "‸")
			text := clientText{content: strings.Join(pieces, "")}
			e := start(t, fmt.Sprintf(everyCapability, "utf-16"), text.content)
			var errors []string
			for _, d := range e.diagnostics().Diagnostics {
				if d.Severity == 1 {
					errors = append(errors, d.Code)
				}
			}
			if first := strings.Join(errors[:min(1, len(errors))], ""); first != c.code || slices.Contains(errors, "internal-error") {
				t.Errorf("have %q, want %q", errors, c.code)
			}
			offset := 0
			for _, piece := range pieces[:len(pieces)-1] {
				offset += len(piece)
				e.try(queries(), text, offset)
			}
			e.notify("textDocument/didClose", object{"textDocument": e.document()})
		})
	}
}
