// Barriers, shuffles and all-reduce. lower/tir_threads_test.go has all their types, widths and axes.
module attributes {gpu.container_module} {

gpu.module @kernels {
  // Three times, each block takes the number of the next one and adds 10.
  gpu.func @rotate(%ring: memref<8xi32>) kernel {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %ten = arith.constant 10 : i32
    tir.tvm_global_barrier_kinit() : () -> ()
    %block = gpu.block_id x
    %grid = gpu.grid_dim x
    %blocks = arith.index_cast %grid : index to i32
    %thread = gpu.thread_id x
    %leader = arith.cmpi eq, %thread, %c3 : index
    %after = arith.addi %block, %c1 : index
    %next = arith.remui %after, %grid : index
    scf.for %round = %c0 to %c3 step %c1 {
      %seen = memref.load %ring[%next] : memref<8xi32>
      tir.tvm_storage_sync(%leader, %blocks) {scope = "global"} : (i1, i32) -> ()
      %more = arith.addi %seen, %ten : i32
      scf.if %leader {
        memref.store %more, %ring[%block] : memref<8xi32>
      }
      tir.tvm_storage_sync(%leader, %blocks) {scope = "global"} : (i1, i32) -> ()
    }
    gpu.return
  }
}

func.func private @show(%m: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %all = vector.load %m[%c0] : memref<8xi32>, vector<8xi32>
  vector.print %all : vector<8xi32>
  return
}

// The greater value with its position; of two equal ones, the earlier.
func.func private @argmax(%a: f16, %i: i32, %b: f16, %j: i32) -> (f16, i32) {
  %greater = arith.cmpf ogt, %a, %b : f16
  %equal = arith.cmpf oeq, %a, %b : f16
  %earlier = arith.cmpi slt, %i, %j : i32
  %tie = arith.andi %equal, %earlier : i1
  %keep = arith.ori %greater, %tie : i1
  scf.if %keep {
    tir.ret(%a, %i) : (f16, i32) -> ()
  }
  return %b, %j : f16, i32
}

func.func private @lesser(%a: i32, %b: i32) -> i32 {
  %less = arith.cmpi slt, %a, %b : i32
  cf.cond_br %less, ^done(%a : i32), ^done(%b : i32)
^done(%least: i32):
  return %least : i32
}

func.func private @hide(%n: index) -> index {
  return %n : index
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  %c40 = arith.constant 40 : index
  %out = memref.alloc() : memref<8xi32>

  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c2, %gz = %c2) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    tir.tvm_global_barrier_kinit() : () -> ()
    %block = affine.apply affine_map<(x, y, z) -> (x + 2 * y + 4 * z)>(%bx, %by, %bz)
    %number = arith.index_cast %block : index to i32
    memref.store %number, %out[%block] : memref<8xi32>
    %leader = arith.cmpi eq, %tx, %c0 : index
    %blocks = arith.constant 8 : i32
    tir.tvm_storage_sync(%leader, %blocks) {scope = "global"} : (i1, i32) -> ()
    %mirror = arith.subi %c7, %block : index
    %seen = memref.load %out[%mirror] : memref<8xi32>
    tir.tvm_storage_sync(%leader, %blocks) {scope = "global"} : (i1, i32) -> ()
    memref.store %seen, %out[%block] : memref<8xi32>
    gpu.terminator
  }
  func.call @show(%out) : (memref<8xi32>) -> ()
  // prints: ( 7, 6, 5, 4, 3, 2, 1, 0 )
  gpu.launch_func @kernels::@rotate blocks in (%c8, %c1, %c1) threads in (%c40, %c1, %c1) args(%out : memref<8xi32>)
  gpu.launch_func @kernels::@rotate blocks in (%c2, %c1, %c1) threads in (%c4, %c1, %c1) args(%out : memref<8xi32>)
  func.call @show(%out) : (memref<8xi32>) -> ()
  // prints: ( 63, 64, 32, 31, 30, 37, 36, 35 )

  // The odd lanes of a short warp shuffle among themselves; then all eight are together again.
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c8, %sy = %c1, %sz = %c1)
      workgroup(%tile : memref<8xi32, 3>) {
    %lane = arith.index_cast %tx : index to i32
    %two = arith.constant 2 : i32
    %odd = arith.trunci %lane : i32 to i1
    %mine = scf.if %odd -> i32 {
      %some = tir.tvm_warp_activemask() : () -> i32
      %below = tir.tvm_warp_shuffle_up(%some, %lane, %two) : (i32, i32, i32) -> i32
      %above = tir.tvm_warp_shuffle_down(%some, %below, %two) {width = 4} : (i32, i32, i32) -> i32
      %sum = arith.addi %some, %above : i32
      scf.yield %sum : i32
    } else {
      scf.yield %lane : i32
    }
    %all = tir.tvm_warp_activemask() : () -> i32
    %mirror = arith.subi %c7, %tx : index
    memref.store %mine, %tile[%mirror] : memref<8xi32, 3>
    tir.tvm_storage_sync() {scope = "warp"} : () -> ()
    %seen = memref.load %tile[%tx] : memref<8xi32, 3>
    %last = tir.tvm_warp_shuffle(%all, %lane, %all) {width = 8} : (i32, i32, i32) -> i32
    %result = arith.addi %seen, %last : i32
    memref.store %result, %out[%tx] : memref<8xi32>
    gpu.terminator
  }
  func.call @show(%out) : (memref<8xi32>) -> ()
  // prints: ( 182, 13, 182, 11, 178, 9, 178, 7 )

  // Thread (x, y) holds (x + y) mod 5, and those of the last row do not count.
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c4, %sz = %c1) {
    %x = arith.index_cast %tx : index to i32
    %y = arith.index_cast %ty : index to i32
    %code = affine.apply affine_map<(x, y) -> ((x + y) mod 5)>(%tx, %ty)
    %whole = arith.index_cast %code : index to i32
    %value = arith.sitofp %whole : i32 to f16
    %three = arith.constant 3 : i32
    %counts = arith.cmpi ne, %y, %three : i32
    %in_row:2 = tir.tvm_thread_allreduce(%value, %x, %counts) {dims = ["x"], combiner = @argmax, identity = [0xFC00 : f16, -1 : i32]}
        : (f16, i32, i1) -> (f16, i32)
    %in_column:2 = tir.tvm_thread_allreduce(%value, %y, %counts) {dims = ["y"], combiner = @argmax, identity = [0xFC00 : f16, -1 : i32]}
        : (f16, i32, i1) -> (f16, i32)
    %best = arith.fptosi %in_column#0 : f16 to i32
    %above_ten = affine.apply affine_map<(x, y) -> (15 - x - y)>(%tx, %ty)
    %bound = arith.index_cast %above_ten : index to i32
    %ten = tir.tvm_thread_allreduce(%bound, %counts) {dims = ["y", "x"], combiner = @lesser, identity = [99 : i32]} : (i32, i1) -> i32
    %tens = arith.muli %best, %ten : i32
    %both = arith.addi %tens, %in_column#1 : i32
    %right = arith.addi %tx, %c4 : index
    memref.store %in_row#1, %out[%ty] : memref<8xi32>
    memref.store %both, %out[%right] : memref<8xi32>
    gpu.terminator
  }
  func.call @show(%out) : (memref<8xi32>) -> ()
  // prints: ( 3, 3, 2, -1, 22, 32, 42, 41 )

  // Thread t holds t - 20. Its type says which is the greatest, and what a thread that does not count supplies.
  %forty = func.call @hide(%c40) : (index) -> index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %forty, %sy = %c1, %sz = %c1) {
    %yes = arith.constant true
    %no = arith.constant false
    %one = arith.constant 1 : i32
    %shifted = affine.apply affine_map<(t) -> (t - 20)>(%tx)
    %byte = arith.index_cast %shifted : index to i8
    %u = tir.reinterpret(%byte) : (i8) -> ui8
    %s = tir.reinterpret(%byte) : (i8) -> si8
    %most:2 = tir.tvm_thread_allreduce(%u, %s, %yes) {dims = ["x"], combiner = "max"} : (ui8, si8, i1) -> (ui8, si8)
    %least:2 = tir.tvm_thread_allreduce(%u, %s, %yes) {dims = ["x"], combiner = "min"} : (ui8, si8, i1) -> (ui8, si8)
    %none:2 = tir.tvm_thread_allreduce(%u, %s, %no) {dims = ["y"], combiner = "min"} : (ui8, si8, i1) -> (ui8, si8)
    %stated = tir.tvm_thread_allreduce(%u, %no) {dims = ["x"], combiner = "max", identity = [200 : ui8]} : (ui8, i1) -> ui8
    %lanes = tir.tvm_warp_activemask() : () -> i32
    %above = tir.tvm_warp_shuffle_down(%lanes, %u, %one) {width = 8} : (i32, ui8, i32) -> ui8
    %first = arith.cmpi eq, %tx, %c0 : index
    scf.if %first {
      %0 = tir.reinterpret(%most#0) : (ui8) -> i8
      %1 = tir.reinterpret(%most#1) : (si8) -> i8
      %2 = tir.reinterpret(%least#0) : (ui8) -> i8
      %3 = tir.reinterpret(%least#1) : (si8) -> i8
      %4 = tir.reinterpret(%none#0) : (ui8) -> i8
      %5 = tir.reinterpret(%none#1) : (si8) -> i8
      %6 = tir.reinterpret(%stated) : (ui8) -> i8
      %7 = tir.reinterpret(%above) : (ui8) -> i8
      %bytes = vector.from_elements %0, %1, %2, %3, %4, %5, %6, %7 : vector<8xi8>
      %words = arith.extui %bytes : vector<8xi8> to vector<8xi32>
      vector.store %words, %out[%c0] : memref<8xi32>, vector<8xi32>
    }
    gpu.terminator
  }
  func.call @show(%out) : (memref<8xi32>) -> ()
  // prints: ( 255, 19, 0, 236, 255, 127, 200, 237 )
  memref.dealloc %out : memref<8xi32>
  return
}

}
