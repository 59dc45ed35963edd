package hazard_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"irls/internal/diag"
	"irls/internal/judge"
	"irls/internal/workspace"
)

// filesIn returns the text of each file that some patterns match, by its path.
func filesIn(t testing.TB, patterns ...string) map[string]string {
	files := map[string]string{}
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(pattern)
		if len(paths) == 0 {
			t.Fatalf("nothing matches %s", pattern)
		}
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			files[path] = string(text)
		}
	}
	return files
}

func cases(t testing.TB) map[string]string {
	return filesIn(t, "testdata/*.mlir", "testdata/small/*.mlir")
}

func lineOf(text string, d *diag.Diagnostic) int { return strings.Count(text[:d.Span.Start], "\n") + 1 }

func spell(text string, diagnostics []*diag.Diagnostic) (lines []string) {
	for _, d := range diagnostics {
		lines = append(lines, fmt.Sprintf("%d: %s: %s", lineOf(text, d), d.Code, d.Message))
	}
	return lines
}

var mark = regexp.MustCompile(`// finding: ([\w-]+)(?: "(.*)")?`)

func TestEachFindingIsMarked(t *testing.T) {
	for path, text := range cases(t) {
		found := workspace.Open(text).Check("")
		for i, line := range strings.Split(text, "\n") {
			if m := mark.FindStringSubmatch(line); m != nil {
				at := slices.IndexFunc(found, func(d *diag.Diagnostic) bool {
					return lineOf(text, d) == i+1 && string(d.Code) == m[1] && strings.Contains(d.Message, m[2])
				})
				if at < 0 {
					t.Errorf("%s:%d: there is no %s %q", path, i+1, m[1], m[2])
				} else {
					found = slices.Delete(found, at, at+1)
				}
			}
		}
		for _, line := range spell(text, found) {
			t.Errorf("%s:%s", path, line)
		}
	}
}

func applied(text string, fix diag.Fix) string {
	for _, edit := range slices.Backward(fix.Edits) {
		text = text[:edit.Span.Start] + edit.Text + text[edit.Span.End:]
	}
	return text
}

func TestEachFixMendsItsFindingAndDrawsNoOther(t *testing.T) {
	offered, mended := map[string]int{}, []string(nil)
	for path, clean := range cases(t) {
		for _, text := range []string{clean, strings.NewReplacer("\n", "\r\n", "  ", "\t").Replace(clean)} {
			found := workspace.Open(text).Check("")
			for _, d := range found {
				if len(d.Fixes) == 0 || d.Severity == diag.Error {
					continue
				}
				offered[strings.Fields(d.Fixes[0].Title)[0]]++
				after := applied(text, d.Fixes[0])
				if left := workspace.Open(after).Check(""); len(left) != len(found)-1 || diag.HasErrors(left) != diag.HasErrors(found) {
					t.Errorf("%s:%d: %q leaves %q", path, lineOf(text, d), d.Fixes[0].Title, spell(after, left))
				}
				if text != clean && strings.Count(after, "\n") != strings.Count(after, "\r\n") {
					t.Errorf("%s:%d: the fix mixes line ends", path, lineOf(text, d))
				} else if text == clean && !strings.Contains(text, "tir.") {
					mended = append(mended, after)
				}
			}
		}
	}
	if offered["Insert"] == 0 || offered["Guard"] == 0 || offered["Pad"] == 0 {
		t.Errorf("the fixes are %v", offered)
	}
	if accepted, why := judge.Verify(t, "module {\n"+strings.Join(mended, "}\nmodule {\n")+"}\n"); !accepted {
		t.Errorf("mlir-opt rejects a mended file: %s", why)
	}
}

func TestTheLimitOfSharedMemoryIsTheTargets(t *testing.T) {
	text := strings.ReplaceAll(cases(t)["testdata/small/staging-size-ok.mlir"], "32x256xf32", "128x256xf32")
	d := workspace.Open(text)
	for arch, want := range map[string]int{"sm_75": 1, "sm_80": 0, "sm_86": 1, "sm_90": 0} {
		_, err := d.CUDA(context.Background(), workspace.Request{Arch: arch})
		if found := d.Check(arch); len(found) != want || (err != nil) != (want == 1) {
			t.Errorf("%s: have %q, and export says %v", arch, spell(text, found), err)
		}
	}
}

func TestExportRefusesWhatCanNeverLaunch(t *testing.T) {
	for _, sizes := range [][6]int{{1, 1, 1, 64, 32, 1}, {1, 1, 1, 1, 1, 65}, {1, 1, 1, 0, 1, 1}, {1, 65536, 1, 1, 1, 1}, {1, 1, 65536, 1, 1, 1}, {1 << 31, 1, 1, 1, 1, 1}} {
		text := "func.func @f() {\n"
		for i, n := range sizes {
			text += fmt.Sprintf("%%n%d = arith.constant %d : index\n", i, n)
		}
		text += "gpu.launch blocks(%a, %b, %c) in (%d = %n0, %e = %n1, %f = %n2) threads(%g, %h, %i) in (%j = %n3, %k = %n4, %l = %n5) {\ngpu.terminator\n}\nreturn\n}\n"
		d := workspace.Open(text)
		_, err := d.CUDA(context.Background(), workspace.Request{})
		refusal, refused := errors.AsType[*workspace.Refusal](err)
		if found := d.Check(""); len(found) != 1 || found[0].Code != diag.LaunchLimit || !refused || refusal.Error() != found[0].Message {
			t.Errorf("%v: have %q, and export says %v", sizes, spell(text, found), err)
		}
	}
}
