//go:build unix

package runner

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"irls/internal/judge"
)

// scratchFolder redirects temporary files, and fails the test if any are left at its end.
func scratchFolder(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	t.Cleanup(func() {
		if left, err := os.ReadDir(folder); err != nil || len(left) > 0 {
			t.Errorf("left behind: %v %v", left, err)
		}
	})
}

// fakeTools writes shell scripts into a new folder, and returns it.
func fakeTools(t *testing.T, scripts map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, script := range scripts {
		if err := os.WriteFile(filepath.Join(folder, name), []byte("#!/bin/sh\n"+script+"\n"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestRunPassesOnOutputAndFlags(t *testing.T) {
	judge.Path(t, "c++")
	scratchFolder(t)
	var stdout, stderr strings.Builder
	err := Run(t.Context(), Options{
		Device: CPU, Arch: "sm_90", Stdout: &stdout, Stderr: &stderr, Flags: []string{"-DANSWER=42"},
		Source: `#include <stdio.h>
__global__ void kernel() {}
int main() {
  printf("%d %d", ANSWER, IRLS_EMULATION);
  fputs("note", stderr);
  return cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, 227 << 10);
}`,
	})
	if err != nil || stdout.String() != "42 1" || stderr.String() != "note" {
		t.Errorf("got %v, stdout %q, stderr %q", err, &stdout, &stderr)
	}
}

func TestRunReportsHowTheProgramFailed(t *testing.T) {
	judge.Path(t, "c++")
	scratchFolder(t)
	for source, want := range map[string]ProgramError{
		"int main() { return 7; }": {Status: 7},
		"int main() { char *p; cudaMalloc(&p, 1); cudaFree(p); p = nullptr; *(volatile char *)p = 1; }": {Status: -1, Signal: "segmentation fault"},
	} {
		err := Run(t.Context(), Options{Source: source, Device: CPU})
		if got, ok := errors.AsType[*ProgramError](err); !ok || *got != want {
			t.Errorf("%s: got %v, want %v", source, err, &want)
		}
	}
}

func TestRunReportsCompilerOutput(t *testing.T) {
	judge.Path(t, "c++")
	scratchFolder(t)
	err := Run(t.Context(), Options{Source: "\nint main() { return nowhere; }", Device: CPU})
	if got, ok := errors.AsType[*CompileError](err); !ok || !strings.Contains(got.Output, "program.cu:2") {
		t.Errorf("got %v, want a compile error at line 2", err)
	}
}

func TestABrokenCompilerIsNotTheProgramsFault(t *testing.T) {
	const broken = "echo unsupported GNU version; exit 1"
	t.Setenv("PATH", fakeTools(t, map[string]string{"nvidia-smi": listsOneCard, "nvcc": broken, "g++": broken}))
	t.Setenv("CXX", "")
	showEveryCard(t)
	scratchFolder(t)
	for _, device := range []Device{CPU, GPU} {
		err := Run(t.Context(), Options{Source: "int main() { return 0; }", Device: device})
		if got, ok := errors.AsType[*UnavailableError](err); !ok || !strings.Contains(got.Reason, "unsupported GNU version") {
			t.Errorf("on the %s: got %v, want the compiler's own reason", device, err)
		}
	}
}

func TestRunRefusesAnUnknownArchitecture(t *testing.T) {
	if err := Run(t.Context(), Options{Device: CPU, Arch: "hopper"}); err == nil || !strings.Contains(err.Error(), "sm_80") {
		t.Errorf("got %v, want an example of an architecture", err)
	}
}

type writerFunc func()

func (f writerFunc) Write(p []byte) (int, error) {
	f()
	return len(p), nil
}

func TestCancelStopsTheProgram(t *testing.T) {
	judge.Path(t, "c++")
	scratchFolder(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := Run(ctx, Options{Device: CPU, Stderr: writerFunc(cancel), Source: `#include <stdio.h>
int main() { for (;;) fputs("running", stderr); }`})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want cancellation", err)
	}
}

func TestCancelStopsTheCompilersChildren(t *testing.T) {
	survived := filepath.Join(t.TempDir(), "survived")
	tools := fakeTools(t, map[string]string{"slow++": `touch "$TMPDIR/scratch"; (sleep 0.6; touch '` + survived + `') & wait`})
	scratchFolder(t)
	t.Setenv("CXX", filepath.Join(tools, "slow++")+" --an-option")
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if err := Run(ctx, Options{Device: CPU}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want the deadline", err)
	}
	time.Sleep(700 * time.Millisecond)
	if _, err := os.Stat(survived); err == nil {
		t.Error("a child of the compiler outlived the run")
	}
}

const listsOneCard = `echo "NVIDIA H100 80GB HBM3, 9.0"`

// showEveryCard undoes a setting that would hide the fake card.
func showEveryCard(t *testing.T) { t.Setenv("CUDA_VISIBLE_DEVICES", "0") }

func TestChoose(t *testing.T) {
	defer func(toolkit string) { defaultToolkit = toolkit }(defaultToolkit)
	defaultToolkit = ""
	everything := map[string]string{"nvidia-smi": listsOneCard, "nvcc": "", "g++": ""}
	tests := []struct {
		name   string
		ask    Device
		tools  map[string]string
		env    map[string]string
		device Device // empty for a failure
		arch   string
		says   string
		fails  any
	}{
		{name: "a card and nvcc", ask: Auto, tools: everything, device: GPU, arch: "sm_90", says: "H100"},
		{name: "the CPU despite a card", ask: CPU, tools: everything, device: CPU, says: "as asked"},
		{name: "a hidden card", ask: Auto, tools: everything, env: map[string]string{"CUDA_VISIBLE_DEVICES": ""}, device: CPU, says: "no NVIDIA GPU"},
		{name: "a card without nvcc", ask: Auto, tools: map[string]string{"nvidia-smi": listsOneCard, "clang++": ""}, device: CPU, says: "needs nvcc"},
		{name: "a broken driver", ask: Auto, tools: map[string]string{"nvidia-smi": "exit 9", "nvcc": "", "c++": ""}, device: CPU, says: "no NVIDIA GPU"},
		{name: "no compiler", ask: Auto, says: "clang++", fails: new(*MissingToolError)},
		{name: "a wrong CXX", ask: CPU, tools: everything, env: map[string]string{"CXX": "g++-99"}, says: "cannot find g++-99: CXX", fails: new(*MissingToolError)},
		{name: "no nvcc", ask: GPU, tools: map[string]string{"nvidia-smi": listsOneCard}, says: "install the CUDA toolkit", fails: new(*MissingToolError)},
		{name: "no card", ask: GPU, tools: map[string]string{"nvcc": ""}, says: "no NVIDIA GPU", fails: new(*UnavailableError)},
		{name: "an unknown device", ask: "tpu", says: "want auto, cpu or gpu", fails: new(error)},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			t.Setenv("PATH", fakeTools(t, test.tools))
			for _, name := range []string{"CXX", "CUDA_HOME", "CUDA_PATH"} {
				t.Setenv(name, "")
			}
			showEveryCard(t)
			for name, value := range test.env {
				t.Setenv(name, value)
			}
			choice, err := Choose(t.Context(), test.ask)
			if test.fails != nil {
				if !errors.As(err, test.fails) || !strings.Contains(err.Error(), test.says) {
					t.Errorf("got %v, want a %T that says %q", err, test.fails, test.says)
				}
			} else if err != nil || choice.Device != test.device || choice.Arch != test.arch || !strings.Contains(choice.Reason, test.says) {
				t.Errorf("got %+v, %v; want %s %q, saying %q", choice, err, test.device, test.arch, test.says)
			}
		})
	}
}

// The program needs no card, so this passes with or without one.
func TestGPUBuildLinksTheRealRuntime(t *testing.T) {
	folders := []string{fakeTools(t, map[string]string{"nvidia-smi": listsOneCard}), filepath.Dir(judge.Path(t, "nvcc")), os.Getenv("PATH")}
	t.Setenv("PATH", strings.Join(folders, string(filepath.ListSeparator)))
	showEveryCard(t)
	scratchFolder(t)
	var stdout strings.Builder
	err := Run(t.Context(), Options{Device: GPU, Stdout: &stdout, Source: `#include <stdio.h>
__global__ void kernel() {}
int main() { printf("%d %s", __CUDA_ARCH_LIST__, cudaGetErrorName(cudaErrorNoDevice)); }`})
	if want := "900 cudaErrorNoDevice"; err != nil || stdout.String() != want {
		t.Errorf("got %q, %v; want %q", &stdout, err, want)
	}
}
