func.func @conv_1d(%a: memref<12xf32>, %b: memref<4xf32>, %out: memref<9xf32>) {
  linalg.conv_1d ins(%a, %b : memref<12xf32>, memref<4xf32>) outs(%out : memref<9xf32>)
  return
}
func.func @conv_2d(%a: memref<10x12xf32>, %b: memref<3x4xf32>, %out: memref<8x9xf32>) {
  linalg.conv_2d ins(%a, %b : memref<10x12xf32>, memref<3x4xf32>) outs(%out : memref<8x9xf32>)
  return
}
func.func @conv_3d(%a: memref<8x10x12xf32>, %b: memref<2x3x4xf32>, %out: memref<7x8x9xf32>) {
  linalg.conv_3d ins(%a, %b : memref<8x10x12xf32>, memref<2x3x4xf32>) outs(%out : memref<7x8x9xf32>)
  return
}
func.func @conv_1d_nwc_wcf(%a: memref<2x15x3xf32>, %b: memref<4x3x4xf32>, %out: memref<2x9x4xf32>) {
  linalg.conv_1d_nwc_wcf {strides = dense<[1]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x15x3xf32>, memref<4x3x4xf32>) outs(%out : memref<2x9x4xf32>)
  return
}
func.func @conv_1d_ncw_fcw(%a: memref<2x3x15xf32>, %b: memref<4x3x4xf32>, %out: memref<2x4x9xf32>) {
  linalg.conv_1d_ncw_fcw {strides = dense<[1]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x3x15xf32>, memref<4x3x4xf32>) outs(%out : memref<2x4x9xf32>)
  return
}
func.func @depthwise_conv_1d_nwc_wc(%a: memref<2x15x3xf32>, %b: memref<4x3xf32>, %out: memref<2x9x3xf32>) {
  linalg.depthwise_conv_1d_nwc_wc {strides = dense<[1]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x15x3xf32>, memref<4x3xf32>) outs(%out : memref<2x9x3xf32>)
  return
}
func.func @depthwise_conv_1d_ncw_cw(%a: memref<2x3x15xf32>, %b: memref<3x4xf32>, %out: memref<2x3x9xf32>) {
  linalg.depthwise_conv_1d_ncw_cw {strides = dense<[1]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x3x15xf32>, memref<3x4xf32>) outs(%out : memref<2x3x9xf32>)
  return
}
func.func @depthwise_conv_1d_nwc_wcm(%a: memref<2x15x3xf32>, %b: memref<4x3x6xf32>, %out: memref<2x9x3x6xf32>) {
  linalg.depthwise_conv_1d_nwc_wcm {strides = dense<[1]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x15x3xf32>, memref<4x3x6xf32>) outs(%out : memref<2x9x3x6xf32>)
  return
}
func.func @pooling_nwc_sum(%a: memref<2x15x3xf32>, %b: memref<4xf32>, %out: memref<2x9x3xf32>) {
  linalg.pooling_nwc_sum {strides = dense<[1]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x15x3xf32>, memref<4xf32>) outs(%out : memref<2x9x3xf32>)
  return
}
func.func @pooling_nwc_max(%a: memref<2x15x3xf32>, %b: memref<4xf32>, %out: memref<2x9x3xf32>) {
  linalg.pooling_nwc_max {strides = dense<[1]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x15x3xf32>, memref<4xf32>) outs(%out : memref<2x9x3xf32>)
  return
}
func.func @pooling_nwc_min(%a: memref<2x15x3xf32>, %b: memref<4xf32>, %out: memref<2x9x3xf32>) {
  linalg.pooling_nwc_min {strides = dense<[1]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x15x3xf32>, memref<4xf32>) outs(%out : memref<2x9x3xf32>)
  return
}
func.func @pooling_nwc_max_unsigned(%a: memref<2x15x3xi32>, %b: memref<4xi32>, %out: memref<2x9x3xi32>) {
  linalg.pooling_nwc_max_unsigned {strides = dense<[1]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x15x3xi32>, memref<4xi32>) outs(%out : memref<2x9x3xi32>)
  return
}
func.func @pooling_nwc_min_unsigned(%a: memref<2x15x3xi32>, %b: memref<4xi32>, %out: memref<2x9x3xi32>) {
  linalg.pooling_nwc_min_unsigned {strides = dense<[1]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x15x3xi32>, memref<4xi32>) outs(%out : memref<2x9x3xi32>)
  return
}
func.func @pooling_ncw_sum(%a: memref<2x3x15xf32>, %b: memref<4xf32>, %out: memref<2x3x9xf32>) {
  linalg.pooling_ncw_sum {strides = dense<[1]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x3x15xf32>, memref<4xf32>) outs(%out : memref<2x3x9xf32>)
  return
}
func.func @pooling_ncw_max(%a: memref<2x3x15xf32>, %b: memref<4xf32>, %out: memref<2x3x9xf32>) {
  linalg.pooling_ncw_max {strides = dense<[1]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>} ins(%a, %b : memref<2x3x15xf32>, memref<4xf32>) outs(%out : memref<2x3x9xf32>)
  return
}
func.func @conv_2d_nhwc_hwcf(%a: memref<2x21x15x3xf32>, %b: memref<3x4x3x4xf32>, %out: memref<2x8x9x4xf32>) {
  linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>} ins(%a, %b : memref<2x21x15x3xf32>, memref<3x4x3x4xf32>) outs(%out : memref<2x8x9x4xf32>)
  return
}
func.func @conv_2d_nhwc_hwcf_q(%a: memref<2x21x15x3xi32>, %b: memref<3x4x3x4xi32>, %c: i32, %d: i32, %out: memref<2x8x9x4xi32>) {
  linalg.conv_2d_nhwc_hwcf_q {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>} ins(%a, %b, %c, %d : memref<2x21x15x3xi32>, memref<3x4x3x4xi32>, i32, i32) outs(%out : memref<2x8x9x4xi32>)
  return
}
func.func @conv_2d_nhwc_fhwc(%a: memref<2x21x15x3xf32>, %b: memref<4x3x4x3xf32>, %out: memref<2x8x9x4xf32>) {
  linalg.conv_2d_nhwc_fhwc {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>} ins(%a, %b : memref<2x21x15x3xf32>, memref<4x3x4x3xf32>) outs(%out : memref<2x8x9x4xf32>)
  return
}
func.func @conv_2d_nhwc_fhwc_q(%a: memref<2x21x15x3xi32>, %b: memref<4x3x4x3xi32>, %c: i32, %d: i32, %out: memref<2x8x9x4xi32>) {
  linalg.conv_2d_nhwc_fhwc_q {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>} ins(%a, %b, %c, %d : memref<2x21x15x3xi32>, memref<4x3x4x3xi32>, i32, i32) outs(%out : memref<2x8x9x4xi32>)
  return
}
func.func @conv_2d_nchw_fchw(%a: memref<2x3x21x15xf32>, %b: memref<4x3x3x4xf32>, %out: memref<2x4x8x9xf32>) {
  linalg.conv_2d_nchw_fchw {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>} ins(%a, %b : memref<2x3x21x15xf32>, memref<4x3x3x4xf32>) outs(%out : memref<2x4x8x9xf32>)
  return
}
func.func @conv_2d_nchw_fchw_q(%a: memref<2x3x21x15xi32>, %b: memref<4x3x3x4xi32>, %c: i32, %d: i32, %out: memref<2x4x8x9xi32>) {
  linalg.conv_2d_nchw_fchw_q {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>} ins(%a, %b, %c, %d : memref<2x3x21x15xi32>, memref<4x3x3x4xi32>, i32, i32) outs(%out : memref<2x4x8x9xi32>)
  return
}
func.func @conv_2d_ngchw_fgchw(%a: memref<2x5x3x21x15xf32>, %b: memref<4x5x3x3x4xf32>, %out: memref<2x5x4x8x9xf32>) {
  linalg.conv_2d_ngchw_fgchw {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>} ins(%a, %b : memref<2x5x3x21x15xf32>, memref<4x5x3x3x4xf32>) outs(%out : memref<2x5x4x8x9xf32>)
  return
}
func.func @conv_2d_ngchw_gfchw(%a: memref<2x5x3x21x15xf32>, %b: memref<5x4x3x3x4xf32>, %out: memref<2x5x4x8x9xf32>) {
  linalg.conv_2d_ngchw_gfchw {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>} ins(%a, %b : memref<2x5x3x21x15xf32>, memref<5x4x3x3x4xf32>) outs(%out : memref<2x5x4x8x9xf32>)
  return
}
func.func @conv_2d_ngchw_gfchw_q(%a: memref<2x5x3x21x15xi32>, %b: memref<5x4x3x3x4xi32>, %c: i32, %d: i32, %out: memref<2x5x4x8x9xi32>) {
  linalg.conv_2d_ngchw_gfchw_q {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>} ins(%a, %b, %c, %d : memref<2x5x3x21x15xi32>, memref<5x4x3x3x4xi32>, i32, i32) outs(%out : memref<2x5x4x8x9xi32>)
  return
}
func.func @conv_2d_nhwgc_gfhwc(%a: memref<2x21x15x5x3xf32>, %b: memref<5x4x3x4x3xf32>, %out: memref<2x8x9x5x4xf32>) {
  linalg.conv_2d_nhwgc_gfhwc {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>} ins(%a, %b : memref<2x21x15x5x3xf32>, memref<5x4x3x4x3xf32>) outs(%out : memref<2x8x9x5x4xf32>)
  return
}
func.func @conv_2d_nhwgc_gfhwc_q(%a: memref<2x21x15x5x3xi32>, %b: memref<5x4x3x4x3xi32>, %c: i32, %d: i32, %out: memref<2x8x9x5x4xi32>) {
  linalg.conv_2d_nhwgc_gfhwc_q {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>} ins(%a, %b, %c, %d : memref<2x21x15x5x3xi32>, memref<5x4x3x4x3xi32>, i32, i32) outs(%out : memref<2x8x9x5x4xi32>)
  return
}
func.func @depthwise_conv_2d_nhwc_hwc(%a: memref<2x21x15x3xf32>, %b: memref<3x4x3xf32>, %out: memref<2x8x9x3xf32>) {
  linalg.depthwise_conv_2d_nhwc_hwc {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>} ins(%a, %b : memref<2x21x15x3xf32>, memref<3x4x3xf32>) outs(%out : memref<2x8x9x3xf32>)
  return
}
func.func @depthwise_conv_2d_nhwc_hwc_q(%a: memref<2x21x15x3xi32>, %b: memref<3x4x3xi32>, %c: i32, %d: i32, %out: memref<2x8x9x3xi32>) {
  linalg.depthwise_conv_2d_nhwc_hwc_q {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>} ins(%a, %b, %c, %d : memref<2x21x15x3xi32>, memref<3x4x3xi32>, i32, i32) outs(%out : memref<2x8x9x3xi32>)
  return
}
func.func @depthwise_conv_2d_nchw_chw(%a: memref<2x3x21x15xf32>, %b: memref<3x3x4xf32>, %out: memref<2x3x8x9xf32>) {
  linalg.depthwise_conv_2d_nchw_chw {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>} ins(%a, %b : memref<2x3x21x15xf32>, memref<3x3x4xf32>) outs(%out : memref<2x3x8x9xf32>)
  return
}
func.func @depthwise_conv_2d_nhwc_hwcm(%a: memref<2x21x15x3xf32>, %b: memref<3x4x3x6xf32>, %out: memref<2x8x9x3x6xf32>) {
  linalg.depthwise_conv_2d_nhwc_hwcm {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>} ins(%a, %b : memref<2x21x15x3xf32>, memref<3x4x3x6xf32>) outs(%out : memref<2x8x9x3x6xf32>)
  return
}
func.func @depthwise_conv_2d_nhwc_hwcm_q(%a: memref<2x21x15x3xi32>, %b: memref<3x4x3x6xi32>, %c: i32, %d: i32, %out: memref<2x8x9x3x6xi32>) {
  linalg.depthwise_conv_2d_nhwc_hwcm_q {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>} ins(%a, %b, %c, %d : memref<2x21x15x3xi32>, memref<3x4x3x6xi32>, i32, i32) outs(%out : memref<2x8x9x3x6xi32>)
  return
}
func.func @pooling_nhwc_sum(%a: memref<2x21x15x3xf32>, %b: memref<3x4xf32>, %out: memref<2x8x9x3xf32>) {
  linalg.pooling_nhwc_sum {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>} ins(%a, %b : memref<2x21x15x3xf32>, memref<3x4xf32>) outs(%out : memref<2x8x9x3xf32>)
  return
}
func.func @pooling_nhwc_max(%a: memref<2x21x15x3xf32>, %b: memref<3x4xf32>, %out: memref<2x8x9x3xf32>) {
  linalg.pooling_nhwc_max {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>} ins(%a, %b : memref<2x21x15x3xf32>, memref<3x4xf32>) outs(%out : memref<2x8x9x3xf32>)
  return
}
func.func @pooling_nhwc_min(%a: memref<2x21x15x3xf32>, %b: memref<3x4xf32>, %out: memref<2x8x9x3xf32>) {
  linalg.pooling_nhwc_min {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>} ins(%a, %b : memref<2x21x15x3xf32>, memref<3x4xf32>) outs(%out : memref<2x8x9x3xf32>)
  return
}
func.func @pooling_nhwc_max_unsigned(%a: memref<2x21x15x3xi32>, %b: memref<3x4xi32>, %out: memref<2x8x9x3xi32>) {
  linalg.pooling_nhwc_max_unsigned {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>} ins(%a, %b : memref<2x21x15x3xi32>, memref<3x4xi32>) outs(%out : memref<2x8x9x3xi32>)
  return
}
func.func @pooling_nhwc_min_unsigned(%a: memref<2x21x15x3xi32>, %b: memref<3x4xi32>, %out: memref<2x8x9x3xi32>) {
  linalg.pooling_nhwc_min_unsigned {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>} ins(%a, %b : memref<2x21x15x3xi32>, memref<3x4xi32>) outs(%out : memref<2x8x9x3xi32>)
  return
}
func.func @pooling_nchw_sum(%a: memref<2x3x21x15xf32>, %b: memref<3x4xf32>, %out: memref<2x3x8x9xf32>) {
  linalg.pooling_nchw_sum {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>} ins(%a, %b : memref<2x3x21x15xf32>, memref<3x4xf32>) outs(%out : memref<2x3x8x9xf32>)
  return
}
func.func @pooling_nchw_max(%a: memref<2x3x21x15xf32>, %b: memref<3x4xf32>, %out: memref<2x3x8x9xf32>) {
  linalg.pooling_nchw_max {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>} ins(%a, %b : memref<2x3x21x15xf32>, memref<3x4xf32>) outs(%out : memref<2x3x8x9xf32>)
  return
}
func.func @conv_3d_ndhwc_dhwcf(%a: memref<2x20x21x15x3xf32>, %b: memref<2x3x4x3x4xf32>, %out: memref<2x7x8x9x4xf32>) {
  linalg.conv_3d_ndhwc_dhwcf {strides = dense<[3, 2, 1]> : tensor<3xi64>, dilations = dense<[1, 3, 2]> : tensor<3xi64>} ins(%a, %b : memref<2x20x21x15x3xf32>, memref<2x3x4x3x4xf32>) outs(%out : memref<2x7x8x9x4xf32>)
  return
}
func.func @conv_3d_ndhwc_dhwcf_q(%a: memref<2x20x21x15x3xi32>, %b: memref<2x3x4x3x4xi32>, %c: i32, %d: i32, %out: memref<2x7x8x9x4xi32>) {
  linalg.conv_3d_ndhwc_dhwcf_q {strides = dense<[3, 2, 1]> : tensor<3xi64>, dilations = dense<[1, 3, 2]> : tensor<3xi64>} ins(%a, %b, %c, %d : memref<2x20x21x15x3xi32>, memref<2x3x4x3x4xi32>, i32, i32) outs(%out : memref<2x7x8x9x4xi32>)
  return
}
func.func @conv_3d_ncdhw_fcdhw(%a: memref<2x3x20x21x15xf32>, %b: memref<4x3x2x3x4xf32>, %out: memref<2x4x7x8x9xf32>) {
  linalg.conv_3d_ncdhw_fcdhw {strides = dense<[3, 2, 1]> : tensor<3xi64>, dilations = dense<[1, 3, 2]> : tensor<3xi64>} ins(%a, %b : memref<2x3x20x21x15xf32>, memref<4x3x2x3x4xf32>) outs(%out : memref<2x4x7x8x9xf32>)
  return
}
func.func @depthwise_conv_3d_ndhwc_dhwc(%a: memref<2x20x21x15x3xf32>, %b: memref<2x3x4x3xf32>, %out: memref<2x7x8x9x3xf32>) {
  linalg.depthwise_conv_3d_ndhwc_dhwc {strides = dense<[3, 2, 1]> : tensor<3xi64>, dilations = dense<[1, 3, 2]> : tensor<3xi64>} ins(%a, %b : memref<2x20x21x15x3xf32>, memref<2x3x4x3xf32>) outs(%out : memref<2x7x8x9x3xf32>)
  return
}
func.func @depthwise_conv_3d_ncdhw_cdhw(%a: memref<2x3x20x21x15xf32>, %b: memref<3x2x3x4xf32>, %out: memref<2x3x7x8x9xf32>) {
  linalg.depthwise_conv_3d_ncdhw_cdhw {strides = dense<[3, 2, 1]> : tensor<3xi64>, dilations = dense<[1, 3, 2]> : tensor<3xi64>} ins(%a, %b : memref<2x3x20x21x15xf32>, memref<3x2x3x4xf32>) outs(%out : memref<2x3x7x8x9xf32>)
  return
}
func.func @depthwise_conv_3d_ndhwc_dhwcm(%a: memref<2x20x21x15x3xf32>, %b: memref<2x3x4x3x6xf32>, %out: memref<2x7x8x9x3x6xf32>) {
  linalg.depthwise_conv_3d_ndhwc_dhwcm {strides = dense<[3, 2, 1]> : tensor<3xi64>, dilations = dense<[1, 3, 2]> : tensor<3xi64>} ins(%a, %b : memref<2x20x21x15x3xf32>, memref<2x3x4x3x6xf32>) outs(%out : memref<2x7x8x9x3x6xf32>)
  return
}
func.func @pooling_ndhwc_sum(%a: memref<2x20x21x15x3xf32>, %b: memref<2x3x4xf32>, %out: memref<2x7x8x9x3xf32>) {
  linalg.pooling_ndhwc_sum {strides = dense<[3, 2, 1]> : tensor<3xi64>, dilations = dense<[1, 3, 2]> : tensor<3xi64>} ins(%a, %b : memref<2x20x21x15x3xf32>, memref<2x3x4xf32>) outs(%out : memref<2x7x8x9x3xf32>)
  return
}
func.func @pooling_ndhwc_max(%a: memref<2x20x21x15x3xf32>, %b: memref<2x3x4xf32>, %out: memref<2x7x8x9x3xf32>) {
  linalg.pooling_ndhwc_max {strides = dense<[3, 2, 1]> : tensor<3xi64>, dilations = dense<[1, 3, 2]> : tensor<3xi64>} ins(%a, %b : memref<2x20x21x15x3xf32>, memref<2x3x4xf32>) outs(%out : memref<2x7x8x9x3xf32>)
  return
}
func.func @pooling_ndhwc_min(%a: memref<2x20x21x15x3xf32>, %b: memref<2x3x4xf32>, %out: memref<2x7x8x9x3xf32>) {
  linalg.pooling_ndhwc_min {strides = dense<[3, 2, 1]> : tensor<3xi64>, dilations = dense<[1, 3, 2]> : tensor<3xi64>} ins(%a, %b : memref<2x20x21x15x3xf32>, memref<2x3x4xf32>) outs(%out : memref<2x7x8x9x3xf32>)
  return
}
// -----
func.func @f(%a: memref<11xf32>, %b: memref<4xf32>, %out: memref<9xf32>) {
  linalg.conv_1d ins(%a, %b : memref<11xf32>, memref<4xf32>) outs(%out : memref<9xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<10x11xf32>, %b: memref<3x4xf32>, %out: memref<8x9xf32>) {
  linalg.conv_2d ins(%a, %b : memref<10x11xf32>, memref<3x4xf32>) outs(%out : memref<8x9xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<8x10x11xf32>, %b: memref<2x3x4xf32>, %out: memref<7x8x9xf32>) {
  linalg.conv_3d ins(%a, %b : memref<8x10x11xf32>, memref<2x3x4xf32>) outs(%out : memref<7x8x9xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x11x3xf32>, %b: memref<4x3x4xf32>, %out: memref<2x9x4xf32>) {
  linalg.conv_1d_nwc_wcf ins(%a, %b : memref<2x11x3xf32>, memref<4x3x4xf32>) outs(%out : memref<2x9x4xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x3x11xf32>, %b: memref<4x3x4xf32>, %out: memref<2x4x9xf32>) {
  linalg.conv_1d_ncw_fcw ins(%a, %b : memref<2x3x11xf32>, memref<4x3x4xf32>) outs(%out : memref<2x4x9xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x11x3xf32>, %b: memref<4x3xf32>, %out: memref<2x9x3xf32>) {
  linalg.depthwise_conv_1d_nwc_wc ins(%a, %b : memref<2x11x3xf32>, memref<4x3xf32>) outs(%out : memref<2x9x3xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x3x11xf32>, %b: memref<3x4xf32>, %out: memref<2x3x9xf32>) {
  linalg.depthwise_conv_1d_ncw_cw ins(%a, %b : memref<2x3x11xf32>, memref<3x4xf32>) outs(%out : memref<2x3x9xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x11x3xf32>, %b: memref<4x3x6xf32>, %out: memref<2x9x3x6xf32>) {
  linalg.depthwise_conv_1d_nwc_wcm ins(%a, %b : memref<2x11x3xf32>, memref<4x3x6xf32>) outs(%out : memref<2x9x3x6xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x11x3xf32>, %b: memref<4xf32>, %out: memref<2x9x3xf32>) {
  linalg.pooling_nwc_sum ins(%a, %b : memref<2x11x3xf32>, memref<4xf32>) outs(%out : memref<2x9x3xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x11x3xf32>, %b: memref<4xf32>, %out: memref<2x9x3xf32>) {
  linalg.pooling_nwc_max ins(%a, %b : memref<2x11x3xf32>, memref<4xf32>) outs(%out : memref<2x9x3xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x11x3xf32>, %b: memref<4xf32>, %out: memref<2x9x3xf32>) {
  linalg.pooling_nwc_min ins(%a, %b : memref<2x11x3xf32>, memref<4xf32>) outs(%out : memref<2x9x3xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x11x3xi32>, %b: memref<4xi32>, %out: memref<2x9x3xi32>) {
  linalg.pooling_nwc_max_unsigned ins(%a, %b : memref<2x11x3xi32>, memref<4xi32>) outs(%out : memref<2x9x3xi32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x11x3xi32>, %b: memref<4xi32>, %out: memref<2x9x3xi32>) {
  linalg.pooling_nwc_min_unsigned ins(%a, %b : memref<2x11x3xi32>, memref<4xi32>) outs(%out : memref<2x9x3xi32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x3x11xf32>, %b: memref<4xf32>, %out: memref<2x3x9xf32>) {
  linalg.pooling_ncw_sum ins(%a, %b : memref<2x3x11xf32>, memref<4xf32>) outs(%out : memref<2x3x9xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x3x11xf32>, %b: memref<4xf32>, %out: memref<2x3x9xf32>) {
  linalg.pooling_ncw_max ins(%a, %b : memref<2x3x11xf32>, memref<4xf32>) outs(%out : memref<2x3x9xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x10x11x3xf32>, %b: memref<3x4x3x4xf32>, %out: memref<2x8x9x4xf32>) {
  linalg.conv_2d_nhwc_hwcf ins(%a, %b : memref<2x10x11x3xf32>, memref<3x4x3x4xf32>) outs(%out : memref<2x8x9x4xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x10x11x3xi32>, %b: memref<3x4x3x4xi32>, %c: i32, %d: i32, %out: memref<2x8x9x4xi32>) {
  linalg.conv_2d_nhwc_hwcf_q ins(%a, %b, %c, %d : memref<2x10x11x3xi32>, memref<3x4x3x4xi32>, i32, i32) outs(%out : memref<2x8x9x4xi32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x10x11x3xf32>, %b: memref<4x3x4x3xf32>, %out: memref<2x8x9x4xf32>) {
  linalg.conv_2d_nhwc_fhwc ins(%a, %b : memref<2x10x11x3xf32>, memref<4x3x4x3xf32>) outs(%out : memref<2x8x9x4xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x10x11x3xi32>, %b: memref<4x3x4x3xi32>, %c: i32, %d: i32, %out: memref<2x8x9x4xi32>) {
  linalg.conv_2d_nhwc_fhwc_q ins(%a, %b, %c, %d : memref<2x10x11x3xi32>, memref<4x3x4x3xi32>, i32, i32) outs(%out : memref<2x8x9x4xi32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x3x10x11xf32>, %b: memref<4x3x3x4xf32>, %out: memref<2x4x8x9xf32>) {
  linalg.conv_2d_nchw_fchw ins(%a, %b : memref<2x3x10x11xf32>, memref<4x3x3x4xf32>) outs(%out : memref<2x4x8x9xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x3x10x11xi32>, %b: memref<4x3x3x4xi32>, %c: i32, %d: i32, %out: memref<2x4x8x9xi32>) {
  linalg.conv_2d_nchw_fchw_q ins(%a, %b, %c, %d : memref<2x3x10x11xi32>, memref<4x3x3x4xi32>, i32, i32) outs(%out : memref<2x4x8x9xi32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x5x3x10x11xf32>, %b: memref<4x5x3x3x4xf32>, %out: memref<2x5x4x8x9xf32>) {
  linalg.conv_2d_ngchw_fgchw ins(%a, %b : memref<2x5x3x10x11xf32>, memref<4x5x3x3x4xf32>) outs(%out : memref<2x5x4x8x9xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x5x3x10x11xf32>, %b: memref<5x4x3x3x4xf32>, %out: memref<2x5x4x8x9xf32>) {
  linalg.conv_2d_ngchw_gfchw ins(%a, %b : memref<2x5x3x10x11xf32>, memref<5x4x3x3x4xf32>) outs(%out : memref<2x5x4x8x9xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x5x3x10x11xi32>, %b: memref<5x4x3x3x4xi32>, %c: i32, %d: i32, %out: memref<2x5x4x8x9xi32>) {
  linalg.conv_2d_ngchw_gfchw_q ins(%a, %b, %c, %d : memref<2x5x3x10x11xi32>, memref<5x4x3x3x4xi32>, i32, i32) outs(%out : memref<2x5x4x8x9xi32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x10x11x5x3xf32>, %b: memref<5x4x3x4x3xf32>, %out: memref<2x8x9x5x4xf32>) {
  linalg.conv_2d_nhwgc_gfhwc ins(%a, %b : memref<2x10x11x5x3xf32>, memref<5x4x3x4x3xf32>) outs(%out : memref<2x8x9x5x4xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x10x11x5x3xi32>, %b: memref<5x4x3x4x3xi32>, %c: i32, %d: i32, %out: memref<2x8x9x5x4xi32>) {
  linalg.conv_2d_nhwgc_gfhwc_q ins(%a, %b, %c, %d : memref<2x10x11x5x3xi32>, memref<5x4x3x4x3xi32>, i32, i32) outs(%out : memref<2x8x9x5x4xi32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x10x11x3xf32>, %b: memref<3x4x3xf32>, %out: memref<2x8x9x3xf32>) {
  linalg.depthwise_conv_2d_nhwc_hwc ins(%a, %b : memref<2x10x11x3xf32>, memref<3x4x3xf32>) outs(%out : memref<2x8x9x3xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x10x11x3xi32>, %b: memref<3x4x3xi32>, %c: i32, %d: i32, %out: memref<2x8x9x3xi32>) {
  linalg.depthwise_conv_2d_nhwc_hwc_q ins(%a, %b, %c, %d : memref<2x10x11x3xi32>, memref<3x4x3xi32>, i32, i32) outs(%out : memref<2x8x9x3xi32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x3x10x11xf32>, %b: memref<3x3x4xf32>, %out: memref<2x3x8x9xf32>) {
  linalg.depthwise_conv_2d_nchw_chw ins(%a, %b : memref<2x3x10x11xf32>, memref<3x3x4xf32>) outs(%out : memref<2x3x8x9xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x10x11x3xf32>, %b: memref<3x4x3x6xf32>, %out: memref<2x8x9x3x6xf32>) {
  linalg.depthwise_conv_2d_nhwc_hwcm ins(%a, %b : memref<2x10x11x3xf32>, memref<3x4x3x6xf32>) outs(%out : memref<2x8x9x3x6xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x10x11x3xi32>, %b: memref<3x4x3x6xi32>, %c: i32, %d: i32, %out: memref<2x8x9x3x6xi32>) {
  linalg.depthwise_conv_2d_nhwc_hwcm_q ins(%a, %b, %c, %d : memref<2x10x11x3xi32>, memref<3x4x3x6xi32>, i32, i32) outs(%out : memref<2x8x9x3x6xi32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x10x11x3xf32>, %b: memref<3x4xf32>, %out: memref<2x8x9x3xf32>) {
  linalg.pooling_nhwc_sum ins(%a, %b : memref<2x10x11x3xf32>, memref<3x4xf32>) outs(%out : memref<2x8x9x3xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x10x11x3xf32>, %b: memref<3x4xf32>, %out: memref<2x8x9x3xf32>) {
  linalg.pooling_nhwc_max ins(%a, %b : memref<2x10x11x3xf32>, memref<3x4xf32>) outs(%out : memref<2x8x9x3xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x10x11x3xf32>, %b: memref<3x4xf32>, %out: memref<2x8x9x3xf32>) {
  linalg.pooling_nhwc_min ins(%a, %b : memref<2x10x11x3xf32>, memref<3x4xf32>) outs(%out : memref<2x8x9x3xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x10x11x3xi32>, %b: memref<3x4xi32>, %out: memref<2x8x9x3xi32>) {
  linalg.pooling_nhwc_max_unsigned ins(%a, %b : memref<2x10x11x3xi32>, memref<3x4xi32>) outs(%out : memref<2x8x9x3xi32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x10x11x3xi32>, %b: memref<3x4xi32>, %out: memref<2x8x9x3xi32>) {
  linalg.pooling_nhwc_min_unsigned ins(%a, %b : memref<2x10x11x3xi32>, memref<3x4xi32>) outs(%out : memref<2x8x9x3xi32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x3x10x11xf32>, %b: memref<3x4xf32>, %out: memref<2x3x8x9xf32>) {
  linalg.pooling_nchw_sum ins(%a, %b : memref<2x3x10x11xf32>, memref<3x4xf32>) outs(%out : memref<2x3x8x9xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x3x10x11xf32>, %b: memref<3x4xf32>, %out: memref<2x3x8x9xf32>) {
  linalg.pooling_nchw_max ins(%a, %b : memref<2x3x10x11xf32>, memref<3x4xf32>) outs(%out : memref<2x3x8x9xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x8x10x11x3xf32>, %b: memref<2x3x4x3x4xf32>, %out: memref<2x7x8x9x4xf32>) {
  linalg.conv_3d_ndhwc_dhwcf ins(%a, %b : memref<2x8x10x11x3xf32>, memref<2x3x4x3x4xf32>) outs(%out : memref<2x7x8x9x4xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x8x10x11x3xi32>, %b: memref<2x3x4x3x4xi32>, %c: i32, %d: i32, %out: memref<2x7x8x9x4xi32>) {
  linalg.conv_3d_ndhwc_dhwcf_q ins(%a, %b, %c, %d : memref<2x8x10x11x3xi32>, memref<2x3x4x3x4xi32>, i32, i32) outs(%out : memref<2x7x8x9x4xi32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x3x8x10x11xf32>, %b: memref<4x3x2x3x4xf32>, %out: memref<2x4x7x8x9xf32>) {
  linalg.conv_3d_ncdhw_fcdhw ins(%a, %b : memref<2x3x8x10x11xf32>, memref<4x3x2x3x4xf32>) outs(%out : memref<2x4x7x8x9xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x8x10x11x3xf32>, %b: memref<2x3x4x3xf32>, %out: memref<2x7x8x9x3xf32>) {
  linalg.depthwise_conv_3d_ndhwc_dhwc ins(%a, %b : memref<2x8x10x11x3xf32>, memref<2x3x4x3xf32>) outs(%out : memref<2x7x8x9x3xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x3x8x10x11xf32>, %b: memref<3x2x3x4xf32>, %out: memref<2x3x7x8x9xf32>) {
  linalg.depthwise_conv_3d_ncdhw_cdhw ins(%a, %b : memref<2x3x8x10x11xf32>, memref<3x2x3x4xf32>) outs(%out : memref<2x3x7x8x9xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x8x10x11x3xf32>, %b: memref<2x3x4x3x6xf32>, %out: memref<2x7x8x9x3x6xf32>) {
  linalg.depthwise_conv_3d_ndhwc_dhwcm ins(%a, %b : memref<2x8x10x11x3xf32>, memref<2x3x4x3x6xf32>) outs(%out : memref<2x7x8x9x3x6xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x8x10x11x3xf32>, %b: memref<2x3x4xf32>, %out: memref<2x7x8x9x3xf32>) {
  linalg.pooling_ndhwc_sum ins(%a, %b : memref<2x8x10x11x3xf32>, memref<2x3x4xf32>) outs(%out : memref<2x7x8x9x3xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x8x10x11x3xf32>, %b: memref<2x3x4xf32>, %out: memref<2x7x8x9x3xf32>) {
  linalg.pooling_ndhwc_max ins(%a, %b : memref<2x8x10x11x3xf32>, memref<2x3x4xf32>) outs(%out : memref<2x7x8x9x3xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<2x8x10x11x3xf32>, %b: memref<2x3x4xf32>, %out: memref<2x7x8x9x3xf32>) {
  linalg.pooling_ndhwc_min ins(%a, %b : memref<2x8x10x11x3xf32>, memref<2x3x4xf32>) outs(%out : memref<2x7x8x9x3xf32>) // error: shape-mismatch which reaches 11
  return
}
// -----
func.func @f(%a: memref<1x6x1xf32>, %b: memref<1x1x1xf32>, %out: memref<1x4x1xf32>) {
  linalg.conv_1d_nwc_wcf {strides = dense<2> : vector<1xi64>} ins(%a, %b : memref<1x6x1xf32>, memref<1x1x1xf32>) outs(%out : memref<1x4x1xf32>) // error: shape-mismatch d1 * 2 + d3, which reaches 6 at d1 = 3, d3 = 0
  return
}
// -----
func.func @f(%a: memref<1x4x1xf32>, %b: memref<1x1x1xf32>, %out: memref<1x4x1xf32>) {
  linalg.conv_1d_nwc_wcf {strides = dense<1> : tensor<2xi64>} ins(%a, %b : memref<1x4x1xf32>, memref<1x1x1xf32>) outs(%out : memref<1x4x1xf32>) // error: invalid-attribute tensor<1xi64>
  return
}
// -----
func.func @f(%a: memref<1x4x1xf32>, %b: memref<1x1x1xf32>, %out: memref<1x4x1xf32>) {
  linalg.conv_1d_nwc_wcf {dilations = dense<0> : tensor<1xi64>} ins(%a, %b : memref<1x4x1xf32>, memref<1x1x1xf32>) outs(%out : memref<1x4x1xf32>) // error: invalid-attribute other than 0
  return
}
// -----
func.func @f(%a: memref<1x4x1xf32>, %b: memref<1xf32>, %out: memref<1x4x1xf32>) {
  linalg.pooling_nwc_max_unsigned ins(%a, %b : memref<1x4x1xf32>, memref<1xf32>) outs(%out : memref<1x4x1xf32>) // error: invalid-type signless integers
  return
}
