package bench_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"irls/internal/diag"
	"irls/internal/judge"
	"irls/internal/workspace"
)

func timed(b testing.TB, command ...string) time.Duration {
	start := time.Now()
	if output, err := exec.Command(command[0], command[1:]...).CombinedOutput(); err != nil {
		b.Fatalf("%s: %v\n%.500s", command[0], err, output)
	}
	return time.Since(start)
}

func buildCommand(t testing.TB) string {
	irls := filepath.Join(t.TempDir(), "irls")
	timed(t, "go", "build", "-o", irls, "../cmd/irls")
	return irls
}

// BenchmarkCheck runs both commands in turn on the same file. The peer writes bytecode,
// which is the least output that it can be asked for.
func BenchmarkCheck(b *testing.B) {
	opt, irls, file := judge.Path(b, "mlir-opt"), buildCommand(b), filepath.Join(b.TempDir(), "model.mlir")
	if err := os.WriteFile(file, []byte(model(b)), 0o666); err != nil {
		b.Fatal(err)
	}
	var ours, theirs time.Duration
	for b.Loop() {
		ours += timed(b, irls, "check", file)
		theirs += timed(b, opt, "--emit-bytecode", "-o", os.DevNull, file)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours.Seconds()*1000/float64(b.N), "irls-ms")
	b.ReportMetric(theirs.Seconds()*1000/float64(b.N), "mlir-opt-ms")
	b.ReportMetric(ours.Seconds()/theirs.Seconds(), "irls/mlir-opt")
}

// BenchmarkOpen and BenchmarkKeystroke leave out the process and the protocol, for profiling.
func BenchmarkOpen(b *testing.B) {
	eachWorkload(b, func(b *testing.B, text string) {
		b.SetBytes(int64(len(text)))
		b.ReportAllocs()
		for b.Loop() {
			if diag.HasErrors(workspace.Open(text).Diagnostics()) {
				b.Fatal("the text has errors")
			}
		}
	})
}

func BenchmarkKeystroke(b *testing.B) {
	text := model(b)
	document := workspace.Open(text)
	for _, slip := range slipsIn(text) {
		b.Run(slip.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				for i, edit := range slip.edits {
					if document.Edit(edit); diag.HasErrors(document.Diagnostics()) != (i == 0) {
						b.Fatal("a slip must draw an error, and its repair must clear it")
					}
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(2*b.N), "ns/op")
		})
	}
}
