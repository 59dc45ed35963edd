//go:build unix

package runner

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"irls/internal/judge"
)

var damageLine = regexp.MustCompile(`(?m)^// damage (\S+): (.+)$`)

// TestEmulation builds each program once, then runs it right and with each of its damages.
func TestEmulation(t *testing.T) {
	forEachProgram(t, func(t *testing.T, source string) {
		program := buildProgram(t, source)
		for _, seed := range []string{"", "1"} {
			if output, err := runProgram(t, program, seed, ""); err != nil || !strings.HasSuffix(output, "ok\n") {
				t.Fatalf("with seed %q the right program gave %v:\n%s", seed, err, output)
			}
		}
		for _, damage := range damageLine.FindAllStringSubmatch(source, -1) {
			t.Run(damage[1], func(t *testing.T) {
				output, err := runProgram(t, program, "", damage[1])
				if err == nil || !strings.Contains(output, damage[2]) {
					t.Errorf("got %v, want a failure with %q:\n%s", err, damage[2], output)
				}
			})
		}
	})
}

// TestProgramsAreRealCUDA keeps the emulation's headers from drifting away from CUDA's.
func TestProgramsAreRealCUDA(t *testing.T) {
	forEachProgram(t, func(t *testing.T, source string) {
		judge.Cubin(t, source, "sm_80") // fails on any error or warning
	})
}

func TestAddressSanitizer(t *testing.T) {
	t.Parallel()
	barriers := buildProgram(t, withHarness(t, readFile(t, "testdata/barriers.cu")), "-fsanitize=address")
	addresses := buildProgram(t, withHarness(t, readFile(t, "testdata/addresses.cu")), "-fsanitize=address")
	for _, program := range []string{barriers, addresses} {
		if output, err := runProgram(t, program, "", ""); err != nil || output != "ok\n" {
			t.Errorf("a right program gave %v:\n%s", err, output)
		}
	}
	if output, err := runProgram(t, addresses, "", "read-just-past"); err == nil || !strings.Contains(output, "AddressSanitizer") {
		t.Errorf("a read just past an allocation gave %v:\n%s", err, output)
	}
}

func TestSeedFixesTheOrder(t *testing.T) {
	t.Parallel()
	program := buildProgram(t, withHarness(t, `
__global__ void announce() { printf("%u.%u ", blockIdx.x, threadIdx.x); }
void test() { RUN(shape(50, 2), announce); }`))
	order := func(seed string) string {
		output, err := runProgram(t, program, seed, "")
		if err != nil {
			t.Fatalf("%v:\n%s", err, output)
		}
		return output
	}
	if first, again, other := order("7"), order("7"), order("8"); first != again || first == other {
		t.Errorf("seeds 7, 7 and 8 gave:\n%s%s%s", first, again, other)
	}
}

func forEachProgram(t *testing.T, check func(t *testing.T, source string)) {
	t.Parallel()
	paths, err := filepath.Glob("testdata/*.cu")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no programs in testdata: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			check(t, withHarness(t, readFile(t, path)))
		})
	}
}

func withHarness(t *testing.T, source string) string {
	t.Helper()
	return readFile(t, "testdata/harness.h") + "#line 1\n" + source
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func buildProgram(t *testing.T, source string, flags ...string) string {
	t.Helper()
	judge.Path(t, "c++")
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, sourceName), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	strict := []string{"-Wall", "-Wextra", "-Werror"}
	if err := buildForCPU(t.Context(), folder, Options{Source: source, Flags: append(strict, flags...)}); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(folder, programName)
}

func runProgram(t *testing.T, program, seed, damage string) (string, error) {
	cmd := exec.CommandContext(t.Context(), program, damage)
	cmd.Env = append(os.Environ(), "IRLS_SEED="+seed)
	output, err := cmd.CombinedOutput()
	return string(output), err
}
