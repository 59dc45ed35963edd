// Barriers, shuffles and reductions in kernels that are written with cf branches.
func.func private @wait() {
  tir.tvm_storage_sync() {scope = "shared"} : () -> ()
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c20 = arith.constant 20 : index
  %c39 = arith.constant 39 : index
  %c40 = arith.constant 40 : index
  %out = memref.alloca() : memref<5xindex>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c40, %sy = %c1, %sz = %c1)
      workgroup(%tile : memref<40xindex, 3>) {
    tir.tvm_global_barrier_kinit() : () -> ()
    %yes = arith.constant true
    %blocks = arith.constant 1 : i32
    %first = arith.cmpi eq, %tx, %c0 : index
    %mirror = arith.subi %c39, %tx : index
    cf.br ^round(%c0, %tx : index, index)

    // Three times, thread t adds 1 up to t times but stops at 20, and then swaps with thread 39 - t.
  ^round(%r: index, %held: index):
    %again = arith.cmpi slt, %r, %c3 : index
    cf.cond_br %again, ^count(%c0, %held : index, index), ^rounds_done
  ^count(%i: index, %sum: index):
    %more = arith.cmpi slt, %i, %tx : index
    cf.cond_br %more, ^step, ^swap(%sum : index)
  ^step:
    %j = arith.addi %i, %c1 : index
    %greater = arith.addi %sum, %c1 : index
    %enough = arith.cmpi eq, %j, %c20 : index
    cf.cond_br %enough, ^swap(%greater : index), ^count(%j, %greater : index, index)
  ^swap(%mine: index):
    memref.store %mine, %tile[%tx] : memref<40xindex, 3>
    func.call @wait() : () -> ()
    %theirs = memref.load %tile[%mirror] : memref<40xindex, 3>
    gpu.barrier
    %s = arith.addi %r, %c1 : index
    cf.br ^round(%s, %theirs : index, index)

    // Thread 0 now has 39 + 20 + 0 + 20. Each round has added 0 + ... + 19 + 20 * 20 = 590 to the 780 of the start.
  ^rounds_done:
    %total = tir.tvm_thread_allreduce(%held, %yes) {dims = ["x"], combiner = "add"} : (index, i1) -> index
    cf.br ^idle(%c0 : index)

    // Threads leave this on different trips, and the 32 of the first warp still meet.
  ^idle(%k: index):
    %l = arith.addi %k, %c1 : index
    %busy = arith.cmpi slt, %k, %tx : index
    cf.cond_br %busy, ^idle(%l : index), ^meet
  ^meet:
    %narrow = arith.index_cast %k : index to i32
    %warp = gpu.subgroup_reduce add %narrow : (i32) -> i32
    %low = arith.cmpi slt, %tx, %c3 : index
    cf.cond_br %low, ^few, ^join(%warp : i32)
  ^few:
    %three = gpu.subgroup_reduce add %narrow : (i32) -> i32
    cf.br ^join(%three : i32)
  ^join(%part: i32):
    tir.tvm_storage_sync(%first, %blocks) {scope = "global"} : (i1, i32) -> ()
    %all = gpu.all_reduce add %narrow {} : (i32) -> i32
    cf.cond_br %first, ^report, ^end
  ^report:
    %0 = arith.index_cast %warp : i32 to index
    %1 = arith.index_cast %part : i32 to index
    %2 = arith.index_cast %all : i32 to index
    %results = vector.from_elements %held, %total, %0, %1, %2 : vector<5xindex>
    vector.store %results, %out[%c0] : memref<5xindex>, vector<5xindex>
    gpu.terminator
  ^end:
    gpu.terminator
  }
  %results = vector.load %out[%c0] : memref<5xindex>, vector<5xindex>
  vector.print %results : vector<5xindex>
  // prints: ( 79, 2550, 496, 3, 780 )
  return
}
