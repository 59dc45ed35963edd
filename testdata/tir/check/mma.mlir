!h = memref<8xf16>
!f = memref<4xf32>
!w = memref<4xi32>
!y = memref<16xi8>
!u = memref<16xui8>
!t = memref<4xtf32>
!d = memref<2xf64, 5>
gpu.module @kernels {
  gpu.func @kernel(%n: index) kernel {
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %c6 = arith.constant 6 : index
    %h = memref.alloca() : !h
    %f = memref.alloca() : !f
    %w = memref.alloca() : !w
    %y = memref.alloca() : !y
    %u = memref.alloca() : !u
    %t = memref.alloca() : !t
    %d = memref.alloca() : !d
    tir.ptx_mma(%h, %c0, %h, %c0, %f, %c0) {shape = "m16n8k16", a_layout = "row", b_layout = "col", a_dtype = "f16", b_dtype = "f16", c_dtype = "f32"} : (!h, index, !h, index, !f, index) -> ()
    tir.ptx_mma(%h, %c4, %h, %c6, %h, %n) {shape = "m16n8k8", a_layout = "row", b_layout = "col", a_dtype = ".f16", b_dtype = "fp16", c_dtype = "float16", saturate = false} : (!h, index, !h, index, !h, index) -> ()
    tir.ptx_mma(%h, %c0, %h, %c0, %h, %c0) {shape = "m8n8k4", a_layout = "col", b_layout = "row", a_dtype = "f16", b_dtype = "f16", c_dtype = "f16"} : (!h, index, !h, index, !h, index) -> ()
    tir.ptx_mma(%y, %c0, %u, %c0, %w, %c0) {shape = "m16n8k32", a_layout = "row", b_layout = "col", a_dtype = "uint8", b_dtype = "int8", c_dtype = "int32", saturate} : (!y, index, !u, index, !w, index) -> ()
    tir.ptx_mma(%t, %c0, %f, %c0, %f, %c0) {shape = "m16n8k8", a_layout = "row", b_layout = "col", a_dtype = "tf32", b_dtype = "tf32", c_dtype = "f32"} : (!t, index, !f, index, !f, index) -> ()
    tir.ptx_mma(%w, %c0, %y, %c0, %w, %c0) {shape = "m16n8k256", a_layout = "row", b_layout = "col", a_dtype = "int1", b_dtype = "b1", c_dtype = "s32", bit_op = "and"} : (!w, index, !y, index, !w, index) -> ()
    tir.ptx_mma(%w, %c0, %d, %c0, %d, %c0) {shape = "m8n8k4", a_layout = "row", b_layout = "col", a_dtype = "f64", b_dtype = "float64", c_dtype = "fp64"} : (!w, index, !d, index, !d, index) -> ()
    tir.ptx_mma_sp(%h, %c0, %h, %c0, %f, %c0, %w, %c0) {shape = "m16n8k16", a_layout = "row", b_layout = "col", a_dtype = "f16", b_dtype = "f16", c_dtype = "f32", sparse_selector = 3 : i8} : (!h, index, !h, index, !f, index, !w, index) -> ()
    tir.ptx_mma_sp(%y, %c0, %y, %c0, %w, %c0, %w, %c0) {shape = "m16n8k128", a_layout = "row", b_layout = "col", a_dtype = "s4", b_dtype = "uint4", c_dtype = "s32", saturate} : (!y, index, !y, index, !w, index, !w, index) -> ()
    gpu.return
  }
}
// -----
!h = memref<8xf16>
!f = memref<4xf32>
gpu.module @kernels {
  gpu.func @kernel() kernel {
    %c0 = arith.constant 0 : index
    %h = memref.alloca() : !h
    %f = memref.alloca() : !f
    tir.ptx_mma(%h, %c0, %h, %c0, %f, %c0) {shape = "m16n8k32", a_layout = "row", b_layout = "col", a_dtype = "f16", b_dtype = "f16", c_dtype = "f32"} : (!h, index, !h, index, !f, index) -> () // error fixes: invalid-attribute though tir.ptx_mma_sp has; the nearest legal ones have shape = "m16n8k16", shape = "m16n8k8" or shape = "m8n8k4"
    gpu.return
  }
}
// -----
!h = memref<8xf16>
!f = memref<4xf32>
gpu.module @kernels {
  gpu.func @kernel() kernel {
    %c0 = arith.constant 0 : index
    %h = memref.alloca() : !h
    %f = memref.alloca() : !f
    tir.ptx_mma(%h, %c0, %h, %c0, %f, %c0) {shape = "m16n8k16", a_layout = "row", b_layout = "col", a_dtype = "bf16", b_dtype = "f16", c_dtype = "f32"} : (!h, index, !h, index, !f, index) -> () // error fixes: invalid-attribute the nearest legal one has a_dtype = "f16"
    gpu.return
  }
}
// -----
!h = memref<8xf16>
!f = memref<4xf32>
gpu.module @kernels {
  gpu.func @kernel() kernel {
    %c0 = arith.constant 0 : index
    %h = memref.alloca() : !h
    %f = memref.alloca() : !f
    tir.ptx_mma(%h, %c0, %h, %c0, %f, %c0) {shape = "m16n8k16", a_layout = "row", b_layout = "row", a_dtype = "f16", b_dtype = "f16", c_dtype = "f32"} : (!h, index, !h, index, !f, index) -> () // error fixes: invalid-attribute the nearest legal ones have b_layout = "col" or shape = "m8n8k4"
    gpu.return
  }
}
// -----
!f = memref<4xf32>
gpu.module @kernels {
  gpu.func @kernel() kernel {
    %c0 = arith.constant 0 : index
    %f = memref.alloca() : !f
    tir.ptx_mma(%f, %c0, %f, %c0, %f, %c0) {shape = "m16n8k8", a_layout = "row", b_layout = "col", a_dtype = "f32", b_dtype = "f32", c_dtype = "f32"} : (!f, index, !f, index, !f, index) -> () // error fixes: invalid-attribute a_dtype = "tf32" with b_dtype = "tf32"
    gpu.return
  }
}
// -----
!h = memref<8xf16>
!f = memref<4xf32>
!w = memref<4xi32>
!y = memref<16xi8>
!e = memref<16xf8E4M3FN>
!sh = memref<512xf16, 3>
!gf = memref<16x16xf32>
gpu.module @kernels {
  gpu.func @kernel(%gf: !gf) workgroup(%sh : !sh) kernel {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %c6 = arith.constant 6 : index
    %h = memref.alloca() : !h
    %f = memref.alloca() : !f
    %w = memref.alloca() : !w
    %y = memref.alloca() : !y
    %e = memref.alloca() : !e
    tir.ptx_mma(%h, %c0, %h, %c0, %f, %c0) {shape = "16x8x16", a_layout = "row", b_layout = "col", a_dtype = "f16", b_dtype = "f16", c_dtype = "f32"} : (!h, index, !h, index, !f, index) -> () // error: invalid-attribute no form of this shape
    tir.ptx_mma(%h, %c0, %h, %c0, %f, %c0) {shape = "m16n8k16", a_layout = "row", b_layout = "col", a_dtype = "half", b_dtype = "f16", c_dtype = "f32"} : (!h, index, !h, index, !f, index) -> () // error: invalid-attribute a_dtype
    tir.ptx_mma(%h, %c0, %h, %c0, %f, %c0) {shape = "m16n8k16", a_layout = "row", b_layout = "col", a_dtype = "f16", b_dtype = "f16", c_dtype = "f32", saturate} : (!h, index, !h, index, !f, index) -> () // error: invalid-attribute can saturate
    tir.ptx_mma(%w, %c0, %w, %c0, %w, %c0) {shape = "m8n8k128", a_layout = "row", b_layout = "col", a_dtype = "b1", b_dtype = "b1", c_dtype = "s32", saturate, bit_op = "xor"} : (!w, index, !w, index, !w, index) -> () // error: invalid-attribute can saturate
    tir.ptx_mma(%w, %c0, %w, %c0, %w, %c0) {shape = "m8n8k128", a_layout = "row", b_layout = "col", a_dtype = "b1", b_dtype = "b1", c_dtype = "s32"} : (!w, index, !w, index, !w, index) -> () // error: missing-attribute bit_op
    tir.ptx_mma(%w, %c0, %w, %c0, %w, %c0) {shape = "m8n8k32", a_layout = "row", b_layout = "col", a_dtype = "s4", b_dtype = "s4", c_dtype = "s32", bit_op = "xor"} : (!w, index, !w, index, !w, index) -> () // error: invalid-attribute for a product of b1
    tir.ptx_mma(%f, %c0, %h, %c0, %f, %c0) {shape = "m16n8k16", a_layout = "row", b_layout = "col", a_dtype = "f16", b_dtype = "f16", c_dtype = "f32"} : (!f, index, !h, index, !f, index) -> () // error: type-mismatch needs a buffer of f16 or i32
    tir.ptx_mma(%h, %c0, %h, %c0, %w, %c0) {shape = "m16n8k16", a_layout = "row", b_layout = "col", a_dtype = "f16", b_dtype = "f16", c_dtype = "f32"} : (!h, index, !h, index, !w, index) -> () // error: type-mismatch needs a buffer of f32
    tir.ptx_mma(%h, %c0, %h, %c0, %f, %c0) {shape = "m8n8k4", a_layout = "row", b_layout = "col", a_dtype = "f16", b_dtype = "f16", c_dtype = "f32"} : (!h, index, !h, index, !f, index) -> () // error: invalid-slice each lane holds 8 x f32 of C
    tir.ptx_mma(%h, %c0, %h, %c6, %f, %c0) {shape = "m16n8k16", a_layout = "row", b_layout = "col", a_dtype = "f16", b_dtype = "f16", c_dtype = "f32"} : (!h, index, !h, index, !f, index) -> () // error: invalid-slice has only 4
    tir.ptx_mma(%h, %c0, %h, %c1, %f, %c0) {shape = "m16n8k16", a_layout = "row", b_layout = "col", a_dtype = "f16", b_dtype = "f16", c_dtype = "f32"} : (!h, index, !h, index, !f, index) -> () // error: invalid-operand multiple of 4 bytes
    tir.ptx_mma(%sh, %c0, %h, %c0, %f, %c0) {shape = "m16n8k16", a_layout = "row", b_layout = "col", a_dtype = "f16", b_dtype = "f16", c_dtype = "f32"} : (!sh, index, !h, index, !f, index) -> () // error: layout-mismatch is shared
    tir.ptx_mma(%h, %c0, %h, %c0, %gf, %c0) {shape = "m16n8k16", a_layout = "row", b_layout = "col", a_dtype = "f16", b_dtype = "f16", c_dtype = "f32"} : (!h, index, !h, index, !gf, index) -> () // error: layout-mismatch is global
    tir.ptx_mma_sp(%h, %c0, %h, %c0, %f, %c0, %w, %c0) {shape = "m16n8k8", a_layout = "row", b_layout = "col", a_dtype = "f16", b_dtype = "f16", c_dtype = "f32"} : (!h, index, !h, index, !f, index, !w, index) -> () // error: invalid-attribute though tir.ptx_mma has
    tir.ptx_mma_sp(%h, %c0, %h, %c0, %f, %c0, %w, %c0) {shape = "m16n8k32", a_layout = "row", b_layout = "col", a_dtype = "f16", b_dtype = "f16", c_dtype = "f32", sparse_selector = 2} : (!h, index, !h, index, !f, index, !w, index) -> () // error: invalid-attribute must be 0 or 1
    tir.ptx_mma_sp(%h, %c0, %h, %c0, %f, %c0, %y, %c0) {shape = "m16n8k16", a_layout = "row", b_layout = "col", a_dtype = "f16", b_dtype = "f16", c_dtype = "f32"} : (!h, index, !h, index, !f, index, !y, index) -> () // error: type-mismatch metadata
    tir.ptx_mma_sp(%h, %c0, %h, %c0, %f, %c0, %w, %c4) {shape = "m16n8k16", a_layout = "row", b_layout = "col", a_dtype = "f16", b_dtype = "f16", c_dtype = "f32"} : (!h, index, !h, index, !f, index, !w, index) -> () // error: invalid-slice
    tir.ptx_mma_sp(%h, %c0, %h, %c0, %f, %c0, %w, %c0) {shape = "m16n8k16", a_layout = "row", b_layout = "col", a_dtype = "f16", b_dtype = "f16", c_dtype = "f32", bit_op = "xor"} : (!h, index, !h, index, !f, index, !w, index) -> () // error: invalid-attribute has no attribute
    tir.ptx_mma(%e, %c0, %e, %c0, %f, %c0) {shape = "m16n8k32", a_layout = "row", b_layout = "col", a_dtype = "e4m3", b_dtype = "e4m3", c_dtype = "f32"} : (!e, index, !e, index, !f, index) -> () // warning: unsupported needs sm_89
    gpu.return
  }
}
// -----
!h = memref<8xf16>
!f = memref<4xf32>
!y = memref<16xi8>
!sh = memref<512xf16, 3>
!sy = memref<512xi8, #gpu.address_space<workgroup>>
!sf = memref<256xf32, 3>
!gh = memref<256xf16>
!gf = memref<16x16xf32>
gpu.module @kernels {
  gpu.func @kernel(%gh: !gh, %gf: !gf, %n: index, %n32: i32, %p: !tir.handle) workgroup(%sh : !sh, %sy : !sy, %sf : !sf) kernel {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c6 = arith.constant 6 : index
    %c8 = arith.constant 8 : index
    %c16 = arith.constant 16 : index
    %c248 = arith.constant 248 : index
    %c252 = arith.constant 252 : index
    %h = memref.alloca() : !h
    %f = memref.alloca() : !f
    %y = memref.alloca() : !y
    tir.ptx_ldmatrix(%h, %c0, %sh, %c8) {num = 4} : (!h, index, !sh, index) -> ()
    tir.ptx_ldmatrix(%h, %c6, %sh, %n32) {num = 1, trans, type = ".b16"} : (!h, index, !sh, i32) -> ()
    tir.ptx_ldmatrix(%y, %c0, %sy, %c0, %c16) {num = 4, trans} : (!y, index, !sy, index, index) -> ()
    tir.ptx_ldmatrix(%f, %c2, %sf, %c252) {num = 2, trans = false} : (!f, index, !sf, index) -> ()
    tir.ptx_cp_async(%sh, %c8, %gh, %c248) {bytes = 16} : (!sh, index, !gh, index) -> ()
    tir.ptx_cp_async(%sf, %c1, %gf, %n) {bytes = 4} : (!sf, index, !gf, index) -> ()
    tir.ptx_commit_group() : () -> ()
    tir.ptx_wait_group() {num = 2} : () -> ()
    tir.mma_fill(%h, %c2) {local_size = 6} : (!h, index) -> ()
    tir.mma_store(%gh, %h, %c0, %c16) {m = 16, n = 16} : (!gh, !h, index, index) -> ()
    tir.mma_store(%p, %f, %c0, %n) {m = 16, n = 8} : (!tir.handle, !f, index, index) -> ()
    gpu.return
  }
}
// -----
!h = memref<8xf16>
!f = memref<4xf32>
!y = memref<16xi8>
!sh = memref<512xf16, 3>
!sy = memref<512xi8, #gpu.address_space<workgroup>>
!sf = memref<256xf32, 3>
!gh = memref<256xf16>
!gf = memref<16x16xf32>
gpu.module @kernels {
  gpu.func @kernel(%gh: !gh, %gf: !gf, %n: index) workgroup(%sh : !sh, %sy : !sy, %sf : !sf) kernel {
    %cm8 = arith.constant -8 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c4 = arith.constant 4 : index
    %c8 = arith.constant 8 : index
    %c16 = arith.constant 16 : index
    %c17 = arith.constant 17 : index
    %c32 = arith.constant 32 : index
    %h = memref.alloca() : !h
    %f = memref.alloca() : !f
    %y = memref.alloca() : !y
    tir.ptx_ldmatrix(%h, %c0, %sh, %c0) {num = 3} : (!h, index, !sh, index) -> () // error: invalid-attribute 1, 2 or 4
    tir.ptx_ldmatrix(%h, %c0, %sh, %c0) {num = 1, type = ".b8"} : (!h, index, !sh, index) -> () // error: invalid-attribute
    tir.ptx_ldmatrix(%h, %c1, %sh, %c0) {num = 1} : (!h, index, !sh, index) -> () // error: invalid-operand multiple of 4 bytes
    tir.ptx_ldmatrix(%h, %c0, %sh, %c4) {num = 1} : (!h, index, !sh, index) -> () // error: invalid-operand multiple of 16 bytes
    tir.ptx_ldmatrix(%h, %c2, %sh, %c0) {num = 4} : (!h, index, !sh, index) -> () // error: invalid-slice
    tir.ptx_ldmatrix(%f, %c0, %sh, %c0) {num = 1} : (!f, index, !sh, index) -> () // error: type-mismatch
    tir.ptx_ldmatrix(%h, %c0, %gh, %c0) {num = 1} : (!h, index, !gh, index) -> () // error: layout-mismatch needs shared
    tir.ptx_ldmatrix(%sh, %c0, %sh, %c0) {num = 1} : (!sh, index, !sh, index) -> () // error: layout-mismatch needs local
    tir.ptx_ldmatrix(%f, %c0, %sf, %c0) {num = 1, trans} : (!f, index, !sf, index) -> () // error: invalid-attribute 16 or 8 bits
    tir.ptx_ldmatrix(%h, %c0, %sh, %c0, %c16) {num = 4, trans} : (!h, index, !sh, index, index) -> () // error: count-mismatch takes a stride
    tir.ptx_ldmatrix(%y, %c0, %sy, %c0) {num = 4, trans} : (!y, index, !sy, index) -> () // error: count-mismatch fifth operand
    tir.ptx_ldmatrix(%y, %c0, %sy, %c0, %c16) {num = 2, trans} : (!y, index, !sy, index, index) -> () // error: invalid-attribute must be 4
    tir.ptx_ldmatrix(%y, %c0, %sy, %c0, %c17) {num = 4, trans} : (!y, index, !sy, index, index) -> () // error: invalid-slice touches 543 bytes
    tir.ptx_cp_async(%sh, %c0, %gh, %c0) {bytes = 2} : (!sh, index, !gh, index) -> () // error: invalid-attribute 4, 8 or 16
    tir.ptx_cp_async(%gh, %c0, %gh, %c0) {bytes = 4} : (!gh, index, !gh, index) -> () // error: layout-mismatch needs shared
    tir.ptx_cp_async(%sh, %c0, %h, %c0) {bytes = 4} : (!sh, index, !h, index) -> () // error: layout-mismatch needs global
    tir.ptx_cp_async(%sh, %c0, %gf, %c0) {bytes = 4} : (!sh, index, !gf, index) -> () // error: type-mismatch
    tir.ptx_cp_async(%sh, %c0, %gh, %c2) {bytes = 8} : (!sh, index, !gh, index) -> () // error: invalid-operand multiple of 8
    tir.ptx_cp_async(%sh, %cm8, %gh, %c0) {bytes = 8} : (!sh, index, !gh, index) -> () // error: invalid-slice before the start
    tir.ptx_commit_group(%c0) : (index) -> () // error: count-mismatch
    tir.ptx_wait_group() {num = -1} : () -> () // error: invalid-attribute
    tir.mma_fill(%h, %c0) {local_size = 0} : (!h, index) -> () // error: invalid-attribute
    tir.mma_fill(%h, %c1) {local_size = 8} : (!h, index) -> () // error: invalid-slice
    tir.mma_fill(%f, %c0) {local_size = 9223372036854775807} : (!f, index) -> () // error: invalid-slice
    tir.mma_fill(%sh, %c0) {local_size = 8} : (!sh, index) -> () // error: layout-mismatch
    tir.mma_store(%gh, %h, %c0, %c16) {m = 8, n = 8} : (!gh, !h, index, index) -> () // error: invalid-attribute
    tir.mma_store(%gh, %h, %c0, %c32) {m = 16, n = 32} : (!gh, !h, index, index) -> () // error: invalid-attribute
    tir.mma_store(%gh, %h, %c0, %c8) {m = 16, n = 16} : (!gh, !h, index, index) -> () // error: invalid-operand at least 16
    tir.mma_store(%gf, %h, %c0, %c16) {m = 16, n = 16} : (!gf, !h, index, index) -> () // error: type-mismatch
    tir.mma_store(%h, %h, %c0, %n) {m = 16, n = 8} : (!h, !h, index, index) -> () // error: layout-mismatch is local
    tir.mma_store(%gf, %f, %c0, %c16) {m = 16, n = 16} : (!gf, !f, index, index) -> () // error: invalid-slice
    tir.mma_store(%gh, %h, %c0, %c17) {m = 16, n = 16} : (!gh, !h, index, index) -> () // error: invalid-slice
    gpu.return
  }
}
// -----
// arch: sm_75
!h = memref<8xf16>
!f = memref<4xf32>
!sh = memref<512xf16, 3>
!gh = memref<256xf16>
gpu.module @kernels {
  gpu.func @kernel(%gh: !gh) workgroup(%sh : !sh) kernel {
    %c0 = arith.constant 0 : index
    %h = memref.alloca() : !h
    %f = memref.alloca() : !f
    tir.ptx_cp_async(%sh, %c0, %gh, %c0) {bytes = 4} : (!sh, index, !gh, index) -> () // warning: unsupported needs sm_80
    tir.ptx_commit_group() : () -> () // warning: unsupported needs sm_80
    tir.ptx_ldmatrix(%h, %c0, %sh, %c0) {num = 1} : (!h, index, !sh, index) -> ()
    tir.ptx_mma(%h, %c0, %h, %c0, %f, %c0) {shape = "m16n8k8", a_layout = "row", b_layout = "col", a_dtype = "f16", b_dtype = "f16", c_dtype = "f32"} : (!h, index, !h, index, !f, index) -> ()
    tir.ptx_mma(%h, %c0, %h, %c0, %f, %c0) {shape = "m16n8k16", a_layout = "row", b_layout = "col", a_dtype = "f16", b_dtype = "f16", c_dtype = "f32"} : (!h, index, !h, index, !f, index) -> () // warning: unsupported needs sm_80
    gpu.return
  }
}
