memref.global "private" constant @table : memref<2x2xf32> = dense<[[1.0, 2.0], [3.0, 4.0]]> {alignment = 64}
memref.global @scratch : memref<8xi32, 3> = uninitialized
memref.global @elsewhere : memref<i8>
func.func @lifetimes(%n: index) -> f32 {
  %heap = memref.alloc(%n) {alignment = 16} : memref<?xf32>
  %open = memref.alloc()[%n, %n] : memref<4xf32, strided<[?], offset: ?>>
  %grown = memref.realloc %heap(%n) : memref<?xf32> to memref<?xf32>
  %fixed = memref.realloc %grown : memref<?xf32> to memref<8xf32>
  memref.dealloc %fixed {bufferization.manual_deallocation} : memref<8xf32>
  %table = memref.get_global @table : memref<2x2xf32>
  %x = memref.alloca_scope -> f32 {
    %cell = memref.alloca() : memref<f32>
    %y = memref.load %cell[] {nontemporal = true} : memref<f32>
    memref.alloca_scope.return %y : f32
  }
  memref.alloca_scope {
  }
  return %x : f32
}
// -----
func.func @f(%m: memref<4x?xf32>, %any: memref<*xf32>, %tag: memref<1xi32>, %x: f32, %i: index) {
  memref.store %x, %m[%i, %i] {alignment = 4} : memref<4x?xf32>
  memref.copy %m, %any : memref<4x?xf32> to memref<*xf32>
  memref.prefetch %m[%i, %i], write, locality<3>, data : memref<4x?xf32>
  %old = memref.atomic_rmw maxnumf %x, %m[%i, %i] : (f32, memref<4x?xf32>) -> f32
  %set = memref.atomic_rmw assign %x, %m[%i, %i] : (f32, memref<4x?xf32>) -> f32
  %new = memref.generic_atomic_rmw %m[%i, %i] : memref<4x?xf32> {
  ^bb0(%current: f32):
    %sum = arith.addf %current, %x : f32
    memref.atomic_yield %sum : f32
  }
  memref.dma_start %m[%i, %i], %m[%i, %i], %i, %tag[%i] : memref<4x?xf32>, memref<4x?xf32>, memref<1xi32>
  memref.dma_start %m[%i, %i], %m[%i, %i], %i, %tag[%i], %i, %i : memref<4x?xf32>, memref<4x?xf32>, memref<1xi32>
  memref.dma_wait %tag[%i], %i : memref<1xi32>
  %size = memref.dim %any, %i : memref<*xf32>
  %rank = memref.rank %any : memref<*xf32>
  %address = memref.extract_aligned_pointer_as_index %m : memref<4x?xf32> -> index
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m : memref<4x?xf32> -> memref<f32>, index, index, index, index, index
  %aligned = memref.assume_alignment %m, 16 : memref<4x?xf32>
  %apart:2 = memref.distinct_objects %m, %tag : memref<4x?xf32>, memref<1xi32>
  return
}
// -----
func.func @f(%n: index) {
  %m = memref.alloc(%n) : memref<?x?xf32> // error: count-mismatch a value for each '?' in the shape of memref<?x?xf32>: 2, not 1
  return
}
// -----
func.func @f() {
  %m = memref.alloc() : memref<4xf32, strided<[1], offset: ?>> // error: count-mismatch leaves 1 number open
  return
}
// -----
func.func @f() {
  %m = memref.alloca() {alignment = 12} : memref<4xf32> // error: invalid-attribute a power of two
  return
}
// -----
%m = memref.alloca() : memref<4xf32> // error: misplaced-op belongs in a function
// -----
func.func @f(%m: memref<4xf32, strided<[2]>>) {
  %r = memref.realloc %m : memref<4xf32, strided<[2]>> to memref<8xf32> // error: layout-mismatch spell no layout
  return
}
// -----
func.func @f(%m: memref<4xf32, 1>) {
  %r = memref.realloc %m : memref<4xf32, 1> to memref<8xf32> // error fixes: layout-mismatch %m is in memory space 1
  return
}
// -----
func.func @f(%m: memref<4xf32>) {
  %r = memref.realloc %m : memref<4xf32> to memref<8xi32> // error fixes: type-mismatch keeps the element type
  return
}
// -----
func.func @f(%m: memref<4xf32>) {
  %r = memref.realloc %m : memref<4xf32> to memref<?xf32> // error: count-mismatch
  return
}
// -----
func.func @f(%t: tensor<4xf32>) {
  memref.dealloc %t : tensor<4xf32> // error: invalid-type must be a memref
  return
}
// -----
func.func @f() {
  memref.alloca_scope {
  ^bb0(%i: index): // error: count-mismatch needs 0 arguments
  }
  return
}
// -----
func.func @f(%x: f32) {
  %r = memref.alloca_scope -> i32 {
    memref.alloca_scope.return %x : f32 // error: type-mismatch has type i32
  }
  return
}
// -----
memref.global @g : memref<?xf32> // error: invalid-type sizes are all known
// -----
memref.global @g : memref<2xf32> = dense<[1.0, 2.0, 3.0]> // error: invalid-literal
// -----
memref.global @g : memref<f32> = "one" // error: invalid-attribute a list of elements
// -----
"memref.global"() {sym_name = "g", type = memref<2xf32>, initial_value = dense<1> : tensor<2xi32>} : () -> () // error: type-mismatch cannot fill
// -----
memref.global @g : memref<2xf32>
%g = memref.get_global @g : memref<3xf32> // error fixes: type-mismatch @g has type memref<2xf32>
// -----
func.func @f() {
  %g = memref.get_global @f : memref<3xf32> // error: invalid-symbol not a memref.global
  return
}
// -----
func.func @f(%m: memref<4x4xf32>, %i: index) {
  %x = memref.load %m[%i] : memref<4x4xf32> // error: count-mismatch 2, not 1
  return
}
// -----
func.func @f(%m: memref<4xf32>, %x: f32) {
  memref.store %x, %m[] : memref<4xf32> // error: count-mismatch 1, not 0
  return
}
// -----
func.func @f(%a: memref<4xf32>, %b: memref<5xf32>) {
  memref.copy %a, %b : memref<4xf32> to memref<5xf32> // error: shape-mismatch dimension 0 has size 4
  return
}
// -----
func.func @f(%a: memref<4xf32>, %b: memref<4xf16>) {
  memref.copy %a, %b : memref<4xf32> to memref<4xf16> // error: type-mismatch does not convert
  return
}
// -----
func.func @f(%m: memref<f32>) {
  memref.prefetch %m[], read, locality<4>, data : memref<f32> // error: invalid-attribute from 0
  return
}
// -----
func.func @f(%m: memref<f32>) {
  memref.prefetch %m[], reed, locality<0>, data : memref<f32> // error fixes: invalid-attribute not one of read, write
  return
}
// -----
func.func @f(%m: memref<f32>, %x: f32) {
  %r = memref.atomic_rmw addi %x, %m[] : (f32, memref<f32>) -> f32 // error: invalid-type addi combines integers
  return
}
// -----
func.func @f(%m: memref<i32>, %x: i32) {
  %r = memref.atomic_rmw mulf %x, %m[] : (i32, memref<i32>) -> i32 // error: invalid-type mulf combines floats
  return
}
// -----
func.func @f(%m: memref<f32>) {
  %r = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%current: f32):
    %other = memref.load %m[] : memref<f32> // error: invalid-region may have side effects
    memref.atomic_yield %other : f32
  }
  return
}
// -----
func.func @f(%m: memref<f32>, %x: f32) {
  %r = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%current: i32): // error fixes: type-mismatch passes f32
    memref.atomic_yield %x : f32
  }
  return
}
// -----
func.func @f(%m: memref<f32>, %n: i32) {
  %r = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%current: f32):
    memref.atomic_yield %n : i32 // error: type-mismatch has type f32
  }
  return
}
// -----
func.func @f(%m: memref<4xf32>, %i: index) {
  memref.dma_start %m[], %m[%i], %i, %m[%i] : memref<4xf32>, memref<4xf32>, memref<4xf32> // error: count-mismatch 1, not 0
  return
}
// -----
func.func @f(%m: memref<4xf32>, %i: index) {
  memref.dma_start %m[%i], %m[%i], %i, %m[%i, %i] : memref<4xf32>, memref<4xf32>, memref<4xf32> // error: count-mismatch 1 or 3 values
  return
}
// -----
func.func @f(%m: memref<4xf32>, %t: tensor<4xf32>, %i: index) {
  memref.dma_start %m[%i], %t[%i], %i, %m[%i] : memref<4xf32>, tensor<4xf32>, memref<4xf32> // error: invalid-type the destination
  return
}
// -----
func.func @f(%tag: memref<1xi32>, %i: index) {
  memref.dma_wait %tag[], %i : memref<1xi32> // error: count-mismatch
  return
}
// -----
func.func @f(%m: memref<f32>, %i: index) {
  %n = memref.dim %m, %i : memref<f32> // error: invalid-type that has a dimension
  return
}
// -----
func.func @f(%t: tensor<4xf32>) {
  %n = memref.rank %t : tensor<4xf32> // error: invalid-type
  return
}
// -----
func.func @f(%m: memref<4xf32>) {
  %p = memref.extract_aligned_pointer_as_index %m : memref<4xf32> -> i64 // error: invalid-type must be index
  return
}
// -----
func.func @f(%m: memref<4xf32>) {
  %r:2 = memref.extract_strided_metadata %m : memref<4xf32> -> memref<f32>, index // error: count-mismatch 4 results, not 2
  return
}
// -----
func.func @f(%m: memref<f32, 3>) {
  %r:2 = memref.extract_strided_metadata %m : memref<f32, 3> -> memref<f32>, index // error fixes: type-mismatch gives memref<f32, 3>
  return
}
// -----
func.func @f(%m: memref<4xf32>) {
  %a = memref.assume_alignment %m, 24 : memref<4xf32> // error: invalid-attribute a power of two
  return
}
// -----
"memref.distinct_objects"() : () -> () // error: count-mismatch at least one
