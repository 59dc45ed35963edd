// One warp computes D (16x16, f32) = A (16x16, f16) * B (16x16, f16), all row-major.
// cp.async fills shared memory, ldmatrix fills registers, and two m16n8k16
// products cover the left and right halves of D. Needs sm_80, and %a and %b
// aligned to 16 bytes.
func.func @mma_16x16x16(%a: memref<16x16xf16>, %b: memref<16x16xf16>, %d: memref<16x16xf32>) {
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%lane, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1)
             workgroup(%sa: memref<16x16xf16, #gpu.address_space<workgroup>>,
                       %sb: memref<16x16xf16, #gpu.address_space<workgroup>>) {
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %c8 = arith.constant 8 : index
    %c16 = arith.constant 16 : index
    %ra = memref.alloca() : memref<8xf16>
    %rb = memref.alloca() : memref<8xf16>
    %acc = memref.alloca() : memref<8xf32>

    // Every lane moves 8 halves (16 bytes) of each input.
    %chunk = arith.muli %lane, %c8 : index
    "tir.ptx_cp_async"(%sa, %chunk, %a, %chunk) {bytes = 16}
        : (memref<16x16xf16, #gpu.address_space<workgroup>>, index, memref<16x16xf16>, index) -> ()
    "tir.ptx_cp_async"(%sb, %chunk, %b, %chunk) {bytes = 16}
        : (memref<16x16xf16, #gpu.address_space<workgroup>>, index, memref<16x16xf16>, index) -> ()
    "tir.ptx_commit_group"() : () -> ()
    "tir.ptx_wait_group"() {num = 0} : () -> ()
    "tir.tvm_storage_sync"() {scope = "shared"} : () -> ()

    // Lane L names the 8 halves at row L % 16, column 8 * (L / 16), so the four
    // 8x8 tiles arrive as top-left, bottom-left, top-right, bottom-right.
    %row = arith.remui %lane, %c16 : index
    %half = arith.divui %lane, %c16 : index
    %row_at = arith.muli %row, %c16 : index
    %col_at = arith.muli %half, %c8 : index
    %at = arith.addi %row_at, %col_at : index
    "tir.ptx_ldmatrix"(%ra, %c0, %sa, %at) {num = 4}
        : (memref<8xf16>, index, memref<16x16xf16, #gpu.address_space<workgroup>>, index) -> ()
    // Transposed: elements 0..3 serve columns 0..7 of B, elements 4..7 columns 8..15.
    "tir.ptx_ldmatrix"(%rb, %c0, %sb, %at) {num = 4, trans}
        : (memref<8xf16>, index, memref<16x16xf16, #gpu.address_space<workgroup>>, index) -> ()

    "tir.mma_fill"(%acc, %c0) {local_size = 8} : (memref<8xf32>, index) -> ()
    "tir.ptx_mma"(%ra, %c0, %rb, %c0, %acc, %c0)
        {shape = "m16n8k16", a_layout = "row", b_layout = "col", a_dtype = "f16", b_dtype = "f16", c_dtype = "f32"}
        : (memref<8xf16>, index, memref<8xf16>, index, memref<8xf32>, index) -> ()
    "tir.ptx_mma"(%ra, %c0, %rb, %c4, %acc, %c4)
        {shape = "m16n8k16", a_layout = "row", b_layout = "col", a_dtype = "f16", b_dtype = "f16", c_dtype = "f32"}
        : (memref<8xf16>, index, memref<8xf16>, index, memref<8xf32>, index) -> ()
    "tir.mma_store"(%d, %acc, %c0, %c16) {m = 16, n = 16}
        : (memref<16x16xf32>, memref<8xf32>, index, index) -> ()
    gpu.terminator
  }
  return
}

// A[i, k] = i + k and B[k, j] = k - 2j, so D[i, j] = 1240 + 120i - 240j - 32ij.
// prints: 1240 -2360 3040 -7760
func.func @main() {
  %a = memref.alloc() : memref<16x16xf16>
  %b = memref.alloc() : memref<16x16xf16>
  %d = memref.alloc() : memref<16x16xf32>
  affine.for %i = 0 to 16 {
    affine.for %j = 0 to 16 {
      %sum = affine.apply affine_map<(i, j) -> (i + j)>(%i, %j)
      %difference = affine.apply affine_map<(i, j) -> (i - 2 * j)>(%i, %j)
      %0 = arith.index_cast %sum : index to i32
      %1 = arith.index_cast %difference : index to i32
      %2 = arith.sitofp %0 : i32 to f16
      %3 = arith.sitofp %1 : i32 to f16
      affine.store %2, %a[%i, %j] : memref<16x16xf16>
      affine.store %3, %b[%i, %j] : memref<16x16xf16>
    }
  }
  call @mma_16x16x16(%a, %b, %d) : (memref<16x16xf16>, memref<16x16xf16>, memref<16x16xf32>) -> ()
  affine.for %i = 0 to 16 step 15 {
    affine.for %j = 0 to 16 step 15 {
      %x = affine.load %d[%i, %j] : memref<16x16xf32>
      vector.print %x : f32
    }
  }
  return
}
