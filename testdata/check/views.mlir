func.func @f(%m: memref<8x1x16xf32>, %bytes: memref<256xi8, 3>, %shape: memref<2xindex>, %i: index) {
  %tile = memref.subview %m[2, 0, 4] [3, 1, 4] [2, 1, 3] : memref<8x1x16xf32> to memref<3x4xf32, strided<[32, 3], offset: 36>>
  %row = memref.subview %m[%i, 0, 0] [1, 1, %i] [1, 1, 1] : memref<8x1x16xf32> to memref<?xf32, affine_map<(j)[base] -> (base + j)>>
  %back = memref.subview %m[7, 0, 0] [8, 1, 1] [-1, 1, 1] : memref<8x1x16xf32> to memref<8xf32, strided<[-16], offset: 112>>
  %split = memref.expand_shape %tile [[0], [1, 2]] output_shape [3, 2, 2] : memref<3x4xf32, strided<[32, 3], offset: 36>> into memref<3x2x2xf32, strided<[32, 6, 3], offset: 36>>
  %flat = memref.collapse_shape %m [[0, 1, 2]] : memref<8x1x16xf32> into memref<128xf32>
  %turned = memref.transpose %tile (r, c) -> (c, r) : memref<3x4xf32, strided<[32, 3], offset: 36>> to memref<4x3xf32, affine_map<(c, r) -> (r * 32 + 36 + c * 3)>>
  %same = memref.transpose %m (a, b, c) -> (a, b, c) : memref<8x1x16xf32> to memref<8x1x16xf32>
  %vague = memref.cast %tile : memref<3x4xf32, strided<[32, 3], offset: 36>> to memref<?x4xf32, strided<[?, 3], offset: ?>>
  %any = memref.cast %m : memref<8x1x16xf32> to memref<*xf32>
  %far = memref.memory_space_cast %any : memref<*xf32> to memref<*xf32, 1>
  %anew = memref.reinterpret_cast %any to offset: [%i], sizes: [4, 5], strides: [%i, 1] : memref<*xf32> to memref<4x?xf32, strided<[?, 1], offset: ?>>
  %grid = memref.reshape %flat(%shape) : (memref<128xf32>, memref<2xindex>) -> memref<?x?xf32>
  %typed = memref.view %bytes[%i][%i] : memref<256xi8, 3> to memref<?x4xf16, 3>
  return
}
// -----
// The map comes down to strides once it is simplified.
func.func @f(%m: memref<8xf32, affine_map<(i) -> (2 * (i mod 4) + (i floordiv 4) * 8)>>) {
  %v = memref.subview %m[1] [2] [1] : memref<8xf32, affine_map<(i) -> (2 * (i mod 4) + (i floordiv 4) * 8)>> to memref<2xf32, strided<[2], offset: 2>>
  return
}
// -----
func.func @f(%m: memref<30x10xf32>, %i: index) {
  %v = memref.subview %m[%i, 0] [2, 3] [10, 1] : memref<30x10xf32> to memref<2x3xf32, strided<[10, 1], offset: ?>> // error fixes: layout-mismatch dimension 0 has stride 10 x step 10 = 100, but the type says 10; the third list holds steps
  %x = memref.load %v[%i, %i] : memref<2x3xf32, strided<[10, 1], offset: ?>>
  return
}
// -----
func.func @f(%m: memref<8x8xf32>) {
  %v = memref.subview %m[0, 0] [4, 4] [1, 1] : memref<8x8xf32> to memref<4x4xf32> // error fixes: layout-mismatch has no layout, which means 4
  return
}
// -----
func.func @f(%m: memref<8x8xf32, strided<[8, 1], offset: 5>>) {
  %v = memref.subview %m[2, 3] [1, 4] [1, 1] : memref<8x8xf32, strided<[8, 1], offset: 5>> to memref<4xf32, strided<[1], offset: 19>> // error fixes: layout-mismatch the source's 5 + 2 x stride 8 + 3 x stride 1 = 24
  return
}
// -----
func.func @f(%m: memref<8x8xf32>) {
  %v = memref.subview %m[0, 0] [1, 8] [1, 1] : memref<8x8xf32> to memref<1x8xf32, strided<[1, 1]>> // error fixes: layout-mismatch even the stride of a dimension of size 1
  return
}
// -----
func.func @f(%m: memref<4x4x4xf32, strided<[?, 4, ?]>>) {
  %v = memref.subview %m[0, 0, 0] [1, 4, 1] [1, 1, 1] : memref<4x4x4xf32, strided<[?, 4, ?]>> to memref<1x4xf32, strided<[?, 4]>> // error: layout-mismatch can drop only the first
  return
}
// -----
func.func @f(%m: memref<8xf32>) {
  %v = memref.subview %m[0] [4] [1] : memref<8xf32> to memref<1x4xf32> // error fixes: shape-mismatch cannot add dimensions
  return
}
// -----
func.func @f(%m: memref<8xf32>, %n: index) {
  %v = memref.subview %m[0] [%n] [1] : memref<8xf32> to memref<4xf32> // error fixes: shape-mismatch is a value
  return
}
// -----
func.func @f(%m: memref<8x8xf32>) {
  %v = memref.subview %m[0, 0] [2, 8] [1, 1] : memref<8x8xf32> to memref<8xf32> // error fixes: shape-mismatch only a size of 1 can be dropped
  return
}
// -----
func.func @f(%m: memref<8xf32>) {
  %v = memref.subview %m[0] [4] [1] : memref<8xf32> to memref<4xi32> // error fixes: type-mismatch the source holds f32
  return
}
// -----
func.func @f(%m: memref<8xf32, 3>) {
  %v = memref.subview %m[0] [4] [1] : memref<8xf32, 3> to memref<4xf32> // error fixes: layout-mismatch is in memory space 3
  return
}
// -----
func.func @f(%m: memref<8xf32, affine_map<(i) -> (i floordiv 2)>>) {
  %v = memref.subview %m[0] [4] [1] : memref<8xf32, affine_map<(i) -> (i floordiv 2)>> to memref<4xf32> // error: layout-mismatch needs a source with strides
  return
}
// -----
func.func @f(%m: memref<8xf32>) {
  %v = memref.subview %m[2] [4] [2] : memref<8xf32> to memref<4xf32, strided<[2], offset: 2>> // error: invalid-slice offset 2 + (size 4 - 1) x step 2 = index 8
  return
}
// -----
func.func @f(%m: memref<8xf32>) {
  %v = memref.subview %m[-1] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: -1>> // error: invalid-slice cannot be negative
  return
}
// -----
func.func @f(%m: memref<8x8xf32>) {
  %v = memref.subview %m[0] [4] [1] : memref<8x8xf32> to memref<4xf32> // error: count-mismatch needs 2 offsets, not 1
  return
}
// -----
func.func @f(%m: memref<?xf32>) {
  %v = memref.reinterpret_cast %m to offset: [0], sizes: [4, 4], strides: [8, 1] : memref<?xf32> to memref<4x4xf32> // error fixes: layout-mismatch the stride of dimension 0 is 8
  return
}
// -----
func.func @f(%m: memref<?xf32>, %i: index) {
  %v = memref.reinterpret_cast %m to offset: [%i], sizes: [4], strides: [1] : memref<?xf32> to memref<4xf32> // error fixes: layout-mismatch the offset is a value
  return
}
// -----
func.func @f(%m: memref<?xf32>) {
  %v = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : memref<?xf32> to memref<5xf32> // error fixes: shape-mismatch is 4, but the type says 5
  return
}
// -----
func.func @f(%m: memref<?xf32>) {
  %v = memref.reinterpret_cast %m to offset: [0, 0], sizes: [4, 1], strides: [1, 1] : memref<?xf32> to memref<4x1xf32> // error: count-mismatch needs 1 offset
  return
}
// -----
func.func @f(%m: memref<12xf32>) {
  %v = memref.expand_shape %m [[0, 1]] : memref<12xf32> into memref<3x4xf32> // error fixes: syntax-error output_shape [3, 4]
  return
}
// -----
func.func @f(%m: memref<12xf32>) {
  %v = memref.expand_shape %m [[0, 1]] output_shape [4, 3] : memref<12xf32> into memref<3x4xf32> // error fixes: shape-mismatch must give that very number
  return
}
// -----
func.func @f(%m: memref<12xf32>) {
  %v = memref.expand_shape %m [[0, 1]] output_shape [3, 5] : memref<12xf32> into memref<3x5xf32> // error: shape-mismatch 3 x 5 = 15
  return
}
// -----
func.func @f(%m: memref<?xf32>) {
  %v = memref.expand_shape %m [[0, 1]] output_shape [3, 5] : memref<?xf32> into memref<3x5xf32> // error: shape-mismatch on both sides or on neither
  return
}
// -----
func.func @f(%m: memref<12xf32, strided<[2]>>) {
  %v = memref.expand_shape %m [[0, 1]] output_shape [3, 4] : memref<12xf32, strided<[2]>> into memref<3x4xf32, strided<[4, 2]>> // error fixes: layout-mismatch has strides [8, 2]
  return
}
// -----
func.func @f(%m: memref<12xf32>) {
  %v = memref.expand_shape %m [[0, 1]] output_shape [3, 4] : memref<12xf32> into memref<3x4xf32, strided<[4, 1]>> // error fixes: layout-mismatch only one spelling
  return
}
// -----
func.func @f(%m: memref<3x4xf32>) {
  %v = memref.expand_shape %m [[0, 1]] output_shape [12] : memref<3x4xf32> into memref<12xf32> // error: shape-mismatch use collapse_shape
  return
}
// -----
func.func @f(%m: memref<2x5xf32, strided<[7, 1]>>) {
  %v = memref.collapse_shape %m [[0, 1]] : memref<2x5xf32, strided<[7, 1]>> into memref<10xf32, strided<[1]>> // error: layout-mismatch dimension 0 has stride 7, but those after it span size 5 x stride 1 = 5
  return
}
// -----
func.func @f(%m: memref<2x5xf32>) {
  %v = memref.collapse_shape %m [[0, 1]] : memref<2x5xf32> into memref<7xf32> // error fixes: shape-mismatch 2 x 5 = 10
  return
}
// -----
func.func @f(%m: memref<2x5xf32>) {
  %v = memref.collapse_shape %m [[1, 0]] : memref<2x5xf32> into memref<10xf32> // error: invalid-attribute 1 stands where 0 is due
  return
}
// -----
func.func @f(%m: memref<2x5x1xf32>) {
  %v = memref.collapse_shape %m [[0, 1]] : memref<2x5x1xf32> into memref<10xf32> // error: invalid-attribute is in no group
  return
}
// -----
func.func @f(%m: memref<2x5xf32>) {
  %v = memref.collapse_shape %m [[0, 1]] : memref<2x5xf32> into memref<2x5xf32> // error: invalid-attribute a group for each dimension: 2, not 1
  return
}
// -----
func.func @f(%m: memref<2xf32>) {
  %v = memref.collapse_shape %m [] : memref<2xf32> into memref<f32> // error: shape-mismatch must be 1
  return
}
// -----
func.func @f(%m: memref<4294967296x4294967297xf32>) {
  %v = memref.collapse_shape %m [[0, 1]] : memref<4294967296x4294967297xf32> into memref<?xf32> // error: shape-mismatch 2^63 or more
  return
}
// -----
func.func @f(%m: memref<4xf32, strided<[1], offset: 2>>) {
  %v = memref.cast %m : memref<4xf32, strided<[1], offset: 2>> to memref<4xf32> // error: layout-mismatch the source has offset 2
  return
}
// -----
func.func @f(%m: memref<1x4xf32>) {
  %v = memref.cast %m : memref<1x4xf32> to memref<1x4xf32, strided<[9, 1]>> // error: layout-mismatch even the stride of a dimension of size 1
  return
}
// -----
func.func @f(%m: memref<4xf32>) {
  %v = memref.cast %m : memref<4xf32> to memref<2x2xf32> // error: shape-mismatch keeps the rank
  return
}
// -----
func.func @f(%m: memref<*xf32>) {
  %v = memref.cast %m : memref<*xf32> to memref<*xf32> // error: shape-mismatch must be ranked
  return
}
// -----
func.func @f(%m: memref<4xf32>) {
  %v = memref.memory_space_cast %m : memref<4xf32> to memref<?xf32, 1> // error fixes: shape-mismatch changes only the memory space
  return
}
// -----
func.func @f(%m: memref<2x3xf32>) {
  %v = memref.transpose %m (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32> // error fixes: layout-mismatch has strides [1, 3]
  return
}
// -----
func.func @f(%m: memref<2x3xf32>) {
  %v = memref.transpose %m (i, j) -> (j, i) : memref<2x3xf32> to memref<2x3xf32> // error fixes: shape-mismatch the source's dimension 1
  return
}
// -----
func.func @f(%m: memref<2x?xf32>) {
  %v = memref.transpose %m (i, j) -> (i, j) : memref<2x?xf32> to memref<2x?xf32> // error fixes: layout-mismatch only one spelling
  return
}
// -----
func.func @f(%m: memref<2x2xf32>) {
  %v = memref.transpose %m (i, j) -> (j, j) : memref<2x2xf32> to memref<2x2xf32> // error: invalid-attribute each of its dimensions once
  return
}
// -----
func.func @f(%m: memref<2x2xf32>) {
  %v = memref.transpose %m (i) -> (i) : memref<2x2xf32> to memref<2x2xf32> // error: invalid-attribute is for rank 1
  return
}
// -----
func.func @f(%m: memref<64xi8>, %i: index) {
  %v = memref.view %m[%i][] : memref<64xi8> to memref<4xf32, strided<[2]>> // error: layout-mismatch spell no layout
  return
}
// -----
func.func @f(%m: memref<64xf32>, %i: index) {
  %v = memref.view %m[%i][] : memref<64xf32> to memref<4xf32> // error: invalid-type are i8
  return
}
// -----
func.func @f(%m: memref<8xf32>, %shape: memref<3xindex>) {
  %v = memref.reshape %m(%shape) : (memref<8xf32>, memref<3xindex>) -> memref<2x4xf32> // error: shape-mismatch the length of %shape is 3
  return
}
// -----
func.func @f(%m: memref<8xf32>, %shape: memref<?xindex>) {
  %v = memref.reshape %m(%shape) : (memref<8xf32>, memref<?xindex>) -> memref<2x4xf32> // error: shape-mismatch must be unranked
  return
}
// -----
func.func private @take(memref<2x3xf32>)
func.func @f(%m: memref<2x3xf32, strided<[3, 1]>>, %m_cast: f32) {
  call @take(%m) : (memref<2x3xf32, strided<[3, 1]>>) -> () // error fixes: type-mismatch both lay out memory alike
  return
}
// -----
func.func @f(%0: memref<4xf32>) -> memref<?xf32> {
  return %0 : memref<4xf32> // error fixes: type-mismatch
}
