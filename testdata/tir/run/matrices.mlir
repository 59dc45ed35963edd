// The tensor cores' builtins together. The tests in lower try each form of a product by itself.

!halves = memref<256xf16, 3>
!bytes = memref<32x32xi8, 3>
!a = memref<1xtf32, "wmma.matrix_a.m16n16k8.row_major">
!b = memref<1xtf32, "wmma.matrix_b.m16n16k8.col_major">
!c = memref<3xf32, "wmma.accumulator.m16n16k8">
!a_bits = memref<1xi1, "wmma.matrix_a.m8n8k128.row_major">
!b_bits = memref<1xi1, "wmma.matrix_b.m8n8k128.col_major">
!counts = memref<1xi32, "wmma.accumulator.m8n8k128">

func.func private @show(%m: memref<16x16xf32>, %i: index, %j: index) {
  %x = memref.load %m[%i, %j] : memref<16x16xf32>
  %n = arith.fptosi %x : f32 to i32
  vector.print %n : i32
  return
}

// Element e of the source is e. Each lane stores its 8 units as the sums that they would be, so a plain load
// gives the tile back, and a transposed one turns each of its four quarters over in its place.
func.func private @load_tiles(%out: memref<16x16xf16>, %turned: memref<16x16xf16>, %source: memref<256xf16>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : i64
  %c16 = arith.constant 16 : i32
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%lane, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1)
             workgroup(%tile : !halves) {
    %own = affine.apply affine_map<(l) -> (l * 8)>(%lane)
    %third = affine.apply affine_map<(l) -> (l * 8 + 4)>(%lane)
    %fourth = affine.apply affine_map<(l) -> (l * 8 + 6)>(%lane)
    tir.ptx_cp_async(%tile, %own, %source, %own) {bytes = 8} : (!halves, index, memref<256xf16>, index) -> ()
    tir.ptx_commit_group() : () -> ()
    tir.ptx_cp_async(%tile, %third, %source, %third) {bytes = 4} : (!halves, index, memref<256xf16>, index) -> ()
    tir.ptx_cp_async(%tile, %fourth, %source, %fourth) {bytes = 4} : (!halves, index, memref<256xf16>, index) -> ()
    tir.ptx_commit_group() : () -> ()
    tir.ptx_commit_group() : () -> ()
    tir.ptx_wait_group() {num = 1} : () -> ()
    tir.ptx_wait_group() {num = 9999999999} : () -> ()
    gpu.barrier
    %units = memref.alloca() : memref<8xf16>
    %left = affine.apply affine_map<(l) -> (l mod 16 * 16)>(%lane)
    %top_right = affine.apply affine_map<(l) -> (l mod 8 * 16 + 8)>(%lane)
    %bottom_right = affine.apply affine_map<(l) -> (l mod 8 * 16 + 136)>(%lane)
    tir.ptx_ldmatrix(%units, %c0, %tile, %left) {num = 2} : (memref<8xf16>, index, !halves, index) -> ()
    tir.ptx_ldmatrix(%units, %c4, %tile, %top_right) {num = 1} : (memref<8xf16>, index, !halves, index) -> ()
    tir.ptx_ldmatrix(%units, %c6, %tile, %bottom_right) {num = 1} : (memref<8xf16>, i64, !halves, index) -> ()
    tir.mma_store(%out, %units, %c0, %c16) {m = 16, n = 16} : (memref<16x16xf16>, memref<8xf16>, index, i32) -> ()
    %row = affine.apply affine_map<(l) -> (l mod 16 * 16 + l floordiv 16 * 8)>(%lane)
    tir.ptx_ldmatrix(%units, %c0, %tile, %row) {num = 4, trans} : (memref<8xf16>, index, !halves, index) -> ()
    tir.mma_store(%turned, %units, %c0, %c16) {m = 16, n = 16} : (memref<16x16xf16>, memref<8xf16>, index, i32) -> ()
    gpu.terminator
  }
  return
}

// Adds A x B for the right half of a 32 x 16 B, with an A that is dense and then with one that is sparse.
func.func private @twice(%a: memref<4xi32>, %b: memref<16xi8>, %sums: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %middle = arith.constant 0x99999999 : i32
  %meta = memref.alloca() : memref<i32>
  memref.store %middle, %meta[] : memref<i32>
  tir.ptx_mma(%a, %c0, %b, %c8, %sums, %c0)
      {shape = "m16n8k32", a_layout = "row", b_layout = "col", a_dtype = "uint8", b_dtype = "int8", c_dtype = "int32"}
      : (memref<4xi32>, index, memref<16xi8>, index, memref<4xi32>, index) -> ()
  tir.ptx_mma_sp(%a, %c0, %b, %c8, %sums, %c0, %meta, %c0)
      {shape = "m16n8k32", a_layout = "row", b_layout = "col", a_dtype = "u8", b_dtype = "s8", c_dtype = "s32", sparse_selector = 1}
      : (memref<4xi32>, index, memref<16xi8>, index, memref<4xi32>, index, memref<i32>, index) -> ()
  return
}

// Shared memory holds row - 2 x column, and B starts at its column 16. Each four of A are 1, 2, 3 and 200.
func.func private @multiply_bytes(%out: memref<16x8xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c16 = arith.constant 16 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%lane, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1)
             workgroup(%tile : !bytes) {
    affine.for %column = 0 to 32 {
      %wide = affine.apply affine_map<(row, column) -> (row - 2 * column)>(%lane, %column)
      %byte = arith.index_cast %wide : index to i8
      memref.store %byte, %tile[%lane, %column] : !bytes
    }
    gpu.barrier
    %a = memref.alloca() : memref<4xi32>
    %b = memref.alloca() : memref<16xi8>
    %sums = memref.alloca() : memref<4xi32>
    %words = arith.constant dense<0xC8030201> : vector<4xi32>
    vector.store %words, %a[%c0] : memref<4xi32>, vector<4xi32>
    tir.ptx_ldmatrix(%b, %c0, %tile, %c16, %c32) {num = 4, trans} : (memref<16xi8>, index, !bytes, index, index) -> ()
    tir.mma_fill(%sums, %c0) {local_size = 4} : (memref<4xi32>, index) -> ()
    func.call @twice(%a, %b, %sums) : (memref<4xi32>, memref<16xi8>, memref<4xi32>) -> ()
    tir.mma_store(%out, %sums, %c0, %c8) {m = 16, n = 8} : (memref<16x8xi32>, memref<4xi32>, index, index) -> ()
    gpu.terminator
  }
  return
}

// A and B are all 1024.5, which is halfway between two TF32 and is read as 1025.
func.func private @multiply_fragments(%out: memref<16x16xf32>, %counts: memref<8x8xi32>, %which: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c16 = arith.constant 16 : i32
  %c32 = arith.constant 32 : index
  %c128 = arith.constant 128 : index
  %tie = arith.constant 1024.5 : f32
  %three = arith.constant 3.0 : f32
  %five = arith.constant 5 : i32
  %nibbles = arith.constant 0x0F : i8
  %thirds = arith.constant 0x07 : i8
  %ties = memref.alloc() : memref<128xf32>
  %left = memref.alloc() : memref<128xi8>
  %right = memref.alloc() : memref<128xi8>
  linalg.fill ins(%tie : f32) outs(%ties : memref<128xf32>)
  linalg.fill ins(%nibbles : i8) outs(%left : memref<128xi8>)
  linalg.fill ins(%thirds : i8) outs(%right : memref<128xi8>)
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%lane, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    %a = memref.alloca() : !a
    %b = memref.alloca() : !b
    %c = memref.alloca() : !c
    %unused = memref.alloca() : !c
    tir.tvm_load_matrix_sync(%a, %c0, %ties, %c8) {layout = "row_major"} : (!a, index, memref<128xf32>, index) -> ()
    tir.tvm_load_matrix_sync(%b, %c0, %ties, %c8) {layout = "col_major"} : (!b, index, memref<128xf32>, index) -> ()
    tir.tvm_fill_fragment(%c, %c0, %three) : (!c, index, f32) -> ()
    tir.tvm_mma_sync(%c, %which, %a, %c0, %b, %c0, %c, %c0) : (!c, index, !a, index, !b, index, !c, index) -> ()
    tir.tvm_store_matrix_sync(%c, %which, %out, %c16) {layout = "row_major"} : (!c, index, memref<16x16xf32>, i32) -> ()

    %a_bits = memref.alloca() : !a_bits
    %b_bits = memref.alloca() : !b_bits
    %n = memref.alloca() : !counts
    tir.tvm_load_matrix_sync(%a_bits, %c0, %left, %c128) {layout = "row_major"} : (!a_bits, index, memref<128xi8>, index) -> ()
    tir.tvm_load_matrix_sync(%b_bits, %c0, %right, %c128) {layout = "col_major"} : (!b_bits, index, memref<128xi8>, index) -> ()
    tir.tvm_fill_fragment(%n, %c0, %five) : (!counts, index, i32) -> ()
    tir.tvm_bmma_sync(%n, %c0, %a_bits, %c0, %b_bits, %c0, %n, %c0) : (!counts, index, !a_bits, index, !b_bits, index, !counts, index) -> ()
    tir.tvm_store_matrix_sync(%n, %c0, %counts, %c8) {layout = "col_major"} : (!counts, index, memref<8x8xi32>, index) -> ()
    gpu.terminator
  }
  memref.dealloc %ties : memref<128xf32>
  memref.dealloc %left : memref<128xi8>
  memref.dealloc %right : memref<128xi8>
  return
}

// Copies the low half of one i64 over that of another.
func.func private @copy_half(%pair: memref<2xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1)
             workgroup(%cell : memref<2xi64, 3>) {
    %old = memref.load %pair[%c0] : memref<2xi64>
    memref.store %old, %cell[%c1] : memref<2xi64, 3>
    tir.ptx_cp_async(%cell, %c1, %pair, %c1) {bytes = 4} : (memref<2xi64, 3>, index, memref<2xi64>, index) -> ()
    tir.ptx_commit_group() : () -> ()
    tir.ptx_wait_group() {num = 0} : () -> ()
    %new = memref.load %cell[%c1] : memref<2xi64, 3>
    memref.store %new, %pair[%c0] : memref<2xi64>
    gpu.terminator
  }
  return
}

memref.global "private" @pair : memref<2xi64> = dense<[0x100000002, 0x300000004]>

func.func @main() {
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %source = memref.alloc() : memref<256xf16>
  %plain = memref.alloc() : memref<16x16xf16>
  %turned = memref.alloc() : memref<16x16xf16>
  affine.for %e = 0 to 256 {
    %n = arith.index_cast %e : index to i32
    %x = arith.sitofp %n : i32 to f16
    affine.store %x, %source[%e] : memref<256xf16>
  }
  call @load_tiles(%plain, %turned, %source) : (memref<16x16xf16>, memref<16x16xf16>, memref<256xf16>) -> ()
  // At rows 2 and 11 and columns 5 and 14, 16 x row + column; then the same for the mirror image in the quarter.
  // prints: 37 82 46 106 181 211 190 235
  affine.for %i = 2 to 16 step 9 {
    affine.for %j = 5 to 16 step 9 {
      %x = affine.load %plain[%i, %j] : memref<16x16xf16>
      %y = affine.load %turned[%i, %j] : memref<16x16xf16>
      vector.print %x : f16
      vector.print %y : f16
    }
  }

  // Element j of a row of A meets k - 2 x (24 + column), where k is j for the 32 dense ones. The 16 sparse
  // ones lie in the middle of their chunks, at k = 1, 2, 5, 6 and so on. In columns 0 and 7 that gives
  // -51168 - 24784, and -74240 - 36320.
  // prints: -75952 -110560
  %sums = memref.alloc() : memref<16x8xi32>
  call @multiply_bytes(%sums) : (memref<16x8xi32>) -> ()
  affine.for %j = 0 to 8 step 7 {
    %sum = affine.load %sums[%j * 2, %j] : memref<16x8xi32>
    vector.print %sum : i32
  }

  // 8 x 1025 x 1025 + 3; and 5 + one bit that differs in each of 16 bytes.
  // prints: 8405003 21
  %floats = memref.alloc() : memref<16x16xf32>
  %counts = memref.alloc() : memref<8x8xi32>
  call @multiply_fragments(%floats, %counts, %c2) : (memref<16x16xf32>, memref<8x8xi32>, index) -> ()
  call @show(%floats, %c2, %c5) : (memref<16x16xf32>, index, index) -> ()
  %count = memref.load %counts[%c5, %c2] : memref<8x8xi32>
  vector.print %count : i32

  // 0x100000004
  // prints: 4294967300
  %pair = memref.get_global @pair : memref<2xi64>
  call @copy_half(%pair) : (memref<2xi64>) -> ()
  %mixed = affine.load %pair[0] : memref<2xi64>
  vector.print %mixed : i64
  return
}
