func.func @f(%a: tensor<2x?xf32>, %out: tensor<2x8xf32>, %a_2: memref<8xf32>, %out_2: memref<8xf32>) {
  %r = linalg.softmax dimension(1) ins(%a : tensor<2x?xf32>) outs(%out : tensor<2x8xf32>) -> tensor<2x8xf32>
  linalg.softmax dimension(0) ins(%a_2 : memref<8xf32>) outs(%out_2 : memref<8xf32>)
  return
}
// -----
func.func @f(%a: tensor<2x3x1x5xf32>, %out: tensor<6x1x5x2xf32>) {
  %r = linalg.winograd_filter_transform fmr(F_4_3) ins(%a : tensor<2x3x1x5xf32>) outs(%out : tensor<6x1x5x2xf32>) -> tensor<6x1x5x2xf32>
  return
}
// -----
func.func @f(%a: tensor<2x10x?x5xf32>, %out: tensor<6x6x2x?x2x5xf32>) {
  %r = linalg.winograd_input_transform fmr(F_4_3) ins(%a : tensor<2x10x?x5xf32>) outs(%out : tensor<6x6x2x?x2x5xf32>) -> tensor<6x6x2x?x2x5xf32>
  return
}
// -----
func.func @f(%a: tensor<6x1x2x3x7x5xf32>, %out: tensor<7x8x3x5xf32>) {
  %r = linalg.winograd_output_transform fmr(F_4_3) ins(%a : tensor<6x1x2x3x7x5xf32>) outs(%out : tensor<7x8x3x5xf32>) -> tensor<7x8x3x5xf32>
  return
}
// -----
func.func @f(%a: memref<8xf32>, %out: memref<8xf32>) {
  linalg.softmax dimension(1) ins(%a : memref<8xf32>) outs(%out : memref<8xf32>) // error: invalid-attribute there is no dimension 1
  return
}
// -----
func.func @f(%a: memref<8xf32>, %out: memref<4xf32>) {
  linalg.softmax dimension(0) ins(%a : memref<8xf32>) outs(%out : memref<4xf32>) // error: shape-mismatch [8], not [4]
  return
}
// -----
func.func @f(%a: tensor<8xf32>, %out: tensor<8xf32>) {
  linalg.softmax dimension(0) ins(%a : tensor<8xf32>) outs(%out : tensor<8xf32>) // error: count-mismatch so 1, not 0
  return
}
// -----
func.func @f(%a: tensor<2x3x3x5xf32>, %out: tensor<6x6x5x2xf16>) {
  %r = linalg.winograd_filter_transform fmr(F_4_3) ins(%a : tensor<2x3x3x5xf32>) outs(%out : tensor<6x6x5x2xf16>) -> tensor<6x6x5x2xf16> // error: type-mismatch converts nothing
  return
}
// -----
func.func @f(%a: tensor<2x1x1x5xf32>, %out: tensor<1x1x5x2xf32>) {
  %r = linalg.winograd_filter_transform fmr(F_4_3) ins(%a : tensor<2x1x1x5xf32>) outs(%out : tensor<1x1x5x2xf32>) -> tensor<1x1x5x2xf32> // error: shape-mismatch 3x3, 3x1 or 1x3, not 1x1
  return
}
// -----
func.func @f(%a: tensor<2x3x3x5xf32>, %out: tensor<6x6x2x5xf32>) {
  %r = linalg.winograd_filter_transform fmr(F_4_3) ins(%a : tensor<2x3x3x5xf32>) outs(%out : tensor<6x6x2x5xf32>) -> tensor<6x6x2x5xf32> // error: shape-mismatch into [6, 6, 5, 2]
  return
}
// -----
func.func @f(%a: tensor<2x10x10x5xf32>, %out: tensor<6x6x3x3x2x5xf32>) {
  %r = linalg.winograd_input_transform fmr(F_4_3) ins(%a : tensor<2x10x10x5xf32>) outs(%out : tensor<6x6x3x3x2x5xf32>) -> tensor<6x6x3x3x2x5xf32> // error: shape-mismatch into [6, 6, 2, 2, 2, 5]
  return
}
// -----
func.func @f(%a: tensor<4x4x2x2x7x5xf32>, %out: tensor<7x8x8x5xf32>) {
  %r = linalg.winograd_output_transform fmr(F_4_3) ins(%a : tensor<4x4x2x2x7x5xf32>) outs(%out : tensor<7x8x8x5xf32>) -> tensor<7x8x8x5xf32> // error: shape-mismatch 4 + 3 - 1 = 6
  return
}
// -----
func.func @f(%a: tensor<6x6x2x2x7x5xf32>, %out: tensor<7x12x12x5xf32>) {
  %r = linalg.winograd_output_transform fmr(F_4_3) ins(%a : tensor<6x6x2x2x7x5xf32>) outs(%out : tensor<7x12x12x5xf32>) -> tensor<7x12x12x5xf32> // error: shape-mismatch into [7, 8, 8, 5]
  return
}
