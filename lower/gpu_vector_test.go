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

func TestTransfersTestOnlyBoundsThatMayFail(t *testing.T) {
	const loop = `func.func @f(%m: memref<SIZExf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %end = arith.constant SIZE : index
  %ones = arith.constant dense<1.0> : vector<4xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c4, %gy = %c4, %gz = %c4) threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c4, %sz = %c4) {
    scf.for %i = %c0 to %end step %c4 {
      vector.transfer_write %ones, %m[%i] : vector<4xf32>, memref<SIZExf32>
    }
    gpu.terminator
  }
  return
}`
	for size, guarded := range map[string]bool{"64": false, "66": true} {
		if kernel := lowered(t, strings.ReplaceAll(loop, "SIZE", size), lower.Options{}).Text().Text; strings.Contains(kernel, "if.") != guarded {
			t.Errorf("guarded should be %v:\n%s", guarded, kernel)
		}
	}
}

func TestAHostVectorIsSentOnceForAllItsUses(t *testing.T) {
	const use = "scf.if %c {\nvector.store %few, %m[%i] : memref<?xf32>, vector<4xf32>\nvector.store %many, %m[%i] : memref<?xf32>, vector<64xf32>\n}\n"
	text := lowered(t, "func.func @f(%m: memref<?xf32>, %few: vector<4xf32>, %many: vector<64xf32>, %c: i1) {\n"+
		"scf.forall (%i) in (1) {\n"+strings.Repeat(use, 3)+"}\nreturn\n}", lower.Options{}).Text().Text
	if strings.Count(text, "= few[0]") != 1 || strings.Count(text, "sync.stream") != 1 {
		t.Errorf("a vector is sent several times:\n%s", text)
	}
}

func TestVectorRefusals(t *testing.T) {
	refuses(t, "func.func @f() {\nscf.forall (%i) in (4) {\n%b = memref.alloca() : memref<2xvector<4xf32>>\n}\nreturn\n}", "memref.alloca", "allocate a memref<2x4xf32>")
	for _, test := range []struct{ body, at, reason string }{
		{"%b = memref.alloca() : memref<vector<4xf32>>", "memref.alloca", "allocate a memref<4xf32>"},
		{"%v = vector.broadcast %x : f32 to vector<4xf32>\n%r = scf.parallel (%i) = (%tx) to (%tx) step (%tx) init(%v) -> vector<4xf32> {\n" +
			"scf.reduce(%v : vector<4xf32>) {\n^bb0(%p: vector<4xf32>, %q: vector<4xf32>):\nscf.reduce.return %p : vector<4xf32>\n}\n}", "scf.parallel", "on a vector"},
		{"%v = vector.broadcast %x : f32 to vector<[4]xf32>", "vector.broadcast", "no scalable vectors"},
		{"%v = vector.broadcast %x : f32 to vector<256x256xf32>", "vector.broadcast", "at most 32768 lanes"},
		{"%v = vector.step : vector<32768xindex>\n%w = arith.addi %v, %v : vector<32768xindex>\n%y = arith.muli %w, %w : vector<32768xindex>", "arith.muli", "bytes of stack"},
		{"%b = memref.alloca() : memref<8xi1>\n%v = vector.load %b[%tx] : memref<8xi1>, vector<4xi1>", "vector.load", "packs into bits"},
		{"%b = memref.alloca() : memref<8xf32>\n%v = vector.transfer_read %b[%tx], %x : memref<8xf32>, vector<4xi32>", "vector.transfer_read", "another type"},
		{"%b = memref.alloca() : memref<2x3xf32>\n%v = vector.type_cast %b : memref<2x3xf32> to memref<vector<2x3xf32>>", "vector.type_cast", "pads rows"},
	} {
		refuses(t, inKernel(test.body), test.at, test.reason)
	}
}
