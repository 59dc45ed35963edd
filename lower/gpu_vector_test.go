package lower_test

import (
	"strings"
	"testing"

	"irls/lower"
)

func TestVectorsMoveWhatTheirAlignmentAllows(t *testing.T) {
	kernel := lowered(t, read(t, "testdata/gpu_vectors.mlir"), lower.Options{}).Text().Text
	for text, want := range map[string]int{"row: local f32<4>[2]": 1, "= vector m[": 2, "result_vec: local f32<2>[4]": 1, "= vector result_vec[": 4} {
		if got := strings.Count(kernel, text); got != want {
			t.Errorf("%d of %q, want %d:\n%s", got, text, want, kernel)
		}
	}
}

func TestVectorRefusals(t *testing.T) {
	const four = "%v = vector.broadcast %x : f32 to vector<4xf32>\n"
	for _, test := range []struct{ body, at, reason string }{
		{"%v = vector.broadcast %x : f32 to vector<2x2xf32>", "vector.broadcast", "one fixed dimension"},
		{"%v = vector.broadcast %x : f32 to vector<[4]xf32>", "vector.broadcast", "one fixed dimension"},
		{four + "%e = vector.extract %v[%tx] : f32 from vector<4xf32>", "vector.extract", "written as a number"},
		{four + "%r = gpu.subgroup_reduce add %v : (vector<4xf32>) -> vector<4xf32>", "gpu.subgroup_reduce", "vector<4xf32> cannot be exported"},
		{four + "%r = scf.for %i = %bx to %n step %one iter_args(%a = %v) -> vector<4xf32> { scf.yield %a : vector<4xf32> }", "scf.for", "vector<4xf32> cannot be exported"},
		{"%b = memref.alloca() : memref<8xi1>\n%v = vector.load %b[%tx] : memref<8xi1>, vector<4xi1>", "vector.load", "packs into bits"},
	} {
		refuses(t, inKernel(test.body), test.at, test.reason)
	}
}
