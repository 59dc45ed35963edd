!matrix = tensor<32768x4096xf32>
!row = tensor<4096xf32>
#each = affine_map<(i, j) -> (i, j)>
#column = affine_map<(i, j) -> (j)>

func.func @bias_gelu(%x: !matrix, %bias: !row) -> !matrix {
  %half = arith.constant 0.5 : f32
  %one = arith.constant 1.0 : f32
  %sqrt_half = arith.constant 0.70710678 : f32
  %empty = tensor.empty() : !matrix
  %y = linalg.generic {indexing_maps = [#each, #column, #each], iterator_types = ["parallel", "parallel"]}
      ins(%x, %bias : !matrix, !row) outs(%empty : !matrix) {
  ^bb0(%in: f32, %b: f32, %unused: f32):
    %biased = arith.addf %in, %b : f32
    %0 = arith.mulf %biased, %sqrt_half : f32
    %1 = math.erf %0 : f32
    %2 = arith.addf %1, %one : f32
    %cdf = arith.mulf %2, %half : f32
    %3 = arith.mulf %biased, %cdf : f32
    linalg.yield %3 : f32
  } -> !matrix
  return %y : !matrix
}
