package bench_test

import (
	"strings"
	"testing"

	"irls/internal/workspace"
)

// BenchmarkComplete types at the end of the function, where all of its values are in sight.
func BenchmarkComplete(b *testing.B) {
	text := model(b)
	at := strings.LastIndex(text, " return") + 1
	for _, c := range []struct{ name, typed string }{
		{"op", "%new = "},
		{"value", "%new = arith.addf %"},
		{"rare value", "%new = arith.addf %arg0"},
		{"type", "%new = math.exp %arg0 : "},
	} {
		b.Run(c.name, func(b *testing.B) {
			document := workspace.Open(text[:at] + c.typed + "\n    " + text[at:])
			b.ReportAllocs()
			for b.Loop() {
				if list, err := document.Complete(int32(at + len(c.typed))); err != nil || len(list.Items) == 0 {
					b.Fatal("there is no completion", err)
				}
			}
		})
	}
}
