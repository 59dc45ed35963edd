func.func @f(%n: index, %src: memref<64x64xf16>, %dst: memref<64x64xf16, 3>) {
  %copy = nvgpu.device_async_copy %src[%n, %n], %dst[%n, %n], 8, %n {bypassL1} : memref<64x64xf16> to memref<64x64xf16, 3>
  %group = nvgpu.device_async_create_group %copy, %copy
  %empty = nvgpu.device_async_create_group
  nvgpu.device_async_wait %group {numGroups = 1 : i32}
  return
}
// -----
func.func @f(%n: index, %src: memref<64x64xf16>, %dst: memref<64x64xf16>) {
  %r = nvgpu.device_async_copy %src[%n, %n], %dst[%n, %n], 8 : memref<64x64xf16> to memref<64x64xf16> // error: layout-mismatch needs shared memory
  return
}
// -----
func.func @f(%n: index, %src: memref<64x64xf16, strided<[1, 64]>>, %dst: memref<64x64xf16, 3>) {
  %r = nvgpu.device_async_copy %src[%n, %n], %dst[%n, %n], 8 : memref<64x64xf16, strided<[1, 64]>> to memref<64x64xf16, 3> // error: layout-mismatch has strides [1, 64]
  return
}
// -----
func.func @f(%n: index, %src: memref<64x64xf32>, %dst: memref<64x64xf16, 3>) {
  %r = nvgpu.device_async_copy %src[%n, %n], %dst[%n, %n], 8 : memref<64x64xf32> to memref<64x64xf16, 3> // error: type-mismatch holds f16
  return
}
// -----
func.func @f(%n: index, %src: memref<64x64xf16>, %dst: memref<64x64xf16, 3>) {
  %r = nvgpu.device_async_copy %src[%n], %dst[%n, %n], 8 : memref<64x64xf16> to memref<64x64xf16, 3> // error: count-mismatch
  return
}
// -----
func.func @f(%n: index, %src: memref<64x64xf16>, %dst: memref<64x64xf16, 3>) {
  %r = nvgpu.device_async_copy %src[%n, %n], %dst[%n], 8 : memref<64x64xf16> to memref<64x64xf16, 3> // error: count-mismatch
  return
}
// -----
func.func @f(%n: index, %src: memref<64x64xf16>, %dst: memref<64x64xf16, 3>) {
  %r = nvgpu.device_async_copy %src[%n, %n], %dst[%n, %n], 3 : memref<64x64xf16> to memref<64x64xf16, 3> // error: invalid-attribute 3 x f16 is 6
  return
}
// -----
func.func @f(%n: index, %src: memref<64x64xf16>, %dst: memref<64x64xf16, 3>) {
  %r = nvgpu.device_async_copy %src[%n, %n], %dst[%n, %n], 4 {bypassL1} : memref<64x64xf16> to memref<64x64xf16, 3> // error: invalid-attribute with bypassL1
  return
}
// -----
func.func @f(%t: !gpu.async.token) {
  %r = nvgpu.device_async_create_group %t // error: type-mismatch
  return
}
// -----
func.func @f(%t: !gpu.async.token) {
  nvgpu.device_async_wait %t // error: type-mismatch
  return
}
// -----
func.func @f(%n: index, %p: i1, %bars: !nvgpu.mbarrier.group<memorySpace = 3>, %token: !nvgpu.mbarrier.token) {
  %four = nvgpu.mbarrier.create -> !nvgpu.mbarrier.group<num_barriers = 4, memorySpace = #gpu.address_space<workgroup>>
  %address = nvgpu.mbarrier.get %bars[%n] : !nvgpu.mbarrier.group<memorySpace = 3> -> i32
  nvgpu.mbarrier.init %bars[%n], %n, predicate = %p : !nvgpu.mbarrier.group<memorySpace = 3>
  %phase = nvgpu.mbarrier.arrive %bars[%n] : !nvgpu.mbarrier.group<memorySpace = 3> -> !nvgpu.mbarrier.token
  %early = nvgpu.mbarrier.arrive.nocomplete %bars[%n], %n : !nvgpu.mbarrier.group<memorySpace = 3> -> !nvgpu.mbarrier.token
  nvgpu.mbarrier.arrive.expect_tx %bars[%n], %n : !nvgpu.mbarrier.group<memorySpace = 3>
  %over = nvgpu.mbarrier.test.wait %bars[%n], %token : !nvgpu.mbarrier.group<memorySpace = 3>, !nvgpu.mbarrier.token
  nvgpu.mbarrier.try_wait.parity %bars[%n], %p, %n : !nvgpu.mbarrier.group<memorySpace = 3>
  nvgpu.mbarrier.init %bars[%n], %n : !nvgpu.mbarrier.group<memorySpace = 3 : i64, num_barriers = 1>
  return
}
// -----
func.func @f(%n: index, %bars: !nvgpu.mbarrier.group<memorySpace = 3>, %a: !nvgpu.warpgroup.descriptor<tensor = memref<64x16xf16>>, %b: !nvgpu.warpgroup.descriptor<tensor = memref<16x8xf16>>) {
  %zero = nvgpu.warpgroup.mma.init.accumulator -> <fragmented = vector<64x8xf32>>
  %sum = nvgpu.warpgroup.mma %a, %b, %zero : <tensor = memref<64x16xf16>>, <tensor = memref<16x8xf16>>,
      <fragmented = vector<64x8xf32>> -> <fragmented = vector<64x8xf32>>
  nvgpu.mbarrier.init %bars[%n], %n : <memorySpace = 3>
  return
}
// -----
func.func @f() {
  %r = nvgpu.mbarrier.create -> i64 // error: invalid-type
  return
}
// -----
func.func @f(%x: f32, %bars: !nvgpu.mbarrier.group<memorySpace = 3>) {
  %address = nvgpu.mbarrier.get %bars[%x] : !nvgpu.mbarrier.group<memorySpace = 3> -> i32 // error: type-mismatch
  return
}
// -----
func.func @f(%n: index, %x: f32, %p: i1, %bars: !nvgpu.mbarrier.group<memorySpace = 3>) {
  nvgpu.mbarrier.init %bars[%x], %n, predicate = %p : !nvgpu.mbarrier.group<memorySpace = 3> // error: type-mismatch
  return
}
// -----
func.func @f(%x: f32, %bars: !nvgpu.mbarrier.group<memorySpace = 3>) {
  %phase = nvgpu.mbarrier.arrive %bars[%x] : !nvgpu.mbarrier.group<memorySpace = 3> -> !nvgpu.mbarrier.token // error: type-mismatch
  return
}
// -----
func.func @f(%n: index, %x: f32, %bars: !nvgpu.mbarrier.group<memorySpace = 3>) {
  %early = nvgpu.mbarrier.arrive.nocomplete %bars[%x], %n : !nvgpu.mbarrier.group<memorySpace = 3> -> !nvgpu.mbarrier.token // error: type-mismatch
  return
}
// -----
func.func @f(%n: index, %x: f32, %bars: !nvgpu.mbarrier.group<memorySpace = 3>) {
  nvgpu.mbarrier.arrive.expect_tx %bars[%x], %n : !nvgpu.mbarrier.group<memorySpace = 3> // error: type-mismatch
  return
}
// -----
func.func @f(%x: f32, %bars: !nvgpu.mbarrier.group<memorySpace = 3>, %token: !nvgpu.mbarrier.token) {
  %over = nvgpu.mbarrier.test.wait %bars[%x], %token : !nvgpu.mbarrier.group<memorySpace = 3>, !nvgpu.mbarrier.token // error: type-mismatch
  return
}
// -----
func.func @f(%n: index, %x: f32, %p: i1, %bars: !nvgpu.mbarrier.group<memorySpace = 3>) {
  nvgpu.mbarrier.try_wait.parity %bars[%x], %p, %n : !nvgpu.mbarrier.group<memorySpace = 3> // error: type-mismatch
  return
}
// -----
func.func private @f(!nvgpu.mbarrier.group<num_barriers = 2>) // error: missing-attribute also needs 'memorySpace'
// -----
func.func private @f(!nvgpu.warpgroup.descriptor<tensor = tensor<4xf16>>) // error: invalid-attribute a ranked memref
// -----
func.func private @f(!nvgpu.tensormap.descriptor<tensor = memref<8xf32, 3>, swizzle = swizzle_16b, l2promo = none, oob = zero, interleave = none>) // error: invalid-attribute
// -----
!map = !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = none, oob = zero, interleave = none>
!tile = !nvgpu.warpgroup.descriptor<tensor = memref<64x64xf16, 3>>
!sum = !nvgpu.warpgroup.accumulator<fragmented = vector<64x64xf32>>
func.func @f(%n: index, %p: i1, %bars: !nvgpu.mbarrier.group<memorySpace = 3>, %u: memref<*xf32>, %tile: memref<64x64xf16, 3>, %mask: i16, %out: memref<64x64xf32, 3>) {
  %map = nvgpu.tma.create.descriptor %u box[%n, %n] : memref<*xf32> -> !map
  nvgpu.tma.fence.descriptor %map : !map
  nvgpu.tma.prefetch.descriptor %map, predicate = %p : !map
  nvgpu.tma.async.load %map[%n, %n], %bars[%n] to %tile multicast_mask = %mask, predicate = %p : !map, !nvgpu.mbarrier.group<memorySpace = 3> -> memref<64x64xf16, 3>
  nvgpu.tma.async.store %tile to %map[%n, %n] : memref<64x64xf16, 3> -> !map
  %a = nvgpu.warpgroup.generate.descriptor %tile, %map : memref<64x64xf16, 3>, !map -> !tile
  %zero = nvgpu.warpgroup.mma.init.accumulator -> !sum
  %sum = nvgpu.warpgroup.mma %a, %a, %zero {transposeB, waitGroup = 0} : !tile, !tile, !sum -> !sum
  nvgpu.warpgroup.mma.store %sum, %out : !sum to memref<64x64xf32, 3>
  return
}
// -----
func.func @f(%n: index, %u: memref<*xf32>) {
  %r = nvgpu.tma.create.descriptor %u box[%n, %n] : memref<*xf32> -> !nvgpu.tensormap.descriptor<tensor = memref<8x8xf32>, swizzle = none, l2promo = none, oob = zero, interleave = none> // error: layout-mismatch needs shared memory
  return
}
// -----
func.func @f(%n: index, %u: memref<*xf32>) {
  %r = nvgpu.tma.create.descriptor %u box[%n, %n] : memref<*xf32> -> !nvgpu.tensormap.descriptor<tensor = memref<8x8xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = interleave_16b> // error: invalid-type interleave = none
  return
}
// -----
func.func @f(%n: index, %u: memref<*xf32>) {
  %r = nvgpu.tma.create.descriptor %u box[%n, %n] : memref<*xf32> -> !nvgpu.tensormap.descriptor<tensor = memref<?x8xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none> // error: invalid-type dimension 0 is ?
  return
}
// -----
func.func @f(%n: index, %u: memref<*xf32>) {
  %r = nvgpu.tma.create.descriptor %u box[%n, %n] : memref<*xf32> -> !nvgpu.tensormap.descriptor<tensor = memref<8x512xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none> // error: invalid-type dimension 1 is 512
  return
}
// -----
func.func @f(%n: index, %u: memref<*xf32>) {
  %r = nvgpu.tma.create.descriptor %u box[%n, %n] : memref<*xf32> -> !nvgpu.tensormap.descriptor<tensor = memref<8x8xf32, 3>, swizzle = swizzle_64b, l2promo = none, oob = zero, interleave = none> // error: shape-mismatch 8 x f32 is 32
  return
}
// -----
func.func @f(%n: index, %u: memref<*xf32>) {
  %r = nvgpu.tma.create.descriptor %u box[%n, %n, %n, %n, %n, %n] : memref<*xf32> -> !nvgpu.tensormap.descriptor<tensor = memref<8x8xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none> // error: count-mismatch at most 5
  return
}
// -----
func.func @f(%n: index) {
  nvgpu.tma.fence.descriptor %n : index // error: invalid-type
  return
}
// -----
func.func @f(%n: index) {
  nvgpu.tma.prefetch.descriptor %n : index // error: invalid-type
  return
}
// -----
func.func @f(%n: index, %bars: !nvgpu.mbarrier.group<memorySpace = 3>, %map: !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = none, oob = zero, interleave = none>, %tile: memref<64x64xf16>) {
  nvgpu.tma.async.load %map[%n, %n], %bars[%n] to %tile : !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = none, oob = zero, interleave = none>, !nvgpu.mbarrier.group<memorySpace = 3> -> memref<64x64xf16> // error: layout-mismatch needs shared memory
  return
}
// -----
func.func @f(%n: index, %tile: memref<64x64xf32, 3>, %map: !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = none, oob = zero, interleave = none>) {
  nvgpu.tma.async.store %tile to %map[%n, %n] : memref<64x64xf32, 3> -> !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = none, oob = zero, interleave = none> // error: type-mismatch the tiles of %map hold f16
  return
}
// -----
func.func @f(%n: index, %tile: memref<32x64xf16, 3>, %map: !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = none, oob = zero, interleave = none>) {
  nvgpu.tma.async.store %tile to %map[%n, %n] : memref<32x64xf16, 3> -> !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = none, oob = zero, interleave = none> // error: shape-mismatch have shape [64, 64]
  return
}
// -----
func.func @f(%n: index, %tile: memref<8x2xf32, 3>, %map: !nvgpu.tensormap.descriptor<tensor = memref<8x2xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>) {
  nvgpu.tma.async.store %tile to %map[%n, %n] : memref<8x2xf32, 3> -> !nvgpu.tensormap.descriptor<tensor = memref<8x2xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none> // error: invalid-type multiple of 16 bytes
  return
}
// -----
func.func @f(%n: index, %tile: memref<64x64xf16, 3>, %map: !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = none, oob = zero, interleave = none>) {
  nvgpu.tma.async.store %tile to %map[%n] : memref<64x64xf16, 3> -> !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = none, oob = zero, interleave = none> // error: count-mismatch
  return
}
// -----
func.func @f(%n: index, %tile: memref<64x64xf16, 3>, %c: vector<2x2xf32>) {
  %a = nvgpu.ldmatrix %tile[%n, %n] {transpose = false, numTiles = 4 : i32} : memref<64x64xf16, 3> -> vector<4x2xf16>
  %b = nvgpu.ldmatrix %tile[%n, %n] {transpose = true, numTiles = 2 : i32} : memref<64x64xf16, 3> -> vector<2x2xf16>
  %d = nvgpu.mma.sync(%a, %b, %c) {mmaShape = [16, 8, 16]} : (vector<4x2xf16>, vector<2x2xf16>, vector<2x2xf32>) -> vector<2x2xf32>
  %e = nvgpu.rcp %d {rounding = approx, ftz} : vector<2x2xf32>
  return
}
// -----
func.func @f(%a: vector<4x1xf32>, %b: vector<2x1xf32>, %c: vector<2x2xf32>) {
  %r = nvgpu.mma.sync(%a, %b, %c) {mmaShape = [16, 8, 8], tf32Enabled} : (vector<4x1xf32>, vector<2x1xf32>, vector<2x2xf32>) -> vector<2x2xf32>
  return
}
// -----
func.func @f(%a: vector<1x1xf64>, %b: vector<1x1xf64>, %c: vector<1x2xf64>) {
  %r = nvgpu.mma.sync(%a, %b, %c) {mmaShape = [8, 8, 4]} : (vector<1x1xf64>, vector<1x1xf64>, vector<1x2xf64>) -> vector<1x2xf64>
  return
}
// -----
func.func @f(%a: vector<4x8xi4>, %b: vector<2x8xi4>, %c: vector<2x2xi32>) {
  %r = nvgpu.mma.sync(%a, %b, %c) {mmaShape = [16, 8, 64]} : (vector<4x8xi4>, vector<2x8xi4>, vector<2x2xi32>) -> vector<2x2xi32>
  return
}
// -----
func.func @f(%a: vector<4x2xf16>, %b: vector<4x2xf16>, %c: vector<2x2xf16>, %which: vector<2xi16>) {
  %r = nvgpu.mma.sp.sync(%a, %b, %c) metadata(%which) {mmaShape = [16, 8, 32], sparsitySelector = 1 : i32} : (vector<4x2xf16>, vector<4x2xf16>, vector<2x2xf16>) -> vector<2x2xf16>
  return
}
// -----
func.func @f(%n: index, %tile: memref<64x64xf16>) {
  %r = nvgpu.ldmatrix %tile[%n, %n] {transpose = false, numTiles = 4 : i32} : memref<64x64xf16> -> vector<4x2xf16> // error: layout-mismatch needs shared memory
  return
}
// -----
func.func @f(%n: index, %tile: memref<64x64xf16, 3>) {
  %r = nvgpu.ldmatrix %tile[%n, %n] {transpose = false, numTiles = 4 : i32} : memref<64x64xf16, 3> -> vector<4x1xf32> // error: type-mismatch
  return
}
// -----
func.func @f(%n: index, %tile: memref<64x64xf16, 3>) {
  %r = nvgpu.ldmatrix %tile[%n, %n] {transpose = false, numTiles = 4 : i32} : memref<64x64xf16, 3> -> vector<2x4xf16> // error fixes: shape-mismatch has shape [4, 2]
  return
}
// -----
func.func @f(%n: index, %tile: memref<8x8xf64, 3>) {
  %r = nvgpu.ldmatrix %tile[%n, %n] {transpose = false, numTiles = 4 : i32} : memref<8x8xf64, 3> -> vector<4x1xf64> // error: invalid-type up to 32 bits
  return
}
// -----
func.func @f(%n: index, %tile: memref<8x8xf32, 3>) {
  %r = nvgpu.ldmatrix %tile[%n, %n] {transpose = true, numTiles = 4 : i32} : memref<8x8xf32, 3> -> vector<4x1xf32> // error: invalid-attribute only elements of 16 bits
  return
}
// -----
func.func @f(%a: vector<2x4xf16>, %b: vector<2x2xf16>, %c: vector<2x2xf16>) {
  %r = nvgpu.mma.sync(%a, %b, %c) {mmaShape = [16, 8, 16]} : (vector<2x4xf16>, vector<2x2xf16>, vector<2x2xf16>) -> vector<2x2xf16> // error: shape-mismatch has shape [4, 2]
  return
}
// -----
func.func @f(%a: vector<4x2xf16>, %b: vector<4x2xf16>, %c: vector<2x2xf16>) {
  %r = nvgpu.mma.sync(%a, %b, %c) {mmaShape = [16, 8, 16]} : (vector<4x2xf16>, vector<4x2xf16>, vector<2x2xf16>) -> vector<2x2xf16> // error: shape-mismatch 16 x 8 matrix
  return
}
// -----
func.func @f(%a: vector<4x2xf16>, %b: vector<2x2xf16>, %c: vector<4xf16>) {
  %r = nvgpu.mma.sync(%a, %b, %c) {mmaShape = [16, 8, 16]} : (vector<4x2xf16>, vector<2x2xf16>, vector<4xf16>) -> vector<4xf16> // error: shape-mismatch has shape [2, 2]
  return
}
// -----
func.func @f(%a: vector<4x2xf16>, %b: vector<2x2xbf16>, %c: vector<2x2xf16>) {
  %r = nvgpu.mma.sync(%a, %b, %c) {mmaShape = [16, 8, 16]} : (vector<4x2xf16>, vector<2x2xbf16>, vector<2x2xf16>) -> vector<2x2xf16> // error: type-mismatch
  return
}
// -----
func.func @f(%a: vector<4x2xi16>, %b: vector<2x2xi16>, %c: vector<2x2xi32>) {
  %r = nvgpu.mma.sync(%a, %b, %c) {mmaShape = [16, 8, 16]} : (vector<4x2xi16>, vector<2x2xi16>, vector<2x2xi32>) -> vector<2x2xi32> // error: invalid-type not i16
  return
}
// -----
func.func @f(%a: vector<4x2xf16>, %b: vector<2x2xf16>, %c: vector<2x2xf16>) {
  %r = nvgpu.mma.sync(%a, %b, %c) {mmaShape = [16, 8, 16], tf32Enabled} : (vector<4x2xf16>, vector<2x2xf16>, vector<2x2xf16>) -> vector<2x2xf16> // error: invalid-attribute tf32Enabled
  return
}
// -----
func.func @f(%a: vector<4x2xf16>, %b: vector<2x2xf16>, %c: vector<2x2xf16>) {
  %r = nvgpu.mma.sync(%a, %b, %c) {mmaShape = [16, 8, 20]} : (vector<4x2xf16>, vector<2x2xf16>, vector<2x2xf16>) -> vector<2x2xf16> // error: invalid-attribute do not make up
  return
}
// -----
func.func @f(%a: vector<1x1xf64>, %b: vector<2x1xf64>, %c: vector<1x2xf64>, %which: vector<2xi16>) {
  %r = nvgpu.mma.sp.sync(%a, %b, %c) metadata(%which) {mmaShape = [8, 8, 8]} : (vector<1x1xf64>, vector<2x1xf64>, vector<1x2xf64>) -> vector<1x2xf64> // error: invalid-type cannot be of f64
  return
}
// -----
func.func @f(%a: vector<4x2xf16>, %b: vector<4x2xf16>, %c: vector<2x2xf16>, %which: vector<2xi16>) {
  %r = nvgpu.mma.sp.sync(%a, %b, %c) metadata(%which) {mmaShape = [16, 8, 32], sparsitySelector = 2 : i32} : (vector<4x2xf16>, vector<4x2xf16>, vector<2x2xf16>) -> vector<2x2xf16> // error: invalid-attribute 0 or 1
  return
}
// -----
func.func @f(%v: vector<4xf32>) {
  %r = nvgpu.rcp %v {rounding = rn, ftz} : vector<4xf32> // error: invalid-attribute supports only
  return
}
// -----
func.func @f(%v: vector<4xf32>) {
  %r = nvgpu.rcp %v {rounding = approx} : vector<4xf32> // error: invalid-attribute supports only
  return
}
// -----
func.func @f(%tile: memref<64x64xf16, 3>, %map: !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>) {
  %r = nvgpu.warpgroup.generate.descriptor %tile, %map : memref<64x64xf16, 3>, !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none> -> !nvgpu.warpgroup.descriptor<tensor = memref<64x64xf16, 3>> // error: invalid-type swizzle_128b
  return
}
// -----
func.func @f() {
  %r = nvgpu.warpgroup.mma.init.accumulator -> !nvgpu.warpgroup.accumulator<fragmented = vector<32x64xf32>> // error: invalid-type multiple of 64 rows
  return
}
// -----
func.func @f() {
  %r = nvgpu.warpgroup.mma.init.accumulator -> !nvgpu.warpgroup.accumulator<fragmented = vector<64x40xi8>> // error: invalid-type
  return
}
// -----
func.func @f(%a: !nvgpu.warpgroup.descriptor<tensor = memref<64x16xf16>>, %b: !nvgpu.warpgroup.descriptor<tensor = memref<16x8xf16>>, %c: !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>) {
  %r = nvgpu.warpgroup.mma %a, %b, %c {transposeA} : !nvgpu.warpgroup.descriptor<tensor = memref<64x16xf16>>, !nvgpu.warpgroup.descriptor<tensor = memref<16x8xf16>>, !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>> -> !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>> // error: invalid-attribute only together with transposeB
  return
}
// -----
func.func @f(%a: !nvgpu.warpgroup.descriptor<tensor = memref<64x16xf16>>, %b: !nvgpu.warpgroup.descriptor<tensor = memref<16x8xf16>>, %c: !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>) {
  %r = nvgpu.warpgroup.mma %a, %b, %c : !nvgpu.warpgroup.descriptor<tensor = memref<64x16xf16>>, !nvgpu.warpgroup.descriptor<tensor = memref<16x8xf16>>, !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>> -> !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf16>> // error: type-mismatch
  return
}
// -----
func.func @f(%a: !nvgpu.warpgroup.descriptor<tensor = memref<64xf16>>, %b: !nvgpu.warpgroup.descriptor<tensor = memref<16x8xf16>>, %c: !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>) {
  %r = nvgpu.warpgroup.mma %a, %b, %c : !nvgpu.warpgroup.descriptor<tensor = memref<64xf16>>, !nvgpu.warpgroup.descriptor<tensor = memref<16x8xf16>>, !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>> -> !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>> // error: shape-mismatch needs rank 2
  return
}
// -----
func.func @f(%a: !nvgpu.warpgroup.descriptor<tensor = memref<64x32xf16>>, %b: !nvgpu.warpgroup.descriptor<tensor = memref<16x8xf16>>, %c: !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>) {
  %r = nvgpu.warpgroup.mma %a, %b, %c : !nvgpu.warpgroup.descriptor<tensor = memref<64x32xf16>>, !nvgpu.warpgroup.descriptor<tensor = memref<16x8xf16>>, !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>> -> !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>> // error: shape-mismatch has 32 columns
  return
}
// -----
func.func @f(%a: !nvgpu.warpgroup.descriptor<tensor = memref<64x16xf16>>, %b: !nvgpu.warpgroup.descriptor<tensor = memref<16x8xbf16>>, %c: !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>) {
  %r = nvgpu.warpgroup.mma %a, %b, %c : !nvgpu.warpgroup.descriptor<tensor = memref<64x16xf16>>, !nvgpu.warpgroup.descriptor<tensor = memref<16x8xbf16>>, !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>> -> !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>> // error: invalid-type f32 += f16 x bf16
  return
}
// -----
func.func @f(%a: !nvgpu.warpgroup.descriptor<tensor = memref<64x16xf8E5M2>>, %b: !nvgpu.warpgroup.descriptor<tensor = memref<16x8xf8E5M2>>, %c: !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf16>>) {
  %r = nvgpu.warpgroup.mma %a, %b, %c : !nvgpu.warpgroup.descriptor<tensor = memref<64x16xf8E5M2>>, !nvgpu.warpgroup.descriptor<tensor = memref<16x8xf8E5M2>>, !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf16>> -> !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf16>> // error: invalid-type cannot compute
  return
}
// -----
func.func @f(%a: !nvgpu.warpgroup.descriptor<tensor = memref<64x16xf16>>, %b: !nvgpu.warpgroup.descriptor<tensor = memref<16x12xf16>>, %c: !nvgpu.warpgroup.accumulator<fragmented = vector<64x12xf32>>) {
  %r = nvgpu.warpgroup.mma %a, %b, %c : !nvgpu.warpgroup.descriptor<tensor = memref<64x16xf16>>, !nvgpu.warpgroup.descriptor<tensor = memref<16x12xf16>>, !nvgpu.warpgroup.accumulator<fragmented = vector<64x12xf32>> -> !nvgpu.warpgroup.accumulator<fragmented = vector<64x12xf32>> // error: invalid-type has 12 columns
  return
}
// -----
func.func @f(%c: !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf16>>, %out: memref<64x8xf16>) {
  nvgpu.warpgroup.mma.store %c, %out : !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf16>> to memref<64x8xf16> // error: invalid-type only f32
  return
}
// -----
func.func @f(%c: !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>>, %out: memref<64x16xf32>) {
  nvgpu.warpgroup.mma.store %c, %out : !nvgpu.warpgroup.accumulator<fragmented = vector<64x8xf32>> to memref<64x16xf32> // error: shape-mismatch
  return
}
