package lower_test

import (
	"cmp"
	"errors"
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"irls/cudagen"
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/judge"
	"irls/internal/workspace"
	"irls/lower"
)

var (
	dlpackHeader = flag.String("dlpack", "", "a real dlpack.h, to use in place of the stand-in")
	hostChanges  = flag.Int("host-changes", 100, "how many changes to try in each program of host builtins")
)

// buildWithNVCC writes some files into a new folder, compiles them there, and returns the program's path.
func buildWithNVCC(t *testing.T, files map[string]string, args ...string) string {
	t.Helper()
	folder := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	nvcc := exec.CommandContext(t.Context(), judge.Path(t, "nvcc"), append(args, "-Werror=all-warnings", "-o", "program")...)
	nvcc.Dir = folder
	if output, err := nvcc.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return filepath.Join(folder, "program")
}

// These link with the real CUDA runtime. They need no GPU, as none of their code does.
func TestCProgramSharesTheABI(t *testing.T) {
	for name, defines := range map[string]string{"our runtime": "-DOURS", "another runtime": "-DIRLS_USE_TVM_RUNTIME"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dlpack := read(t, cmp.Or(*dlpackHeader, "testdata/packed/dlpack.h"))
			program := buildWithNVCC(t, map[string]string{
				"one.cpp":  export(t, read(t, "testdata/packed/three_ways.mlir"), lower.Options{}),
				"two.cpp":  dlpack + export(t, read(t, "testdata/packed/fields.mlir"), lower.Options{}),
				"caller.c": read(t, "testdata/packed/caller.c"),
			}, defines, "-O2", "one.cpp", "two.cpp", "caller.c")
			if output, err := exec.CommandContext(t.Context(), program).CombinedOutput(); err != nil || string(output) != "ok\n" {
				t.Errorf("%v\n%s", err, output)
			}
		})
	}
}

func TestPackedExample(t *testing.T) {
	t.Parallel()
	module := lowered(t, read(t, "../examples/packed/saxpy.mlir"), lower.Options{})
	cuda, header := cudagen.Source(module, cudagen.Options{}).Text, cudagen.Header(module, cudagen.Options{})
	caller := read(t, "../examples/packed/main.c")

	// The emulation's CUDA is C++, so only nvcc can compile the caller as C.
	whole := strings.Replace(caller, `#include "saxpy.h"`, strings.Replace(header, "#pragma once", "", 1), 1) + cuda
	got, log, err := emulate(t, whole)
	if want := "4 elements: 10.5 21 31.5 42\nfailed: saxpy: x and y must hold float32\n"; err != nil || got != want {
		t.Errorf("it prints %q, want %q: %v\n%s", got, want, err, log)
	}
	buildWithNVCC(t, map[string]string{"saxpy.cu": cuda, "saxpy.h": header, "main.c": caller}, "-arch=sm_80", "saxpy.cu", "main.c")
}

// Hover translates from the middle of a function, where no stack op or marked call has been seen.
func TestHoverOnEachHostOp(t *testing.T) {
	for _, name := range []string{"packed_calls", "packed_functions"} {
		program := check(t, read(t, "../testdata/tir/run/"+name+".mlir"))
		kernels := 0
		for op := range program.Root().Walk() {
			if op.Kind != ir.OpStmt || op.Implicit {
				continue
			}
			kernel, whyNone, err := lower.KernelAt(t.Context(), program, op, lower.Options{})
			if err != nil || kernel == "" && whyNone == "" {
				t.Fatalf("%s in %s has neither a kernel nor a reason: %v", op.Name, name, err)
			}
			kernels += len(kernel)
		}
		if kernels == 0 {
			t.Errorf("no op in %s shows a kernel", name)
		}
	}
}

var swappable = regexp.MustCompile(`%\w+|= \d+|"\w+"`)

// Swapping an operand or an attribute for another gives an error, a refusal or valid kir, and never a crash.
func TestChangedHostProgramsNeverBreakExport(t *testing.T) {
	t.Parallel()
	random, exported := rand.New(rand.NewPCG(8, 17)), 0
	for _, name := range []string{"packed_calls", "packed_functions"} {
		text := read(t, "../testdata/tir/run/"+name+".mlir")
		words := swappable.FindAllStringIndex(text, -1)
		for range *hostChanges {
			i := random.IntN(len(words))
			old, other := words[i], words[max(0, i-1-random.IntN(20))]
			if text[old[0]] != text[other[0]] {
				continue
			}
			changed := text[:old[0]] + text[other[0]:other[1]] + text[old[1]:]
			document := workspace.Open(changed)
			for _, d := range document.Diagnostics() {
				if d.Code == diag.InternalError {
					t.Fatalf("%s\n%s", d.Message, changed)
				}
			}
			if diag.HasErrors(document.Diagnostics()) {
				continue
			}
			module, err := lower.Module(t.Context(), document.Programs()[0], lower.Options{})
			if _, refused := errors.AsType[*diag.Diagnostic](err); err != nil && !refused {
				t.Fatalf("%v\n%s", err, changed)
			} else if err == nil {
				exported += min(1, len(cudagen.Source(module, cudagen.Options{}).Text))
			}
		}
	}
	if exported == 0 {
		t.Error("no changed program was exported")
	}
}

func TestFailingMainSaysWhy(t *testing.T) {
	t.Parallel()
	_, log, err := emulate(t, export(t, `func.func @main() {
  tir.tvm_call_packed() {name = "100%s"} : () -> ()
  return
}`, lower.Options{}))
	if err == nil || !strings.Contains(log, "@main failed: no packed function is registered as 100%s") {
		t.Errorf("%v\n%s", err, log)
	}
}

func TestOneFunctionBringsThePackedOnesThatItNames(t *testing.T) {
	cuda := export(t, read(t, "testdata/packed/three_ways.mlir"), lower.Options{Func: "three_ways"})
	if !strings.Contains(cuda, `irls_register_packed("sum_scaled", sum_scaled)`) || strings.Contains(cuda, "checked_init") {
		t.Error(cuda)
	}
}

func TestHostRefusals(t *testing.T) {
	const stack = `%s = tir.tvm_stack_alloca() {kind = "shape", num = 4} : () -> memref<4xi64>` + "\n"
	const fill = "linalg.fill ins(%x : i64) outs(%s : memref<4xi64>)\nreturn\n}\n"
	for _, test := range []struct{ name, text, want string }{
		{"kernel", "func.func @f(%x: i64) {\n" + stack + fill, "line 3 needs it in a kernel"},
		{"callee's kernel", "func.func @f(%x: i64) {\n" + stack + "call @g(%x, %s) : (i64, memref<4xi64>) -> ()\nreturn\n}\n" +
			"func.func private @g(%x: i64, %s: memref<4xi64>) {\n" + fill, "line 3 needs it in a kernel"},
		{"choice", "func.func @f(%x: i64, %c: i1, %m: memref<4xi64>) {\n" + strings.Replace(stack, "%s", "%own", 1) +
			"%s = arith.select %c, %own, %m : memref<4xi64>\n" + fill, "needs it in a kernel"},
		{"view that is returned", "func.func @f() -> memref<?xi64> {\n" + stack +
			"%v = memref.cast %s : memref<4xi64> to memref<?xi64>\nreturn %v : memref<?xi64>\n}", "line 4 returns it"},
		{"struct in a kernel", `func.func @f(%n: index, %x: i64) {
  %s = tir.tvm_stack_alloca() {kind = "arg_value", num = 4} : () -> !tir.handle
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    tir.tvm_struct_set(%s, %i, %x) {field = 12} : (!tir.handle, index, i64) -> ()
  }
  return
}`, "needs it in a kernel"},
		{"two prototypes", `func.func @f(%p: !tir.handle) {
  tir.call_extern(%p) {name = "g"} : (!tir.handle) -> ()
  tir.tvm_call_cpacked(%p) {name = "g"} : (!tir.handle) -> ()
  return
}`, "line 3 has g as a packed function"},
		{"codes on the device", `func.func @f(%values: !tir.handle, %codes: memref<4xi32>) {
  tir.tvm_call_packed_lowered(%values, %codes) {name = "g", begin = 0, end = 1} : (!tir.handle, memref<4xi32>) -> ()
  return
}`, "a launcher's argument is device memory"},
	} {
		_, err := lower.Module(t.Context(), check(t, test.text), lower.Options{})
		if d, refused := errors.AsType[*diag.Diagnostic](err); !refused || !strings.Contains(d.Message, test.want) {
			t.Errorf("%s: got %v, want a refusal with %q", test.name, err, test.want)
		}
	}
}
