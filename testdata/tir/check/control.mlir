func.func @nested(%c: i1, %n: index) -> index {
  affine.for %i = 0 to 4 {
    scf.if %c {
      tir.ret(%i) : (index) -> ()
    }
  }
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    tir.ret(%n) : (index) -> ()
    scf.yield
  }
  cf.cond_br %c, ^left, ^right
^left:
  tir.ret(%n) : (index) -> ()
^right:
  gpu.launch blocks(%x, %y, %z) in (%gx = %n, %gy = %n, %gz = %n) threads(%i, %j, %k) in (%bx = %n, %by = %n, %bz = %n) {
    scf.if %c {
      tir.ret() : () -> ()
    }
    gpu.terminator
  }
  tir.ret(%n) : (index) -> ()
}
// -----
func.func @wrong(%c: i1, %n: index) -> index {
  scf.if %c {
    tir.ret(%c) : (i1) -> () // error: type-mismatch
  } else {
    tir.ret() : () -> () // error: count-mismatch
  }
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    tir.ret(%n) : (index) -> () // error: misplaced-op scf.parallel
  }
  gpu.launch blocks(%x, %y, %z) in (%gx = %n, %gy = %n, %gz = %n) threads(%i, %j, %k) in (%bx = %n, %by = %n, %bz = %n) {
    tir.ret(%n) : (index) -> () // error: count-mismatch a kernel
    gpu.terminator
  }
  return %n : index
}
tir.ret() : () -> () // error: misplaced-op
// -----
func.func @dead(%n: index) -> index {
  tir.ret(%n) : (index) -> ()
  %0 = arith.addi %n, %n : index // warning: misplaced-op never runs
  %1 = arith.addi %0, %n : index
  return %1 : index
}
// -----
func.func @guarded(%c: i1, %m: memref<4xi32>, %i: index, %x: i32) -> i32 {
  memref.store %x, %m[%i] : memref<4xi32>
  %first = memref.load %m[%i] : memref<4xi32>
  %kept = tir.if_then_else(%c, %first, %x) : (i1, i32, i32) -> i32
  %v = memref.load %m[%i] : memref<4xi32>
  %inner = tir.if_then_else(%c, %v, %x) : (i1, i32, i32) -> i32 // warning: misplaced-op
  %q = arith.divsi %x, %x : i32
  memref.store %x, %m[%i] : memref<4xi32>
  %r = tir.if_then_else(%c, %inner, %q) : (i1, i32, i32) -> i32
  return %r : i32
}
// -----
func.func @unguarded(%c: i1, %m: memref<4xi32>, %i: index, %x: i32) -> i32 {
  %v = memref.load %m[%i] : memref<4xi32> // warning: misplaced-op memref.store between them
  %w = arith.addi %v, %v : i32
  memref.store %x, %m[%i] : memref<4xi32>
  %r = tir.if_then_else(%c, %w, %x) : (i1, i32, i32) -> i32
  return %r : i32
}
// -----
func.func @choices(%c: vector<2xi1>, %v: vector<2xi32>, %b: i1, %m: memref<4xi32>) {
  %0 = tir.if_then_else(%c, %v, %v) : (vector<2xi1>, vector<2xi32>, vector<2xi32>) -> vector<2xi32> // error: invalid-type
  %1 = tir.if_then_else(%b, %m, %m) : (i1, memref<4xi32>, memref<4xi32>) -> memref<4xi32> // error: invalid-type
  return
}
// -----
// A function is device code if only device code reaches it.
func.func private @inner() -> i32 {
  %0 = tir.call_llvm_pure_intrin() {name = "llvm.nvvm.read.ptx.sreg.tid.x"} : () -> i32
  return %0 : i32
}
func.func @outer() -> i32 {
  %0 = call @inner() : () -> i32
  return %0 : i32
}
func.func @host(%n: index) {
  gpu.launch blocks(%x, %y, %z) in (%gx = %n, %gy = %n, %gz = %n) threads(%i, %j, %k) in (%bx = %n, %by = %n, %bz = %n) {
    %0 = func.call @outer() : () -> i32
    gpu.terminator
  }
  return
}
// -----
func.func private @shared() {
  tir.call_llvm_intrin() {name = "llvm.nvvm.barrier0"} : () -> () // error: misplaced-op host code calls
  return
}
func.func @unreached() {
  tir.call_llvm_intrin() {name = "llvm.nvvm.membar.gl"} : () -> () // error: misplaced-op only on the device
  return
}
func.func @host(%n: index) {
  gpu.launch blocks(%x, %y, %z) in (%gx = %n, %gy = %n, %gz = %n) threads(%i, %j, %k) in (%bx = %n, %by = %n, %bz = %n) {
    func.call @shared() : () -> ()
    gpu.terminator
  }
  call @shared() : () -> ()
  return
}
// -----
// An unknown op may be a kernel.
func.func private @helper() {
  tir.call_llvm_intrin() {name = "llvm.nvvm.barrier0"} : () -> ()
  return
}
func.func @host() {
  "other.launch"() ({
    tir.call_llvm_intrin() {name = "llvm.nvvm.barrier0"} : () -> ()
    func.call @helper() : () -> ()
    "other.end"() : () -> ()
  }, {}) : () -> ()
  return
}
// -----
func.func @dynamic(%c: i1, %t: tensor<?xf32>) -> tensor<?xf32> {
  scf.if %c {
    tir.ret(%t) : (tensor<?xf32>) -> () // warning: unsupported dynamic sizes
  }
  tir.ret(%t) : (tensor<?xf32>) -> ()
}
// -----
func.func private @total(%x: i32) -> i32 {
  %r = gpu.subgroup_reduce add %x : (i32) -> i32
  return %r : i32
}
func.func @missed(%c: i1, %n: index, %v: i32) {
  scf.if %c {
    tir.ret() : () -> ()
  }
  gpu.launch blocks(%x, %y, %z) in (%gx = %n, %gy = %n, %gz = %n) threads(%i, %j, %k) in (%bx = %n, %by = %n, %bz = %n) {
    scf.if %c {
      tir.ret() : () -> () // warning: unsupported miss a gpu.subgroup_reduce
    }
    affine.for %trip = 0 to 2 {
      %0 = func.call @total(%v) : (i32) -> i32
      scf.if %c {
        tir.ret() : () -> () // warning: unsupported miss a gpu.subgroup_reduce
      }
    }
    scf.if %c {
      tir.ret() : () -> ()
    }
    %1 = gpu.all_reduce add %v uniform {} : (i32) -> i32
    gpu.terminator
  }
  return
}
// -----
// A constant takes no other tensor's memory.
func.func @constant_between(%c: i1, %t: tensor<4xi32>, %i: index) -> i32 {
  %v = tensor.extract %t[%i] : tensor<4xi32>
  %table = arith.constant dense<[1, 2]> : tensor<2xi32>
  %w = tensor.extract %table[%i] : tensor<2xi32>
  %r = tir.if_then_else(%c, %v, %w) : (i1, i32, i32) -> i32
  return %r : i32
}
