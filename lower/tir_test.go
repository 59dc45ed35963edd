package lower_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"irls/internal/ir"
	"irls/internal/judge"
	"irls/lower"
	"irls/semantic"
)

// Each file in testdata/tir/run is a program with a @main. It states its output in "// prints:" comments,
// and may choose a target with "// arch: sm_89". NAME.cpp beside it, if there is one, is added to its export.

func tirPrograms(t *testing.T) []string {
	paths, _ := filepath.Glob("../testdata/tir/run/*.mlir")
	if len(paths) == 0 {
		t.Fatal("the tir programs are missing")
	}
	return paths
}

var statedArch = regexp.MustCompile(`(?m)^// arch: (\w+)`)

func archOf(text string) string {
	if match := statedArch.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return "sm_80"
}

// companion returns the C++ that goes with a program.
func companion(path string) string {
	text, _ := os.ReadFile(strings.TrimSuffix(path, ".mlir") + ".cpp") // Most have none.
	return string(text)
}

func TestTirProgramsRunAndCompile(t *testing.T) {
	for _, path := range tirPrograms(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			text := read(t, path)
			cuda := export(t, text, lower.Options{Arch: archOf(text)}) + companion(path)
			t.Run("emulated", func(t *testing.T) { prints(t, cuda, expected(t, text), 0) })
			t.Run("nvcc", func(t *testing.T) { judge.Cubin(t, cuda, archOf(text)) })
		})
	}
}

// noteLiveOps notes the ops of a function, and of those that it names, whose result is used if they have one.
func noteLiveOps(program ir.Program, function *ir.Op, live map[string]bool, seen map[*ir.Op]bool) {
	if function == nil || seen[function] {
		return
	}
	seen[function] = true
	for op := range function.Walk() {
		live[op.Name] = live[op.Name] || len(op.Values) == 0 || len(slices.Collect(op.Out(0).Uses())) > 0
		for _, a := range op.Attrs {
			switch name := a.Value.(type) {
			case ir.SymbolRef:
				noteLiveOps(program, program.Lookup(op, name), live, seen)
			case ir.String:
				noteLiveOps(program, program.Lookup(op, ir.SymbolRef{string(name)}), live, seen)
			}
		}
	}
}

// Package semantic demands the accepted and the rejected case of each.
func TestEachTirOpIsInAProgram(t *testing.T) {
	live := map[string]bool{}
	for _, path := range tirPrograms(t) {
		program := check(t, read(t, path))
		for op := range program.Root().Walk() {
			if op.Name == "func.func" && op.Symbol() == "main" {
				noteLiveOps(program, op, live, map[*ir.Op]bool{})
			}
		}
	}
	names := slices.DeleteFunc(slices.Sorted(semantic.Core().OpNames()), func(name string) bool { return ir.DialectOf(name) != "tir" })
	if len(names) != 71 {
		t.Errorf("the dialect has %d ops, want TVM's 70 builtins and tir.imm", len(names))
	}
	for _, name := range names {
		if !live[name] {
			t.Errorf("no @main in testdata/tir/run reaches a %s and uses its result", name)
		}
	}
}
