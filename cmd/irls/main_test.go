package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"irls/internal/judge"
)

const softmax = "../../examples/softmax.mlir"

const misspelt = "func.func @f(%value: i32) -> i32 {\n\t\"é.x\"() : () -> ()  return %valeu : i32\n}\n"

func TestCommandsAndTheirStatuses(t *testing.T) {
	const overflow, foreign = "%0 = arith.constant 1.0e9 : f16", "func.func @f() {\n  my.op\n  return\n}"
	initialize := `{"jsonrpc": "2.0", "method": "exit"}`
	for _, c := range []struct {
		args, stdin string
		status      int
		says        string
	}{
		{"check " + softmax, "", 0, ""},
		{"check -", overflow, 0, "warning: 1.0e9 overflows f16"},
		{"check - --werror", overflow, 1, "[literal-range]"},
		{"check --format github -", misspelt, 1, "::error file=<stdin>,line=2,col=29,endLine=2,endColumn=35,title=undefined-value::%25valeu is"},
		{"check " + softmax + " --werror --format json -", overflow, 1, `"code":"literal-range"`},
		{"emit -o - " + softmax, "", 0, "__shfl_xor_sync"},
		{"check -- --werror", "", 2, "open --werror"},
		{"check absent.mlir " + softmax, "", 2, "absent.mlir"},
		{"check --arch sm_1 -", "", 2, "sm_80"},
		{"check", "", 2, "irls help"},
		{"chekc a.mlir", "", 2, "check"},
		{"lower " + softmax + " --func softmax --arch sm_90", "", 0, "allreduce"},
		{"lower --after nothing " + softmax, "", 2, "nothing"},
		{"emit " + softmax, "", 0, "__shfl_xor_sync"},
		{"emit --func absent " + softmax, "", 2, "softmax"},
		{"emit -", foreign, 1, "<stdin>:2:3: error: "},
		{"emit -", "func.func @f() // expected-error {{public}}", 1, "must be declared private"},
		{"emit -", "func.func private @f()\n// -----\nfunc.func private @f()", 1, "independent parts"},
		{"run -", "func.func private @f()", 1, "no func.func @main"},
		{"explain type-mismatch", "", 0, "```diff"},
		{"explain arith.addf", "", 0, "Operands:"},
		{"explain addf", "", 2, "did you mean arith.addf?"},
		{"explain nothing", "", 2, "syntax-error"},
		{"version", "", 0, "irls "},
		{"--version", "", 0, "\nbuilt with go1."},
		{"completion tcsh", "", 2, "zsh"},
		{"help emit", "", 0, "--header"},
		{"--log=verbose --pretty", fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(initialize), initialize), -1, "method=exit"},
		{"", "", 0, ""},
	} {
		have := irls(t, c.stdin, strings.Fields(c.args)...)
		if output := have.stdout + have.stderr; have.status != c.status && c.status >= 0 || !strings.Contains(output, c.says) || c.says == "" && output != "" {
			t.Errorf("irls %s: have %+v, want status %d and %q", c.args, have, c.status, c.says)
		}
	}
}

func TestTextShowsTheLineTheCaretAndTheFix(t *testing.T) {
	want := `<stdin>:2:29: error: %valeu is not defined; did you mean %value? [undefined-value]
    2 |     "é.x"() : () -> ()  return %valeu : i32
      |                                ^~~~~~
<stdin>:1:14: note: %value is defined here, and never used
    1 | func.func @f(%value: i32) -> i32 {
      |              ^~~~~~
      fix: Change to %value
      fix: Rename %value to %valeu
`
	if have := irls(t, misspelt, "check", "-"); !strings.HasSuffix(have.stdout, want) {
		t.Errorf("have\n%s", have.stdout)
	}
}

func TestEachEncodingInAFolderGivesTheSameJSON(t *testing.T) {
	folder := t.TempDir()
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(misspelt)
	writeFile(t, folder+"/a.mlir", misspelt)
	writeFile(t, folder+"/b/crlf.mlir", "\uFEFF"+strings.ReplaceAll(misspelt, "\n", "\r\n"))
	writeFile(t, folder+"/c.mlir", utf16)
	for _, other := range []string{"notes.txt", "._a.mlir", ".#a.mlir"} {
		writeFile(t, filepath.Join(folder, other), misspelt)
	}
	have := irls(t, "", "check", folder, "--format", "json")
	var files []string
	for line := range strings.Lines(have.stdout) {
		var d jsonDiagnostic
		if err := json.Unmarshal([]byte(line), &d); err != nil {
			t.Fatal(err)
		}
		if d.Severity == "error" && d.Line == 2 && d.Column == 29 && d.EndColumn == 35 && d.Related[0].Line == 1 && d.Related[0].Column == 14 {
			files = append(files, filepath.Base(d.File))
		}
	}
	if have.status != 1 || strings.Join(files, " ") != "a.mlir crlf.mlir c.mlir" {
		t.Errorf("have %+v", have)
	}
}

func TestRunPrintsWhatMLIRRunnerDoes(t *testing.T) {
	judge.Path(t, "c++")
	program, err := os.ReadFile(softmax)
	if err != nil {
		t.Fatal(err)
	}
	have := irls(t, "", "run", softmax, "--trace")
	if err := judge.SameNumbers(have.stdout, judge.Reference(t, string(program)), 1e-4); err != nil || have.status != 0 {
		t.Errorf("have %+v: %v", have, err)
	}
	if !strings.HasPrefix(have.stderr, "irls: running on ") || !strings.Contains(have.stderr, "\nlaunch softmax ") {
		t.Errorf("standard error has %q", have.stderr)
	}
}

func TestAMissingCompilerIsNamed(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	t.Setenv("CXX", "")
	if have := irls(t, "", "run", "--on", "cpu", softmax); have.status != exitUsage || !strings.Contains(have.stderr, "g++") {
		t.Errorf("have %+v", have)
	}
}
