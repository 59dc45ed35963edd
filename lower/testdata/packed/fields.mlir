// Moves each field of a DLTensor on its own, for a C program that declares the structs itself.
!h = !tir.handle

// describe(to) fills the second of the tensors at `to` with constants.
func.func @describe(%args: !h, %codes: !h, %count: i32, %ret: !h, %ret_code: !h, %resource: !h) -> i32 attributes {tir.packed} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = tir.tvm_struct_get(%args, %c0) {field = "kTVMValueContent"} : (!h, index) -> !h
  %ndim = arith.constant -4 : i32
  %code = arith.constant 205 : i8
  %bits = tir.imm() {value = 206} : () -> ui8
  %lanes = arith.constant 60007 : i16
  %offset = arith.constant -8 : i64
  %id = arith.constant 9 : i32
  %type = arith.constant 10 : i32
  tir.tvm_struct_set(%t, %c1, %args) {field = "kArrData"} : (!h, index, !h) -> ()
  tir.tvm_struct_set(%t, %c1, %codes) {field = "kArrShape"} : (!h, index, !h) -> ()
  tir.tvm_struct_set(%t, %c1, %resource) {field = "kArrStrides"} : (!h, index, !h) -> ()
  tir.tvm_struct_set(%t, %c1, %ndim) {field = "kArrNDim"} : (!h, index, i32) -> ()
  tir.tvm_struct_set(%t, %c1, %code) {field = "kArrTypeCode"} : (!h, index, i8) -> ()
  tir.tvm_struct_set(%t, %c1, %bits) {field = "kArrTypeBits"} : (!h, index, ui8) -> ()
  tir.tvm_struct_set(%t, %c1, %lanes) {field = "kArrTypeLanes"} : (!h, index, i16) -> ()
  tir.tvm_struct_set(%t, %c1, %offset) {field = "kArrByteOffset"} : (!h, index, i64) -> ()
  tir.tvm_struct_set(%t, %c1, %id) {field = "kArrDeviceId"} : (!h, index, i32) -> ()
  tir.tvm_struct_set(%t, %c1, %type) {field = "kArrDeviceType"} : (!h, index, i32) -> ()
  %ok = arith.constant 0 : i32
  return %ok : i32
}

// __tvm_main__(from) gives the fields of the second tensor, by their numbers, to the function that is registered as "fields".
// It returns what another file's sum_scaled does for the first tensor.
func.func @__tvm_main__(%args: !h, %codes: !h, %count: i32, %ret: !h, %ret_code: !h, %resource: !h) -> i32 attributes {tir.packed} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = tir.tvm_struct_get(%args, %c0) {field = 12} : (!h, index) -> !h
  %0 = tir.tvm_struct_get(%t, %c1) {field = 0} : (!h, index) -> !h
  %1 = tir.tvm_struct_get(%t, %c1) {field = 1} : (!h, index) -> !h
  %2 = tir.tvm_struct_get(%t, %c1) {field = 2} : (!h, index) -> !h
  %3 = tir.tvm_struct_get(%t, %c1) {field = 3} : (!h, index) -> !h
  %4 = tir.tvm_struct_get(%t, %c1) {field = 4} : (!h, index) -> i32
  %5 = tir.tvm_struct_get(%t, %c1) {field = 5} : (!h, index) -> ui8
  %6 = tir.tvm_struct_get(%t, %c1) {field = 6} : (!h, index) -> i8
  %7 = tir.tvm_struct_get(%t, %c1) {field = 7} : (!h, index) -> ui16
  %8 = tir.tvm_struct_get(%t, %c1) {field = 8} : (!h, index) -> i64
  %9 = tir.tvm_struct_get(%t, %c1) {field = 9} : (!h, index) -> i32
  %10 = tir.tvm_struct_get(%t, %c1) {field = 10} : (!h, index) -> i32
  tir.tvm_call_packed(%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10) {name = "fields"} : (!h, !h, !h, !h, i32, ui8, i8, ui16, i64, i32, i32) -> ()
  %two = arith.constant 2.0 : f32
  %sum = tir.tvm_call_packed(%t, %two) {name = "sum_scaled"} : (!h, f32) -> f64
  tir.tvm_struct_set(%ret, %c0, %sum) {field = 12} : (!h, index, f64) -> ()
  %ok = arith.constant 0 : i32
  return %ok : i32
}

// Writes the same bytes as two types, on its own stack and in its result. An optimizer must see that they are one.
func.func @pun(%args: !tir.handle, %codes: !tir.handle, %count: i32, %ret: !tir.handle, %ret_code: !tir.handle, %resource: !tir.handle) -> i32
    attributes {tir.packed} {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i64
  %two = arith.constant 2 : i16
  %i = arith.index_cast %count : i32 to index
  %words = tir.tvm_stack_alloca() {kind = "shape", num = 2} : () -> memref<2xi64>
  %at = tir.address_of(%words, %c0) : (memref<2xi64>, index) -> !tir.handle
  %parts = tir.reinterpret(%at) : (!tir.handle) -> memref<8xi16>
  memref.store %one, %words[%c0] : memref<2xi64>
  memref.store %two, %parts[%i] : memref<8xi16>
  %mixed = memref.load %words[%c0] : memref<2xi64>
  %whole = tir.reinterpret(%ret) : (!tir.handle) -> memref<i64>
  %halves = tir.reinterpret(%ret) : (!tir.handle) -> memref<4xi16>
  memref.store %mixed, %whole[] : memref<i64>
  memref.store %two, %halves[%c0] : memref<4xi16>
  %again = memref.load %whole[] : memref<i64>
  %status = arith.trunci %again : i64 to i32
  return %status : i32
}
