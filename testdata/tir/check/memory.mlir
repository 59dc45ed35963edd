func.func @pointers(%m: memref<4x8xf32>, %t: memref<4x8xf32, strided<[1, 4]>>, %d: memref<?xi64>, %h: !tir.handle, %i: index, %n: i32) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c8 = arith.constant 8 : index
  %c24 = arith.constant 24 : index
  %c32 = arith.constant 32 : index
  %x = arith.constant 1.0 : f32
  %row = tir.address_of(%m, %c3, %c0) : (memref<4x8xf32>, index, index) -> !tir.handle
  %any = tir.address_of(%t, %i, %c3) : (memref<4x8xf32, strided<[1, 4]>>, index, index) -> !tir.handle
  %last = tir.tvm_access_ptr(%m, %c24, %c8) {rw_mask = 3} : (memref<4x8xf32>, index, index) -> !tir.handle
  %none = tir.tvm_access_ptr(%m, %c32, %c0) {rw_mask = 1 : i8} : (memref<4x8xf32>, index, index) -> !tir.handle
  %open = "tir.tvm_access_ptr"(%d, %n, %n) <{rw_mask = 2}> : (memref<?xi64>, i32, i32) -> !tir.handle
  tir.prefetch(%open) : (!tir.handle) -> ()
  tir.prefetch(%m) {rw = 1, locality = 0, cache = 0} : (memref<4x8xf32>) -> ()
  %0 = tir.atomic_add(%last, %x) : (!tir.handle, f32) -> f32
  %1 = tir.atomic_add(%h, %n) : (!tir.handle, i32) -> i32
  tir.mem_copy(%m, %row, %c32) : (memref<4x8xf32>, !tir.handle, index) -> ()
  tir.mem_copy(%h, %d, %n) : (!tir.handle, memref<?xi64>, i32) -> ()
  return
}
// -----
func.func @address_of(%m: memref<4x8xf32>, %bits: memref<8xi4>, %t: memref<4x4x4xf32, "texture">, %i: index) {
  %c8 = arith.constant 8 : index
  %minus = arith.constant -1 : index
  %0 = tir.address_of(%m, %i) : (memref<4x8xf32>, index) -> !tir.handle // error: count-mismatch
  %1 = tir.address_of(%bits, %i) : (memref<8xi4>, index) -> !tir.handle // error: invalid-type less than a byte
  %2 = tir.address_of(%t, %i, %i, %i) : (memref<4x4x4xf32, "texture">, index, index, index) -> !tir.handle // error: invalid-type
  %3 = tir.address_of(%m, %i, %c8) : (memref<4x8xf32>, index, index) -> !tir.handle // error: invalid-slice outside dimension 1
  %4 = tir.address_of(%m, %minus, %i) : (memref<4x8xf32>, index, index) -> !tir.handle // error: invalid-slice outside dimension 0
  tir.mem_copy(%3, %4, %c8) : (!tir.handle, !tir.handle, index) -> ()
  return
}
// -----
memref.global constant @table : memref<8xf32> = dense<1.0>
func.func @access_ptr(%m: memref<8xf32>, %h: !tir.handle, %x: f32) -> !tir.handle {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c9 = arith.constant 9 : index
  %minus = arith.constant -1 : index
  %table = memref.get_global @table : memref<8xf32>
  %0 = tir.tvm_access_ptr(%m, %c0, %minus) {rw_mask = 1} : (memref<8xf32>, index, index) -> !tir.handle // error: invalid-operand at least 0
  %1 = tir.tvm_access_ptr(%m, %c9, %c0) {rw_mask = 1} : (memref<8xf32>, index, index) -> !tir.handle // error: invalid-slice past the end
  %2 = tir.tvm_access_ptr(%m, %c4, %c9) {rw_mask = 1} : (memref<8xf32>, index, index) -> !tir.handle // error: invalid-slice has only 16
  %3 = tir.tvm_access_ptr(%m, %c0, %c4) {rw_mask = 0} : (memref<8xf32>, index, index) -> !tir.handle // error: invalid-attribute
  %4 = tir.tvm_access_ptr(%table, %c0, %c4) {rw_mask = 2} : (memref<8xf32>, index, index) -> !tir.handle // error: invalid-operand a constant
  %in = tir.tvm_access_ptr(%m, %c0, %c4) {rw_mask = 1} : (memref<8xf32>, index, index) -> !tir.handle
  %out = tir.tvm_access_ptr(%m, %c4, %c4) {rw_mask = 2} : (memref<8xf32>, index, index) -> !tir.handle
  tir.mem_copy(%out, %in, %c4) : (!tir.handle, !tir.handle, index) -> ()
  tir.mem_copy(%in, %h, %c4) : (!tir.handle, !tir.handle, index) -> () // error: invalid-operand writes through
  tir.mem_copy(%h, %out, %c4) : (!tir.handle, !tir.handle, index) -> () // error: invalid-operand reads through
  %5 = tir.atomic_add(%out, %x) : (!tir.handle, f32) -> f32 // error: invalid-operand rw_mask
  return %in : !tir.handle // error: invalid-operand a tir op or to func.call
}
// -----
func.func @prefetch(%m: memref<8xf32>, %gaps: memref<8xf32, strided<[2]>>) {
  tir.prefetch(%m) {locality = 4} : (memref<8xf32>) -> () // error: invalid-attribute from 0 to 3
  tir.prefetch(%m) {rw = 2} : (memref<8xf32>) -> () // error: invalid-attribute
  tir.prefetch(%gaps) : (memref<8xf32, strided<[2]>>) -> () // error: invalid-type
  return
}
// -----
func.func private @on_the_stack(%x: f32) {
  %own = memref.alloca() : memref<f32>
  %0 = tir.atomic_add(%own, %x) : (memref<f32>, f32) -> f32 // error: layout-mismatch is local
  return
}
func.func @atomic_add(%m: memref<8xf32>, %h: !tir.handle, %x: f32, %n: i32, %short: i16) {
  %c1 = arith.constant 1 : index
  %0 = tir.atomic_add(%m, %n) : (memref<8xf32>, i32) -> i32 // error: type-mismatch points to f32
  %p = tir.address_of(%m, %c1) : (memref<8xf32>, index) -> !tir.handle
  %1 = tir.atomic_add(%p, %n) : (!tir.handle, i32) -> i32 // error: type-mismatch points to f32
  %2 = tir.atomic_add(%h, %short) : (!tir.handle, i16) -> i16 // error: invalid-type
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %own = memref.alloca() : memref<f32>
    %3 = tir.atomic_add(%own, %x) : (memref<f32>, f32) -> f32 // error: layout-mismatch is local
    func.call @on_the_stack(%x) : (f32) -> ()
    gpu.terminator
  }
  return
}
// -----
// arch: sm_75
gpu.module @old {
  gpu.func @add(%m: memref<bf16>, %x: bf16) kernel {
    %0 = tir.atomic_add(%m, %x) : (memref<bf16>, bf16) -> bf16 // warning: unsupported sm_80
    gpu.return
  }
}
func.func @on_the_host(%m: memref<bf16>, %x: bf16) {
  %0 = tir.atomic_add(%m, %x) : (memref<bf16>, bf16) -> bf16
  return
}
// -----
func.func @mem_copy(%a: memref<8xf32>, %b: memref<4xf32>, %h: !tir.handle) {
  %c2 = arith.constant 2 : index
  %c17 = arith.constant 17 : index
  %minus = arith.constant -1 : i64
  tir.mem_copy(%a, %h, %minus) : (memref<8xf32>, !tir.handle, i64) -> () // error: invalid-operand at least 0
  tir.mem_copy(%a, %b, %c17) : (memref<8xf32>, memref<4xf32>, index) -> () // error: invalid-slice has only 16
  %p = tir.address_of(%a, %c2) : (memref<8xf32>, index) -> !tir.handle
  tir.mem_copy(%a, %p, %c17) : (memref<8xf32>, !tir.handle, index) -> () // error: invalid-operand overlap
  tir.mem_copy(%h, %h, %c2) : (!tir.handle, !tir.handle, index) -> () // error: invalid-operand overlap
  return
}
// -----
func.func private @draw(memref<?x8x4xf16, "texture">)
func.func @textures(%n: index, %x: i32) {
  %c1 = arith.constant 1 : index
  %plain = tir.nd_mem_alloc_with_scope(%n) {scope = "global"} : (index) -> memref<4x?xf32>
  %t = tir.nd_mem_alloc_with_scope(%n) {scope = "global.texture-nhwc"} : (index) -> memref<?x8x4xf16, "texture">
  %width = memref.dim %t, %c1 : memref<?x8x4xf16, "texture">
  func.call @draw(%t) : (memref<?x8x4xf16, "texture">) -> ()
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %texel = tir.texture2d_load(%t, %x, %width) : (memref<?x8x4xf16, "texture">, i32, index) -> vector<4xf16>
    %green = tir.texture2d_load(%t, %x, %n, %c1) : (memref<?x8x4xf16, "texture">, i32, index, index) -> f16
    tir.texture2d_store(%t, %n, %x, %texel) : (memref<?x8x4xf16, "texture">, index, i32, vector<4xf16>) -> ()
    gpu.terminator
  }
  return
}
// -----
func.func @allocations(%n: index, %c: i1, %other: memref<4xf32>) -> memref<?xf32> {
  %minus = arith.constant -1 : index
  %0 = tir.nd_mem_alloc_with_scope() {scope = "global"} : () -> memref<?xf32> // error: count-mismatch
  %1 = tir.nd_mem_alloc_with_scope(%minus) {scope = "global"} : (index) -> memref<?xf32> // error: invalid-operand at least 0
  %2 = tir.nd_mem_alloc_with_scope() {scope = "global"} : () -> memref<2x2x4xf32, "texture"> // error: layout-mismatch global.texture
  %3 = tir.nd_mem_alloc_with_scope() {scope = "global"} : () -> memref<4xf32, strided<[2]>> // error: layout-mismatch
  %4 = tir.nd_mem_alloc_with_scope() {scope = "global.texture"} : () -> memref<2x2x3xf32, "texture"> // error: invalid-type
  %5 = tir.nd_mem_alloc_with_scope() {scope = "global.vtcm"} : () -> memref<4xf32> // warning: unsupported global.vtcm
  %freed = tir.nd_mem_alloc_with_scope() {scope = "global"} : () -> memref<4xf32>
  memref.dealloc %freed : memref<4xf32> // error: invalid-operand freed here too
  %renamed = tir.nd_mem_alloc_with_scope() {scope = "global"} : () -> memref<4xf32>
  %in_global = memref.memory_space_cast %renamed : memref<4xf32> to memref<4xf32, 1>
  memref.dealloc %in_global : memref<4xf32, 1> // error: invalid-operand freed here too
  %chosen = scf.if %c -> memref<4xf32> {
    %yielded = tir.nd_mem_alloc_with_scope() {scope = "global"} : () -> memref<4xf32>
    scf.yield %yielded : memref<4xf32> // error: invalid-operand returned, yielded
  } else {
    scf.yield %other : memref<4xf32>
  }
  %outer = tir.nd_mem_alloc_with_scope() {scope = "global"} : () -> memref<4xf32>
  %either = scf.if %c -> memref<4xf32> {
    scf.yield %outer : memref<4xf32> // error: invalid-operand returned, yielded
  } else {
    scf.yield %other : memref<4xf32>
  }
  %returned = tir.nd_mem_alloc_with_scope() {scope = "global"} : () -> memref<4xf32>
  %view = memref.cast %returned : memref<4xf32> to memref<?xf32>
  return %view : memref<?xf32> // error: invalid-operand returned, yielded
}
// -----
gpu.module @images {
  gpu.func @wrong(%t: memref<2x2x4xf32, "texture">, %plain: memref<2x2x4xf32>, %i: index, %half: vector<4xf16>) kernel {
    %c4 = arith.constant 4 : index
    %0 = tir.texture2d_load(%t, %i, %i, %c4) : (memref<2x2x4xf32, "texture">, index, index, index) -> f32 // error: invalid-operand at most 3
    %1 = tir.texture2d_load(%t, %i, %i) : (memref<2x2x4xf32, "texture">, index, index) -> f32 // error: type-mismatch
    %2 = tir.texture2d_load(%plain, %i, %i) : (memref<2x2x4xf32>, index, index) -> vector<4xf32> // error: invalid-type
    tir.texture2d_store(%t, %i, %i, %half) : (memref<2x2x4xf32, "texture">, index, index, vector<4xf16>) -> () // error: type-mismatch
    %3 = memref.load %t[%i, %i, %i] : memref<2x2x4xf32, "texture"> // error: invalid-operand is a texture
    %4 = tir.nd_mem_alloc_with_scope() {scope = "global"} : () -> memref<4xf32> // error: misplaced-op
    gpu.return
  }
}
func.func @on_the_host(%t: memref<2x2x4xf32, "texture">, %i: index) {
  %0 = tir.texture2d_load(%t, %i, %i) : (memref<2x2x4xf32, "texture">, index, index) -> vector<4xf32> // error: misplaced-op
  return
}
// -----
// A cast to another space changes neither what the memory is nor where it is.
memref.global constant @fixed : memref<8xf32> = dense<1.0>
func.func @cast(%n: index, %x: f32) {
  %fixed = memref.get_global @fixed : memref<8xf32>
  %global = memref.memory_space_cast %fixed : memref<8xf32> to memref<8xf32, 1>
  %0 = tir.atomic_add(%global, %x) : (memref<8xf32, 1>, f32) -> f32 // error: invalid-operand a constant
  gpu.launch blocks(%i, %j, %k) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%bx = %n, %by = %n, %bz = %n) {
    %shared = memref.alloca() : memref<8xf32, 3>
    %generic = memref.memory_space_cast %shared : memref<8xf32, 3> to memref<8xf32>
    %1 = tir.atomic_add(%generic, %x) : (memref<8xf32>, f32) -> f32
    gpu.terminator
  }
  return
}
