package lower_test

import (
	"strings"
	"testing"
)

func TestHoverSaysWhyFusionWasCut(t *testing.T) {
	const text = `func.func @f(%x: tensor<64x64xf32>, %v: tensor<64xf32>, %s: f32) -> (tensor<64x64xf32>, tensor<64x64xf32>) {
  %slow = math.tanh %v : tensor<64xf32>
  %slower = math.powf %slow, %slow : tensor<64xf32>
  %rows = linalg.reduce { arith.addf } ins(%x : tensor<64x64xf32>) outs(%v : tensor<64xf32>) dimensions = [1]
  %across = linalg.broadcast ins(%rows : tensor<64xf32>) outs(%x : tensor<64x64xf32>) dimensions = [0]
  %shifted = arith.subf %x, %across : tensor<64x64xf32>
  %product = linalg.matmul ins(%shifted, %x : tensor<64x64xf32>, tensor<64x64xf32>) outs(%x : tensor<64x64xf32>) -> tensor<64x64xf32>
  vector.print %s : f32
  %negated = arith.negf %product : tensor<64x64xf32>
  return %negated, %shifted : tensor<64x64xf32>, tensor<64x64xf32>
}`
	for at, want := range map[string]string{
		"%rows =":    "cut: between lines 4 and 6, since line 4 is a reduction whose result other threads need",
		"%shifted =": "cut: between lines 6 and 7, since line 7 reads its operands from memory",
		"%product =": "cut: between lines 7 and 9, since line 8 has to run between them",
	} {
		if kernel, _ := hover(t, text, at); !strings.Contains(kernel, want) {
			t.Errorf("at %s: want %q in\n%s", at, want, kernel)
		}
	}
	if kernel, _ := hover(t, text, "%slow ="); kernel == "" || strings.Contains(kernel, "cut:") {
		t.Errorf("two ops in one kernel show a cut:\n%s", kernel)
	}
	hoverAgreesWithExport(t, text, true)
}

func TestAReturnedViewLeavesItsSourceInRegisters(t *testing.T) {
	const text = `func.func @f(%x: tensor<512x1024xf32>) -> tensor<1024x512xf32> {
  %e = math.exp %x : tensor<512x1024xf32>
  %empty = tensor.empty() : tensor<1024x512xf32>
  %t = linalg.transpose ins(%e : tensor<512x1024xf32>) outs(%empty : tensor<1024x512xf32>) permutation = [1, 0]
  return %t : tensor<1024x512xf32>
}`
	if kernel, _ := hover(t, text, "%e ="); !strings.Contains(kernel, "  transpose  ") || strings.Contains(kernel, " e[") || strings.Contains(kernel, "cut:") {
		t.Errorf("want one transpose that stores only its result:\n%s", kernel)
	}
	hoverAgreesWithExport(t, text, true)
}
