package bench_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"irls/internal/ir"
	"irls/internal/workspace"
	"irls/lower"
)

var unusedShape = regexp.MustCompile(`(?m)^.*tosa\.const_shape.*\n`)

// exportable returns the model once, without the ops of another dialect that nothing in it uses.
func exportable(b *testing.B) string { return unusedShape.ReplaceAllString(modelText(b), "") }

// BenchmarkExport runs irls emit as a whole process.
func BenchmarkExport(b *testing.B) {
	irls, file := buildCommand(b), filepath.Join(b.TempDir(), "model.mlir")
	if err := os.WriteFile(file, []byte(exportable(b)), 0o666); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		timed(b, irls, "emit", "-o", file+".cu", file)
	}
	cuda, err := os.ReadFile(file + ".cu")
	if err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(float64(strings.Count(string(cuda), "__global__")), "kernels")
	b.ReportMetric(float64(strings.Count(string(cuda), "\n")), "lines")
}

// BenchmarkLower times all passes and the verifier on a checked model. Its target is 5 ms for 100 ops.
func BenchmarkLower(b *testing.B) {
	program, ops := workspace.Open(exportable(b)).Programs()[0], 0
	for op := range program.Root().Walk() {
		if op.Kind == ir.OpStmt && !op.Implicit {
			ops++
		}
	}
	b.ReportAllocs()
	for b.Loop() {
		if _, err := lower.Module(b.Context(), program, lower.Options{}); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000*100/float64(ops*b.N), "ms/100ops")
}

// BenchmarkCUDA is export without the process and the checker, for profiling.
func BenchmarkCUDA(b *testing.B) {
	document := workspace.Open(exportable(b))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := document.CUDA(b.Context(), workspace.Request{}); err != nil {
			b.Fatal(err)
		}
	}
}
