func.func @f(%a: vector<4xf32>, %x: f32) {
  %b = vector.fma %a, %a, %a : vector<4xf32>
  %r = vector.reduction <maximumf>, %b : vector<4xf32> into f32
  %s = vector.reduction <add>, %b, %x fastmath<reassoc> : vector<4xf32> into f32
  return
}
// -----
func.func @f(%a: vector<4xi32>) {
  %b = vector.fma %a, %a, %a : vector<4xi32> // error: invalid-type a float
  return
}
// -----
func.func @f(%a: vector<4xf32>) {
  %r = vector.reduction <xor>, %a : vector<4xf32> into f32 // error: invalid-type <xor> combines integers
  return
}
// -----
func.func @f(%a: vector<4xi8>) {
  %r = vector.reduction <minnumf>, %a : vector<4xi8> into i8 // error: invalid-type combines floats
  return
}
// -----
func.func @f(%a: vector<4xi8>) {
  %r = vector.reduction <add>, %a : vector<4xi8> into i32 // error fixes: type-mismatch gives i8
  return
}
// -----
func.func @f(%a: vector<4x2xi8>) {
  %r = vector.reduction <add>, %a : vector<4x2xi8> into i8 // error: invalid-type vector.multi_reduction
  return
}
// -----
func.func @f(%a: vector<2x[3]x4xf32>, %acc: vector<[3]xf32>, %x: f32) {
  %r = vector.multi_reduction <mul>, %a, %acc [0, 2] : vector<2x[3]x4xf32> to vector<[3]xf32>
  %s = vector.multi_reduction <add>, %r, %x [0] : vector<[3]xf32> to f32
  return
}
// -----
func.func @f(%a: vector<2x3xf32>, %acc: vector<2xf32>) {
  %r = vector.multi_reduction <add>, %a, %acc [0] : vector<2x3xf32> to vector<2xf32> // error: type-mismatch gives vector<3xf32>
  return
}
// -----
func.func @f(%a: vector<2x3xi32>, %i: vector<2xi32>) {
  %r:2 = vector.scan <add>, %a, %i {inclusive = true, reduction_dim = 1} : vector<2x3xi32>, vector<2xi32>
  return
}
// -----
func.func @f(%a: vector<2x3xi32>, %i: vector<2xi32>) {
  %r:2 = vector.scan <add>, %a, %i {inclusive = true, reduction_dim = 0} : vector<2x3xi32>, vector<2xi32> // error: shape-mismatch starts from vector<3xi32>
  return
}
// -----
func.func @f(%a: vector<2x3xi32>, %i: vector<2xi32>) {
  %r:2 = vector.scan <add>, %a, %i {inclusive = true, reduction_dim = 2} : vector<2x3xi32>, vector<2xi32> // error: invalid-attribute dimensions 0 to 1
  return
}
// -----
func.func @f(%a: vector<2xf32>, %b: vector<[3]xf32>, %x: f32) {
  %p = vector.outerproduct %a, %b : vector<2xf32>, vector<[3]xf32>
  %q = vector.outerproduct %a, %b, %p {kind = #vector.kind<maxnumf>} : vector<2xf32>, vector<[3]xf32>
  %r = vector.outerproduct %a, %x, %a : vector<2xf32>, f32
  return
}
// -----
func.func @f(%a: vector<[2]xf32>, %b: vector<3xf32>) {
  %p = vector.outerproduct %a, %b : vector<[2]xf32>, vector<3xf32> // error: shape-mismatch %a is scalable
  return
}
// -----
func.func @f(%a: vector<2xf32>, %b: vector<3x3xf32>) {
  %p = vector.outerproduct %a, %b : vector<2xf32>, vector<3x3xf32> // error: invalid-type the second factor
  return
}
// -----
func.func @f(%x: f32) {
  %p = vector.outerproduct %x, %x : f32, f32 // error: invalid-type the first factor
  return
}
// -----
func.func @f(%a: vector<2x3xf16>, %b: vector<3xf16>, %c: vector<2xf32>) {
  %r = vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} %a, %b, %c : vector<2x3xf16>, vector<3xf16> into vector<2xf32>
  return
}
// -----
func.func @f(%a: vector<3xi8>, %c: i32) {
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<maxsi>} %a, %a, %c : vector<3xi8>, vector<3xi8> into i32
  return
}
// -----
func.func @f(%a: vector<2x3xf32>, %b: vector<4xf32>, %c: vector<2xf32>) {
  %r = vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}
  %a, %b, %c : vector<2x3xf32>, vector<4xf32> into vector<2xf32> // error: shape-mismatch d1 has size 3 in %a, but 4 in dimension 0 of %b
  return
}
// -----
func.func @f(%a: vector<3xf32>, %c: vector<3xf32>) {
  %r = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} %a, %a, %c : vector<3xf32>, vector<3xf32> into vector<3xf32> // error: invalid-map needs a reduction
  return
}
// -----
func.func @f(%a: vector<3xf32>, %c: vector<3xf32>) {
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> (k)>], iterator_types = ["reduction"]} %a, %a, %c : vector<3xf32>, vector<3xf32> into vector<3xf32> // error: shape-mismatch the result is a scalar
  return
}
// -----
func.func @f(%a: vector<3xf32>, %c: vector<2xf32>) {
  %r = vector.contract {indexing_maps = [affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} %a, %a, %c : vector<3xf32>, vector<3xf32> into vector<2xf32> // error: invalid-map d0 runs over neither
  return
}
// -----
func.func @f(%a: vector<3xf32>, %c: f32) {
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k + 1)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %a, %c : vector<3xf32>, vector<3xf32> into f32 // error: invalid-map may only pick dimensions
  return
}
// -----
func.func @f(%a: vector<3xf32>, %c: f32) {
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>], iterator_types = ["reduction"]} %a, %a, %c : vector<3xf32>, vector<3xf32> into f32 // error: count-mismatch a map for each
  return
}
// -----
func.func @f(%a: vector<3xf32>, %c: f32) {
  %r = vector.contract {indexing_maps = [], iterator_types = ["reduce"]} %a, %a, %c : vector<3xf32>, vector<3xf32> into f32 // error: invalid-attribute iterator type
  return
}
// -----
func.func @f(%a: vector<3xui8>, %c: i32) {
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %a, %c : vector<3xui8>, vector<3xui8> into i32 // error: invalid-type signless
  return
}
