package semantic_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/judge"
	"irls/internal/opdef"
	"irls/internal/source"
	"irls/internal/workspace"
	"irls/semantic"
)

// The files in testdata/check hold cases between "// -----" lines. A case draws no error or
// warning, except on a line that ends in one of
//
//	// error: CODE part of the message
//	// warning: CODE part of the message
//
// where the part is optional. With "fixes" before the colon, the first fix must leave no error.
var marker = regexp.MustCompile(`// (error|warning)( fixes)?: ([a-z-]+) ?(.*)`)

type checkCase struct {
	file string
	line int // of its first, from 1
	text string
}

func (c checkCase) String() string { return fmt.Sprintf("%s:%d", filepath.Base(c.file), c.line) }
func (c checkCase) rejected() bool { return strings.Contains(c.text, "// error") }

var statedArch = regexp.MustCompile(`// arch: (\w+)|$`)

// arch returns the target that a comment such as "// arch: sm_75" gives a case, or "".
func (c checkCase) arch() string { return statedArch.FindStringSubmatch(c.text)[1] }

// MLIR does not know the tir dialect, so it cannot judge those cases.
const coreCases, tirCases = "../testdata/check/*.mlir", "../testdata/tir/check/*.mlir"

func caseFiles(t testing.TB) []string {
	return append(filesLike(t, coreCases), filesLike(t, tirCases)...)
}

func filesLike(t testing.TB, pattern string) []string {
	files, err := filepath.Glob(pattern)
	if err != nil || len(files) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	return files
}

func readCases(t testing.TB, files ...string) (cases []checkCase) {
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		line := 1
		for text := range strings.SplitSeq(string(content), "// -----\n") {
			cases = append(cases, checkCase{file, line, text})
			line += strings.Count(text, "\n") + 1
		}
	}
	return cases
}

func eachFile(t *testing.T, files []string, test func(t *testing.T, file string)) {
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".mlir"), func(t *testing.T) { test(t, file) })
	}
}

func applyFix(text string, fix diag.Fix) string {
	edits := slices.SortedFunc(slices.Values(fix.Edits), func(a, b source.Edit) int { return int(b.Span.Start - a.Span.Start) })
	for _, edit := range edits {
		text = text[:edit.Span.Start] + edit.Text + text[edit.Span.End:]
	}
	return text
}

func TestCasesDrawTheirFindings(t *testing.T) {
	eachFile(t, caseFiles(t), func(t *testing.T, file string) {
		for _, c := range readCases(t, file) {
			document, lines := workspace.Open(c.text), strings.Split(c.text, "\n")
			for _, d := range document.DiagnosticsFor(c.arch()) {
				if d.Severity > diag.Warning {
					continue
				}
				line, _ := document.Text().Position(d.Span.Start)
				want := marker.FindStringSubmatch(lines[line])
				lines[line] = ""
				if want == nil || want[1] != d.Severity.String() || want[3] != string(d.Code) || !strings.Contains(d.Message, want[4]) {
					t.Errorf("%s:%d: unexpected %s: %s %s", file, c.line+int(line), d.Severity, d.Code, d.Message)
				} else if want[2] != "" && (len(d.Fixes) == 0 || diag.HasErrors(workspace.Open(applyFix(c.text, d.Fixes[0])).Diagnostics())) {
					t.Errorf("%s:%d: no fix, or one that leaves an error: %+v", file, c.line+int(line), d.Fixes)
				}
			}
			for i, line := range lines {
				if missing := marker.FindString(line); missing != "" {
					t.Errorf("%s:%d: missing %s", file, c.line+i, missing)
				}
			}
		}
	})
}

func TestMLIRGivesTheSameVerdicts(t *testing.T) {
	opt, failure := judge.Path(t, "mlir-opt"), regexp.MustCompile(`(?m)^\S+\.mlir:(\d+):\d+: error: .*`)
	eachFile(t, filesLike(t, coreCases), func(t *testing.T, file string) {
		command := exec.Command(opt, "--allow-unregistered-dialect", "--split-input-file", "--mlir-print-op-generic", "--mlir-print-debuginfo", file)
		var complaints strings.Builder
		command.Stderr = &complaints
		generic, _ := command.Output() // It fails if any case does.
		if strings.Contains(complaints.String(), "Stack dump") {
			t.Fatalf("mlir-opt crashed:\n%s", complaints.String())
		}
		failures := failure.FindAllStringSubmatch(complaints.String(), -1)
		printed := strings.Split(string(generic), "// -----\n")
		for n, c := range readCases(t, file) {
			// Some errors have no location, but a rejected case always prints nothing.
			rejected, why := printed[n] == "", "it reports no error on these lines"
			i := slices.IndexFunc(failures, func(match []string) bool {
				line, _ := strconv.Atoi(match[1])
				return c.line <= line && line < c.line+strings.Count(c.text, "\n")
			})
			if i >= 0 {
				why = failures[i][0]
			}
			if rejected != c.rejected() {
				t.Errorf("%s: mlir-opt disagrees: %s", c, why)
			}
		}
		document := workspace.Open(string(generic))
		for _, d := range document.Diagnostics() {
			if line, _ := document.Text().Position(d.Span.Start); d.Severity == diag.Error {
				t.Errorf("false error in generic form: %s\n%s", d.Message, document.Text().LineText(line))
			}
		}
	})
}

func TestEachOpHasAnAcceptedAndARejectedCase(t *testing.T) {
	accepted, rejected := map[string]bool{}, map[string]bool{}
	for _, c := range readCases(t, caseFiles(t)...) {
		document := workspace.Open(c.text)
		for _, d := range document.Diagnostics() {
			if op, _ := document.At(d.Span.Start); op != nil && d.Severity == diag.Error {
				if op.Kind == ir.LabelStmt {
					op = op.Owner()
				}
				rejected[op.Name] = true
			}
		}
		for op := range document.Programs()[0].Root().Walk() {
			if def := opdef.Of(op.Stmt); def != nil && !c.rejected() && !op.Implicit && (!op.Generic || def.Format == "" && def.Parse == nil) {
				accepted[op.Name] = true
			}
		}
	}
	for _, name := range slices.Sorted(semantic.Core().OpNames()) {
		if !accepted[name] {
			t.Errorf("%s has no accepted case in custom form", name)
		}
		if !rejected[name] {
			t.Errorf("%s has no rejected case", name)
		}
	}
}

func TestEachOpIsDocumentedAndHasAValidFormat(t *testing.T) {
	for name := range semantic.Core().OpNames() {
		def := semantic.Core().Def(name)
		if !strings.HasSuffix(def.Doc, ".") {
			t.Errorf("%s has no sentence of documentation", name)
		}
		if err := def.CheckFormat(); err != nil {
			t.Error(err)
		}
	}
}
