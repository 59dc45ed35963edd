func.func @f(%t: tensor<4x?xf32>, %any: tensor<*xf32>, %at: tensor<5x1xindex>, %shape: tensor<3xi32>, %x: f32, %i: index) {
  %empty = tensor.empty(%i) : tensor<?x2xf32>
  %splat = tensor.splat %x[%i] : tensor<?xf32>
  %pair = tensor.from_elements %x, %x : tensor<2x1xf32>
  %made = tensor.generate %i {
  ^bb0(%r: index, %c: index):
    tensor.yield %x : f32
  } : tensor<?x3xf32>
  %padded = tensor.pad %t nofold low[1, %i] high[2, 0] {
  ^bb0(%r: index, %c: index):
    tensor.yield %x : f32
  } : tensor<4x?xf32> to tensor<7x?xf32>
  %joined = tensor.concat dim(0) %t, %pair : (tensor<4x?xf32>, tensor<2x1xf32>) -> tensor<6x1xf32>
  %y = tensor.extract %t[%i, %i] : tensor<4x?xf32>
  %changed = tensor.insert %y into %t[%i, %i] : tensor<4x?xf32>
  %rows = tensor.gather %t[%at] gather_dims([0]) : (tensor<4x?xf32>, tensor<5x1xindex>) -> tensor<5x?xf32>
  %back = tensor.scatter %rows into %t[%at] scatter_dims([0]) unique : (tensor<5x?xf32>, tensor<4x?xf32>, tensor<5x1xindex>) -> tensor<4x?xf32>
  %size = tensor.dim %t, %i : tensor<4x?xf32>
  %rank = tensor.rank %any : tensor<*xf32>
  %split = tensor.expand_shape %t [[0, 1], [2]] output_shape [2, 2, %size] : tensor<4x?xf32> into tensor<2x2x?xf32>
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<4x?xf32> into tensor<?xf32>
  %cube = tensor.reshape %any(%shape) : (tensor<*xf32>, tensor<3xi32>) -> tensor<?x?x?xf32>
  %known = tensor.cast %any : tensor<*xf32> to tensor<2xf32>
  %bits = tensor.bitcast %t : tensor<4x?xf32> to tensor<4x?xui32>
  %row = tensor.extract_slice %t[3, 0] [1, %i] [1, 2] : tensor<4x?xf32> to tensor<?xf32>
  %put = tensor.insert_slice %row into %t[0, 0] [1, %i] [1, 1] : tensor<?xf32> into tensor<4x?xf32>
  %all = scf.forall (%r) in (4) shared_outs(%out = %t) -> tensor<4x?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %out[%r, 0] [1, %i] [1, 1] : tensor<?xf32> into tensor<4x?xf32>
    }
  }
  return
}
// -----
%t = tensor.empty() : tensor<?xf32> // error: count-mismatch 1, not 0
// -----
func.func @f(%x: f32, %i: index) {
  %t = tensor.splat %x[%i] : tensor<4xf32> // error: count-mismatch 0, not 1
  return
}
// -----
func.func @f(%x: f32) {
  %t = tensor.from_elements %x, %x : tensor<3xf32> // error: count-mismatch 3, not 2
  return
}
// -----
func.func @f(%x: f32) {
  %t = tensor.generate {
  ^bb0(%i: index): // error: count-mismatch needs 2 arguments
    tensor.yield %x : f32
  } : tensor<2x2xf32>
  return
}
// -----
func.func @f() {
  %t = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %i : index // error: type-mismatch an element of tensor<2xf32>
  } : tensor<2xf32>
  return
}
// -----
func.func @f(%t: tensor<4xf32>, %x: f32) {
  %p = tensor.pad %t low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<6xf32> // error fixes: shape-mismatch low 1 + size 4 + high 2 = 7
  return
}
// -----
func.func @f(%t: tensor<4xf32>, %x: f32) {
  %p = tensor.pad %t low[1, 1] high[2] { // error: count-mismatch a padding for each dimension
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<7xf32>
  return
}
// -----
func.func @f(%a: tensor<2x3xf32>) {
  %c = tensor.concat dim(1) %a, %a : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x5xf32> // error fixes: shape-mismatch add up to 6
  return
}
// -----
func.func @f(%a: tensor<2x3xf32>, %b: tensor<4x3xf32>) {
  %c = tensor.concat dim(1) %a, %b : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x6xf32> // error: shape-mismatch size 2 in %a and 4 in %b
  return
}
// -----
func.func @f(%a: tensor<2xf32>) {
  %c = tensor.concat dim(1) %a : (tensor<2xf32>) -> tensor<2xf32> // error: invalid-attribute has no dimension 1
  return
}
// -----
func.func @f(%a: tensor<2xf32>) {
  %c = tensor.concat dim(0) %a : (tensor<2xf32>) -> tensor<2xi32> // error: type-mismatch
  return
}
// -----
func.func @f(%t: tensor<4xf32>) {
  %x = tensor.extract %t[] : tensor<4xf32> // error: count-mismatch
  return
}
// -----
func.func @f(%t: tensor<f32>, %x: f32, %i: index) {
  %u = tensor.insert %x into %t[%i] : tensor<f32> // error: count-mismatch
  return
}
// -----
func.func @f(%t: tensor<4x6xf32>, %at: tensor<5x1xindex>) {
  %g = tensor.gather %t[%at] gather_dims([1]) : (tensor<4x6xf32>, tensor<5x1xindex>) -> tensor<5x6xf32> // error fixes: shape-mismatch tensor<5x4x1xf32>
  return
}
// -----
func.func @f(%t: tensor<4x6xf32>, %at: tensor<5x2xindex>) {
  %g = tensor.gather %t[%at] gather_dims([1, 0]) : (tensor<4x6xf32>, tensor<5x2xindex>) -> tensor<5xf32> // error: invalid-attribute must increase
  return
}
// -----
func.func @f(%t: tensor<4x6xf32>, %at: tensor<5x2xindex>) {
  %g = tensor.gather %t[%at] gather_dims([0]) : (tensor<4x6xf32>, tensor<5x2xindex>) -> tensor<5x6xf32> // error: shape-mismatch its size must be 1
  return
}
// -----
func.func @f(%t: tensor<4xf32>, %at: tensor<4x1xindex>) {
  %s = tensor.scatter %t into %t[%at] scatter_dims([0]) : (tensor<4xf32>, tensor<4xf32>, tensor<4x1xindex>) -> tensor<4xf32> // error fixes: missing-attribute needs 'unique'
  return
}
// -----
func.func @f(%t: tensor<f32>, %i: index) {
  %n = tensor.dim %t, %i : tensor<f32> // error: invalid-type
  return
}
// -----
func.func @f(%m: memref<4xf32>) {
  %n = tensor.rank %m : memref<4xf32> // error: invalid-type
  return
}
// -----
func.func @f(%t: tensor<?xf32>) {
  %e = tensor.expand_shape %t [[0, 1]] : tensor<?xf32> into tensor<?x2xf32> // error: syntax-error with a value for each '?'
  return
}
// -----
func.func @f(%t: tensor<6xf32>) {
  %e = tensor.expand_shape %t [[0, 1]] output_shape [6] : tensor<6xf32> into tensor<3x2xf32> // error: count-mismatch needs 2 sizes, not 1
  return
}
// -----
func.func @f(%t: tensor<?x2xf32>) {
  %c = tensor.collapse_shape %t [[0, 1]] : tensor<?x2xf32> into tensor<8xf32> // error fixes: shape-mismatch ? x 2 = ?
  return
}
// -----
func.func @f(%t: tensor<6xf32>, %shape: tensor<2xindex>) {
  %r = tensor.reshape %t(%shape) : (tensor<6xf32>, tensor<2xindex>) -> tensor<2x4xf32> // error: shape-mismatch has 6 elements
  return
}
// -----
func.func @f(%t: tensor<4xf32>) {
  %c = tensor.cast %t : tensor<4xf32> to tensor<4xf16> // error fixes: type-mismatch keeps the element type
  return
}
// -----
func.func @f(%t: tensor<4xf32>) {
  %c = tensor.bitcast %t : tensor<4xf32> to tensor<4xi16> // error: type-mismatch f32 has 32 bits
  return
}
// -----
func.func @f(%t: tensor<8x8xf32>) {
  %s = tensor.extract_slice %t[0, 0] [1, 4] [1, 1] : tensor<8x8xf32> to tensor<5xf32> // error fixes: shape-mismatch has sizes [1, 4]
  return
}
// -----
func.func @f(%t: tensor<8xf32>) {
  %s = tensor.extract_slice %t[8] [0] [1] : tensor<8xf32> to tensor<0xf32> // error: invalid-slice cannot start at offset 8
  return
}
// -----
func.func @f(%t: tensor<8xf32>, %part: tensor<3xf32>) {
  %s = tensor.insert_slice %part into %t[0] [4] [1] : tensor<3xf32> into tensor<8xf32> // error: shape-mismatch %part does not fit
  return
}
// -----
func.func @f(%t: tensor<8xf32>, %part: tensor<3xf32>) {
  %s = tensor.insert_slice %part into %t[6] [3] [1] : tensor<3xf32> into tensor<8xf32> // error: invalid-slice index 8
  return
}
// -----
func.func @f(%t: tensor<8xf32>) {
  tensor.parallel_insert_slice %t into %t[0] [8] [1] : tensor<8xf32> into tensor<8xf32> // error: misplaced-op
  return
}
