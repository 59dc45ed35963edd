// RMS normalization with both sizes dynamic. The launcher picks how many threads share a row,
// and falls back to a kernel that streams the row when it is too long for registers.
//
//   irls lower --func rms_norm examples/rms_norm.mlir

#each = affine_map<(row, col) -> (row, col)>
#per_row = affine_map<(row, col) -> (row)>
#per_col = affine_map<(row, col) -> (col)>

func.func @rms_norm(%x: tensor<?x?xf32>, %weight: tensor<?xf32>, %epsilon: f32) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %rows = tensor.dim %x, %c0 : tensor<?x?xf32>
  %cols = tensor.dim %x, %c1 : tensor<?x?xf32>
  %0 = arith.index_cast %cols : index to i64
  %count = arith.sitofp %0 : i64 to f32

  %zeros = tensor.splat %zero[%rows] : tensor<?xf32>
  %squares = linalg.generic {indexing_maps = [#each, #per_row], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<?x?xf32>) outs(%zeros : tensor<?xf32>) {
  ^bb0(%value: f32, %so_far: f32):
    %1 = arith.mulf %value, %value : f32
    %2 = arith.addf %so_far, %1 : f32
    linalg.yield %2 : f32
  } -> tensor<?xf32>

  %scale = linalg.generic {indexing_maps = [affine_map<(row) -> (row)>], iterator_types = ["parallel"]} outs(%squares : tensor<?xf32>) {
  ^bb0(%sum: f32):
    %1 = arith.divf %sum, %count : f32
    %2 = arith.addf %1, %epsilon : f32
    %3 = math.rsqrt %2 : f32
    linalg.yield %3 : f32
  } -> tensor<?xf32>

  %empty = tensor.empty(%rows, %cols) : tensor<?x?xf32>
  %y = linalg.generic {indexing_maps = [#each, #per_row, #per_col, #each], iterator_types = ["parallel", "parallel"]}
      ins(%x, %scale, %weight : tensor<?x?xf32>, tensor<?xf32>, tensor<?xf32>) outs(%empty : tensor<?x?xf32>) {
  ^bb0(%value: f32, %factor: f32, %w: f32, %unused: f32):
    %1 = arith.mulf %value, %factor : f32
    %2 = arith.mulf %1, %w : f32
    linalg.yield %2 : f32
  } -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

func.func private @printMemrefF32(tensor<*xf32>)

func.func @main() {
  %epsilon = arith.constant 1.0e-6 : f32
  %x = arith.constant dense<[[1.0, 1.0, 1.0], [3.0, 0.0, 4.0]]> : tensor<2x3xf32>
  %weight = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %any_x = tensor.cast %x : tensor<2x3xf32> to tensor<?x?xf32>
  %any_weight = tensor.cast %weight : tensor<3xf32> to tensor<?xf32>
  %y = call @rms_norm(%any_x, %any_weight, %epsilon) : (tensor<?x?xf32>, tensor<?xf32>, f32) -> tensor<?x?xf32>
  %printable = tensor.cast %y : tensor<?x?xf32> to tensor<*xf32>
  call @printMemrefF32(%printable) : (tensor<*xf32>) -> ()
  return
}
