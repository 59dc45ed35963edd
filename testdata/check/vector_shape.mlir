func.func @f(%v: vector<4xf32>, %n: index) {
  vector.print %v : vector<4xf32>
  vector.print %n : index punctuation <comma>
  vector.print str "done\n"
  vector.print punctuation <open>
  %s = vector.vscale
  %i = vector.step : vector<[4]xindex>
  return
}
// -----
func.func @f(%t: tensor<4xf32>) {
  vector.print %t : tensor<4xf32> // error: invalid-type a vector or a number
  return
}
// -----
func.func @f(%x: f32) {
  vector.print %x : f32 str "x" // error: invalid-attribute on its own
  return
}
// -----
func.func @f() {
  %s = "vector.vscale"() : () -> i64 // error: invalid-type must be index
  return
}
// -----
func.func @f() {
  %i = vector.step : vector<4xi32> // error: invalid-type
  return
}
// -----
func.func @f(%x: f32, %v: vector<1x[4]xf32>) {
  %a = vector.broadcast %x : f32 to vector<f32>
  %b = vector.broadcast %v : vector<1x[4]xf32> to vector<3x[2]x[4]xf32>
  return
}
// -----
func.func @f(%v: vector<2xf32>) {
  %a = vector.broadcast %v : vector<2xf32> to vector<3x4xf32> // error: shape-mismatch size 2, and cannot become 4
  return
}
// -----
func.func @f(%v: vector<[1]xf32>) {
  %a = vector.broadcast %v : vector<[1]xf32> to vector<[4]xf32> // error: shape-mismatch only a fixed size of 1
  return
}
// -----
func.func @f(%v: vector<1x4xf32>) {
  %a = vector.broadcast %v : vector<1x4xf32> to vector<4xf32> // error: shape-mismatch cannot drop dimensions
  return
}
// -----
func.func @f(%x: f32) {
  %a = vector.broadcast %x : f32 to vector<4xf16> // error: type-mismatch one element type
  return
}
// -----
func.func @f(%t: tensor<4xf32>) {
  %a = vector.broadcast %t : tensor<4xf32> to vector<4xf32> // error: invalid-type only a scalar or a vector
  return
}
// -----
func.func @f(%a: vector<2x3xi8>, %b: vector<1x3xi8>, %z: vector<i8>) {
  %r = vector.shuffle %a, %b [2, -1, 0, 0] : vector<2x3xi8>, vector<1x3xi8>
  vector.print %r : vector<4x3xi8>
  %s = vector.shuffle %z, %z [1] : vector<i8>, vector<i8>
  return
}
// -----
func.func @f(%a: vector<2xi8>) {
  %r = vector.shuffle %a, %a [4] : vector<2xi8>, vector<2xi8> // error: invalid-slice positions 0 to 3
  return
}
// -----
func.func @f(%a: vector<2xi8>) {
  %r = vector.shuffle %a, %a [] : vector<2xi8>, vector<2xi8> // error: invalid-attribute at least one position
  return
}
// -----
func.func @f(%a: vector<2x3xi8>, %b: vector<2x4xi8>) {
  %r = vector.shuffle %a, %b [0] : vector<2x3xi8>, vector<2x4xi8> // error: shape-mismatch first dimension
  return
}
// -----
func.func @f(%a: vector<3x[2]xf16>, %z: vector<f16>) {
  %r = vector.interleave %a, %a : vector<3x[2]xf16> -> vector<3x[4]xf16>
  %s = vector.interleave %z, %z : vector<f16> -> vector<2xf16>
  %even, %odd = vector.deinterleave %r : vector<3x[4]xf16> -> vector<3x[2]xf16>
  return
}
// -----
func.func @f(%a: vector<2xf16>) {
  %r = vector.interleave %a, %a : vector<2xf16> -> vector<2x2xf16> // error fixes: type-mismatch gives vector<4xf16>
  return
}
// -----
func.func @f(%a: vector<3xf16>) {
  %r:2 = vector.deinterleave %a : vector<3xf16> -> vector<1xf16> // error: shape-mismatch does not split in two
  return
}
// -----
func.func @f(%a: vector<8xf16>) {
  %r:2 = vector.deinterleave %a : vector<8xf16> -> vector<2xf16> // error fixes: type-mismatch gives vector<4xf16>
  return
}
// -----
func.func @f(%a: vector<2x3x[5]xi32>) {
  %r = vector.transpose %a, [2, 0, 1] : vector<2x3x[5]xi32> to vector<[5]x2x3xi32>
  return
}
// -----
func.func @f(%a: vector<2x3x5xi32>) {
  %r = vector.transpose %a, [2, 0, 1] : vector<2x3x5xi32> to vector<3x5x2xi32> // error fixes: type-mismatch gives vector<5x2x3xi32>
  return
}
// -----
func.func @f(%a: vector<2x2xi32>) {
  %r = vector.transpose %a, [1, 1] : vector<2x2xi32> to vector<2x2xi32> // error: invalid-attribute each dimension from 0 to 1 once
  return
}
// -----
func.func @f(%a: vector<2x2xi32>) {
  %r = vector.transpose %a, [0] : vector<2x2xi32> to vector<2x2xi32> // error: count-mismatch
  return
}
// -----
func.func @f(%a: vector<2x[6]xi32>) {
  %r = vector.shape_cast %a : vector<2x[6]xi32> to vector<[3]x4xi32>
  %s = vector.bitcast %a : vector<2x[6]xi32> to vector<2x[3]xindex>
  return
}
// -----
func.func @f(%a: vector<2x6xi32>) {
  %r = vector.shape_cast %a : vector<2x6xi32> to vector<10xi32> // error: shape-mismatch has 12 and vector<10xi32> has 10
  return
}
// -----
func.func @f(%a: vector<2x[6]xi32>) {
  %r = vector.shape_cast %a : vector<2x[6]xi32> to vector<12xi32> // error: shape-mismatch 1 scalable dimension
  return
}
// -----
func.func @f(%a: vector<6xi32>) {
  %r = vector.bitcast %a : vector<6xi32> to vector<6xf16> // error: shape-mismatch 6 x 32 = 192 bits
  return
}
// -----
func.func @f(%a: vector<2x4xi32>) {
  %r = vector.bitcast %a : vector<2x4xi32> to vector<4x4xf32> // error: shape-mismatch their last dimension
  return
}
// -----
func.func @f(%a: vector<3x1xf32>, %i: index) {
  %row = vector.extract %a[%i] : vector<1xf32> from vector<3x1xf32>
  %x = vector.extract %a[2, -1] : f32 from vector<3x1xf32>
  %same = vector.extract %a[2] : f32 from vector<3x1xf32>
  %b = vector.insert %row, %a[0] : vector<1xf32> into vector<3x1xf32>
  %c = vector.insert %x, %b[%i, 0] : f32 into vector<3x1xf32>
  return
}
// -----
func.func @f(%a: vector<3x4xf32>) {
  %x = vector.extract %a[1] : f32 from vector<3x4xf32> // error fixes: type-mismatch gives vector<4xf32>
  return
}
// -----
func.func @f(%a: vector<3x4xf32>) {
  %x = vector.extract %a[1, 4] : f32 from vector<3x4xf32> // error: invalid-slice position 4 is outside dimension 1
  return
}
// -----
func.func @f(%a: vector<3xf32>) {
  %x = vector.extract %a[1, 0] : f32 from vector<3xf32> // error: count-mismatch the position has 2
  return
}
// -----
func.func @f(%a: vector<3xf32>, %i: index) {
  %x = "vector.extract"(%a, %i) <{static_position = array<i64: 0>}> : (vector<3xf32>, index) -> f32 // error: count-mismatch room for 0 values
  return
}
// -----
func.func @f(%a: vector<3x4xf32>, %x: f32) {
  %b = vector.insert %x, %a[1] : f32 into vector<3x4xf32> // error: shape-mismatch holds vector<4xf32>, not f32
  return
}
// -----
func.func @f(%a: vector<3xf32>, %x: vector<f32>) {
  %b = vector.insert %x, %a[1] : vector<f32> into vector<3xf32> // error: shape-mismatch holds f32
  return
}
// -----
func.func @f(%a: vector<8x[4]xf32>, %r: vector<[4]xf32>) {
  %s = vector.extract_strided_slice %a {offsets = [5], sizes = [3], strides = [1]} : vector<8x[4]xf32> to vector<3x[4]xf32>
  %b = vector.insert_strided_slice %r, %a {offsets = [7, 0], strides = [1]} : vector<[4]xf32> into vector<8x[4]xf32>
  return
}
// -----
func.func @f(%a: vector<8xf32>) {
  %s = vector.extract_strided_slice %a {offsets = [6], sizes = [3], strides = [1]} : vector<8xf32> to vector<3xf32> // error: invalid-slice offset 6 + size 3 = 9
  return
}
// -----
func.func @f(%a: vector<8xf32>) {
  %s = vector.extract_strided_slice %a {offsets = [0], sizes = [3], strides = [2]} : vector<8xf32> to vector<3xf32> // error: invalid-slice must be 1
  return
}
// -----
func.func @f(%a: vector<8xf32>) {
  %s = vector.extract_strided_slice %a {offsets = [0], sizes = [0], strides = [1]} : vector<8xf32> to vector<3xf32> // error: invalid-slice at least 1
  return
}
// -----
func.func @f(%a: vector<8x2xf32>) {
  %s = vector.extract_strided_slice %a {offsets = [0], sizes = [3, 2], strides = [1]} : vector<8x2xf32> to vector<3x2xf32> // error: count-mismatch 'sizes'
  return
}
// -----
func.func @f(%a: vector<8x2xf32>) {
  %s = vector.extract_strided_slice %a {offsets = [0], sizes = [3], strides = [1]} : vector<8x2xf32> to vector<3xf32> // error fixes: type-mismatch gives vector<3x2xf32>
  return
}
// -----
func.func @f(%a: vector<[8]xf32>) {
  %s = vector.extract_strided_slice %a {offsets = [0], sizes = [4], strides = [1]} : vector<[8]xf32> to vector<[4]xf32> // error: invalid-slice is scalable
  return
}
// -----
func.func @f(%a: vector<8x4xf32>, %r: vector<2xf32>) {
  %b = vector.insert_strided_slice %r, %a {offsets = [8, 0], strides = [1]} : vector<2xf32> into vector<8x4xf32> // error: invalid-slice offset 8 is outside dimension 0
  return
}
// -----
func.func @f(%a: vector<8x4xf32>, %r: vector<2xf32>) {
  %b = vector.insert_strided_slice %r, %a {offsets = [0], strides = [1]} : vector<2xf32> into vector<8x4xf32> // error: count-mismatch 'offsets'
  return
}
// -----
func.func @f(%a: vector<[4]xf32>, %r: vector<4xf32>) {
  %b = vector.insert_strided_slice %r, %a {offsets = [0], strides = [1]} : vector<4xf32> into vector<[4]xf32> // error: shape-mismatch puts 4 into [4]
  return
}
// -----
func.func @f(%a: vector<4xf32>, %r: vector<1x4xf32>) {
  %b = vector.insert_strided_slice %r, %a {offsets = [0], strides = [1, 1]} : vector<1x4xf32> into vector<4xf32> // error: shape-mismatch more dimensions
  return
}
// -----
func.func @f(%a: vector<[8]xi16>) {
  %p = vector.scalable.extract %a[4] : vector<2xi16> from vector<[8]xi16>
  %b = vector.scalable.insert %p, %a[6] : vector<2xi16> into vector<[8]xi16>
  return
}
// -----
func.func @f(%a: vector<[8]xi16>) {
  %p = vector.scalable.extract %a[3] : vector<2xi16> from vector<[8]xi16> // error: invalid-slice a multiple of 2
  return
}
// -----
func.func @f(%a: vector<8xi16>, %p: vector<2xi16>) {
  %b = vector.scalable.insert %p, %a[0] : vector<2xi16> into vector<8xi16> // error: invalid-type a scalable vector
  return
}
// -----
func.func @f(%a: vector<1x2xf64>) {
  %e:2 = vector.to_elements %a : vector<1x2xf64>
  %b = vector.from_elements %e#1, %e#0, %e#0 : vector<3xf64>
  return
}
// -----
func.func @f(%a: vector<3xf64>) {
  %e:2 = "vector.to_elements"(%a) : (vector<3xf64>) -> (f64, f64) // error: count-mismatch 3, not 2
  return
}
// -----
func.func @f(%x: f64) {
  %e = vector.to_elements %x : f64 // error: invalid-type only a vector
  return
}
// -----
func.func @f(%x: f64) {
  %b = vector.from_elements %x, %x : vector<2x2xf64> // error: count-mismatch 4, not 2
  return
}
