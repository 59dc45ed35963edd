package lower_test

import (
	"fmt"
	"strings"
	"testing"

	"irls/internal/judge"
	"irls/internal/runner"
	"irls/lower"
)

// trafficKernels has the functions for one element type ELEM and one shape ROWS x COLS.
const trafficKernels = `
func.func @bias_gelu_ID(%x: tensor<ROWSxCOLSxELEM>, %bias: tensor<COLSxELEM>) -> tensor<ROWSxCOLSxELEM> {
  SIZES
  %half = arith.constant 0.5 : ELEM
  %y = linalg.generic {indexing_maps = [#each, #column, #each], iterator_types = ["parallel", "parallel"]}
      ins(%x, %bias : tensor<ROWSxCOLSxELEM>, tensor<COLSxELEM>) outs(%like : tensor<ROWSxCOLSxELEM>) {
  ^bb0(%a: ELEM, %b: ELEM, %out: ELEM):
    %sum = arith.addf %a, %b : ELEM
    %erf = math.erf %sum : ELEM
    %gate = math.fma %erf, %half, %half : ELEM
    %gelu = arith.mulf %sum, %gate : ELEM
    linalg.yield %gelu : ELEM
  } -> tensor<ROWSxCOLSxELEM>
  return %y : tensor<ROWSxCOLSxELEM>
}
func.func @chain_ID(%x: tensor<ROWSxCOLSxELEM>, %w: tensor<ROWSxCOLSxELEM>, %scale: tensor<ROWSxELEM>) -> tensor<ROWSxCOLSxELEM> {
  SIZES
  %wide = linalg.broadcast ins(%scale : tensor<ROWSxELEM>) outs(%like : tensor<ROWSxCOLSxELEM>) dimensions = [1]
  %scaled = arith.mulf %x, %wide : tensor<ROWSxCOLSxELEM>
  %shifted = arith.addf %scaled, %w : tensor<ROWSxCOLSxELEM>
  %y = arith.mulf %shifted, %x : tensor<ROWSxCOLSxELEM>
  return %y : tensor<ROWSxCOLSxELEM>
}
func.func @transpose_ID(%x: tensor<ROWSxCOLSxELEM>) -> tensor<COLSxROWSxELEM> {
  SIZES
  %turned = tensor.empty(TURNED) : tensor<COLSxROWSxELEM>
  %y = linalg.transpose ins(%x : tensor<ROWSxCOLSxELEM>) outs(%turned : tensor<COLSxROWSxELEM>) permutation = [1, 0]
  return %y : tensor<COLSxROWSxELEM>
}
func.func @softmax_ID(%x: tensor<ROWSxCOLSxELEM>) -> tensor<ROWSxCOLSxELEM> {
  SIZES
  %y = linalg.softmax dimension(1) ins(%x : tensor<ROWSxCOLSxELEM>) outs(%like : tensor<ROWSxCOLSxELEM>) -> tensor<ROWSxCOLSxELEM>
  return %y : tensor<ROWSxCOLSxELEM>
}
func.func @layer_norm_ID(%x: tensor<ROWSxCOLSxELEM>, %weight: tensor<COLSxELEM>) -> tensor<ROWSxCOLSxELEM> {
  SIZES
  %zero = arith.constant 0.0 : ELEM
  %share = arith.constant 0.125 : ELEM
  %zeros = tensor.splat %zero PER_ROW : tensor<ROWSxELEM>
  %sum = linalg.reduce { arith.addf } ins(%x : tensor<ROWSxCOLSxELEM>) outs(%zeros : tensor<ROWSxELEM>) dimensions = [1]
  %centered = linalg.generic {indexing_maps = [#each, #row, #each], iterator_types = ["parallel", "parallel"]}
      ins(%x, %sum : tensor<ROWSxCOLSxELEM>, tensor<ROWSxELEM>) outs(%like : tensor<ROWSxCOLSxELEM>) {
  ^bb0(%a: ELEM, %s: ELEM, %out: ELEM):
    %mean = arith.mulf %s, %share : ELEM
    %d = arith.subf %a, %mean : ELEM
    linalg.yield %d : ELEM
  } -> tensor<ROWSxCOLSxELEM>
  %squares = arith.mulf %centered, %centered : tensor<ROWSxCOLSxELEM>
  %spread = linalg.reduce { arith.addf } ins(%squares : tensor<ROWSxCOLSxELEM>) outs(%zeros : tensor<ROWSxELEM>) dimensions = [1]
  %y = linalg.generic {indexing_maps = [#each, #row, #column, #each], iterator_types = ["parallel", "parallel"]}
      ins(%centered, %spread, %weight : tensor<ROWSxCOLSxELEM>, tensor<ROWSxELEM>, tensor<COLSxELEM>) outs(%like : tensor<ROWSxCOLSxELEM>) {
  ^bb0(%d: ELEM, %s: ELEM, %w: ELEM, %out: ELEM):
    %inverse = math.rsqrt %s : ELEM
    %normal = arith.mulf %d, %inverse : ELEM
    %weighted = arith.mulf %normal, %w : ELEM
    linalg.yield %weighted : ELEM
  } -> tensor<ROWSxCOLSxELEM>
  return %y : tensor<ROWSxCOLSxELEM>
}`

const trafficMaps = `
#each = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
#column = affine_map<(i, j) -> (j)>`

// trafficDriver gives each operand an allocation of its own, and announces what must happen to the full-size ones.
const trafficDriver = `
#include <stdio.h>
struct Operand {
  void *data;
  Operand(const char *call, size_t bytes, int loads = -1, int stores = -1) {
    static int allocations;
    cudaMalloc(&data, bytes);
    if (++allocations, loads >= 0) printf("%s %d %zu %zu\n", call, allocations, loads * bytes, stores * bytes);
  }
  template <class T> operator T *() const { return (T *)data; }
};
#define IN Operand(call, rows * cols * bytes, 1, 0)
#define OUT Operand(call, rows * cols * bytes, 0, 1)
#define SMALL(count) Operand(call, count * bytes)
#define CALL(f, ...) if (const char *call = #f; f(__VA_ARGS__, OUT, SMALL(rows * cols * 8), nullptr) || cudaDeviceSynchronize()) return 1;
int main() {
`

func trafficFunctions(id, elem, rows, cols string) string {
	words := []string{"ID", id, "ELEM", elem, "ROWS", rows, "COLS", cols}
	sizes, turned, perRow := "%like = tensor.empty() : tensor<ROWSxCOLSxELEM>", "", ""
	if rows == "?" {
		sizes, turned, perRow = `%c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %x, %c0 : tensor<?x?xELEM>
  %cols = tensor.dim %x, %c1 : tensor<?x?xELEM>
  %like = tensor.empty(%rows, %cols) : tensor<?x?xELEM>`, "%cols, %rows", "[%rows]"
	}
	return strings.NewReplacer(words...).Replace(strings.NewReplacer("SIZES", sizes, "TURNED", turned, "PER_ROW", perRow).Replace(trafficKernels))
}

// trafficProgram returns CUDA that calls each function with whole and ragged shapes, static and dynamic.
func trafficProgram(t *testing.T) string {
	mlir, driver := trafficMaps+trafficFunctions("any", "f32", "?", "?"), trafficDriver
	calls := func(id string, rows, cols, bytes int, sizes *strings.Replacer) {
		driver += fmt.Sprintf("{ const size_t rows = %d, cols = %d, bytes = %d;\n", rows, cols, bytes) + sizes.Replace(fmt.Sprintf(`
  CALL(bias_gelu_%[1]s, IN $RC, SMALL(cols) $C)
  CALL(chain_%[1]s, IN $RC, IN $RC, SMALL(rows) $R)
  CALL(transpose_%[1]s, IN $RC)
  CALL(softmax_%[1]s, IN $RC)
  CALL(layer_norm_%[1]s, IN $RC, SMALL(cols) $C)
}`, id))
	}
	for _, shape := range []struct {
		elem              string
		rows, cols, bytes int
	}{{"f32", 130, 1024, 4}, {"f32", 33, 67, 4}, {"f16", 37, 520, 2}} {
		id := fmt.Sprintf("%s_%d", shape.elem, shape.cols)
		mlir += trafficFunctions(id, shape.elem, fmt.Sprint(shape.rows), fmt.Sprint(shape.cols))
		calls(id, shape.rows, shape.cols, shape.bytes, strings.NewReplacer("$RC", "", "$R", "", "$C", ""))
	}
	for _, shape := range [][2]int{{130, 1024}, {33, 67}, {5, 3000}, {1, 1}} {
		calls("any", shape[0], shape[1], 4, strings.NewReplacer("$RC", ", rows, cols", "$R", ", rows", "$C", ", cols"))
	}
	return export(t, mlir, lower.Options{}) + driver + "}\n"
}

func TestKernelsMoveEachFullOperandOnce(t *testing.T) {
	t.Parallel()
	judge.Path(t, "c++")
	var floors, log strings.Builder
	if err := runner.Run(t.Context(), runner.Options{Source: trafficProgram(t), Device: runner.CPU, Traffic: true, Stdout: &floors, Stderr: &log}); err != nil {
		t.Fatalf("%v\n%s", err, &log)
	}
	moved := map[int][2]int{}
	for line := range strings.Lines(log.String()) {
		var launch, allocation, size, loaded, stored int
		if _, err := fmt.Sscanf(line, "traffic launch=%d allocation=%d size=%d loaded=%d stored=%d", &launch, &allocation, &size, &loaded, &stored); err != nil {
			t.Fatalf("%v: %s", err, line)
		}
		moved[allocation] = [2]int{moved[allocation][0] + loaded, moved[allocation][1] + stored}
	}
	if operands := strings.Count(floors.String(), "\n"); operands != 7*11 {
		t.Fatalf("%d full-size operands were announced", operands)
	}
	for line := range strings.Lines(floors.String()) {
		var call string
		var allocation int
		var floor [2]int
		if _, err := fmt.Sscan(line, &call, &allocation, &floor[0], &floor[1]); err != nil || moved[allocation] != floor {
			t.Errorf("%s loaded and stored %v bytes of an operand, want %v (%v)", call, moved[allocation], floor, err)
		}
	}
}
