// C = A x B on the tensor cores, scheduled by hand. A is M x K and B is K x N, both f16; C is f32. All are
// row-major and aligned to 16 bytes. M and N are multiples of 128, and K is one of 32. It needs sm_80.
//
// A block of 8 warps computes 128 x 128 of C, and each warp 64 x 32 of that. K goes by in steps of 32,
// through three stages of shared memory: while the warps multiply one, cp.async fills the other two.
//
//   irls emit --func gemm examples/tensor_core_gemm.mlir
//
// prints: -66 4 33 -96 -69 24 59 254 44 -217 -37 -15

!matrix = memref<?x?xf16>
!stages = memref<3x4096xf16, #gpu.address_space<workgroup>>

// Where a chunk of 8 halves lies among the stages of A, whose rows have 4 chunks. The xor spreads
// the 8 rows that an ldmatrix reads at once over all the banks.
func.func private @a_chunk(%stage: index, %row: index, %chunk: index) -> index {
  %twist = affine.apply affine_map<(row) -> (row floordiv 2 mod 4)>(%row)
  %place = arith.xori %chunk, %twist : index
  %at = affine.apply affine_map<(stage, row, place) -> (stage * 4096 + row * 32 + place * 8)>(%stage, %row, %place)
  return %at : index
}

// The same for B, whose rows have 16 chunks.
func.func private @b_chunk(%stage: index, %row: index, %chunk: index) -> index {
  %twist = affine.apply affine_map<(row) -> (row mod 8)>(%row)
  %place = arith.xori %chunk, %twist : index
  %at = affine.apply affine_map<(stage, row, place) -> (stage * 4096 + row * 128 + place * 8)>(%stage, %row, %place)
  return %at : index
}

// Starts to copy one step of K into its stage. Each thread moves two chunks of A and two of B.
func.func private @fetch(%a: !matrix, %b: !matrix, %a_stages: !stages, %b_stages: !stages,
                         %top: index, %left: index, %step: index) {
  %c1 = arith.constant 1 : index
  %k = memref.dim %a, %c1 : !matrix
  %n = memref.dim %b, %c1 : !matrix
  %thread = gpu.thread_id x
  %depth = affine.apply affine_map<(step) -> (step * 32)>(%step)
  %stage = affine.apply affine_map<(step) -> (step mod 3)>(%step)
  %has_step = arith.cmpi slt, %depth, %k : index
  scf.if %has_step {
    affine.for %round = 0 to 2 {
      %a_row = affine.apply affine_map<(thread, round) -> (round * 64 + thread floordiv 4)>(%thread, %round)
      %a_column = affine.apply affine_map<(thread) -> (thread mod 4)>(%thread)
      %a_to = func.call @a_chunk(%stage, %a_row, %a_column) : (index, index, index) -> index
      %a_from = affine.apply affine_map<(row, chunk)[top, depth, k] -> ((top + row) * k + depth + chunk * 8)>(%a_row, %a_column)[%top, %depth, %k]
      tir.ptx_cp_async(%a_stages, %a_to, %a, %a_from) {bytes = 16} : (!stages, index, !matrix, index) -> ()

      %b_row = affine.apply affine_map<(thread, round) -> (round * 16 + thread floordiv 16)>(%thread, %round)
      %b_column = affine.apply affine_map<(thread) -> (thread mod 16)>(%thread)
      %b_to = func.call @b_chunk(%stage, %b_row, %b_column) : (index, index, index) -> index
      %b_from = affine.apply affine_map<(row, chunk)[left, depth, n] -> ((depth + row) * n + left + chunk * 8)>(%b_row, %b_column)[%left, %depth, %n]
      tir.ptx_cp_async(%b_stages, %b_to, %b, %b_from) {bytes = 16} : (!stages, index, !matrix, index) -> ()
    }
  }
  // Past the end the group is empty, but the waits must still be able to count it.
  tir.ptx_commit_group() : () -> ()
  return
}

func.func @gemm(%a: !matrix, %b: !matrix, %c: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c256 = arith.constant 256 : index
  %m = memref.dim %a, %c0 : !matrix
  %k = memref.dim %a, %c1 : !matrix
  %n = memref.dim %b, %c1 : !matrix
  %down = affine.apply affine_map<(m) -> (m floordiv 128)>(%m)
  %across = affine.apply affine_map<(n) -> (n floordiv 128)>(%n)
  %steps = affine.apply affine_map<(k) -> (k floordiv 32)>(%k)
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %across, %gy = %down, %gz = %c1)
             threads(%thread, %ty, %tz) in (%sx = %c256, %sy = %c1, %sz = %c1)
             workgroup(%a_stages : !stages, %b_stages : !stages) {
    %top = affine.apply affine_map<(block) -> (block * 128)>(%by)
    %left = affine.apply affine_map<(block) -> (block * 128)>(%bx)
    %warp_top = affine.apply affine_map<(thread) -> (thread floordiv 128 * 64)>(%thread)
    %warp_left = affine.apply affine_map<(thread) -> (thread floordiv 32 mod 4 * 32)>(%thread)
    // An ldmatrix loads 16 x 16. Each lane names one of the rows, in the left half or in the right.
    %lane_row = affine.apply affine_map<(thread) -> (thread mod 16)>(%thread)
    %lane_half = affine.apply affine_map<(thread) -> (thread floordiv 16 mod 2)>(%thread)

    %a_parts = memref.alloca() : memref<4x8xf16>
    %b_parts = memref.alloca() : memref<4x4xf16>
    %sums = memref.alloca() : memref<4x4x4xf32>
    tir.mma_fill(%sums, %c0) {local_size = 64} : (memref<4x4x4xf32>, index) -> ()

    func.call @fetch(%a, %b, %a_stages, %b_stages, %top, %left, %c0) : (!matrix, !matrix, !stages, !stages, index, index, index) -> ()
    func.call @fetch(%a, %b, %a_stages, %b_stages, %top, %left, %c1) : (!matrix, !matrix, !stages, !stages, index, index, index) -> ()
    scf.for %step = %c0 to %steps step %c1 {
      // After the barrier this step's stage is full, and nobody still reads the one that is filled next.
      tir.ptx_wait_group() {num = 1} : () -> ()
      gpu.barrier
      %ahead = arith.addi %step, %c2 : index
      func.call @fetch(%a, %b, %a_stages, %b_stages, %top, %left, %ahead) : (!matrix, !matrix, !stages, !stages, index, index, index) -> ()

      %stage = affine.apply affine_map<(step) -> (step mod 3)>(%step)
      affine.for %half = 0 to 2 {
        affine.for %i = 0 to 4 {
          %row = affine.apply affine_map<(top, i, row) -> (top + i * 16 + row)>(%warp_top, %i, %lane_row)
          %chunk = affine.apply affine_map<(half, chunk) -> (half * 2 + chunk)>(%half, %lane_half)
          %from = func.call @a_chunk(%stage, %row, %chunk) : (index, index, index) -> index
          %to = affine.apply affine_map<(i) -> (i * 8)>(%i)
          tir.ptx_ldmatrix(%a_parts, %to, %a_stages, %from) {num = 4} : (memref<4x8xf16>, index, !stages, index) -> ()
        }
        // An mma wants B by columns, and 8 of them, so each transposed load serves two.
        affine.for %j = 0 to 2 {
          %row = affine.apply affine_map<(half, row) -> (half * 16 + row)>(%half, %lane_row)
          %chunk = affine.apply affine_map<(left, j, chunk) -> (left floordiv 8 + j * 2 + chunk)>(%warp_left, %j, %lane_half)
          %from = func.call @b_chunk(%stage, %row, %chunk) : (index, index, index) -> index
          %to = affine.apply affine_map<(j) -> (j * 8)>(%j)
          tir.ptx_ldmatrix(%b_parts, %to, %b_stages, %from) {num = 4, trans} : (memref<4x4xf16>, index, !stages, index) -> ()
        }
        affine.for %i = 0 to 4 {
          affine.for %j = 0 to 4 {
            %a_at = affine.apply affine_map<(i) -> (i * 8)>(%i)
            %b_at = affine.apply affine_map<(j) -> (j * 4)>(%j)
            %sum_at = affine.apply affine_map<(i, j) -> (i * 16 + j * 4)>(%i, %j)
            tir.ptx_mma(%a_parts, %a_at, %b_parts, %b_at, %sums, %sum_at)
                {shape = "m16n8k16", a_layout = "row", b_layout = "col", a_dtype = "f16", b_dtype = "f16", c_dtype = "f32"}
                : (memref<4x8xf16>, index, memref<4x4xf16>, index, memref<4x4x4xf32>, index) -> ()
          }
        }
      }
    }

    affine.for %i = 0 to 4 {
      affine.for %j = 0 to 2 {
        %row = affine.apply affine_map<(top, warp, i) -> (top + warp + i * 16)>(%top, %warp_top, %i)
        %column = affine.apply affine_map<(left, warp, j) -> (left + warp + j * 16)>(%left, %warp_left, %j)
        %tile = memref.subview %c[%row, %column] [16, 16] [1, 1] : memref<?x?xf32> to memref<16x16xf32, strided<[?, 1], offset: ?>>
        %sum_at = affine.apply affine_map<(i, j) -> (i * 16 + j * 8)>(%i, %j)
        tir.mma_store(%tile, %sums, %sum_at, %n) {m = 16, n = 16}
            : (memref<16x16xf32, strided<[?, 1], offset: ?>>, memref<4x4x4xf32>, index, index) -> ()
      }
    }
    gpu.terminator
  }
  return
}

// Small integers, so that each sum is exact.
func.func private @sample(%rows: index, %columns: index) -> !matrix {
  %matrix = memref.alloc(%rows, %columns) : !matrix
  affine.for %i = 0 to %rows {
    affine.for %j = 0 to %columns {
      %small = affine.apply affine_map<(i, j) -> ((i * 37 + j * 11 + (i * 5 + j * 3) floordiv 7) mod 13 - 6)>(%i, %j)
      %whole = arith.index_cast %small : index to i32
      %element = arith.sitofp %whole : i32 to f16
      affine.store %element, %matrix[%i, %j] : !matrix
    }
  }
  return %matrix : !matrix
}

func.func @main() {
  %m = arith.constant 256 : index
  %n = arith.constant 384 : index
  %k = arith.constant 160 : index
  %a = call @sample(%m, %k) : (index, index) -> !matrix
  %b = call @sample(%k, %n) : (index, index) -> !matrix
  %c = memref.alloc(%m, %n) : memref<?x?xf32>
  call @gemm(%a, %b, %c) : (!matrix, !matrix, memref<?x?xf32>) -> ()
  affine.for %i = 0 to 256 step 85 {
    affine.for %j = 0 to 384 step 191 {
      %element = affine.load %c[%i, %j] : memref<?x?xf32>
      vector.print %element : f32
    }
  }
  memref.dealloc %a : !matrix
  memref.dealloc %b : !matrix
  memref.dealloc %c : memref<?x?xf32>
  return
}
