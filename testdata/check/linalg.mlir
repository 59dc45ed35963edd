#sum = {
  indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i)>],
  iterator_types = ["parallel", "reduction"], doc = "a scaled sum", library_call = "sum"
}
func.func @f(%a: tensor<4x8xf32>, %b: f32, %out: tensor<4xf32>) {
  %r = linalg.generic #sum ins(%a, %b : tensor<4x8xf32>, f32) outs(%out : tensor<4xf32>) attrs = {my.note} {
  ^bb0(%x: f32, %scale: f32, %sum: f32):
    %j = linalg.index 1 : index
    %0 = arith.mulf %x, %scale : f32
    %1 = arith.addf %sum, %0 : f32
    linalg.yield %1 : f32
  } -> tensor<4xf32>
  return
}
// -----
func.func @f(%a: memref<9xf32>, %out: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (3 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<9xf32>) outs(%out : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
func.func @f(%a: memref<4x?xf32>, %out: memref<5x3xf32>) {
  // One dynamic loop turns off the comparison of all sizes.
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} ins(%a : memref<4x?xf32>) outs(%out : memref<5x3xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
func.func @f(%a: tensor<4xf32>, %b: tensor<4xf32>, %out: tensor<4xf32>, %out_2: tensor<4xi8>) {
  %r = linalg.map { arith.addf {fastmath = #arith.fastmath<fast>} } ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%out : tensor<4xf32>)
  %s = linalg.map { my.op } ins(%a : tensor<4xf32>) outs(%out : tensor<4xf32>)
  %t = linalg.map ins(%a : tensor<4xf32>) outs(%out_2 : tensor<4xi8>) (%x: f32, %unused: i8) {
    %0 = arith.fptosi %x : f32 to i8
    linalg.yield %0 : i8
  }
  return
}
// -----
func.func @f(%a: tensor<2x?x4xf32>, %out: tensor<?xf32>, %a_2: tensor<4xf32>, %b: tensor<4xi8>, %out_2: tensor<f32>, %out1: tensor<i8>) {
  %r = linalg.reduce { arith.addf } ins(%a : tensor<2x?x4xf32>) outs(%out : tensor<?xf32>) dimensions = [0, 2]
  %s:2 = linalg.reduce ins(%a_2, %b : tensor<4xf32>, tensor<4xi8>) outs(%out_2, %out1 : tensor<f32>, tensor<i8>) dimensions = [0] {my.note} (%x: f32, %n: i8, %y: f32, %m: i8) {
    linalg.yield %x, %m : f32, i8
  }
  return
}
// -----
func.func @f(%a: tensor<2x3x4xf32>, %out: tensor<3x4x2xf32>, %a_2: memref<2x3x4xf32>, %out_2: memref<3x4x2xf32>, %out_3: memref<2x4xf32>, %a_3: memref<3xf32>, %out_4: memref<2x3x4xf32>) {
  %r = linalg.transpose ins(%a : tensor<2x3x4xf32>) outs(%out : tensor<3x4x2xf32>) permutation = [1, 2, 0]
  linalg.transpose ins(%a_2 : memref<2x3x4xf32>) outs(%out_2 : memref<3x4x2xf32>) permutation = [1, 2, 0]
  linalg.reduce { arith.mulf } ins(%a_2 : memref<2x3x4xf32>) outs(%out_3 : memref<2x4xf32>) dimensions = [1]
  linalg.broadcast ins(%a_3 : memref<3xf32>) outs(%out_4 : memref<2x3x4xf32>) dimensions = [2, 0]
  return
}
// -----
func.func @f(%out: memref<f32>) {
  linalg.generic {indexing_maps = []} outs(%out : memref<f32>) { // error: missing-attribute needs iterator_types
  ^bb0(%y: f32):
    linalg.yield %y : f32
  }
  return
}
// -----
func.func @f(%a: memref<4xf32>, %out: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["window"]} ins(%a : memref<4xf32>) outs(%out : memref<4xf32>) { // error: invalid-attribute not "window"
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
func.func @f(%a: memref<4xf32>, %out: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%out : memref<4xf32>) { // error: count-mismatch has 1 map for 2 operands
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
func.func @f(%a: memref<4xf32>, %out: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i)[s] -> (i + s)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%out : memref<4xf32>) { // error: invalid-map cannot have symbols
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
func.func @f(%a: memref<4xf32>, %out: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%out : memref<4xf32>) { // error: invalid-map has 1 loop, but the map of %a
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
func.func @f(%a: memref<4xf32>, %out: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i * 2)>, affine_map<(i) -> (i + 1)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%out : memref<4xf32>) { // error: invalid-map loop d0 has no size
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
func.func @f(%a: memref<4x1xf32>, %out: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4x1xf32>) outs(%out : memref<4xf32>) { // error: shape-mismatch needs rank 1
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
func.func @f(%a: memref<*xf32>, %out: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<*xf32>) outs(%out : memref<4xf32>) { // error: shape-mismatch can index only a ranked
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
func.func @f(%a: memref<4xf32>, %out: memref<5xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%out : memref<5xf32>) { // error: shape-mismatch dimension 0 of %out has size 5, but dimension 0 of %a has size 4
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
func.func @f(%a: memref<6xf32>, %out: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i * 2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<6xf32>) outs(%out : memref<4xf32>) { // error: shape-mismatch d0 * 2, which reaches 6 at d0 = 3
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
func.func @f(%a: memref<6xf32>, %out: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i - 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<6xf32>) outs(%out : memref<4xf32>) { // error: invalid-map falls to -1 at d0 = 0
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
func.func @f(%a: tensor<4xf32>, %out: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%out : memref<4xf32>) { // error: type-mismatch not on both
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
func.func @f(%a: f32) {
  linalg.generic {indexing_maps = [affine_map<() -> ()>], iterator_types = []} ins(%a : f32) { // error: invalid-type needs a tensor or a memref
  ^bb0(%x: f32):
    linalg.yield
  }
  return
}
// -----
func.func @f(%a: tensor<4xf32>, %out: tensor<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%out : tensor<4xf32>) { // error: count-mismatch so 1, not 0
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
func.func @f(%a: tensor<4xf32>, %out: tensor<4xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%out : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<?xf32> // error fixes: type-mismatch the new value of %out
  return
}
// -----
func.func @f(%a: memref<4xf32>, %out: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%out : memref<4xf32>) {
  ^bb0(%x: f32): // error: count-mismatch 2 arguments, not 1
    linalg.yield %x : f32
  }
  return
}
// -----
func.func @f(%a: memref<4xf32>, %out: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%out : memref<4xf32>) {
  ^bb0(%x: f32, %y: f16): // error fixes: type-mismatch %y is an element of %out
    linalg.yield %x : f32
  }
  return
}
// -----
func.func @f(%a: memref<4xf32>, %out: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%out : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    "my.yield"(%x) : (f32) -> () // error: invalid-region ends with linalg.yield
  }
  return
}
// -----
func.func @f(%a: memref<4xf32>, %out: memref<4xf16>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%out : memref<4xf16>) {
  ^bb0(%x: f32, %y: f16):
    linalg.yield %x : f32 // error: type-mismatch an element of %out, which holds f16
  }
  return
}
// -----
func.func @f(%a: memref<4xf32>, %out: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%out : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x, %y : f32, f32 // error: count-mismatch has 1 output
  }
  return
}
// -----
func.func @f() {
  scf.execute_region {
    linalg.yield // error: misplaced-op not of scf.execute_region
  }
  return
}
// -----
func.func @f() {
  %i = linalg.index 0 : index // error: misplaced-op not in func.func
  return
}
// -----
func.func @f(%a: memref<4xf32>, %out: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%out : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    %j = linalg.index 1 : index // error: invalid-attribute there is no loop 1
    linalg.yield %x : f32
  }
  return
}
// -----
func.func @f() {
  %c = arith.constant {linalg.note} 1 : index // error: invalid-attribute no attribute called linalg.note
  return
}
// -----
func.func @f(%a: memref<?xf32>, %out: memref<4xf32>) {
  linalg.map { arith.negf } ins(%a : memref<?xf32>) outs(%out : memref<4xf32>) // error: shape-mismatch exactly the sizes of %out
  return
}
// -----
func.func @f(%a: memref<4xf32>, %b: memref<4xf32>, %out: memref<4xf32>) {
  linalg.map { arith.negf } ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%out : memref<4xf32>) // error: count-mismatch arith.negf has 1 operand, not 2
  return
}
// -----
func.func @f(%a: memref<4xf32>, %out: memref<4xf32>) {
  linalg.map { arith.negff } ins(%a : memref<4xf32>) outs(%out : memref<4xf32>) // error fixes: unknown-op did you mean arith.negf?
  return
}
// -----
func.func @f(%a: memref<4xf32>, %out: memref<f32>) {
  linalg.reduce { arith.addi } ins(%a : memref<4xf32>) outs(%out : memref<f32>) dimensions = [0] // error: invalid-type arith.addi must be
  return
}
// -----
func.func @f(%a: memref<2x3xf32>, %out: memref<3xf32>) {
  linalg.reduce { arith.addf } ins(%a : memref<2x3xf32>) outs(%out : memref<3xf32>) dimensions = [1] // error: shape-mismatch without dimensions [1] are [2]
  return
}
// -----
func.func @f(%a: memref<2x3xf32>, %out: memref<2xf32>) {
  linalg.reduce { arith.addf } ins(%a : memref<2x3xf32>) outs(%out : memref<2xf32>) dimensions = [2] // error: invalid-attribute names dimension 2, but
  return
}
// -----
func.func @f(%a: memref<2x3xf32>, %out: memref<f32>) {
  linalg.reduce { arith.addf } ins(%a : memref<2x3xf32>) outs(%out : memref<f32>) dimensions = [1, 0] // error: invalid-attribute increasing order
  return
}
// -----
func.func @f(%a: memref<4xf32>, %b: memref<4xf32>, %out: memref<f32>) {
  linalg.reduce ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%out : memref<f32>) dimensions = [0] (%x: f32, %y: f32, %z: f32) { // error: count-mismatch an output for each input
    linalg.yield %x : f32
  }
  return
}
// -----
func.func @f(%a: memref<2x3xf32>, %out: memref<2x3xf32>) {
  linalg.transpose ins(%a : memref<2x3xf32>) outs(%out : memref<2x3xf32>) permutation = [1, 0] // error: shape-mismatch gives [3, 2]
  return
}
// -----
func.func @f(%a: memref<2x2xf32>, %out: memref<2x2xf32>) {
  linalg.transpose ins(%a : memref<2x2xf32>) outs(%out : memref<2x2xf32>) permutation = [1, 1] // error: invalid-attribute names dimension 1 twice
  return
}
// -----
func.func @f(%a: memref<2x2xf32>, %out: memref<2x2xf32>) {
  linalg.transpose ins(%a : memref<2x2xf32>) outs(%out : memref<2x2xf32>) permutation = [0] // error: count-mismatch lists 1 dimension
  return
}
// -----
func.func @f(%a: memref<2x2xf32>, %out: memref<2x2xf16>) {
  linalg.transpose ins(%a : memref<2x2xf32>) outs(%out : memref<2x2xf16>) permutation = [1, 0] // error: type-mismatch converts nothing
  return
}
// -----
func.func @f(%a: memref<3xf32>, %out: memref<2x3xf32>) {
  linalg.broadcast ins(%a : memref<3xf32>) outs(%out : memref<2x3xf32>) dimensions = [1] // error: shape-mismatch are [2], but %a has [3]
  return
}
// -----
func.func @unranked(%m: memref<*xf32>) {
  linalg.exp ins(%m : memref<*xf32>) outs(%m : memref<*xf32>) // error: invalid-type of known rank
  return
}
