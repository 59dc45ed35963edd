// Requantizes int32 accumulators to int8, as the end of a quantized matmul or convolution does:
//
//   out = clamp(round(acc * scale) + zero_point, -128, 127)
//
// Each column's scale is multiplier * 2^shift / 2^31, so no float is involved. The tir ops work on
// scalars inside a linalg.generic, and irls makes one vectorized kernel of it.
//
//   irls emit --func requantize examples/requantize.mlir
//
// prints: ( 45, -93, 10, 127 )
// prints: ( -6, 83, -128, 31 )

#each = affine_map<(i, j) -> (i, j)>
#column = affine_map<(i, j) -> (j)>

func.func @requantize(%acc: tensor<?x4xi32>, %multiplier: tensor<4xi32>, %shift: tensor<4xi32>, %zero_point: i32) -> tensor<?x4xi8> {
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %acc, %c0 : tensor<?x4xi32>
  %empty = tensor.empty(%rows) : tensor<?x4xi8>
  %out = linalg.generic {indexing_maps = [#each, #column, #column, #each], iterator_types = ["parallel", "parallel"]}
      ins(%acc, %multiplier, %shift : tensor<?x4xi32>, tensor<4xi32>, tensor<4xi32>) outs(%empty : tensor<?x4xi8>) {
  ^bb0(%x: i32, %y: i32, %s: i32, %unused: i8):
    %q = "tir.imm"() {value = 31} : () -> i32
    %least = "tir.imm"() {value = -128} : () -> i32
    %greatest = "tir.imm"() {value = 127} : () -> i32
    %scaled = "tir.q_multiply_shift"(%x, %y, %q, %s) : (i32, i32, i32, i32) -> i32
    %moved = arith.addi %scaled, %zero_point : i32
    %clamped = "tir.call_spirv_pure_glsl450"(%moved, %least, %greatest) {name = "SClamp"} : (i32, i32, i32) -> i32
    %byte = arith.trunci %clamped : i32 to i8
    linalg.yield %byte : i8
  } -> tensor<?x4xi8>
  return %out : tensor<?x4xi8>
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i8
  %zero_point = arith.constant -5 : i32
  // The scales are 0.5, 0.0884, 0.15 and 2.4.
  %multiplier = arith.constant dense<[1073741824, 1518500250, 1288490189, 1288490189]> : tensor<4xi32>
  %shift = arith.constant dense<[0, -3, -2, 2]> : tensor<4xi32>
  %sums = arith.constant dense<[[100, -1000, 100, 100], [-3, 1000, -1000, 15]]> : tensor<2x4xi32>
  %acc = tensor.cast %sums : tensor<2x4xi32> to tensor<?x4xi32>
  %out = call @requantize(%acc, %multiplier, %shift, %zero_point) : (tensor<?x4xi32>, tensor<4xi32>, tensor<4xi32>, i32) -> tensor<?x4xi8>
  affine.for %i = 0 to 2 {
    %row = vector.transfer_read %out[%i, %c0], %zero : tensor<?x4xi8>, vector<4xi8>
    vector.print %row : vector<4xi8>
  }
  return
}
