package cudagen_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"irls/cudagen"
	"irls/internal/diag"
	"irls/internal/judge"
	"irls/internal/kir"
	"irls/internal/runner"
	"irls/internal/workspace"
	"irls/lower"
)

var update = flag.Bool("update", false, "rewrite the expected files in testdata")

func lowered(t *testing.T, path, function string) *kir.Module {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	document := workspace.Open(string(text))
	if diagnostics := document.Diagnostics(); diag.HasErrors(diagnostics) {
		t.Fatal(diagnostics)
	}
	module, err := lower.Module(t.Context(), document.Programs()[0], lower.Options{Func: function})
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func matches(t *testing.T, path, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if want, _ := os.ReadFile(path); got != string(want) {
		t.Errorf("the output differs from %s; review it after `go test ./cudagen -update`:\n%s", path, got)
	}
}

func run(t *testing.T, cuda string) (stdout, stderr string) {
	t.Helper()
	judge.Path(t, "c++")
	var out, log strings.Builder
	if err := runner.Run(t.Context(), runner.Options{Source: cuda, Device: runner.CPU, Stdout: &out, Stderr: &log}); err != nil {
		t.Fatalf("%v\n%s", err, &log)
	}
	return out.String(), log.String()
}

func TestSoftmaxAsItIsRead(t *testing.T) {
	listing := cudagen.Source(lowered(t, "../examples/softmax.mlir", "softmax"), cudagen.Options{SourceName: "softmax.mlir"})
	matches(t, "testdata/softmax.cu", listing.Text)

	lines := strings.Split(strings.TrimSuffix(listing.Text, "\n"), "\n")
	exponential := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "expf(") })
	if len(listing.Origins) != len(lines) || !slices.Equal(listing.Origins[exponential], []int{21, 24, 25}) {
		t.Errorf("%d origins for %d lines, and %v for the exponential", len(listing.Origins), len(lines), listing.Origins[exponential])
	}
}

// The signatures are promised for good, so a C++ caller that knows only the header must keep working.
func TestLaunchersAsTheyAreCalled(t *testing.T) {
	t.Parallel()
	module := lowered(t, "testdata/signatures.mlir", "")
	header := cudagen.Header(module, cudagen.Options{})
	matches(t, "testdata/signatures.h", header)

	caller, err := os.ReadFile("testdata/signatures_caller.cu")
	if err != nil {
		t.Fatal(err)
	}
	program := strings.Replace(header, "#pragma once", "", 1) + string(caller) + cudagen.Source(module, cudagen.Options{}).Text
	if got, _ := run(t, program); got != "ok\n" {
		t.Error(got)
	}
	judge.Cubin(t, program, "sm_80")
}

func TestSourceTextStaysText(t *testing.T) {
	t.Parallel()
	cuda := cudagen.Source(lowered(t, "testdata/names.mlir", ""), cudagen.Options{SourceName: "a\r\n#error b */ ??/\\", Trace: true}).Text
	got, trace := run(t, cuda)
	if want := "6\n\"%s ??/ \\ */\r\u00e9"; got != want {
		t.Errorf("it prints %q, want %q", got, want)
	}
	if want := "launch a.b\"%n a_b__n_int grid=1,1,1 block=128,1,1\n"; !strings.Contains(trace, want) {
		t.Errorf("the trace lacks %q:\n%s", want, trace)
	}
	for _, symbol := range []string{" exp_(", " write_(", " launch(", " maximum(", " Extent_(", " a_b__n(", " a_b__n_2(", " v__half(", " f_workspace_size_2("} {
		if !strings.Contains(cuda, "cudaError_t"+symbol) {
			t.Errorf("there is no launcher%s...)", symbol)
		}
	}
	judge.Cubin(t, cuda, "sm_80")
}

func TestHelpersAreRealHeaders(t *testing.T) {
	t.Parallel()
	paths, _ := filepath.Glob("helpers/*.cuh")
	var includes string
	for _, path := range paths {
		includes += `#include "` + path + "\"\n"
	}
	source := filepath.Join(t.TempDir(), "all.cu")
	if err := os.WriteFile(source, []byte(includes), 0o600); err != nil {
		t.Fatal(err)
	}
	nvcc := exec.CommandContext(t.Context(), judge.Path(t, "nvcc"), "-I.", "-Werror=all-warnings", "-c", "-o", source+".o", source)
	if output, err := nvcc.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
