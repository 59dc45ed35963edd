func.func @dot(%a: memref<5xf32>, %b: memref<5xf32>, %out: memref<f32>) {
  linalg.dot ins(%a, %b : memref<5xf32>, memref<5xf32>) outs(%out : memref<f32>)
  return
}
func.func @matvec(%a: memref<3x5xf32>, %b: memref<5xf32>, %out: memref<3xf32>) {
  linalg.matvec ins(%a, %b : memref<3x5xf32>, memref<5xf32>) outs(%out : memref<3xf32>)
  return
}
func.func @vecmat(%a: memref<5xf32>, %b: memref<5x4xf32>, %out: memref<4xf32>) {
  linalg.vecmat ins(%a, %b : memref<5xf32>, memref<5x4xf32>) outs(%out : memref<4xf32>)
  return
}
func.func @matmul(%a: memref<3x5xf32>, %b: memref<5x4xf32>, %out: memref<3x4xf32>) {
  linalg.matmul ins(%a, %b : memref<3x5xf32>, memref<5x4xf32>) outs(%out : memref<3x4xf32>)
  return
}
func.func @mmt4d(%a: memref<3x5x6x8xf32>, %b: memref<4x5x7x8xf32>, %out: memref<3x4x6x7xf32>) {
  linalg.mmt4d ins(%a, %b : memref<3x5x6x8xf32>, memref<4x5x7x8xf32>) outs(%out : memref<3x4x6x7xf32>)
  return
}
func.func @batch_matvec(%a: memref<2x3x5xf32>, %b: memref<2x5xf32>, %out: memref<2x3xf32>) {
  linalg.batch_matvec ins(%a, %b : memref<2x3x5xf32>, memref<2x5xf32>) outs(%out : memref<2x3xf32>)
  return
}
func.func @batch_vecmat(%a: memref<2x5xf32>, %b: memref<2x5x4xf32>, %out: memref<2x4xf32>) {
  linalg.batch_vecmat ins(%a, %b : memref<2x5xf32>, memref<2x5x4xf32>) outs(%out : memref<2x4xf32>)
  return
}
func.func @batch_matmul(%a: memref<2x3x5xf32>, %b: memref<2x5x4xf32>, %out: memref<2x3x4xf32>) {
  linalg.batch_matmul ins(%a, %b : memref<2x3x5xf32>, memref<2x5x4xf32>) outs(%out : memref<2x3x4xf32>)
  return
}
func.func @batch_reduce_matmul(%a: memref<2x3x5xf32>, %b: memref<2x5x4xf32>, %out: memref<3x4xf32>) {
  linalg.batch_reduce_matmul ins(%a, %b : memref<2x3x5xf32>, memref<2x5x4xf32>) outs(%out : memref<3x4xf32>)
  return
}
func.func @batch_mmt4d(%a: memref<2x3x5x6x8xf32>, %b: memref<2x4x5x7x8xf32>, %out: memref<2x3x4x6x7xf32>) {
  linalg.batch_mmt4d ins(%a, %b : memref<2x3x5x6x8xf32>, memref<2x4x5x7x8xf32>) outs(%out : memref<2x3x4x6x7xf32>)
  return
}
func.func @quantized_matmul(%a: memref<3x5xi8>, %b: memref<5x4xi8>, %c: i32, %d: i32, %out: memref<3x4xi32>) {
  linalg.quantized_matmul ins(%a, %b, %c, %d : memref<3x5xi8>, memref<5x4xi8>, i32, i32) outs(%out : memref<3x4xi32>)
  return
}
func.func @quantized_batch_matmul(%a: memref<2x3x5xi8>, %b: memref<2x5x4xi8>, %c: i32, %d: i32, %out: memref<2x3x4xi32>) {
  linalg.quantized_batch_matmul ins(%a, %b, %c, %d : memref<2x3x5xi8>, memref<2x5x4xi8>, i32, i32) outs(%out : memref<2x3x4xi32>)
  return
}
// -----
func.func @f(%a: memref<5x3xf32>, %b: memref<5xf32>, %out: memref<4x3xf32>) {
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k)>, affine_map<(m, n, k) -> (n, m)>]
      ins(%a, %b : memref<5x3xf32>, memref<5xf32>) outs(%out : memref<4x3xf32>)
  return
}
// -----
func.func @f(%a: memref<3x5xf32>, %b: memref<2x4x5xf32>, %out: memref<2x3x4xf32>) {
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (m, k)>, affine_map<(b, m, n, k) -> (b, n, k)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%a, %b : memref<3x5xf32>, memref<2x4x5xf32>) outs(%out : memref<2x3x4xf32>)
  return
}
// -----
func.func @f(%a: memref<5x3x2xf32>, %b: memref<4x5xf32>, %out: memref<2x4x3xf32>) {
  linalg.contract indexing_maps = [affine_map<(b, m, n, k) -> (k, m, b)>, affine_map<(b, m, n, k) -> (n, k)>, affine_map<(b, m, n, k) -> (b, n, m)>]
      ins(%a, %b : memref<5x3x2xf32>, memref<4x5xf32>) outs(%out : memref<2x4x3xf32>)
  return
}
// -----
func.func @f(%a: tensor<3x5xi8>, %b: tensor<5x?xf16>, %out: tensor<3x4xf32>) {
  %r = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : tensor<3x5xi8>, tensor<5x?xf16>) outs(%out : tensor<3x4xf32>) -> tensor<3x4xf32>
  return
}
// -----
func.func @f(%a: memref<4xf32>, %out: memref<f32>) {
  "linalg.dot"(%a, %a, %out) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %z: f32):
    %0 = arith.mulf %y, %x : f32
    %1 = arith.negf %0 : f32
    %2 = arith.addf %1, %z : f32
    "linalg.yield"(%2) : (f32) -> ()
  }) : (memref<4xf32>, memref<4xf32>, memref<f32>) -> ()
  return
}
// -----
func.func @f(%a: memref<4xf32>, %out: memref<f32>) {
  "linalg.dot"(%a, %a, %out) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %z: f32):
    %0 = arith.mulf %y, %x : f32
    %1 = arith.negf %0 : f32
    %2 = arith.subf %1, %z : f32
    "linalg.yield"(%2) : (f32) -> () // error: invalid-region its third argument plus the product
  }) : (memref<4xf32>, memref<4xf32>, memref<f32>) -> ()
  return
}
// -----
func.func @f(%a: memref<5xf32>, %b: memref<9xf32>, %out: memref<f32>) {
  linalg.dot ins(%a, %b : memref<5xf32>, memref<9xf32>) outs(%out : memref<f32>) // error: shape-mismatch of %b has size 9
  return
}
// -----
func.func @f(%a: memref<3x5xf32>, %b: memref<9xf32>, %out: memref<3xf32>) {
  linalg.matvec ins(%a, %b : memref<3x5xf32>, memref<9xf32>) outs(%out : memref<3xf32>) // error: shape-mismatch of %b has size 9
  return
}
// -----
func.func @f(%a: memref<5xf32>, %b: memref<9x4xf32>, %out: memref<4xf32>) {
  linalg.vecmat ins(%a, %b : memref<5xf32>, memref<9x4xf32>) outs(%out : memref<4xf32>) // error: shape-mismatch of %b has size 9
  return
}
// -----
func.func @f(%a: memref<3x5xf32>, %b: memref<9x4xf32>, %out: memref<3x4xf32>) {
  linalg.matmul ins(%a, %b : memref<3x5xf32>, memref<9x4xf32>) outs(%out : memref<3x4xf32>) // error: shape-mismatch of %b has size 9
  return
}
// -----
func.func @f(%a: memref<3x5x6x8xf32>, %b: memref<4x9x7x8xf32>, %out: memref<3x4x6x7xf32>) {
  linalg.mmt4d ins(%a, %b : memref<3x5x6x8xf32>, memref<4x9x7x8xf32>) outs(%out : memref<3x4x6x7xf32>) // error: shape-mismatch of %b has size 9
  return
}
// -----
func.func @f(%a: memref<2x3x5xf32>, %b: memref<2x9xf32>, %out: memref<2x3xf32>) {
  linalg.batch_matvec ins(%a, %b : memref<2x3x5xf32>, memref<2x9xf32>) outs(%out : memref<2x3xf32>) // error: shape-mismatch of %b has size 9
  return
}
// -----
func.func @f(%a: memref<2x5xf32>, %b: memref<2x9x4xf32>, %out: memref<2x4xf32>) {
  linalg.batch_vecmat ins(%a, %b : memref<2x5xf32>, memref<2x9x4xf32>) outs(%out : memref<2x4xf32>) // error: shape-mismatch of %b has size 9
  return
}
// -----
func.func @f(%a: memref<2x3x5xf32>, %b: memref<2x9x4xf32>, %out: memref<2x3x4xf32>) {
  linalg.batch_matmul ins(%a, %b : memref<2x3x5xf32>, memref<2x9x4xf32>) outs(%out : memref<2x3x4xf32>) // error: shape-mismatch of %b has size 9
  return
}
// -----
func.func @f(%a: memref<2x3x5xf32>, %b: memref<2x9x4xf32>, %out: memref<3x4xf32>) {
  linalg.batch_reduce_matmul ins(%a, %b : memref<2x3x5xf32>, memref<2x9x4xf32>) outs(%out : memref<3x4xf32>) // error: shape-mismatch of %b has size 9
  return
}
// -----
func.func @f(%a: memref<2x3x5x6x8xf32>, %b: memref<2x4x9x7x8xf32>, %out: memref<2x3x4x6x7xf32>) {
  linalg.batch_mmt4d ins(%a, %b : memref<2x3x5x6x8xf32>, memref<2x4x9x7x8xf32>) outs(%out : memref<2x3x4x6x7xf32>) // error: shape-mismatch of %b has size 9
  return
}
// -----
func.func @f(%a: memref<3x5xi8>, %b: memref<9x4xi8>, %c: i32, %d: i32, %out: memref<3x4xi32>) {
  linalg.quantized_matmul ins(%a, %b, %c, %d : memref<3x5xi8>, memref<9x4xi8>, i32, i32) outs(%out : memref<3x4xi32>) // error: shape-mismatch of %b has size 9
  return
}
// -----
func.func @f(%a: memref<2x3x5xi8>, %b: memref<2x9x4xi8>, %c: i32, %d: i32, %out: memref<2x3x4xi32>) {
  linalg.quantized_batch_matmul ins(%a, %b, %c, %d : memref<2x3x5xi8>, memref<2x9x4xi8>, i32, i32) outs(%out : memref<2x3x4xi32>) // error: shape-mismatch of %b has size 9
  return
}
// -----
func.func @f(%a: memref<3xf32>, %b: memref<5x4xf32>, %out: memref<3x4xf32>) {
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] // error: invalid-map by (m, k) or (k, m) or (k), but not by (m)
      ins(%a, %b : memref<3xf32>, memref<5x4xf32>) outs(%out : memref<3x4xf32>)
  return
}
// -----
func.func @f(%a: memref<3x3xf32>, %b: memref<5x4xf32>, %out: memref<3x4xf32>) {
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] // error: invalid-map a loop of its own
      ins(%a, %b : memref<3x3xf32>, memref<5x4xf32>) outs(%out : memref<3x4xf32>)
  return
}
// -----
func.func @f(%a: memref<3x2x5xf32>, %b: memref<2x5x4xf32>, %out: memref<2x3x4xf32>) {
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (m, b, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>] // error: invalid-map but not by (m, b, k)
      ins(%a, %b : memref<3x2x5xf32>, memref<2x5x4xf32>) outs(%out : memref<2x3x4xf32>)
  return
}
// -----
func.func @f(%a: memref<2x3x5xf32>, %b: memref<2x5x4xf32>, %out: memref<4x3xf32>) {
  linalg.batch_reduce_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (n, m)>] // error: invalid-map but not by (n, m)
      ins(%a, %b : memref<2x3x5xf32>, memref<2x5x4xf32>) outs(%out : memref<4x3xf32>)
  return
}
// -----
func.func @f(%a: memref<3x5xf32>, %b: memref<4xf32>, %out: memref<3x4xf32>) {
  linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n)>, affine_map<(m, n, k) -> (m, n)>] // error: invalid-map loop d2 indexes only %a
      ins(%a, %b : memref<3x5xf32>, memref<4xf32>) outs(%out : memref<3x4xf32>)
  return
}
// -----
func.func @f(%a: memref<3xf32>, %b: memref<4xf32>, %out: memref<3x4xf32>) {
  linalg.contract indexing_maps = [affine_map<(m, n) -> (m)>, affine_map<(m, n) -> (n)>, affine_map<(m, n) -> (m, n)>] // error: invalid-map needs a loop to sum over
      ins(%a, %b : memref<3xf32>, memref<4xf32>) outs(%out : memref<3x4xf32>)
  return
}
// -----
func.func @f(%a: memref<4xf32>, %b: memref<4xf32>, %out: memref<f32>) {
  linalg.contract ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%out : memref<f32>) // error: missing-attribute indexing_maps
  return
}
// -----
func.func @f(%a: memref<1x1xf32>, %b: memref<1x1xf32>, %out: memref<1x1xf32>) {
  linalg.matmul {indexing_maps = []} ins(%a, %b : memref<1x1xf32>, memref<1x1xf32>) outs(%out : memref<1x1xf32>) // error: syntax-error outside any braces
  return
}
// -----
func.func @f(%a: memref<4xf32>, %b: memref<4xf32>, %out: memref<complex<f32>>) {
  linalg.dot ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%out : memref<complex<f32>>) // error: type-mismatch converts nothing
  return
}
// -----
func.func @f(%a: memref<4xindex>, %b: memref<4xf32>, %out: memref<f32>) {
  linalg.dot ins(%a, %b : memref<4xindex>, memref<4xf32>) outs(%out : memref<f32>) // error: type-mismatch no conversion from index to f32
  return
}
