// Calls of C functions, some of which foreign.cpp defines, and the intrinsics that are no arithmetic.

func.func private @widen(ui8) -> i64

func.func private @square(%x: f32) -> f32 {
  %r = arith.mulf %x, %x : f32
  return %r : f32
}

func.func private @code_of(%x: i32) -> i32 {
  %r = tir.call_pure_extern(%x, %x, %x, %x) {name = "digits"} : (i32, i32, i32, i32) -> i32
  return %r : i32
}

func.func private @twice_coded(%x: i32) -> i32 {
  %once = func.call @code_of(%x) : (i32) -> i32
  %r = func.call @code_of(%once) : (i32) -> i32
  return %r : i32
}

func.func @never_called() {
  tir.call_llvm_intrin() {name = "llvm.trap"} : () -> ()
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%i, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    tir.call_llvm_intrin() {name = "llvm.trap"} : () -> ()
    gpu.barrier
    gpu.terminator
  }
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %ten = tir.imm() {value = 10} : () -> i32
  %format = tir.imm() {value = "%s has %d bytes\n"} : () -> !tir.handle
  %word = tir.imm() {value = "1234.5"} : () -> !tir.handle
  %copy = tir.call_extern(%word) {name = "strdup"} : (!tir.handle) -> !tir.handle
  %strlen = tir.call_pure_extern(%copy) {name = "strlen"} : (!tir.handle) -> i32
  tir.call_extern(%format, %copy, %strlen) {name = "printf"} : (!tir.handle, !tir.handle, i32) -> ()
  // prints: 1234.5 has 6 bytes
  %zero = tir.imm() {value = 0} : () -> i64
  %null = tir.reinterpret(%zero) : (i64) -> !tir.handle
  %number = tir.call_extern(%copy, %null, %ten) {name = "strtol"} : (!tir.handle, !tir.handle, i32) -> i64
  vector.print %number : i64
  // prints: 1234
  tir.call_extern(%copy) {name = "free"} : (!tir.handle) -> ()
  %unused = tir.call_extern() {name = "getpid"} : () -> i32

  %byte = tir.imm() {value = 200} : () -> ui8
  %wide = tir.call_pure_extern(%byte) {name = "widen"} : (ui8) -> i64
  vector.print %wide : i64
  // prints: 200

  // Ours is not the helper of that name, which the maximumf uses.
  %v = arith.constant dense<[7.0, 1.0]> : vector<2xf32>
  %four = tir.imm() {value = 4.0} : () -> f32
  %sums = tir.call_extern(%v, %four) {name = "maximum"} : (vector<2xf32>, f32) -> vector<2xf32>
  %fours = vector.broadcast %four : f32 to vector<2xf32>
  %rests = tir.call_pure_extern(%v, %fours) {name = "fmodf"} : (vector<2xf32>, vector<2xf32>) -> vector<2xf32>
  %squares = tir.call_pure_extern(%rests) {name = "square"} : (vector<2xf32>) -> vector<2xf32>
  %greater = arith.maximumf %squares, %fours : vector<2xf32>
  %all = tir.vectorcombine(%sums, %greater) : (vector<2xf32>, vector<2xf32>) -> vector<4xf32>
  vector.print %all : vector<4xf32>
  // prints: ( 11, 5, 9, 4 )

  %out = memref.alloc() : memref<6xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c2, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c3, %sy = %c1, %sz = %c1)
      workgroup(%staged: memref<3xi32, #gpu.address_space<workgroup>>) {
    %thread = tir.call_llvm_pure_intrin() {name = "llvm.nvvm.read.ptx.sreg.tid.x"} : () -> i32
    %block = tir.call_llvm_intrin() {name = "llvm.nvvm.read.ptx.sreg.ctaid.y"} : () -> i32
    %threads = tir.call_llvm_pure_intrin() {name = "llvm.nvvm.read.ptx.sreg.ntid.x"} : () -> i32
    %blocks = tir.call_llvm_pure_intrin() {name = "llvm.nvvm.read.ptx.sreg.nctaid.y"} : () -> i32
    %inside = arith.cmpi slt, %thread, %threads : i32
    tir.call_llvm_intrin(%inside) {name = "llvm.assume"} : (i1) -> ()
    %code = tir.call_pure_extern(%blocks, %threads, %block, %thread) {name = "digits"} : (i32, i32, i32, i32) -> i32
    memref.store %code, %staged[%tx] : memref<3xi32, #gpu.address_space<workgroup>>
    tir.call_llvm_intrin() {name = "llvm.nvvm.membar.cta"} : () -> ()
    tir.call_llvm_intrin() {name = "llvm.nvvm.barrier0"} : () -> ()
    %mirror = arith.subi %c2, %tx : index
    %other = memref.load %staged[%mirror] : memref<3xi32, #gpu.address_space<workgroup>>
    %at = affine.apply affine_map<(b, t) -> (3 * b + t)>(%by, %tx)
    memref.store %other, %out[%at] : memref<6xi32>
    tir.call_llvm_intrin() {name = "llvm.nvvm.membar.gl"} : () -> ()
    tir.call_llvm_intrin() {name = "llvm.nvvm.membar.sys"} : () -> ()
    gpu.terminator
  }
  %codes = vector.load %out[%c0] : memref<6xi32>, vector<6xi32>
  vector.print %codes : vector<6xi32>
  // prints: ( 2302, 2301, 2300, 2312, 2311, 2310 )
  %on_host = tir.call_pure_extern(%ten, %ten, %ten, %ten) {name = "digits"} : (i32, i32, i32, i32) -> i32
  vector.print %on_host : i32
  // prints: 11110
  %sum = tir.call_extern(%out) {name = "sum_of_six"} : (memref<6xi32>) -> i32
  vector.print %sum : i32
  // prints: 13836
  memref.dealloc %out : memref<6xi32>

  %coded = tensor.generate {
  ^bb0(%i: index):
    %x = arith.index_cast %i : index to i32
    %r = func.call @twice_coded(%x) : (i32) -> i32
    tensor.yield %r : i32
  } : tensor<4xi32>
  %third = tensor.extract %coded[%c2] : tensor<4xi32>
  vector.print %third : i32
  // prints: 2468642

  // These look like CUDA's names, or like the launcher's own.
  %eleven = tir.call_extern(%ten) {name = "cudaAddOne"} : (i32) -> i32
  %twelve = tir.call_extern(%eleven) {name = "__add_one"} : (i32) -> i32
  %thirteen = tir.call_extern(%twelve) {name = "stream"} : (i32) -> i32
  %grown = arith.cmpi sgt, %thirteen, %ten : i32
  tir.call_extern(%grown) {name = "assert"} : (i1) -> ()
  vector.print %thirteen : i32
  // prints: 13
  return
}
