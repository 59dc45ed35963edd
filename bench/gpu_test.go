package bench_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"irls/internal/judge"
)

// The script's first half exports each case, compares its header with the call that it would make,
// builds the shared library, loads it and asks it for its workspace. None of that needs a GPU.
func TestTheGPUBenchmarkBuildsItsLibraries(t *testing.T) {
	nvcc, python := judge.Path(t, "nvcc"), judge.Path(t, "python3")
	irls := buildCommand(t)
	run := func(folder string, args ...string) (string, error) {
		cmd := exec.CommandContext(t.Context(), python, append([]string{"-B", filepath.Join(folder, "run.py"), "--build-only", "--irls", irls}, args...)...)
		cmd.Env = append(os.Environ(), "PATH="+filepath.Dir(nvcc)+string(filepath.ListSeparator)+os.Getenv("PATH"))
		output, err := cmd.CombinedOutput()
		return string(output), err
	}
	sources, _ := filepath.Glob("gpu/*.mlir")
	if output, err := run("gpu"); err != nil || strings.Count(output, ": built") != len(sources) || len(sources) == 0 {
		t.Fatalf("%v\n%s", err, output)
	}

	for _, edit := range [][]string{{"%x: !matrix)", "%x: !matrix, %extra: f32)"}, {"32768", "16384"}} {
		changed := t.TempDir()
		text, err := os.ReadFile("gpu/softmax.mlir")
		if err == nil {
			err = os.CopyFS(changed, os.DirFS("gpu"))
		}
		if err == nil {
			err = os.WriteFile(filepath.Join(changed, "softmax.mlir"), []byte(strings.NewReplacer(edit...).Replace(string(text))), 0o666)
		}
		if err != nil {
			t.Fatal(err)
		}
		if output, err := run(changed, "--only", "softmax"); err == nil || !strings.Contains(output, "would be called as") {
			t.Errorf("with %q the script does not notice the signature: %v\n%s", edit[1], err, output)
		}
	}
}
