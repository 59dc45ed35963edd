package lower_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"irls/cudagen"
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/judge"
	"irls/internal/kir"
	"irls/internal/runner"
	"irls/internal/workspace"
	"irls/lower"
)

// tolerance allows for six printed digits, and for sums taken in another order.
const tolerance = 1e-4

func check(t testing.TB, text string) ir.Program {
	t.Helper()
	document := workspace.Open(text)
	for _, d := range document.Diagnostics() {
		if d.Severity == diag.Error {
			line, _ := document.Text().Position(d.Span.Start)
			t.Fatalf("the input has an error: %s\n%s", d.Message, document.Text().LineText(line))
		}
	}
	return document.Programs()[0]
}

func lowered(t testing.TB, text string, options lower.Options) *kir.Module {
	t.Helper()
	module, err := lower.Module(t.Context(), check(t, text), options)
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func export(t testing.TB, text string, options lower.Options) string {
	t.Helper()
	return cudagen.Source(lowered(t, text, options), cudagen.Options{}).Text
}

func emulate(t testing.TB, cuda string) (stdout, stderr string, err error) {
	t.Helper()
	judge.Path(t, "c++")
	var out, log strings.Builder
	err = runner.Run(t.Context(), runner.Options{Source: cuda, Device: runner.CPU, Stdout: &out, Stderr: &log})
	return out.String(), log.String(), err
}

// prints runs CUDA, compares what it prints, and returns its standard error.
func prints(t testing.TB, cuda, want string, tolerance float64) string {
	t.Helper()
	got, log, err := emulate(t, cuda)
	if err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	if err := judge.SameNumbers(got, want, tolerance); err != nil {
		t.Fatal(err)
	}
	return log
}

var statedOutput = regexp.MustCompile(`(?m)^ *// prints: (.*)`)

// expected returns what mlir-runner prints, or what the file states where that cannot run it.
func expected(t testing.TB, text string) string {
	t.Helper()
	var stated []string
	for _, match := range statedOutput.FindAllStringSubmatch(text, -1) {
		stated = append(stated, match[1])
	}
	if stated != nil {
		return strings.Join(stated, "\n")
	}
	return judge.Reference(t, text)
}

func agreesWithMLIR(t testing.TB, text string, tolerance float64) {
	t.Helper()
	prints(t, export(t, text, lower.Options{}), expected(t, text), tolerance)
}

func read(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

var otherPrograms = flag.String("files", "", "a pattern for files to test in place of the examples and testdata")

func programPaths(t *testing.T) []string {
	if *otherPrograms != "" {
		paths, _ := filepath.Glob(*otherPrograms)
		if len(paths) == 0 {
			t.Fatalf("no file matches %s", *otherPrograms)
		}
		return paths
	}
	examples, _ := filepath.Glob("../examples/*.mlir")
	programs, _ := filepath.Glob("testdata/*.mlir")
	if len(examples) == 0 || len(programs) == 0 {
		t.Fatal("the examples or the test programs are missing")
	}
	return append(examples, programs...)
}

// eachProgram runs a parallel subtest for each example and each program in testdata.
func eachProgram(t *testing.T, test func(t *testing.T, text string)) {
	for _, path := range programPaths(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			test(t, read(t, path))
		})
	}
}

// A script writes the body of a function.
type script struct {
	strings.Builder
	values int
}

// def adds an op and returns the name of its result.
func (s *script) def(format string, args ...any) string {
	s.values++
	name := fmt.Sprintf("%%v%d", s.values)
	s.do("%s = %s", name, fmt.Sprintf(format, args...))
	return name
}

func (s *script) do(format string, args ...any) {
	fmt.Fprintf(s, format+"\n", args...)
}

func (s *script) index(n int) string { return s.def("arith.constant %d : index", n) }

// tensorType spells a tensor of f32. A negative size is dynamic.
func tensorType(shape ...int) string {
	text := "tensor<"
	for _, size := range shape {
		if size < 0 {
			text += "?x"
		} else {
			text += fmt.Sprintf("%dx", size)
		}
	}
	return text + "f32>"
}

// noise defines a tensor of multiples of 1/8 in [-1, 1]. A negative size is dynamic.
func (s *script) noise(shape ...int) string {
	var extents, params []string
	for axis, size := range shape {
		if params = append(params, fmt.Sprintf("%%i%d: index", axis)); size < 0 {
			extents = append(extents, s.index(^size))
		}
	}
	body := script{values: s.values + 1}
	hash := body.index(s.values)
	for axis := range shape {
		hash = body.def("arith.muli %s, %s : index", body.def("arith.addi %s, %%i%d : index", hash, axis), body.index(7919+axis))
	}
	whole := body.def("arith.index_cast %s : index to i32", body.def("arith.remui %s, %s : index", hash, body.index(17)))
	eighths := body.def("arith.mulf %s, %s : f32", body.def("arith.sitofp %s : i32 to f32", whole), body.def("arith.constant 0.125 : f32"))
	value := body.def("arith.subf %s, %s : f32", eighths, body.def("arith.constant 1.0 : f32"))
	name := s.def("tensor.generate %s {\n^bb0(%s):\n%stensor.yield %s : f32\n} : %s",
		strings.Join(extents, ", "), strings.Join(params, ", "), &body, value, tensorType(shape...))
	s.values = body.values
	return name
}

// dynamic marks a size as one that the type does not state.
func dynamic(size int) int { return ^size }

// show prints each element of a tensor, times scale.
func (s *script) show(tensor string, scale float64, shape ...int) {
	var point []string
	for axis := range shape {
		zero, one := s.index(0), s.index(1)
		size := s.def("tensor.dim %s, %s : %s", tensor, s.index(axis), tensorType(shape...))
		point = append(point, fmt.Sprintf("%%i%d", axis))
		s.do("scf.for %s = %s to %s step %s {", point[axis], zero, size, one)
	}
	element := s.def("tensor.extract %s[%s] : %s", tensor, strings.Join(point, ", "), tensorType(shape...))
	s.do("vector.print %s : f32", s.def("arith.mulf %s, %s : f32", element, s.def("arith.constant %.1f : f32", scale)))
	s.do("%s", strings.Repeat("}", len(shape)))
}

func (s *script) asMain() string { return "func.func @main() {\n" + s.String() + "return\n}\n" }
