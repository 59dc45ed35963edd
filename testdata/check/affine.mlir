func.func @f(%i: index, %n: index) {
  %a = affine.apply affine_map<(i)[n] -> (i * 2 + n)>(%i)[%n]
  %b = affine.min affine_map<(i)[n] -> (i, n, 4)>(%a)[%n]
  %c = affine.max affine_map<(i) -> (i, 0)>(%b)
  %d:3 = affine.delinearize_index %c into (%n, 4) : index, index, index
  %e = affine.linearize_index disjoint [%d#0, %d#1] by (2, %n) : index
  return
}
// -----
func.func @f(%i: index) {
  %a = affine.apply affine_map<(i) -> (i, i)>(%i) // error: invalid-map gives one index
  return
}
// -----
func.func @f(%i: index) {
  %a = affine.apply affine_map<()[n] -> (n)>(%i) // error: count-mismatch 0 dimensions in (...) and 1 symbol in [...]
  return
}
// -----
func.func @f(%i: index) {
  %a = affine.min affine_map<(i, j) -> (i, j)>(%i) // error: count-mismatch gets 1 operand
  return
}
// -----
func.func @f(%i: index) {
  %a = affine.max affine_map<(i) -> ()>(%i) // error: invalid-map at least one result
  return
}
// -----
func.func @f(%i: index) {
  %a = affine.delinearize_index %i into (2, 4) : index // error: count-mismatch a basis of 2 sizes
  return
}
// -----
func.func @f(%i: index) {
  %a:2 = affine.delinearize_index %i into (2, 0) : index, index // error: invalid-attribute must be positive
  return
}
// -----
func.func @f(%i: index) {
  %a = affine.linearize_index [%i, %i, %i] by (4) : index // error: count-mismatch not with 3
  return
}
// -----
func.func @f(%n: index, %x: f32) {
  affine.for %i = -2 to %n step 2 {
    %r = affine.for %j = max affine_map<(i) -> (i, 0)>(%i) to min affine_map<(i)[n] -> (i + 2, n)>(%i)[%n] iter_args(%sum = %x) -> f32 {
      affine.yield %sum : f32
    }
  } {my.unroll}
  return
}
// -----
func.func @f() {
  affine.for %i = 0 to affine_map<() -> (4, 8)>() { // error fixes: invalid-map needs 'min'
  }
  return
}
// -----
func.func @f() {
  affine.for %i = 0 to affine_map<() -> ()>() { // error: invalid-map at least one result
  }
  return
}
// -----
func.func @f() {
  affine.for %i = 0 to 8 step -1 { // error: invalid-attribute must be positive
  }
  return
}
// -----
func.func @f(%n: index) {
  affine.for %i = 0 to 8 step %n { // error: syntax-error scf.for takes a value
  }
  return
}
// -----
func.func @f(%x: f32) {
  %r = affine.for %i = 0 to 8 iter_args(%a = %x, %b = %x) -> f32 { // error: count-mismatch carries 2 values
    affine.yield %a : f32
  }
  return
}
// -----
func.func @f(%x: f32) {
  %r = affine.for %i = 0 to 8 iter_args(%a = %x) -> f32 {
    affine.yield %i : index // error: type-mismatch result 0 of affine.for has type f32
  }
  return
}
// -----
func.func @f(%x: f32) {
  %r = affine.for %i = 0 to 8 iter_args(%a = %x) -> f32 { // error: count-mismatch passes 0 values
  }
  return
}
// -----
func.func @f() {
  scf.execute_region {
    affine.yield // error: misplaced-op
  }
  return
}
// -----
func.func @f(%n: index, %x: f32) {
  affine.if affine_set<()[n] : (n >= 0)>()[%n] {
  }
  %r = affine.if affine_set<(i) : (i mod 2 == 0)>(%n) -> f32 {
    affine.yield %x : f32
  } else {
    affine.yield %x : f32
  }
  return
}
// -----
func.func @f(%n: index, %x: f32) {
  %r = affine.if affine_set<(i) : (i >= 0)>(%n) -> f32 { // error: invalid-region needs an else region
    affine.yield %x : f32
  }
  return
}
// -----
func.func @f(%n: index) {
  affine.if affine_set<(i, j) : (i >= j)>(%n) { // error: count-mismatch 2 dimensions
  }
  return
}
// -----
func.func @f(%n: index, %x: f32) {
  affine.parallel (%i, %j) = (0, max(%n - 4, 0)) to (min(8, symbol(%n)), %n * 2) step (2, 1) {
    %r = affine.parallel (%k) = (%i) to (%i + 2) reduce ("addf") -> f32 {
      affine.yield %x : f32
    }
  }
  return
}
// -----
func.func @f() {
  affine.parallel (%i, %j) = (0, 0) to (8) { // error: count-mismatch a bound for each induction variable
  }
  return
}
// -----
func.func @f() {
  affine.parallel (%i) = (0) to (8) step (1, 1) { // error: count-mismatch a step for each
  }
  return
}
// -----
func.func @f(%n: index) {
  affine.parallel (%i) = (0) to (8) step (%n) { // error: invalid-attribute must be numbers
  }
  return
}
// -----
func.func @f() {
  affine.parallel (%i) = (0) to (max(8, 9)) { // error fixes: syntax-error only be the min
  }
  return
}
// -----
func.func @f(%x: f32) {
  %r = affine.parallel (%i) = (0) to (8) -> f32 { // error: count-mismatch a reduction for each result
    affine.yield %x : f32
  }
  return
}
// -----
func.func @f(%x: i32) {
  %r = affine.parallel (%i) = (0) to (8) reduce ("maxs") -> i32 { // error: invalid-type a signed integer
    affine.yield %x : i32
  }
  return
}
// -----
func.func @f(%m: memref<?x8xf32>, %i: index) {
  %x = affine.load %m[%i floordiv 2, symbol(%i) + 1] : memref<?x8xf32>
  affine.store %x, %m[0, %i] : memref<?x8xf32>
  %v = affine.vector_load %m[%i, 0] : memref<?x8xf32>, vector<8xf32>
  affine.vector_store %v, %m[%i + 1, 0] : memref<?x8xf32>, vector<8xf32>
  affine.prefetch %m[%i, 0], write, locality<3>, data : memref<?x8xf32>
  return
}
// -----
func.func @f(%m: memref<8x8xf32>, %i: index) {
  %x = affine.load %m[%i] : memref<8x8xf32> // error: count-mismatch 2, not 1
  return
}
// -----
func.func @f(%m: memref<8xf32>, %x: f32) {
  affine.store %x, %m[0, 0] : memref<8xf32> // error: count-mismatch 1, not 2
  return
}
// -----
func.func @f(%m: memref<8xf32>) {
  %v = affine.vector_load %m[0] : memref<8xf32>, vector<8xf16> // error: type-mismatch one element type
  return
}
// -----
func.func @f(%m: memref<8xf32>, %v: vector<f32>) {
  affine.vector_store %v, %m[0] : memref<8xf32>, vector<f32> // error: invalid-type at least one dimension
  return
}
// -----
func.func @f(%m: memref<8xf32>) {
  affine.prefetch %m[0], read, locality<4>, data : memref<8xf32> // error: invalid-attribute from 0 to 3
  return
}
// -----
func.func @f(%a: memref<64xf32>, %b: memref<8xf32, 2>, %tag: memref<1xi32>, %n: index) {
  affine.dma_start %a[%n * 8], %b[0], %tag[0], %n : memref<64xf32>, memref<8xf32, 2>, memref<1xi32>
  affine.dma_start %b[0], %a[symbol(%n)], %tag[0], %n, %n, %n : memref<8xf32, 2>, memref<64xf32>, memref<1xi32>
  affine.dma_wait %tag[0], %n : memref<1xi32>
  return
}
// -----
func.func @f(%a: memref<8xf32>, %tag: memref<1xi32>, %n: index) {
  affine.dma_start %a[0], %a[0], %tag[0], %n, %n : memref<8xf32>, memref<8xf32>, memref<1xi32> // error: count-mismatch both a stride
  return
}
// -----
func.func @f(%tag: tensor<1xi32>, %n: index) {
  affine.dma_wait %tag[0], %n : tensor<1xi32> // error: invalid-type a ranked memref
  return
}
// -----
func.func @f(%x: i32) {
  %r = affine.parallel (%i) = (0) to (8) reduce ("xori") -> i32 { // error: invalid-attribute cannot reduce by it
    affine.yield %x : i32
  }
  return
}
