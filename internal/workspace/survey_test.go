package workspace_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"irls/internal/workspace"
)

func TestSurvey(t *testing.T) {
	folder := t.TempDir()
	path := func(name string) string { return filepath.Join(folder, name) }
	write := func(name, text string) {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path(name)), 0o777), os.WriteFile(path(name), []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	var survey workspace.Survey[string]
	reads := 0
	summarize := func(_ string, d *workspace.Document) string {
		reads++
		return d.Text().String()
	}
	expect := func(wantReads int, want map[string]string) {
		t.Helper()
		reads = 0
		have, err := survey.Run(t.Context(), []string{folder, path("absent")}, summarize)
		if diff := cmp.Diff(want, have); err != nil || diff != "" || reads != wantReads {
			t.Errorf("error %v after %d reads, want %d\n%s", err, reads, wantReads, diff)
		}
	}
	write("a.mlir", "// a")
	write("deep/b.mlir", "// b")
	write(".git/hidden.mlir", "// hidden")
	write("notes.txt", "// notes")
	write("huge.mlir", strings.Repeat("\n", 8<<20+1))
	expect(2, map[string]string{path("a.mlir"): "// a", path("deep/b.mlir"): "// b"})
	expect(0, map[string]string{path("a.mlir"): "// a", path("deep/b.mlir"): "// b"})

	write("a.mlir", "// changed")
	if err := os.RemoveAll(path("deep")); err != nil {
		t.Fatal(err)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := survey.Run(cancelled, []string{folder}, summarize); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled run gives %v", err)
	}
	expect(1, map[string]string{path("a.mlir"): "// changed"})
}
