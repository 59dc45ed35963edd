package lower_test

import (
	"errors"
	"flag"
	"path/filepath"
	"strings"
	"testing"

	"irls/cudagen"
	"irls/internal/judge"
	"irls/internal/kir"
	"irls/internal/runner"
	"irls/lower"
)

var sanitized = flag.String("sanitize", "../examples/softmax.mlir", "the programs to run under AddressSanitizer, as globs with spaces between")

// withoutWorkspace exports a program with an allocation for each temporary. In the workspace, an overrun
// would land in the next slice and go unseen.
func withoutWorkspace(t *testing.T, text string) string {
	t.Helper()
	module := lowered(t, text, lower.Options{})
	for _, f := range module.Funcs {
		for stmt := range f.Body.All() {
			if s, ok := stmt.(*kir.Allocate); ok && s.Lifetime == kir.Workspace {
				s.Lifetime, s.At = kir.Scoped, nil
			}
		}
	}
	return cudagen.Source(module, cudagen.Options{}).Text
}

func sanitize(t *testing.T, cuda string) (stdout, stderr string, err error) {
	t.Helper()
	judge.Path(t, "c++")
	var out, log strings.Builder
	err = runner.Run(t.Context(), runner.Options{Source: cuda, Device: runner.CPU, Flags: []string{"-fsanitize=address"}, Stdout: &out, Stderr: &log})
	return out.String(), log.String(), err
}

func TestProgramsStayWithinTheirBuffers(t *testing.T) {
	for pattern := range strings.FieldsSeq(*sanitized) {
		paths, err := filepath.Glob(pattern)
		if len(paths) == 0 {
			t.Fatalf("no file matches %s (%v)", pattern, err)
		}
		for _, path := range paths {
			t.Run(filepath.Base(path), func(t *testing.T) {
				t.Parallel()
				text := read(t, path)
				got, log, err := sanitize(t, withoutWorkspace(t, text))
				if err := errors.Join(err, judge.SameNumbers(got, expected(t, text), tolerance)); err != nil || log != "" {
					t.Errorf("%v\n%s", err, log)
				}
			})
		}
	}
}

func TestLaunchersStayWithinTheirOperands(t *testing.T) {
	t.Parallel()
	if _, log, err := sanitize(t, trafficProgram(t)); err != nil || log != "" {
		t.Errorf("%v\n%s", err, log)
	}
}

func TestTheSanitizerSeesOneElementPastATemporary(t *testing.T) {
	t.Parallel()
	_, log, err := sanitize(t, withoutWorkspace(t, `func.func @main() {
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %m = memref.alloc() : memref<7xf16>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c7, %sy = %c1, %sz = %c1) {
    %next = arith.addi %tx, %c1 : index
    %x = memref.load %m[%next] : memref<7xf16>
    gpu.barrier
    memref.store %x, %m[%tx] : memref<7xf16>
    gpu.terminator
  }
  return
}`))
	if err == nil || !strings.Contains(log, "AddressSanitizer") {
		t.Errorf("got %v:\n%s", err, log)
	}
}
