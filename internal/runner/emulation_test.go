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
	addresses := buildProgram(t, withHarness(t, readFile(t, "testdata/addresses.cu")), "-fsanitize=address")
	grids := buildProgram(t, withHarness(t, readFile(t, "testdata/grids.cu")), "-fsanitize=address")
	for _, program := range []string{grids, addresses} {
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

func TestTrafficIsCountedExactly(t *testing.T) {
	t.Parallel()
	judge.Path(t, "c++")
	var log strings.Builder
	err := Run(t.Context(), Options{Device: CPU, Traffic: true, Stderr: &log, Source: withHarness(t, `
#include <cuda_fp16.h>
__global__ void move(float *x, __half *y, float4 *z) {
  __shared__ float4 staged[8];
  const int i = threadIdx.x;
  x[i] = x[i] * x[i];
  atomicAdd(&x[i], 1.0f);
  y[i] = __float2half(__half2float(y[i + 8]));
  irls_emulation::cp_async(&staged[i], &z[i], 16, 12);
  irls_emulation::cp_async_commit();
  irls_emulation::cp_async_wait(0);
  z[i + 8] = staged[i];
  memcpy(&staged[i], &z[i], 3);
}
void test() {
  float *x = managed<float>(8);
  __half *y = managed<__half>(16);
  float4 *z = managed<float4>(16);
  x[0] = 1;
  RUN(shape(1, 8), move, x, y, z);
  RUN(shape(1, 1), move, x, y, z);
}`)})
	const want = `traffic launch=1 allocation=1 size=32 loaded=96 stored=32
traffic launch=1 allocation=2 size=32 loaded=16 stored=16
traffic launch=1 allocation=3 size=256 loaded=120 stored=128
traffic launch=2 allocation=1 size=32 loaded=12 stored=4
traffic launch=2 allocation=2 size=32 loaded=2 stored=2
traffic launch=2 allocation=3 size=256 loaded=15 stored=16
`
	if err != nil || log.String() != want {
		t.Errorf("got %v and:\n%swant:\n%s", err, &log, want)
	}
}

func TestLaunchBounds(t *testing.T) {
	t.Parallel()
	program := buildProgram(t, withHarness(t, `
template <int kWarps> static __global__ void __launch_bounds__(kWarps * 32, 2) bounded() {}
void test() {
#if defined(__x86_64__) && defined(__ELF__) && !defined(__clang__)
  cudaLaunchConfig_t wide = shape(1, dim3(13, 5));
  EXPECT(cudaLaunchKernelEx(&wide, bounded<2>) != cudaSuccess);
#endif
  RUN(shape(1, dim3(16, 4)), bounded<2>);
  RUN(shape(1, 96), bounded<3>);
}`))
	if output, err := runProgram(t, program, "", ""); err != nil {
		t.Errorf("%v:\n%s", err, output)
	}
}
