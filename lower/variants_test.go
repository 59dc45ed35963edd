package lower_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"irls/internal/judge"
	"irls/lower"
)

var launchOfVariant = regexp.MustCompile(`IRLS_TRY\(launch\((tested_\w+(?:<[^>]*>)?)`)

// runsEveryVariant checks a program once for each set of edits to its CUDA, and that between them
// those runs launch every variant of the kernels of the functions whose names start with "tested".
func runsEveryVariant(t *testing.T, text string, edits ...*strings.Replacer) {
	cuda, want := export(t, text, lower.Options{}), judge.Reference(t, text)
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

// rowFunctions returns a softmax, and a row sum that does not start from zero.
func rowFunctions(suffix string, shape ...int) string {
	return fmt.Sprintf(`
func.func @tested_softmax%[1]s(%%x: %[2]s) -> %[2]s {
  %%y = linalg.softmax dimension(1) ins(%%x : %[2]s) outs(%%x : %[2]s) -> %[2]s
  return %%y : %[2]s
}
func.func @tested_sum%[1]s(%%x: %[2]s, %%start: %[3]s) -> %[3]s {
  %%y = linalg.reduce { arith.addf } ins(%%x : %[2]s) outs(%%start : %[3]s) dimensions = [1]
  return %%y : %[3]s
}
`, suffix, tensorType(shape...), tensorType(shape[0]))
}

func (s *script) callRowFunctions(suffix string, columns int, shape ...int) {
	x, matrix, column := s.noise(shape...), tensorType(shape...), tensorType(shape[0])
	s.show(s.def("call @tested_softmax%s(%s) : (%s) -> %[3]s", suffix, x, matrix), float64(columns)/8, shape...)
	s.show(s.def("call @tested_sum%s(%s, %s) : (%s, %s) -> %[5]s", suffix, x, s.noise(shape[0]), matrix, column), 1, shape[0])
}

func TestRowsOfDynamicLength(t *testing.T) {
	t.Parallel()
	var main script
	for _, n := range []int{0, 1, 3, 31, 33, 256, 257, 260, 1024, 1025, 2048, 2049, 8192, 8193, 8196, 32768, 32769, 32772} {
		main.callRowFunctions("", n, dynamic(1+4096/(n+120)), dynamic(n))
	}
	main.callRowFunctions("", 8, dynamic(0), dynamic(8))
	runsEveryVariant(t, rowFunctions("", -1, -1)+main.asMain())
}

func TestRowsOfStaticLength(t *testing.T) {
	t.Parallel()
	var main script
	functions := ""
	for i, shape := range [][]int{{5, 0}, {5, 1}, {33, 3}, {67, 4}, {1, 31}, {9, 33}, {5, 1024}, {3, 1025}, {1, 2051}, {2, 3000}, {1, 32768}, {2, 32772}} {
		suffix := fmt.Sprint(i)
		functions += rowFunctions(suffix, shape...)
		main.callRowFunctions(suffix, shape[1], shape...)
	}
	runsEveryVariant(t, functions+main.asMain(), strings.NewReplacer("vectorize = ", "vectorize = false && "))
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
