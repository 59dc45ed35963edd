// Reductions in a block of 5 x 3 x 3 threads: a whole warp and one of 13 lanes. Thread t brings t + 1.
// Threads 0, 6, 38 and 44 report. Their columns are: the block's sum, taken twice in a loop and added up;
// the last operand, by a region; the warp's sum; the greatest of 4 lanes; the sum of 4 lanes that are 2 apart;
// the block's least f16; whether all of the block, and all of the warp, is below 40; the warp; the warps.
// prints: 2070 45 528 4 16 1 0 1 0 2
// prints: 2070 45 528 8 16 1 0 1 0 2
// prints: 2070 45 507 40 144 1 0 0 1 2
// prints: 2070 45 507 45 129 1 0 0 1 2
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %c10 = arith.constant 10 : index
  %out = memref.alloc() : memref<45x10xi64>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c5, %sy = %c3, %sz = %c3) {
    %t = affine.apply affine_map<(x, y, z) -> (x + 5 * y + 15 * z)>(%tx, %ty, %tz)
    %next = arith.addi %t, %c1 : index
    %own = arith.index_cast %next : index to i64
    %zero = arith.constant 0 : i64
    %twice = scf.for %trip = %bx to %c2 step %c1 iter_args(%sum = %zero) -> i64 {
      %0 = gpu.all_reduce add %own {} : (i64) -> i64
      %1 = arith.addi %sum, %0 : i64
      scf.yield %1 : i64
    }
    %half = arith.sitofp %own : i64 to f16
    %last = gpu.all_reduce %half {
    ^bb0(%earlier: f16, %later: f16):
      gpu.yield %later : f16
    } : (f16) -> f16
    %single = arith.sitofp %own : i64 to f32
    %warp_sum = gpu.subgroup_reduce add %single : (f32) -> f32
    %byte = arith.trunci %own : i64 to i8
    %greatest = gpu.subgroup_reduce maxui %byte cluster(size = 4) : (i8) -> i8
    %spaced = gpu.subgroup_reduce add %own cluster(size = 4, stride = 2) : (i64) -> i64
    %least = gpu.all_reduce minimumf %half uniform {} : (f16) -> f16
    %forty = arith.constant 40 : i64
    %small = arith.cmpi slt, %own, %forty : i64
    %all = gpu.all_reduce and %small {} : (i1) -> i1
    %unread = gpu.subgroup_reduce mul %single : (f32) -> f32
    %warp_all = gpu.subgroup_reduce minui %small : (i1) -> i1
    %warp = gpu.subgroup_id : index
    %warps = gpu.num_subgroups : index

    %v1 = arith.fptosi %last : f16 to i64
    %v2 = arith.fptosi %warp_sum : f32 to i64
    %v3 = arith.extui %greatest : i8 to i64
    %v5 = arith.fptosi %least : f16 to i64
    %v6 = arith.extui %all : i1 to i64
    %v7 = arith.extui %warp_all : i1 to i64
    %v8 = arith.index_cast %warp : index to i64
    %v9 = arith.index_cast %warps : index to i64
    %c4 = arith.constant 4 : index
    %c6 = arith.constant 6 : index
    %c7 = arith.constant 7 : index
    %c8 = arith.constant 8 : index
    %c9 = arith.constant 9 : index
    memref.store %twice, %out[%t, %c0] : memref<45x10xi64>
    memref.store %v1, %out[%t, %c1] : memref<45x10xi64>
    memref.store %v2, %out[%t, %c2] : memref<45x10xi64>
    memref.store %v3, %out[%t, %c3] : memref<45x10xi64>
    memref.store %spaced, %out[%t, %c4] : memref<45x10xi64>
    memref.store %v5, %out[%t, %c5] : memref<45x10xi64>
    memref.store %v6, %out[%t, %c6] : memref<45x10xi64>
    memref.store %v7, %out[%t, %c7] : memref<45x10xi64>
    memref.store %v8, %out[%t, %c8] : memref<45x10xi64>
    memref.store %v9, %out[%t, %c9] : memref<45x10xi64>
    gpu.terminator
  }
  %reporters = arith.constant dense<[0, 6, 38, 44]> : tensor<4xindex>
  %count = arith.constant 4 : index
  scf.for %i = %c0 to %count step %c1 {
    %thread = tensor.extract %reporters[%i] : tensor<4xindex>
    scf.for %column = %c0 to %c10 step %c1 {
      %0 = memref.load %out[%thread, %column] : memref<45x10xi64>
      vector.print %0 : i64
    }
  }
  memref.dealloc %out : memref<45x10xi64>
  return
}
