package lower_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"irls/internal/judge"
	"irls/lower"
)

func TestTransposesOfDynamicShape(t *testing.T) {
	t.Parallel()
	random, functions := rand.New(rand.NewPCG(4, 0)), ""
	var main script
	for n, permutation := range [][]int{{0, 2, 1}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
		matrix := tensorType(-1, -1, -1)
		functions += fmt.Sprintf(`
func.func @tested_%d(%%x: %[2]s, %%y: %[2]s) -> %[2]s {
  %%turned = linalg.transpose ins(%%x : %[2]s) outs(%%y : %[2]s) permutation = [%d, %d, %d]
  %%z = arith.subf %%turned, %%y : %[2]s
  return %%z : %[2]s
}`, n, matrix, permutation[0], permutation[1], permutation[2])
		shapes := [][]int{{16, 16, 36}, {17, 16, 33}, {3, 4, 4}, {16, 0, 16}, {1, 1, 1}}
		shapes = append(shapes, []int{1 + random.IntN(20), 15 + random.IntN(4), 30 + random.IntN(5)})
		for _, shape := range shapes {
			x := main.noise(dynamic(shape[0]), dynamic(shape[1]), dynamic(shape[2]))
			y := main.noise(dynamic(shape[permutation[0]]), dynamic(shape[permutation[1]]), dynamic(shape[permutation[2]]))
			main.show(main.def("call @tested_%d(%s, %s) : (%s, %[4]s) -> %[4]s", n, x, y, matrix), 1, -1, -1, -1)
		}
	}
	runsEveryVariant(t, functions+main.asMain(),
		strings.NewReplacer("aligned(x, 16)", "false", "aligned(y, 16)", "false"),
		strings.NewReplacer("(1 << 30)", "0"))
}

func TestTransposesAreTiledThroughReshapes(t *testing.T) {
	t.Parallel()
	const turn = `%t = linalg.transpose ins(%a : $A) outs(%b : $B) permutation = [0, 2, 1]`
	var p matmulProgram
	for _, f := range []form{
		{"flattened", [3]string{"3x70x80xf32", "3x80x70xf32", "3x5600xf32"}, turn + `
			%flat = tensor.collapse_shape %t [[0], [1, 2]] : $B into $C
			%r = arith.subf %flat, %c : $C`, "transpose"},
		{"crowded", [3]string{"1x136x128xf16", "1x128x136xf16", "1x128x136xf16"}, turn + ` {irls.block = 512}
			%r = arith.subf %t, %c : $C`, "transpose"},
	} {
		p.addForm(t, f, "sm_87") // It has so few multiprocessors that small tensors fill them.
	}
	p.check(t, "sm_87")
}

func TestPointwiseMachineCode(t *testing.T) {
	for _, test := range []struct {
		name, function string
		counts         map[string]int // over all the variants
	}{
		{"transpose", `(%x: tensor<4096x2048xf32>) -> tensor<2048x4096xf32> {
			%e = tensor.empty() : tensor<2048x4096xf32>
			%y = linalg.transpose ins(%x : tensor<4096x2048xf32>) outs(%e : tensor<2048x4096xf32>) permutation = [1, 0]
			return %y : tensor<2048x4096xf32>`,
			map[string]int{"LDG.E.128": 2, "STG.E.128": 2, "BAR.SYNC": 2, "STS": 16, "LDS": 16, "SHFL": 0, "ISETP": 0}},
		{"four lanes share a round of Philox", `(%seed: i64, %offset: i64) -> tensor<1024xf32> {
			%y = tensor.generate {
			^bb0(%i: index):
			  %u = func.call @irls.rand_uniform(%seed, %offset, %i) : (i64, i64, index) -> f32
			  tensor.yield %u : f32
			} : tensor<1024xf32>
			return %y : tensor<1024xf32>`,
			map[string]int{"IMAD.WIDE.U32": 40, "LDG": 0, "STG.E.128": 1}},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			text := "func.func private @irls.rand_uniform(i64, i64, index) -> f32\nfunc.func @f" + test.function + "\n}"
			sass, _ := judge.Cubin(t, export(t, text, lower.Options{Arch: "sm_90"}), "sm_90")
			for opcode, most := range test.counts {
				if got := strings.Count(sass, " "+opcode); got > most || got == 0 && most > 0 {
					t.Errorf("%d of %s, want at most %d, and none only if that is 0", got, opcode, most)
				}
			}
		})
	}
}

func TestDivisionByMultiplication(t *testing.T) {
	t.Parallel()
	prints(t, "#include <initializer_list>\n#include <stdio.h>\n"+strings.Replace(read(t, "../cudagen/helpers/divide.cuh"), "#pragma once", "", 1)+`
int main() {
  int wrong = 0;
  for (int64_t base = 1; base < int64_t(1) << 31; base += base / 7 + 1)
    for (int64_t power : {base, int64_t(1) << base % 31, (int64_t(1) << base % 31) + 1, (int64_t(2) << base % 31) - 1})
      for (int64_t x : {int64_t(0), power - 1, power, INT32_MAX / power * power - 1, INT32_MAX / power * power, int64_t(INT32_MAX)})
        wrong += fast_div<int32_t>(x, power, division_magic(power)) != x / power;
  printf("%d\n", wrong);
}`, "0", 0)
}
