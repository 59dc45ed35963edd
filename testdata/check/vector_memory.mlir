func.func @f(%m: memref<?x8xf32>, %s: memref<8xf32, strided<[2]>>, %w: memref<4xvector<2xf32>>, %i: index) {
  %v = vector.load %m[%i, %i] {alignment = 16, nontemporal = true} : memref<?x8xf32>, vector<2xf32>
  %one = vector.load %s[%i] : memref<8xf32, strided<[2]>>, vector<1xf32>
  vector.store %v, %w[%i] : memref<4xvector<2xf32>>, vector<2xf32>
  return
}
// -----
func.func @f(%m: memref<8xf32, strided<[?]>>, %i: index) {
  %v = vector.load %m[%i] : memref<8xf32, strided<[?]>>, vector<2xf32> // error: layout-mismatch the last stride of %m is ?, not 1
  return
}
// -----
func.func @f(%m: memref<8xf32>, %i: index) {
  %v = vector.load %m[%i] {alignment = 12} : memref<8xf32>, vector<2xf32> // error: invalid-attribute a power of two
  return
}
// -----
func.func @f(%m: memref<8xf32>, %i: index) {
  %v = vector.load %m[%i] : memref<8xf32>, vector<2x2xf32> // error: shape-mismatch more dimensions
  return
}
// -----
func.func @f(%m: memref<8xf32>, %i: index) {
  %v = vector.load %m[%i] : memref<8xf32>, vector<2xi32> // error: type-mismatch one element type
  return
}
// -----
func.func @f(%m: memref<8x8xf32>, %v: vector<2xf32>, %i: index) {
  vector.store %v, %m[%i] : memref<8x8xf32>, vector<2xf32> // error: count-mismatch 2, not 1
  return
}
// -----
func.func @f(%m: memref<8xvector<4xf32>>, %v: vector<2xf32>, %i: index) {
  vector.store %v, %m[%i] : memref<8xvector<4xf32>>, vector<2xf32> // error: type-mismatch accessed as vector<4xf32>
  return
}
// -----
func.func @f(%m: memref<?xf32>, %k: vector<4xi1>, %v: vector<4xf32>, %i: index) {
  %a = vector.maskedload %m[%i], %k, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %m[%i], %k, %a : memref<?xf32>, vector<4xi1>, vector<4xf32>
  %b = vector.expandload %m[%i], %k, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %m[%i], %k, %b : memref<?xf32>, vector<4xi1>, vector<4xf32>
  return
}
// -----
func.func @f(%m: memref<?xf32>, %k: vector<4xi1>, %v: vector<2xf32>, %i: index) {
  %a = vector.maskedload %m[%i], %k, %v : memref<?xf32>, vector<4xi1>, vector<2xf32> into vector<4xf32> // error: type-mismatch %v must have type vector<4xf32>
  return
}
// -----
func.func @f(%m: memref<?xf32>, %k: vector<4xi1>, %v: vector<2xf32>, %i: index) {
  vector.maskedstore %m[%i], %k, %v : memref<?xf32>, vector<4xi1>, vector<2xf32> // error: shape-mismatch %k needs an element for each
  return
}
// -----
func.func @f(%m: memref<?xf32>, %k: vector<[4]xi1>, %v: vector<4xf32>, %i: index) {
  %a = vector.expandload %m[%i], %k, %v : memref<?xf32>, vector<[4]xi1>, vector<4xf32> into vector<4xf32> // error: invalid-type only fixed dimensions
  return
}
// -----
func.func @f(%m: memref<?xf16>, %k: vector<4xi1>, %v: vector<4xf32>, %i: index) {
  vector.compressstore %m[%i], %k, %v : memref<?xf16>, vector<4xi1>, vector<4xf32> // error: type-mismatch one element type
  return
}
// -----
func.func @f(%m: memref<?xf32>, %t: tensor<?xf32>, %at: vector<4xi32>, %k: vector<4xi1>, %v: vector<4xf32>, %i: index) {
  %a = vector.gather %t[%i] [%at], %k, %v : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %m[%i] [%at], %k, %a : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  %u = vector.scatter %t[%i] [%at], %k, %a : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<?xf32>
  return
}
// -----
func.func @f(%m: memref<?xf32>, %at: vector<2xi32>, %k: vector<4xi1>, %v: vector<4xf32>, %i: index) {
  %a = vector.gather %m[%i] [%at], %k, %v : memref<?xf32>, vector<2xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32> // error: shape-mismatch %at needs an element for each
  return
}
// -----
func.func @f(%m: memref<?xf32>, %at: vector<4xi32>, %k: vector<4xi1>, %v: vector<4xf32>) {
  vector.scatter %m[] [%at], %k, %v : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> // error: count-mismatch 1, not 0
  return
}
// -----
func.func @f(%m: memref<2x3xf32, strided<[3, 1]>>) {
  %v = vector.type_cast %m : memref<2x3xf32, strided<[3, 1]>> to memref<2xvector<3xf32>>
  return
}
// -----
func.func @f(%m: memref<2x3xf32>) {
  %v = vector.type_cast %m : memref<2x3xf32> to memref<vector<6xf32>> // error: shape-mismatch must stay [2, 3]
  return
}
// -----
func.func @f(%m: memref<2x3xf32, strided<[4, 1]>>) {
  %v = vector.type_cast %m : memref<2x3xf32, strided<[4, 1]>> to memref<vector<2x3xf32>> // error: layout-mismatch identity layout
  return
}
// -----
func.func @f(%m: memref<2xf32, 3>) {
  %v = vector.type_cast %m : memref<2xf32, 3> to memref<vector<2xf32>> // error: layout-mismatch memory space
  return
}
// -----
func.func @f(%m: memref<2xf32>) {
  %v = vector.type_cast %m : memref<2xf32> to memref<vector<2xi32>> // error: type-mismatch from f32 to i32
  return
}
// -----
func.func @f(%m: memref<?x?xf32>, %k: vector<[5]x3xi1>, %x: f32, %i: index) {
  %a = vector.transfer_read %m[%i, %i], %x : memref<?x?xf32>, vector<4xf32>
  %b = vector.transfer_read %m[%i, %i], %x, %k {in_bounds = [true, true, false], permutation_map = affine_map<(i, j) -> (j, 0, i)>} : memref<?x?xf32>, vector<3x2x[5]xf32>
  vector.transfer_write %a, %m[%i, %i] {permutation_map = affine_map<(i, j) -> (i)>} : vector<4xf32>, memref<?x?xf32>
  return
}
// -----
func.func @f(%t: tensor<8xvector<4xf32>>, %x: vector<4xf32>, %i: index) {
  %a = vector.transfer_read %t[%i], %x : tensor<8xvector<4xf32>>, vector<2x4xf32>
  %u = vector.transfer_write %a, %t[%i] : vector<2x4xf32>, tensor<8xvector<4xf32>>
  return
}
// -----
func.func @f(%m: memref<?xf32>, %x: f32, %i: index) {
  %a = vector.transfer_read %m[%i], %x : memref<?xf32>, vector<2x4xf32> // error: shape-mismatch needs a permutation_map
  return
}
// -----
func.func @f(%m: memref<?xf32>, %x: f32, %i: index) {
  %a = vector.transfer_read %m[%i], %x : vector<4xf32>, memref<?xf32> // error: invalid-type expected a ranked memref
  return
}
// -----
func.func @f(%m: memref<?xf32>, %x: f32, %i: index) {
  %a = vector.transfer_read %m[%i, %i], %x : memref<?xf32>, vector<4xf32> // error: count-mismatch 1, not 2
  return
}
// -----
func.func @f(%m: memref<?xf32>, %x: f32, %i: index) {
  %a = vector.transfer_read %m[%i], %x {in_bounds = [true, true]} : memref<?xf32>, vector<4xf32> // error: count-mismatch a flag for each result
  return
}
// -----
func.func @f(%m: memref<?xf32>, %x: f32, %i: index) {
  %a = vector.transfer_read %m[%i], %x {masked = [true]} : memref<?xf32>, vector<4xf32> // error: invalid-attribute in_bounds
  return
}
// -----
func.func @f(%m: memref<?xf32>, %x: f32, %i: index) {
  %a = vector.transfer_read %m[%i], %x : memref<?xf32>, vector<3xf16> // error: type-mismatch 3 x 16 = 48 bits
  return
}
// -----
func.func @f(%m: memref<?xf32>, %x: f32, %i: index) {
  %a = vector.transfer_read %m[%i], %x {permutation_map = affine_map<(i) -> (i, i)>} : memref<?xf32>, vector<2x2xf32> // error: invalid-map picks d0 twice
  return
}
// -----
func.func @f(%m: memref<?xf32>, %x: f32, %i: index) {
  %a = vector.transfer_read %m[%i], %x {permutation_map = affine_map<(i) -> (i * 2)>} : memref<?xf32>, vector<2xf32> // error: invalid-map not d0 * 2
  return
}
// -----
func.func @f(%m: memref<?xf32>, %x: f32, %i: index) {
  %a = vector.transfer_read %m[%i], %x {permutation_map = affine_map<(i, j) -> (j)>} : memref<?xf32>, vector<2xf32> // error: invalid-map needs 1 dimension
  return
}
// -----
func.func @f(%m: memref<?xf32>, %v: vector<2xf32>, %i: index) {
  vector.transfer_write %v, %m[%i] {permutation_map = affine_map<(i) -> (0)>} : vector<2xf32>, memref<?xf32> // error: invalid-map cannot broadcast
  return
}
// -----
func.func @f(%m: memref<?xvector<2xf32>>, %v: vector<2xf32>, %k: vector<2xi1>, %i: index) {
  vector.transfer_write %v, %m[%i], %k : vector<2xf32>, memref<?xvector<2xf32>> // error: invalid-type cannot have a mask
  return
}
// -----
func.func @f(%t: tensor<f32>, %v: vector<f32>) {
  "vector.transfer_write"(%v, %t) <{in_bounds = [], operandSegmentSizes = array<i32: 1, 1, 0, 0>, permutation_map = affine_map<() -> ()>}> : (vector<f32>, tensor<f32>) -> () // error: count-mismatch has a result exactly when
  return
}
// -----
func.func @f(%n: index) {
  %a = vector.create_mask %n, %n : vector<2x[4]xi1>
  %b = vector.create_mask %n : vector<i1>
  %c = vector.constant_mask [1, 4] : vector<2x[4]xi1>
  %d = vector.constant_mask [1] : vector<i1>
  return
}
// -----
func.func @f(%n: index) {
  %a = vector.create_mask %n : vector<2x4xi1> // error: count-mismatch needs 2 bounds
  return
}
// -----
func.func @f() {
  %a = vector.constant_mask [5] : vector<4xi1> // error: invalid-slice from 0 to 4
  return
}
// -----
func.func @f() {
  %a = vector.constant_mask [2] : vector<[4]xi1> // error: invalid-slice is scalable
  return
}
// -----
func.func @f() {
  %a = vector.constant_mask [2, 0] : vector<4x4xi1> // error: invalid-attribute all bounds to be 0
  return
}
// -----
func.func @f(%m: memref<?xf32>, %k: vector<4xi1>, %v: vector<4xf32>, %x: f32, %i: index) {
  %a = vector.mask %k, %v { vector.transfer_read %m[%i], %x : memref<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  vector.mask %k { vector.transfer_write %a, %m[%i] : vector<4xf32>, memref<?xf32> } : vector<4xi1>
  %s = vector.mask %k {
    %sum = vector.reduction <add>, %a : vector<4xf32> into f32
    vector.yield %sum : f32
  } : vector<4xi1> -> f32
  %b = vector.mask %k { vector.yield %a : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  vector.mask %k {} : vector<4xi1>
  return
}
// -----
func.func @f(%k: vector<4xi1>, %v: vector<4xf32>) {
  %a = vector.mask %k { arith.negf %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32> // error: invalid-region cannot be masked
  return
}
// -----
func.func @f(%k: vector<2xi1>, %v: vector<4xf32>) {
  %a = vector.mask %k { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<2xi1> -> f32 // error: shape-mismatch a mask of type vector<4xi1>
  return
}
// -----
func.func @f(%k: vector<4xi1>, %v: vector<4xf32>) {
  %a = vector.mask %k { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f16 // error fixes: type-mismatch gives f32
  return
}
// -----
func.func @f(%k: vector<4xi1>, %v: vector<4xf32>) {
  vector.mask %k { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> // error: count-mismatch has 0 results
  return
}
// -----
func.func @f(%k: vector<4xi1>, %v: vector<4xf32>, %x: f32) {
  %a = vector.mask %k, %x { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32 // error: invalid-operand pass-through
  return
}
// -----
func.func @f(%k: vector<4xi1>) {
  %a = vector.mask %k {} : vector<4xi1> -> f32 // error: count-mismatch region is empty
  return
}
// -----
func.func @f(%k: vector<4xi1>, %v: vector<4xf32>) {
  vector.mask %k {
    vector.reduction <add>, %v : vector<4xf32> into f32
    vector.reduction <mul>, %v : vector<4xf32> into f32 // error: invalid-region this is a second
  } : vector<4xi1>
  return
}
// -----
func.func @f(%k: vector<4xi1>, %v: vector<4xf32>, %x: f32) {
  %a = vector.mask %k {
    %sum = vector.reduction <add>, %v : vector<4xf32> into f32
    vector.yield %x : f32 // error: invalid-operand the results of the masked op
  } : vector<4xi1> -> f32
  return
}
