func.func @f(%a: tensor<10x6xf32>, %b: tensor<6x3x4xf32>, %zero: f32) {
  %r = linalg.pack %a padding_value(%zero : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<10x6xf32> -> tensor<6x3x4xf32>
  return
}
// -----
func.func @f(%a: tensor<12x6xf32>, %b: tensor<?x6x?xf32>, %n: index) {
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%n] into %b : tensor<12x6xf32> -> tensor<?x6x?xf32>
  return
}
// -----
func.func @f(%a: tensor<3x6x4xf32>, %b: tensor<10x6xf32>) {
  %r = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<3x6x4xf32> -> tensor<10x6xf32>
  return
}
// -----
func.func @f(%a: tensor<10x6xf32>, %b: tensor<3x6x4xf32>) {
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<10x6xf32> -> tensor<3x6x4xf32> // error: shape-mismatch size 10, which tiles of 4 do not divide
  return
}
// -----
func.func @f(%a: tensor<10x6xf32>, %b: tensor<3x6x?xf32>, %n: index) {
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%n] into %b : tensor<10x6xf32> -> tensor<3x6x?xf32> // error: shape-mismatch does not make 3 equal tiles
  return
}
// -----
func.func @f(%a: tensor<10x6xf32>, %b: tensor<?x6x?xf32>) {
  %n = arith.constant 4 : index
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%n] into %b : tensor<10x6xf32> -> tensor<?x6x?xf32> // error: shape-mismatch tiles of 4 do not divide
  return
}
// -----
func.func @f(%a: tensor<10x6xf32>, %b: tensor<?x6x?xf32>) {
  %n = arith.constant 0 : index
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%n] into %b : tensor<10x6xf32> -> tensor<?x6x?xf32> // error: invalid-attribute cannot have size 0
  return
}
// -----
func.func @f(%a: tensor<10x6xf32>, %b: tensor<3x6x4xf32>, %zero: f16) {
  %r = linalg.pack %a padding_value(%zero : f16) inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<10x6xf32> -> tensor<3x6x4xf32> // error: type-mismatch its type is f32
  return
}
// -----
func.func @f(%a: tensor<12x6xf32>, %b: tensor<4x6x4xf32>) {
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<12x6xf32> -> tensor<4x6x4xf32> // error: shape-mismatch 12 ceildiv 4 = 3, not 4
  return
}
// -----
func.func @f(%a: tensor<12x6xf32>, %b: tensor<3x5x4xf32>) {
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<12x6xf32> -> tensor<3x5x4xf32> // error: shape-mismatch which is not tiled
  return
}
// -----
func.func @f(%a: tensor<12x6xf32>, %b: tensor<3x6xf32>) {
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<12x6xf32> -> tensor<3x6xf32> // error: shape-mismatch rank 3, not 2
  return
}
// -----
func.func @f(%a: tensor<12x6xf32>, %b: tensor<3x6x4xf32>, %n: index) {
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%n] into %b : tensor<12x6xf32> -> tensor<3x6x4xf32> // error: shape-mismatch [?], not [4]
  return
}
// -----
func.func @f(%a: tensor<12x6xf32>, %b: tensor<3x6x4xf32>) {
  %r = linalg.pack %a inner_dims_pos = [2] inner_tiles = [4] into %b : tensor<12x6xf32> -> tensor<3x6x4xf32> // error: invalid-attribute names dimension 2
  return
}
// -----
func.func @f(%a: tensor<12x6xf32>, %b: tensor<3x6x4xf32>) {
  %r = linalg.pack %a inner_dims_pos = [0, 1] inner_tiles = [4] into %b : tensor<12x6xf32> -> tensor<3x6x4xf32> // error: count-mismatch gives 1 tile size
  return
}
// -----
func.func @f(%a: tensor<3x6x4xf32>, %b: tensor<12x6xf32>) {
  %r = linalg.unpack %a outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<3x6x4xf32> -> tensor<12x6xf32> // error: count-mismatch all 2 dimensions
  return
}
