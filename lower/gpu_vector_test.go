package lower_test

import (
	"strings"
	"testing"

	"irls/lower"
)

func TestVectorsMoveWhatTheirAlignmentAllows(t *testing.T) {
	kernel := lowered(t, read(t, "testdata/gpu_vectors.mlir"), lower.Options{}).Text().Text
	for text, want := range map[string]int{"row: local f32<4>[2]": 1, "= vector m[": 1, "result_vec: local f32<4>[2]": 1, "= vector result_vec[": 1} {
		if got := strings.Count(kernel, text); got != want {
			t.Errorf("%d of %q, want %d:\n%s", got, text, want, kernel)
		}
	}
}

func TestVectorRefusals(t *testing.T) {
	for _, test := range []struct{ body, at, reason string }{
		{"%v = vector.broadcast %x : f32 to vector<[4]xf32>", "vector.broadcast", "no scalable vectors"},
		{"%v = vector.broadcast %x : f32 to vector<256x256xf32>", "vector.broadcast", "at most 32768 lanes"},
		{"%v = vector.step : vector<32768xindex>\n%w = arith.addi %v, %v : vector<32768xindex>\n%y = arith.muli %w, %w : vector<32768xindex>", "arith.muli", "bytes of stack"},
		{"%b = memref.alloca() : memref<8xi1>\n%v = vector.load %b[%tx] : memref<8xi1>, vector<4xi1>", "vector.load", "packs into bits"},
	} {
		refuses(t, inKernel(test.body), test.at, test.reason)
	}
}
