!matrix = tensor<32768x4096xf32>
!row = tensor<4096xf32>
!per_row = tensor<32768xf32>
#each = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
#column = affine_map<(i, j) -> (j)>

func.func @layer_norm(%x: !matrix, %gain: !row, %bias: !row) -> !matrix {
  %zeros = arith.constant dense<0.0> : !per_row
  %length = arith.constant dense<4096.0> : !per_row
  %epsilon = arith.constant dense<1.0e-5> : !per_row
  %sum = linalg.reduce { arith.addf } ins(%x : !matrix) outs(%zeros : !per_row) dimensions = [1]
  %mean = arith.divf %sum, %length : !per_row
  %squares = linalg.generic {indexing_maps = [#each, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x, %mean : !matrix, !per_row) outs(%zeros : !per_row) {
  ^bb0(%in: f32, %m: f32, %so_far: f32):
    %centred = arith.subf %in, %m : f32
    %0 = arith.mulf %centred, %centred : f32
    %1 = arith.addf %so_far, %0 : f32
    linalg.yield %1 : f32
  } -> !per_row
  %variance = arith.divf %squares, %length : !per_row
  %padded = arith.addf %variance, %epsilon : !per_row
  %scale = math.rsqrt %padded : !per_row
  %empty = tensor.empty() : !matrix
  %y = linalg.generic {indexing_maps = [#each, #row, #row, #column, #column, #each], iterator_types = ["parallel", "parallel"]}
      ins(%x, %mean, %scale, %gain, %bias : !matrix, !per_row, !per_row, !row, !row) outs(%empty : !matrix) {
  ^bb0(%in: f32, %m: f32, %s: f32, %g: f32, %b: f32, %unused: f32):
    %0 = arith.subf %in, %m : f32
    %normal = arith.mulf %0, %s : f32
    %1 = arith.mulf %normal, %g : f32
    %2 = arith.addf %1, %b : f32
    linalg.yield %2 : f32
  } -> !matrix
  return %y : !matrix
}
