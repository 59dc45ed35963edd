package lower_test

import (
	"regexp"
	"strings"
	"testing"

	"irls/internal/judge"
	"irls/lower"
)

var launchOfVariant = regexp.MustCompile(`IRLS_TRY\(launch(?:_cooperative)?\((tested_\w+(?:<[^>]*>)?)`)

// runsEveryVariant checks a program once for each set of edits to its CUDA, and that between them
// those runs launch every variant of the kernels of the functions whose names start with "tested".
func runsEveryVariant(t *testing.T, text string, edits ...*strings.Replacer) {
	runsEveryVariantOf(t, export(t, text, lower.Options{}), judge.Reference(t, text), tolerance, edits...)
}

func runsEveryVariantOf(t *testing.T, cuda, want string, tolerance float64, edits ...*strings.Replacer) {
	marked := "#include <stdio.h>\n" + launchOfVariant.ReplaceAllString(cuda, `fputs("[$1]", stderr); $0`)
	log := prints(t, marked, want, tolerance)
	for _, edit := range edits {
		log += prints(t, edit.Replace(marked), want, tolerance)
	}
	variants := launchOfVariant.FindAllStringSubmatch(cuda, -1)
	if len(variants) == 0 {
		t.Fatal("no kernel is launched")
	}
	for _, variant := range variants {
		if !strings.Contains(log, "["+variant[1]+"]") {
			t.Errorf("%s never ran", variant[1])
		}
	}
}

func TestPointwiseExtents(t *testing.T) {
	t.Parallel()
	const functions = `
func.func @tested_flat(%x: tensor<?xf32>) -> tensor<?xf32> {
  %y = math.exp %x : tensor<?xf32>
  return %y : tensor<?xf32>
}
func.func @tested_bias(%x: tensor<?x?xf32>, %bias: tensor<?xf32>) -> tensor<?x?xf32> {
  %rows = linalg.broadcast ins(%bias : tensor<?xf32>) outs(%x : tensor<?x?xf32>) dimensions = [0]
  %y = arith.addf %x, %rows : tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}
`
	var main script
	for _, n := range []int{0, 1, 3, 4, 5, 31, 32, 33, 511, 512, 513, 1023, 1024, 1025} {
		main.show(main.def("call @tested_flat(%s) : (tensor<?xf32>) -> tensor<?xf32>", main.noise(dynamic(n))), 1, -1)
	}
	for _, shape := range [][2]int{{0, 4}, {4, 0}, {1, 1}, {3, 4}, {33, 31}, {17, 32}} {
		x, bias := main.noise(dynamic(shape[0]), dynamic(shape[1])), main.noise(dynamic(shape[1]))
		main.show(main.def("call @tested_bias(%s, %s) : (tensor<?x?xf32>, tensor<?xf32>) -> tensor<?x?xf32>", x, bias), 1, -1, -1)
	}
	runsEveryVariant(t, functions+main.asMain(),
		strings.NewReplacer("vectorize = ", "vectorize = false && "),
		strings.NewReplacer("(1 << 30)", "0"))
}

func TestOffsetsPast32Bits(t *testing.T) {
	cuda := export(t, `
func.func @outer(%a: tensor<65536xf32>) -> tensor<65536x65536xf32> {
  %empty = tensor.empty() : tensor<65536x65536xf32>
  %y = linalg.broadcast ins(%a : tensor<65536xf32>) outs(%empty : tensor<65536x65536xf32>) dimensions = [0]
  return %y : tensor<65536x65536xf32>
}`, lower.Options{})
	if !strings.Contains(cuda, "int64_t(blockIdx.x)") || strings.Contains(cuda, "const int ") {
		t.Errorf("positions are not computed in 64 bits:\n%s", cuda)
	}
}
