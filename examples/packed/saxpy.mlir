// A packed function: saxpy(a, x, y) adds a * x to y, for a float and two DLTensors on the GPU.
// It checks its arguments, launches one kernel, and returns the number of elements. main.c calls it.
!handle = !tir.handle

// Fails unless %ok holds. The failure passes through all callers, up to the packed function.
func.func private @require(%ok: i1, %why: !handle) {
  %false = arith.constant false
  %broken = arith.cmpi eq, %ok, %false : i1
  scf.if %broken {
    tir.call_extern(%why) {name = "TVMAPISetLastError"} : (!handle) -> ()
    tir.tvm_throw_last_error() : () -> ()
  }
  return
}

// Views argument %i as a memref, after checking all that the memref's type promises.
func.func private @vector_at(%args: !handle, %code: i32, %i: index) -> memref<?xf32> {
  %c0 = arith.constant 0 : index
  %tensor_code = arith.constant 7 : i32
  %is_tensor = arith.cmpi eq, %code, %tensor_code : i32
  %not_tensor = tir.imm() {value = "saxpy: x and y must be DLTensors"} : () -> !handle
  call @require(%is_tensor, %not_tensor) : (i1, !handle) -> ()
  %t = tir.tvm_struct_get(%args, %i) {field = "kTVMValueContent"} : (!handle, index) -> !handle

  %kind = tir.tvm_struct_get(%t, %c0) {field = "kArrTypeCode"} : (!handle, index) -> i8
  %bits = tir.tvm_struct_get(%t, %c0) {field = "kArrTypeBits"} : (!handle, index) -> i8
  %lanes = tir.tvm_struct_get(%t, %c0) {field = "kArrTypeLanes"} : (!handle, index) -> i16
  %float_kind = arith.constant 2 : i8
  %float_bits = arith.constant 32 : i8
  %one_lane = arith.constant 1 : i16
  %is_float = arith.cmpi eq, %kind, %float_kind : i8
  %is_32 = arith.cmpi eq, %bits, %float_bits : i8
  %is_scalar = arith.cmpi eq, %lanes, %one_lane : i16
  %0 = arith.andi %is_float, %is_32 : i1
  %is_f32 = arith.andi %0, %is_scalar : i1
  %not_f32 = tir.imm() {value = "saxpy: x and y must hold float32"} : () -> !handle
  call @require(%is_f32, %not_f32) : (i1, !handle) -> ()

  %rank = tir.tvm_struct_get(%t, %c0) {field = "kArrNDim"} : (!handle, index) -> i32
  %strides = tir.tvm_struct_get(%t, %c0) {field = "kArrStrides"} : (!handle, index) -> !handle
  %offset = tir.tvm_struct_get(%t, %c0) {field = "kArrByteOffset"} : (!handle, index) -> i64
  %one = arith.constant 1 : i32
  %zero = arith.constant 0 : i64
  %is_vector = arith.cmpi eq, %rank, %one : i32
  %is_compact = tir.isnullptr(%strides) : (!handle) -> i1
  %is_whole = arith.cmpi eq, %offset, %zero : i64
  %1 = arith.andi %is_vector, %is_compact : i1
  %is_plain = arith.andi %1, %is_whole : i1
  %not_plain = tir.imm() {value = "saxpy: x and y must have one dimension, no strides and no offset"} : () -> !handle
  call @require(%is_plain, %not_plain) : (i1, !handle) -> ()

  %device = tir.tvm_struct_get(%t, %c0) {field = "kArrDeviceType"} : (!handle, index) -> i32
  %cuda = arith.constant 2 : i32
  %on_gpu = arith.cmpi eq, %device, %cuda : i32
  %not_on_gpu = tir.imm() {value = "saxpy: x and y must be on the GPU"} : () -> !handle
  call @require(%on_gpu, %not_on_gpu) : (i1, !handle) -> ()

  %shape_at = tir.tvm_struct_get(%t, %c0) {field = "kArrShape"} : (!handle, index) -> !handle
  %shape = tir.reinterpret(%shape_at) : (!handle) -> memref<1xindex>
  %n = memref.load %shape[%c0] : memref<1xindex>
  %data_at = tir.tvm_struct_get(%t, %c0) {field = "kArrData"} : (!handle, index) -> !handle
  %data = tir.reinterpret(%data_at, %n) : (!handle, index) -> memref<?xf32>
  return %data : memref<?xf32>
}

func.func @saxpy(%args: !handle, %codes_at: !handle, %count: i32, %ret: !handle, %ret_code_at: !handle, %resource: !handle) -> i32
    attributes {tir.packed} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %three = arith.constant 3 : i32
  %has_three = arith.cmpi eq, %count, %three : i32
  %not_three = tir.imm() {value = "saxpy takes a, x and y"} : () -> !handle
  call @require(%has_three, %not_three) : (i1, !handle) -> ()

  %codes = tir.reinterpret(%codes_at) : (!handle) -> memref<3xi32>
  %a_code = memref.load %codes[%c0] : memref<3xi32>
  %x_code = memref.load %codes[%c1] : memref<3xi32>
  %y_code = memref.load %codes[%c2] : memref<3xi32>
  %float_code = arith.constant 2 : i32
  %is_float = arith.cmpi eq, %a_code, %float_code : i32
  %not_float = tir.imm() {value = "saxpy: a must be a float"} : () -> !handle
  call @require(%is_float, %not_float) : (i1, !handle) -> ()
  %a_wide = tir.tvm_struct_get(%args, %c0) {field = "kTVMValueContent"} : (!handle, index) -> f64
  %a = arith.truncf %a_wide : f64 to f32
  %x = call @vector_at(%args, %x_code, %c1) : (!handle, i32, index) -> memref<?xf32>
  %y = call @vector_at(%args, %y_code, %c2) : (!handle, i32, index) -> memref<?xf32>
  %n = memref.dim %x, %c0 : memref<?xf32>
  %m = memref.dim %y, %c0 : memref<?xf32>
  %same_size = arith.cmpi eq, %n, %m : index
  %other_size = tir.imm() {value = "saxpy: x and y must have one size"} : () -> !handle
  call @require(%same_size, %other_size) : (i1, !handle) -> ()

  linalg.map ins(%x : memref<?xf32>) outs(%y : memref<?xf32>) (%xi: f32, %yi: f32) {
    %sum = math.fma %a, %xi, %yi : f32
    linalg.yield %sum : f32
  }

  %elements = arith.index_cast %n : index to i64
  tir.tvm_struct_set(%ret, %c0, %elements) {field = "kTVMValueContent"} : (!handle, index, i64) -> ()
  %ret_code = tir.reinterpret(%ret_code_at) : (!handle) -> memref<i32>
  %int_code = arith.constant 0 : i32
  memref.store %int_code, %ret_code[] : memref<i32>
  %success = arith.constant 0 : i32
  return %success : i32
}
