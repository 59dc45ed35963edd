package judge

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

// Verify reports whether mlir-opt accepts the text, with its diagnostics.
func Verify(t testing.TB, mlirText string) (ok bool, output string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), Path(t, "mlir-opt"), "--allow-unregistered-dialect", "-o", os.DevNull)
	cmd.Stdin = strings.NewReader(mlirText)
	out, err := cmd.CombinedOutput()
	var rejection *exec.ExitError
	if err != nil && (!errors.As(err, &rejection) || rejection.ExitCode() != 1) {
		t.Fatalf("mlir-opt gave no verdict: %v\n%s", err, out)
	}
	return err == nil, string(out)
}

// Reference returns what mlir-runner prints for @main. Heap addresses are printed as 0x0.
func Reference(t testing.TB, mlirText string) string {
	t.Helper()
	runner := Path(t, "mlir-runner")
	lower := exec.CommandContext(t.Context(), Path(t, "mlir-opt"), passesToLLVM(t, mlirText)...)
	lower.Stdin = strings.NewReader(mlirText)
	lowered, _ := mustRun(t, lower)

	run := exec.CommandContext(t.Context(), runner, "-e", "main", "--entry-point-result=void",
		"--shared-libs="+strings.Join(runtimeLibraries(t, runner, mlirText), ","))
	run.Stdin = strings.NewReader(lowered)
	printed, _ := mustRun(t, run)
	return heapAddress.ReplaceAllString(printed, "base@ = 0x0")
}

var (
	heapAddress   = regexp.MustCompile(`base@ = \w+`)
	eightBitFloat = regexp.MustCompile(`f8E\d`)
)

// transformSteps holds a step of a transform script for each op that no pass lowers.
var transformSteps = []struct{ op, step string }{
	{"linalg.softmax", `
    %ops = transform.structured.match ops{["linalg.softmax"]} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.structured.decompose_interface %ops : (!transform.any_op) -> !transform.any_op`},
	{"linalg.pack", `
    %packs = transform.structured.match ops{["linalg.pack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.pack">
    transform.foreach %packs : !transform.op<"linalg.pack"> {
    ^bb0(%pack: !transform.op<"linalg.pack">):
      %parts:3 = transform.structured.lower_pack %pack : (!transform.op<"linalg.pack">)
        -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    }`},
	{"linalg.unpack", `
    %unpacks = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.unpack">
    transform.foreach %unpacks : !transform.op<"linalg.unpack"> {
    ^bb0(%unpack: !transform.op<"linalg.unpack">):
      %parts:4 = transform.structured.lower_unpack %unpack : (!transform.op<"linalg.unpack">)
        -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    }`},
	{"vector.scan", `
    %funcs = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %funcs { transform.apply_patterns.vector.lower_scan } : !transform.any_op`},
}

const transformScript = `
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%%root: !transform.any_op {transform.readonly}) {%s
    transform.yield
  }
}`

func passesToLLVM(t testing.TB, mlirText string) []string {
	var passes []string
	if strings.Contains(mlirText, "vector.mask") || strings.Contains(mlirText, "vector.multi_reduction") {
		passes = append(passes, "--lower-vector-mask", "--lower-vector-multi-reduction")
	}
	var steps strings.Builder
	for _, each := range transformSteps {
		if strings.Contains(mlirText, each.op) {
			steps.WriteString(each.step)
		}
	}
	if steps.Len() > 0 {
		script := writeTemp(t, "transform.mlir", fmt.Sprintf(transformScript, &steps))
		passes = append(passes, "--transform-preload-library=transform-library-paths={"+script+"}", "--transform-interpreter")
	}
	passes = append(passes,
		"--convert-elementwise-to-linalg",
		"--empty-tensor-to-alloc-tensor",
		"--one-shot-bufferize=bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map allow-return-allocs-from-loops",
		"--convert-bufferization-to-memref",
		"--convert-linalg-to-loops",
		"--scf-forall-to-for",
		"--expand-realloc",
		"--memref-expand",
		"--expand-strided-metadata",
		"--convert-vector-to-scf",
		"--lower-affine",
		"--convert-scf-to-cf",
		"--arith-expand",
	)
	if eightBitFloat.MatchString(mlirText) {
		// The APFloat pass breaks on conversions to f64, so the ordinary types go first.
		passes = append(passes, "--convert-arith-to-llvm", "--convert-arith-to-apfloat")
	}
	return append(passes,
		"--convert-vector-to-llvm",
		"--convert-math-to-llvm",
		"--convert-math-to-libm",
		"--convert-to-llvm",
		"--convert-ub-to-llvm",
		"--reconcile-unrealized-casts",
	)
}

func runtimeLibraries(t testing.TB, runner, mlirText string) []string {
	t.Helper()
	runner, err := filepath.EvalSymlinks(runner)
	if err != nil {
		t.Fatal(err)
	}
	libraries := []string{"libmlir_runner_utils", "libmlir_c_runner_utils"}
	if eightBitFloat.MatchString(mlirText) {
		libraries = append(libraries, "libmlir_apfloat_wrappers")
	}
	extension := ".so"
	if runtime.GOOS == "darwin" {
		extension = ".dylib"
	}
	for i, name := range libraries {
		libraries[i] = filepath.Join(filepath.Dir(runner), "..", "lib", name+extension)
	}
	return libraries
}
