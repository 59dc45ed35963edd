!sf = memref<256xf32, 3>
!gh = memref<256xf16>
!gf = memref<16x16xf32>
!gy = memref<256xi8>
!a = memref<2xf16, "wmma.matrix_a.m16n16k16.row_major">
!b = memref<1xf16, "wmma.matrix_b.m16n16k16.col_major">
!c = memref<2xf32, "wmma.accumulator.m16n16k16">
!ch = memref<1xf16, "wmma.accumulator.m16n16k16">
!a1 = memref<1xi1, "wmma.matrix_a.m8n8k128.row_major">
!b1 = memref<1xi1, "wmma.matrix_b.m8n8k128.col_major">
!c1s = memref<1xi32, "wmma.accumulator.m8n8k128">
gpu.module @kernels {
  gpu.func @kernel(%gh: !gh, %gf: !gf, %gy: !gy, %n: index, %n32: i32, %p: !tir.handle, %x: f32) workgroup(%sf : !sf) kernel {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c16 = arith.constant 16 : index
    %c256 = arith.constant 256 : index
    %a = memref.alloca() : !a
    %b = memref.alloca() : !b
    %c = memref.alloca() : !c
    %ch = memref.alloca() : !ch
    %a1 = memref.alloca() : !a1
    %b1 = memref.alloca() : !b1
    %c1s = memref.alloca() : !c1s
    tir.tvm_load_matrix_sync(%a, %c1, %gh, %c16) {layout = "row_major"} : (!a, index, !gh, index) -> ()
    tir.tvm_load_matrix_sync(%b, %n32, %p, %n) {layout = "col_major", m = 16, n = 16, k = 16} : (!b, i32, !tir.handle, index) -> ()
    tir.tvm_load_matrix_sync(%c, %c0, %sf, %c0) {layout = "col_major"} : (!c, index, !sf, index) -> ()
    tir.tvm_load_matrix_sync(%a1, %c0, %gy, %c256) {layout = "row_major"} : (!a1, index, !gy, index) -> ()
    tir.tvm_fill_fragment(%c, %n, %x) : (!c, index, f32) -> ()
    tir.tvm_mma_sync(%c, %c1, %a, %c0, %b, %c0, %c, %c0) : (!c, index, !a, index, !b, index, !c, index) -> ()
    tir.tvm_mma_sync(%ch, %c0, %a, %c0, %b, %c0, %c, %c0) : (!ch, index, !a, index, !b, index, !c, index) -> ()
    tir.tvm_bmma_sync(%c1s, %c0, %a1, %c0, %b1, %c0, %c1s, %c0) : (!c1s, index, !a1, index, !b1, index, !c1s, index) -> ()
    tir.tvm_bmma_sync(%c1s, %c0, %a1, %c0, %b1, %c0, %c1s, %c0) {bit_op = "and"} : (!c1s, index, !a1, index, !b1, index, !c1s, index) -> ()
    tir.tvm_store_matrix_sync(%c, %c1, %gf, %c16) {layout = "col_major"} : (!c, index, !gf, index) -> ()
    gpu.return
  }
}
// -----
!gh = memref<256xf16>
!a = memref<2xf16, "wmma.matrix_a.m16n16k16.row_major">
gpu.module @kernels {
  gpu.func @kernel(%gh: !gh) kernel {
    %c0 = arith.constant 0 : index
    %c16 = arith.constant 16 : index
    %a = memref.alloca() : !a
    tir.tvm_load_matrix_sync(%a, %c0, %gh, %c16) {layout = "col_major"} : (!a, index, !gh, index) -> () // error fixes: layout-mismatch is row_major
    gpu.return
  }
}
// -----
!gh = memref<256xf16>
!a = memref<2xf16, "wmma.matrix_a.m16n16k16.row_major">
gpu.module @kernels {
  gpu.func @kernel(%gh: !gh) kernel {
    %c0 = arith.constant 0 : index
    %c16 = arith.constant 16 : index
    %a = memref.alloca() : !a
    tir.tvm_load_matrix_sync(%a, %c0, %gh, %c16) {layout = "row_major", n = 8} : (!a, index, !gh, index) -> () // error fixes: shape-mismatch 'n' must be 16
    gpu.return
  }
}
// -----
!h = memref<8xf16>
!sh = memref<512xf16, 3>
!gh = memref<256xf16>
!gf = memref<16x16xf32>
!gy = memref<256xi8>
!a = memref<2xf16, "wmma.matrix_a.m16n16k16.row_major">
!b = memref<1xf16, "wmma.matrix_b.m16n16k16.col_major">
!c = memref<2xf32, "wmma.accumulator.m16n16k16">
!ch = memref<1xf16, "wmma.accumulator.m16n16k16">
!u = memref<1xui8, "wmma.matrix_a.m16n16k16.row_major">
!ci = memref<1xi32, "wmma.accumulator.m16n16k16">
!bb = memref<1xbf16, "wmma.matrix_b.m16n16k16.row_major">
!tall = memref<1xf32, "wmma.accumulator.m32n8k16">
!a1 = memref<1xi1, "wmma.matrix_a.m8n8k128.row_major">
!b1 = memref<1xi1, "wmma.matrix_b.m8n8k128.col_major">
!c1s = memref<1xi32, "wmma.accumulator.m8n8k128">
gpu.module @kernels {
  gpu.func @kernel(%gh: !gh, %gf: !gf, %gy: !gy, %x: f32) workgroup(%sh : !sh) kernel {
    %cm16 = arith.constant -16 : index
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %c16 = arith.constant 16 : index
    %c20 = arith.constant 20 : index
    %c24 = arith.constant 24 : index
    %c64 = arith.constant 64 : index
    %h = memref.alloca() : !h
    %a = memref.alloca() : !a
    %b = memref.alloca() : !b
    %c = memref.alloca() : !c
    %ch = memref.alloca() : !ch
    %ci = memref.alloca() : !ci
    %bb = memref.alloca() : !bb
    %tall = memref.alloca() : !tall
    %a1 = memref.alloca() : !a1
    %b1 = memref.alloca() : !b1
    %c1s = memref.alloca() : !c1s
    tir.tvm_load_matrix_sync(%a, %c2, %gh, %c16) {layout = "row_major"} : (!a, index, !gh, index) -> () // error: invalid-slice has 2 fragments
    tir.tvm_load_matrix_sync(%a, %c0, %gf, %c16) {layout = "row_major"} : (!a, index, !gf, index) -> () // error: type-mismatch made of f16
    %u = memref.alloca() : !u
    tir.tvm_load_matrix_sync(%u, %c0, %gy, %c16) {layout = "row_major"} : (!u, index, !gy, index) -> () // error: type-mismatch made of ui8
    tir.tvm_load_matrix_sync(%a, %c0, %sh, %c20) {layout = "row_major"} : (!a, index, !sh, index) -> () // error: invalid-operand multiple of 16 bytes
    tir.tvm_load_matrix_sync(%a, %c0, %sh, %cm16) {layout = "row_major"} : (!a, index, !sh, index) -> () // error: invalid-operand at least 0
    tir.tvm_load_matrix_sync(%a, %c0, %gh, %c24) {layout = "row_major"} : (!a, index, !gh, index) -> () // error: invalid-slice touches 752 bytes
    tir.tvm_load_matrix_sync(%a, %c0, %h, %c16) {layout = "row_major"} : (!a, index, !h, index) -> () // error: layout-mismatch is local
    tir.tvm_load_matrix_sync(%a1, %c0, %gy, %c64) {layout = "row_major"} : (!a1, index, !gy, index) -> () // error: invalid-operand 128 x i1
    tir.tvm_load_matrix_sync(%h, %c0, %gh, %c16) {layout = "row_major"} : (!h, index, !gh, index) -> () // error: invalid-type
    tir.tvm_load_matrix_sync(%a, %c0, %gh, %c16) : (!a, index, !gh, index) -> () // error: missing-attribute
    %odd = memref.subview %sh[8] [256] [1] : !sh to memref<256xf16, strided<[1], offset: 8>, 3>
    tir.tvm_load_matrix_sync(%a, %c0, %odd, %c16) {layout = "row_major"} : (!a, index, memref<256xf16, strided<[1], offset: 8>, 3>, index) -> () // error: invalid-operand multiple of 32 bytes
    tir.tvm_store_matrix_sync(%a, %c0, %gh, %c16) {layout = "row_major"} : (!a, index, !gh, index) -> () // error: invalid-type needs an accumulator
    tir.tvm_fill_fragment(%a, %c0, %x) : (!a, index, f32) -> () // error: invalid-type needs an accumulator
    tir.tvm_fill_fragment(%ch, %c0, %x) : (!ch, index, f32) -> () // error: type-mismatch
    tir.tvm_mma_sync(%c, %c0, %b, %c0, %a, %c0, %c, %c0) : (!c, index, !b, index, !a, index, !c, index) -> () // error: invalid-type needs a matrix_a
    tir.tvm_mma_sync(%tall, %c0, %a, %c0, %b, %c0, %c, %c0) : (!tall, index, !a, index, !b, index, !c, index) -> () // error: shape-mismatch %tall is m32n8k16
    tir.tvm_mma_sync(%c, %c0, %a, %c0, %bb, %c0, %c, %c0) : (!c, index, !a, index, !bb, index, !c, index) -> () // error: type-mismatch A and B have one type
    tir.tvm_mma_sync(%c, %c0, %a, %c0, %b, %c0, %ci, %c0) : (!c, index, !a, index, !b, index, !ci, index) -> () // error: type-mismatch summed in f16 or f32
    tir.tvm_mma_sync(%c1s, %c0, %a1, %c0, %b1, %c0, %c1s, %c0) : (!c1s, index, !a1, index, !b1, index, !c1s, index) -> () // error: invalid-type tir.tvm_bmma_sync does
    tir.tvm_bmma_sync(%c, %c0, %a, %c0, %b, %c0, %c, %c0) : (!c, index, !a, index, !b, index, !c, index) -> () // error: invalid-type only matrices of i1
    tir.tvm_bmma_sync(%c1s, %c0, %a1, %c0, %b1, %c0, %c1s, %c0) {bit_op = "or"} : (!c1s, index, !a1, index, !b1, index, !c1s, index) -> () // error: invalid-attribute
    %v = memref.load %c[%c0] : !c // error: invalid-operand opaque
    %r = scf.for %i = %c0 to %c2 step %c2 iter_args(%sums = %c) -> !c { // error: invalid-operand scf.for cannot take it
      tir.tvm_fill_fragment(%sums, %i, %x) : (!c, index, f32) -> ()
      scf.yield %sums : !c
    }
    %heap = memref.alloc() : !c // error: invalid-type only memref.alloca
    gpu.return
  }
}
// -----
gpu.module @kernels {
  gpu.func @kernel(%n: index, %x: f32) kernel {
    %0 = memref.alloca() : memref<1xf16, "wmma.matrix_c.m16n16k16"> // error: invalid-type ROLE
    %1 = memref.alloca() : memref<1xf16, "wmma.matrix_a.m16n16k16.row"> // error: invalid-type ROLE
    %2 = memref.alloca() : memref<2x2xf32, "wmma.accumulator.m16n16k16"> // error: invalid-type one static size
    %3 = memref.alloca() : memref<1xf32, "wmma.matrix_a.m16n16k8.row_major"> // error: invalid-type the nearest legal one is tf32
    %4 = memref.alloca() : memref<1xf16, "wmma.matrix_b.m16n16k8.col_major"> // error: invalid-type f16 in "wmma.matrix_b.m16n16k16.col_major"
    %5 = memref.alloca() : memref<1xf16, "wmma.matrix_a.m16n16k16"> // error: invalid-type m16n16k16.row_major
    %6 = memref.alloca() : memref<1xf32, "wmma.accumulator.m16n16k16.row_major"> // error: invalid-type f32 in "wmma.accumulator.m16n16k16"
    // The alloca has the only error.
    tir.tvm_fill_fragment(%2, %n, %x) : (memref<2x2xf32, "wmma.accumulator.m16n16k16">, index, f32) -> ()
    gpu.return
  }
}
// -----
gpu.module @kernels {
  gpu.func @kernel() kernel {
    %0 = memref.alloca() : memref<1xi4, "wmma.matrix_a.m8n8k32.col_major"> // error fixes: invalid-type m8n8k32.row_major
    gpu.return
  }
}
// -----
!c = memref<1xf32, "wmma.accumulator.m16n16k16">
func.func @on_the_host() {
  %c = memref.alloca() : !c // error: misplaced-op only device code
  return
}
gpu.module @kernels {
  gpu.func @given(%c: !c, %i: index, %x: f32) kernel {
    tir.tvm_fill_fragment(%c, %i, %x) : (!c, index, f32) -> () // error: invalid-operand is an argument
    gpu.return
  }
}
// -----
// arch: sm_75
!bb = memref<1xbf16, "wmma.matrix_b.m16n16k16.row_major">
!a1 = memref<1xi1, "wmma.matrix_a.m8n8k128.row_major">
!b1 = memref<1xi1, "wmma.matrix_b.m8n8k128.col_major">
!c1s = memref<1xi32, "wmma.accumulator.m8n8k128">
gpu.module @kernels {
  gpu.func @kernel(%p: !tir.handle) kernel {
    %c0 = arith.constant 0 : index
    %c16 = arith.constant 16 : index
    %bb = memref.alloca() : !bb
    %a1 = memref.alloca() : !a1
    %b1 = memref.alloca() : !b1
    %c1s = memref.alloca() : !c1s
    tir.tvm_load_matrix_sync(%bb, %c0, %p, %c16) {layout = "row_major"} : (!bb, index, !tir.handle, index) -> () // warning: unsupported needs sm_80
    tir.tvm_bmma_sync(%c1s, %c0, %a1, %c0, %b1, %c0, %c1s, %c0) : (!c1s, index, !a1, index, !b1, index, !c1s, index) -> ()
    tir.tvm_bmma_sync(%c1s, %c0, %a1, %c0, %b1, %c0, %c1s, %c0) {bit_op = "and"} : (!c1s, index, !a1, index, !b1, index, !c1s, index) -> () // warning: unsupported needs sm_80
    gpu.return
  }
}
