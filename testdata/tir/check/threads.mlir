gpu.module @kernels {
  func.func @best(%a: f32, %i: i32, %b: f32, %j: i32) -> (f32, i32) {
    return %a, %i : f32, i32
  }
  gpu.func @threads(%x: f32, %n: i32, %u: ui8, %v: vector<2xf16>, %c: i1) kernel {
    tir.tvm_storage_sync() {scope = "warp"} : () -> ()
    tir.tvm_storage_sync() {scope = "shared.dyn"} : () -> ()
    tir.tvm_global_barrier_kinit() : () -> ()
    scf.if %c {
      tir.tvm_storage_sync(%c, %n) {scope = "global"} : (i1, i32) -> ()
    }
    %c31 = arith.constant 31 : i32
    %c99 = arith.constant 99 : i32
    %mask = tir.tvm_warp_activemask() : () -> i32
    %0 = tir.tvm_warp_shuffle(%mask, %v, %c99) {width = 8} : (i32, vector<2xf16>, i32) -> vector<2xf16>
    %1 = tir.tvm_warp_shuffle_up(%mask, %u, %c31) {warp_size = 32} : (i32, ui8, i32) -> ui8
    %2 = tir.tvm_warp_shuffle_down(%mask, %x, %n) : (i32, f32, i32) -> f32
    %3:2 = tir.tvm_thread_allreduce(%n, %u, %c) {dims = ["z", "x"], combiner = "min", unsigned} : (i32, ui8, i1) -> (i32, ui8)
    %4:2 = tir.tvm_thread_allreduce(%x, %n, %c) {dims = ["x"], combiner = @best, identity = [0.0 : f32, -1 : i32]} : (f32, i32, i1) -> (f32, i32)
    cf.br ^later
  ^later:
    tir.tvm_storage_sync(%c, %n) {scope = "global"} : (i1, i32) -> ()
    gpu.return
  }
}
// -----
gpu.module @barriers {
  gpu.func @operands(%c: i1, %n: i32) kernel {
    %false = arith.constant false
    tir.tvm_global_barrier_kinit() : () -> ()
    tir.tvm_storage_sync() {scope = "block"} : () -> () // error: invalid-attribute
    tir.tvm_storage_sync() {scope = "global"} : () -> () // error: count-mismatch two operands
    tir.tvm_storage_sync(%c) {scope = "global"} : (i1) -> () // error: count-mismatch has 0 or 2 operands, not 1
    tir.tvm_storage_sync(%c, %n) {scope = "shared"} : (i1, i32) -> () // error: count-mismatch no operands
    tir.tvm_storage_sync(%false, %n) {scope = "global"} : (i1, i32) -> () // error: invalid-operand always false
    tir.tvm_global_barrier_kinit() : () -> () // error: misplaced-op already
    gpu.return
  }
  gpu.func @unprepared(%c: i1, %n: i32) kernel {
    tir.tvm_storage_sync(%c, %n) {scope = "global"} : (i1, i32) -> () // error: misplaced-op needs a tir.tvm_global_barrier_kinit
    gpu.return
  }
  gpu.func @too_late(%c: i1, %n: i32) kernel {
    tir.tvm_storage_sync(%c, %n) {scope = "global"} : (i1, i32) -> () // error: misplaced-op comes before
    tir.tvm_global_barrier_kinit() : () -> ()
    gpu.return
  }
  gpu.func @nested(%c: i1, %n: i32) kernel {
    scf.if %c {
      tir.tvm_global_barrier_kinit() : () -> () // error: misplaced-op entry block
    }
    tir.tvm_storage_sync(%c, %n) {scope = "global"} : (i1, i32) -> ()
    gpu.return
  }
}
func.func @other_grid(%c: i1) {
  %c2 = arith.constant 2 : index
  %four = arith.constant 4 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c2, %gz = %c2) threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c2, %sz = %c2) {
    tir.tvm_global_barrier_kinit() : () -> ()
    tir.tvm_storage_sync(%c, %four) {scope = "global"} : (i1, i32) -> () // error: invalid-operand has 8 blocks
    gpu.terminator
  }
  tir.tvm_storage_sync() {scope = "shared"} : () -> () // error: misplaced-op
  %0 = tir.tvm_warp_activemask() : () -> i32 // error: misplaced-op
  return
}
// -----
gpu.module @shuffles {
  gpu.func @wrong(%x: f32, %n: i32) kernel {
    %c0 = arith.constant 0 : i32
    %c32 = arith.constant 32 : i32
    %minus = arith.constant -1 : i32
    %0 = tir.tvm_warp_shuffle(%n, %x, %n) {width = 3} : (i32, f32, i32) -> f32 // error: invalid-attribute
    %1 = tir.tvm_warp_shuffle(%n, %x, %n) {warp_size = 64} : (i32, f32, i32) -> f32 // error: invalid-attribute
    %2 = tir.tvm_warp_shuffle(%c0, %x, %n) : (i32, f32, i32) -> f32 // error: invalid-operand is 0
    %3 = tir.tvm_warp_shuffle_up(%n, %x, %c32) : (i32, f32, i32) -> f32 // error: invalid-operand at most 31
    %4 = tir.tvm_warp_shuffle_down(%n, %x, %minus) : (i32, f32, i32) -> f32 // error: invalid-operand at least 0
    %5 = tir.tvm_warp_shuffle_down(%n, %x, %n) : (i32, f32, i32) -> i32 // error: type-mismatch
    gpu.return
  }
}
// -----
gpu.module @reductions {
  memref.global @data : memref<f32>
  func.func private @elsewhere(f32, f32) -> f32
  func.func @first(%a: f32, %b: f32) -> f32 {
    return %a : f32
  }
  gpu.func @wrong(%x: f32, %n: i32, %c: i1) kernel {
    tir.tvm_thread_allreduce(%c) {dims = ["x"], combiner = "add"} : (i1) -> () // error: count-mismatch at least one value
    %0 = tir.tvm_thread_allreduce(%x, %c) {dims = [], combiner = "add"} : (f32, i1) -> f32 // error: invalid-attribute at least one
    %1 = tir.tvm_thread_allreduce(%x, %c) {dims = ["x", "y", "x"], combiner = "add"} : (f32, i1) -> f32 // error: invalid-attribute repeats
    %2 = tir.tvm_thread_allreduce(%x, %c) {dims = ["w"], combiner = "add"} : (f32, i1) -> f32 // error: invalid-attribute
    %3 = tir.tvm_thread_allreduce(%x, %c) {dims = ["x"], combiner = "xor"} : (f32, i1) -> f32 // error: invalid-attribute bits
    %4 = tir.tvm_thread_allreduce(%x, %c) {dims = ["x"], combiner = "min", unsigned} : (f32, i1) -> f32 // error: invalid-attribute unsigned
    %5 = tir.tvm_thread_allreduce(%x, %c) {dims = ["x"], combiner = @absent, identity = [0.0 : f32]} : (f32, i1) -> f32 // error: undefined-symbol
    %6 = tir.tvm_thread_allreduce(%x, %c) {dims = ["x"], combiner = @data, identity = [0.0 : f32]} : (f32, i1) -> f32 // error: invalid-symbol
    %7 = tir.tvm_thread_allreduce(%n, %c) {dims = ["x"], combiner = @first, identity = [0 : i32]} : (i32, i1) -> i32 // error: type-mismatch (i32, i32) -> i32
    %8 = tir.tvm_thread_allreduce(%x, %c) {dims = ["x"], combiner = @first} : (f32, i1) -> f32 // error: missing-attribute
    %9 = tir.tvm_thread_allreduce(%x, %c) {dims = ["x"], combiner = @first, identity = [0.0]} : (f32, i1) -> f32 // error: type-mismatch is f64
    %10 = tir.tvm_thread_allreduce(%x, %c) {dims = ["x"], combiner = @first, identity = []} : (f32, i1) -> f32 // error: count-mismatch
    %11 = tir.tvm_thread_allreduce(%x, %c) {dims = ["x"], combiner = @elsewhere, identity = [0.0 : f32]} : (f32, i1) -> f32 // warning: unsupported no body
    %12 = tir.tvm_thread_allreduce(%x, %n, %c) {dims = ["x"], combiner = "add"} : (f32, i32, i1) -> f32 // error: count-mismatch
    gpu.return
  }
}

// -----

// A combiner is device code, as any function that a kernel calls is.
func.func private @wraps(%a: i32, %b: i32) -> i32 {
  %n = tir.call_llvm_pure_intrin() {name = "llvm.nvvm.read.ptx.sreg.ntid.x"} : () -> i32
  %0 = tir.tvm_stack_alloca() {kind = "shape", num = 1} : () -> !tir.handle // error: misplaced-op only on the host
  %sum = arith.addi %a, %b : i32
  %rest = arith.remui %sum, %n : i32
  return %rest : i32
}
func.func @f(%n: index, %x: i32, %c: i1) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    %0 = tir.tvm_thread_allreduce(%x, %c) {dims = ["x"], combiner = @wraps, identity = [0 : i32]} : (i32, i1) -> i32
    gpu.terminator
  }
  return
}
