memref.global @w : memref<4xf32>
func.func private @g(!tir.handle, !tir.handle, i32, !tir.handle, !tir.handle, !tir.handle) -> i32 attributes {tir.packed}
func.func @f(%h: !tir.handle, %m: memref<8xf32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : i32
  %shape = tir.tvm_stack_alloca() {kind = "shape", num = 2} : () -> memref<2xi64>
  %codes = tir.tvm_stack_alloca() {kind = "arg_tcode", num = 3} : () -> memref<3xi32>
  %values = tir.tvm_stack_alloca() {kind = "arg_value", num = 3} : () -> !tir.handle
  %tensors = tir.tvm_stack_alloca() {kind = "array", num = 2} : () -> !tir.handle
  %none = tir.tvm_stack_alloca() {kind = "shape", num = 0} : () -> !tir.handle
  %sizes = tir.tvm_stack_make_shape(%c0, %c1) : (index, i32) -> !tir.handle
  %scalar = tir.tvm_stack_make_shape() : () -> !tir.handle
  %a = tir.tvm_stack_make_array(%m, %sizes, %shape, %c1) {ndim = 2, dtype = f32} : (memref<8xf32>, !tir.handle, memref<2xi64>, i32) -> !tir.handle
  %b = tir.tvm_stack_make_array(%m, %scalar, %none, %c1) {ndim = 0, dtype = vector<4xf32>, device_type = 13, device_id = 1} : (memref<8xf32>, !tir.handle, !tir.handle, i32) -> !tir.handle
  %c = tir.tvm_stack_make_array(%h, %h, %h, %c0) {ndim = 5, dtype = i4} : (!tir.handle, !tir.handle, !tir.handle, index) -> !tir.handle
  %second = tir.tvm_struct_get(%tensors, %c1) {field = "kArrAddr"} : (!tir.handle, i32) -> !tir.handle
  %bits = tir.tvm_struct_get(%a, %c0) {field = 6 : i8} : (!tir.handle, index) -> ui8
  tir.tvm_struct_set(%second, %c0, %bits) {field = "kArrTypeBits"} : (!tir.handle, index, ui8) -> ()
  %slot = tir.tvm_static_handle() : () -> !tir.handle
  tir.tvm_struct_set(%slot, %c0, %h) {field = 12} : (!tir.handle, index, !tir.handle) -> ()
  tir.tvm_call_packed() {name = "any.name at all"} : () -> ()
  %r0 = tir.tvm_call_packed(%c0, %bits, %a, %m) {name = "g"} : (index, ui8, !tir.handle, memref<8xf32>) -> f16
  %r1 = tir.tvm_call_cpacked(%r0, %h) {name = "g"} : (f16, !tir.handle) -> !tir.handle
  %r2 = tir.tvm_call_trace_packed(%h, %c1) {name = "log"} : (!tir.handle, i32) -> i32
  %r3 = tir.tvm_call_packed_lowered(%values, %codes) {name = "g", begin = 2, end = 2} : (!tir.handle, memref<3xi32>) -> i1
  tir.tvm_call_cpacked_lowered(%h, %h, %h) {name = "elsewhere", begin = 4, end = 9} : (!tir.handle, !tir.handle, !tir.handle) -> ()
  %r4 = tir.tvm_call_trace_packed_lowered(%values, %codes, %r0) {name = "log", begin = 0, end = 2} : (!tir.handle, memref<3xi32>, f16) -> f16
  %id = tir.tvm_context_id() : () -> i32
  %context = tir.tvm_thread_context(%r1) : (!tir.handle) -> !tir.handle
  %p = tir.lookup_param() {name = "w"} : () -> !tir.handle
  %q = tir.lookup_param() {name = "w"} : () -> memref<4xf32>
  scf.if %r3 {
    tir.tvm_check_return(%id, %c1, %r2) : (i32, i32, i32) -> ()
  }
  tir.tvm_throw_last_error() : () -> ()
}

// -----

func.func private @f(i32) -> i32 attributes {tir.packed} // error: type-mismatch a packed function must

// -----

func.func private @f(!tir.handle, !tir.handle, i32, !tir.handle, !tir.handle, !tir.handle) -> i32 attributes {tir.packed = false} // error: invalid-attribute no value

// -----

module attributes {tir.packed} { // error: invalid-attribute only a func.func
}

// -----

func.func @f() {
  %s = tir.tvm_stack_alloca() {kind = "shape", num = -1} : () -> !tir.handle // error: invalid-attribute
  return
}

// -----

func.func @f() {
  %s = tir.tvm_stack_alloca() {kind = "tensor", num = 1} : () -> !tir.handle // error: invalid-attribute
  return
}

// -----

func.func @f() {
  %s = tir.tvm_stack_alloca() {kind = "shape", num = 2} : () -> memref<3xi64> // error: type-mismatch memref<2xi64>
  return
}

// -----

func.func @f() {
  %s = tir.tvm_stack_alloca() {kind = "arg_value", num = 2} : () -> memref<2xi64> // error: type-mismatch
  return
}

// -----

func.func @f() {
  %s = tir.tvm_stack_alloca() {kind = "array", num = 100000} : () -> !tir.handle // warning: unsupported at most
  return
}

// -----

func.func @f() -> memref<2xi64> {
  %s = tir.tvm_stack_alloca() {kind = "shape", num = 2} : () -> memref<2xi64>
  return %s : memref<2xi64> // error: invalid-operand cannot be returned
}

// -----

func.func @f() -> !tir.handle {
  %s = tir.tvm_stack_make_shape() : () -> !tir.handle
  tir.ret(%s) : (!tir.handle) -> () // error: invalid-operand cannot be returned
}

// -----

func.func @f(%x: i16) {
  %s = tir.tvm_stack_make_shape(%x) : (i16) -> !tir.handle // error: invalid-type
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) -> !tir.handle {
  %t = tir.tvm_stack_make_array(%h, %h, %h, %i) {ndim = 1, dtype = f32} : (!tir.handle, !tir.handle, !tir.handle, index) -> !tir.handle
  return %t : !tir.handle // error: invalid-operand cannot be returned
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  %t = tir.tvm_stack_make_array(%h, %h, %h, %i) {ndim = -1, dtype = f32} : (!tir.handle, !tir.handle, !tir.handle, index) -> !tir.handle // error: invalid-attribute
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  %t = tir.tvm_stack_make_array(%h, %h, %h, %i) {ndim = 1, dtype = vector<2x2xf32>} : (!tir.handle, !tir.handle, !tir.handle, index) -> !tir.handle // error: invalid-attribute
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  %t = tir.tvm_stack_make_array(%h, %h, %h, %i) {ndim = 1, dtype = tf32} : (!tir.handle, !tir.handle, !tir.handle, index) -> !tir.handle // warning: unsupported no dtype
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  %s = tir.tvm_stack_make_shape(%i, %i) : (index, index) -> !tir.handle
  %t = tir.tvm_stack_make_array(%h, %s, %h, %i) {ndim = 1, dtype = f32} : (!tir.handle, !tir.handle, !tir.handle, index) -> !tir.handle // error: shape-mismatch 2 elements
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  %s = tir.tvm_stack_make_shape(%i, %i) : (index, index) -> !tir.handle
  %t = tir.tvm_stack_make_array(%h, %h, %s, %i) {ndim = 3, dtype = f32} : (!tir.handle, !tir.handle, !tir.handle, index) -> !tir.handle // error: shape-mismatch 2 elements
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index, %s: memref<2xi32>) {
  %t = tir.tvm_stack_make_array(%h, %s, %h, %i) {ndim = 2, dtype = f32} : (!tir.handle, memref<2xi32>, !tir.handle, index) -> !tir.handle // error: type-mismatch holds i32
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  %s = tir.tvm_stack_alloca() {kind = "arg_value", num = 2} : () -> !tir.handle
  %t = tir.tvm_stack_make_array(%h, %s, %h, %i) {ndim = 2, dtype = f32} : (!tir.handle, !tir.handle, !tir.handle, index) -> !tir.handle // error: type-mismatch TVMValue
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index, %m: memref<4xf32>) {
  %t = tir.tvm_stack_make_array(%m, %h, %h, %i) {ndim = 1, dtype = i32} : (memref<4xf32>, !tir.handle, !tir.handle, index) -> !tir.handle // error: type-mismatch holds f32
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index, %m: memref<4xf32>) {
  %c5 = arith.constant 5 : index
  %t = tir.tvm_stack_make_array(%m, %h, %h, %c5) {ndim = 1, dtype = f32} : (memref<4xf32>, !tir.handle, !tir.handle, index) -> !tir.handle // error: invalid-slice
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  %c2 = arith.constant 2 : index
  %t = tir.tvm_stack_make_array(%h, %h, %h, %c2) {ndim = 1, dtype = i4} : (!tir.handle, !tir.handle, !tir.handle, index) -> !tir.handle // error: invalid-operand must be 0
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  %x = tir.tvm_struct_get(%h, %i) {field = "kArrNDim"} : (!tir.handle, index) -> i64 // error: type-mismatch i32
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  %x = tir.tvm_struct_get(%h, %i) {field = "kTVMValueContent"} : (!tir.handle, index) -> f32 // error: type-mismatch i64, f64 or
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  %x = tir.tvm_struct_get(%h, %i) {field = "kArrNdim"} : (!tir.handle, index) -> i32 // error: invalid-attribute did you mean kArrNDim
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  %x = tir.tvm_struct_get(%h, %i) {field = "kArrKindBound_"} : (!tir.handle, index) -> i32 // error: invalid-attribute no field
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  %x = tir.tvm_struct_get(%h, %i) {field = 13} : (!tir.handle, index) -> i32 // error: invalid-attribute kTVMValueKindBound_
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  %x = tir.tvm_struct_get(%h, %i) {field = 14} : (!tir.handle, index) -> i32 // error: invalid-attribute no field 14
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  %s = tir.tvm_stack_alloca() {kind = "arg_value", num = 2} : () -> !tir.handle
  %x = tir.tvm_struct_get(%s, %i) {field = "kArrNDim"} : (!tir.handle, index) -> i32 // error: type-mismatch TVMValue
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  %s = tir.tvm_stack_alloca() {kind = "array", num = 2} : () -> !tir.handle
  %x = tir.tvm_struct_get(%s, %i) {field = 12} : (!tir.handle, index) -> i64 // error: type-mismatch DLTensor
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  %s = tir.tvm_stack_alloca() {kind = "array", num = 2} : () -> !tir.handle
  %c2 = arith.constant 2 : index
  %x = tir.tvm_struct_get(%s, %c2) {field = "kArrAddr"} : (!tir.handle, index) -> !tir.handle // error: invalid-slice no slot 2
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  tir.tvm_struct_set(%h, %i, %h) {field = "kArrAddr"} : (!tir.handle, index, !tir.handle) -> () // error: invalid-attribute cannot be set
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  tir.tvm_struct_set(%h, %i, %i) {field = "kArrByteOffset"} : (!tir.handle, index, index) -> () // error: type-mismatch i64 or ui64
  return
}

// -----

memref.global constant @w : memref<1xi64> = dense<0>
func.func @f(%h: !tir.handle, %i: index) {
  %c0 = arith.constant 0 : index
  %p = tir.lookup_param() {name = "w"} : () -> !tir.handle
  tir.tvm_struct_set(%p, %c0, %h) {field = 12} : (!tir.handle, index, !tir.handle) -> () // error: invalid-operand constant
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  %s = tir.tvm_static_handle() : () -> !tir.handle
  %c1 = arith.constant 1 : index
  tir.tvm_struct_set(%s, %c1, %h) {field = 12} : (!tir.handle, index, !tir.handle) -> () // error: invalid-slice no slot 1
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  %s = tir.tvm_static_handle(%h) : (!tir.handle) -> !tir.handle // error: count-mismatch
  return
}

// -----

func.func @f() -> !tir.handle {
  %s = tir.tvm_static_handle() : () -> !tir.handle
  return %s : !tir.handle // error: invalid-operand
}

// -----

func.func @f() {
  tir.tvm_call_packed() {name = ""} : () -> () // error: invalid-attribute
  return
}

// -----

func.func @f() {
  tir.tvm_call_packed() {name = "a\00b"} : () -> () // warning: unsupported zero byte
  return
}

// -----

func.func @f(%x: vector<4xf32>) {
  tir.tvm_call_packed(%x) {name = "g"} : (vector<4xf32>) -> () // error: invalid-type
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  tir.tvm_call_packed(%x) {name = "g"} : (tensor<4xf32>) -> () // error: invalid-type
  return
}

// -----

func.func @f(%x: memref<*xf32>) {
  tir.tvm_call_packed(%x) {name = "g"} : (memref<*xf32>) -> () // error: invalid-type
  return
}

// -----

func.func @f() {
  %r = tir.tvm_call_packed() {name = "g"} : () -> memref<4xf32> // error: invalid-type
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  gpu.launch blocks(%a, %b, %c) in (%d = %i, %e = %i, %f = %i) threads(%x, %y, %z) in (%u = %i, %v = %i, %w = %i) {
    tir.tvm_call_packed() {name = "g"} : () -> () // error: misplaced-op
    %id = tir.tvm_context_id() : () -> i32
    %n = tir.tvm_struct_get(%h, %i) {field = 4} : (!tir.handle, index) -> i32
    gpu.terminator
  }
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  tir.tvm_call_cpacked(%h) {name = "a.b"} : (!tir.handle) -> () // error: invalid-attribute C identifier
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  tir.tvm_call_cpacked(%i) {name = "g"} : (index) -> () // error: invalid-type
  return
}

// -----

func.func private @g(!tir.handle, !tir.handle, i32, !tir.handle, !tir.handle, !tir.handle) -> i32
func.func @f(%h: !tir.handle, %i: index) {
  tir.tvm_call_cpacked(%h) {name = "g"} : (!tir.handle) -> () // error: invalid-symbol tir.packed
  return
}

// -----

func.func private @g(!tir.handle, !tir.handle, i32, !tir.handle, !tir.handle, !tir.handle) -> i32
func.func @f(%h: !tir.handle, %i: index) {
  tir.tvm_call_cpacked_lowered(%h, %h, %h) {name = "g", begin = 0, end = 0} : (!tir.handle, !tir.handle, !tir.handle) -> () // error: invalid-symbol tir.packed
  return
}

// -----

func.func @f() {
  %r = tir.tvm_call_trace_packed() {name = "g"} : () -> i32 // error: count-mismatch
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  %r = tir.tvm_call_trace_packed(%i) {name = "g"} : (index) -> i32 // error: type-mismatch
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index, %m: memref<4xf32>) {
  %r = tir.tvm_call_trace_packed(%m, %i) {name = "g"} : (memref<4xf32>, index) -> index // error: invalid-operand DLTensor
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  %x = tir.tvm_struct_get(%h, %i) {field = 0} : (!tir.handle, index) -> !tir.handle
  %r = tir.tvm_call_trace_packed(%x) {name = "g"} : (!tir.handle) -> !tir.handle // error: invalid-operand DLTensor
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  tir.tvm_call_packed_lowered(%h, %h) {name = "g", begin = 2, end = 1} : (!tir.handle, !tir.handle) -> () // error: invalid-attribute at most
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  tir.tvm_call_packed_lowered(%h, %h) {name = "g", begin = -1, end = 1} : (!tir.handle, !tir.handle) -> () // error: invalid-attribute
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  %s = tir.tvm_stack_alloca() {kind = "arg_value", num = 2} : () -> !tir.handle
  tir.tvm_call_packed_lowered(%s, %h) {name = "g", begin = 0, end = 2} : (!tir.handle, !tir.handle) -> () // error: invalid-slice no slot 2
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  %s = tir.tvm_stack_alloca() {kind = "arg_tcode", num = 2} : () -> memref<2xi32>
  tir.tvm_call_packed_lowered(%h, %s) {name = "g", begin = 0, end = 2} : (!tir.handle, memref<2xi32>) -> () // error: invalid-slice
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  %s = tir.tvm_stack_alloca() {kind = "shape", num = 2} : () -> !tir.handle
  tir.tvm_call_packed_lowered(%s, %h) {name = "g", begin = 0, end = 1} : (!tir.handle, !tir.handle) -> () // error: type-mismatch TVMValue
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  %s = tir.tvm_stack_alloca() {kind = "arg_value", num = 2} : () -> !tir.handle
  tir.tvm_call_packed_lowered(%h, %s) {name = "g", begin = 0, end = 1} : (!tir.handle, !tir.handle) -> () // error: type-mismatch type codes
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  %r = tir.tvm_call_trace_packed_lowered(%h, %h, %i) {name = "g", begin = 1, end = 1} : (!tir.handle, !tir.handle, index) -> index // error: invalid-attribute needs an argument
  return
}

// -----

func.func @f(%s: i32) {
  tir.tvm_check_return(%s, %s, %s) : (i32, i32, i32) -> () // error: type-mismatch returns ()
  return
}

// -----

func.func @f(%s: i32) -> i32 {
  scf.execute_region {
    tir.tvm_check_return(%s, %s, %s) : (i32, i32, i32) -> () // error: misplaced-op
    scf.yield
  }
  return %s : i32
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  scf.parallel (%j) = (%i) to (%i) step (%i) {
    tir.tvm_throw_last_error() : () -> () // error: misplaced-op
  }
  return
}

// -----

func.func @f() {
  %id = tir.tvm_context_id() : () -> i64 // error: invalid-type
  return
}

// -----

func.func @f(%h: !tir.handle, %i: index) {
  %c = tir.tvm_thread_context(%h) : (!tir.handle) -> !tir.handle // error: invalid-operand not the result
  return
}

// -----

func.func @f() {
  %a = tir.tvm_call_packed() {name = "g"} : () -> !tir.handle
  %first = tir.tvm_thread_context(%a) : (!tir.handle) -> !tir.handle
  %n = tir.reinterpret(%first) : (!tir.handle) -> i64
  %b = tir.tvm_call_packed(%n) {name = "g"} : (i64) -> !tir.handle
  %second = tir.tvm_thread_context(%b) : (!tir.handle) -> !tir.handle // error: invalid-operand depends on
  return
}

// -----

memref.global @weights : memref<4xf32>
func.func @f() {
  %p = tir.lookup_param() {name = "wieghts"} : () -> !tir.handle // error: undefined-symbol
  return
}

// -----

func.func @f() {
  %p = tir.lookup_param() {name = "f"} : () -> !tir.handle // error: invalid-symbol
  return
}

// -----

memref.global @w : memref<4xf32>
func.func @f() {
  %p = tir.lookup_param() {name = "w"} : () -> memref<5xf32> // error: type-mismatch
  return
}

// -----

memref.global @a.b : memref<4xf32>
func.func @f() {
  %p = tir.lookup_param() {name = "a.b"} : () -> !tir.handle // warning: unsupported __tvm_param__
  return
}

// -----

func.func @f(%i: i32) {
  tir.call_extern(%i) {name = "TVMAPISetLastError"} : (i32) -> () // warning: unsupported declares it as
  return
}
