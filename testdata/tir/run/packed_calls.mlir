// The callers of packed functions. Those in packed_calls.cpp print what they are given.
!h = !tir.handle

memref.global "private" constant @weights : memref<4xf32> = dense<[1.0, 2.0, 3.0, 4.5]>
memref.global "private" @counts : memref<3xi32> = dense<7>
memref.global "private" constant @sizes : memref<2xi64> = dense<[2, 2]>
memref.global @bias : memref<2xf64>

func.func private @echo(!h, !h, i32, !h, !h, !h) -> i32 attributes {tir.packed}

func.func private @packing(%null: !h) {
  %true = arith.constant true
  %minus = arith.constant -3 : i8
  %large = tir.imm() {value = 250} : () -> ui8
  %index = arith.constant 5000000000 : index
  %half = arith.constant 1.5 : f16
  %single = arith.constant -0.25 : f32
  %text = tir.imm() {value = "a \"b\" ??/"} : () -> !h
  // prints: 0:1 0:-3 0:250 0:5000000000 2:1.5 2:-0.25 11:9 3:0
  tir.tvm_call_packed(%true, %minus, %large, %index, %half, %single, %text, %null) {name = "show \"all\"\0A*/"} : (i1, i8, ui8, index, f16, f32, !h, !h) -> ()

  // Each result is narrowed from its member.
  %wide = arith.constant 4294967554 : i64
  %byte = tir.tvm_call_packed(%wide) {name = "echo"} : (i64) -> i8
  %flag = tir.tvm_call_cpacked(%wide, %null) {name = "echo"} : (i64, !h) -> i1
  %third = arith.constant 2049.0 : f64
  %rounded = tir.tvm_call_packed(%third) {name = "echo"} : (f64) -> f16
  %nothing = tir.tvm_call_packed() {name = "echo"} : () -> !h
  %same = tir.tvm_call_packed(%text) {name = "echo"} : (!h) -> !h
  %is_null = tir.isnullptr(%nothing) : (!h) -> i1
  %is_text = tir.isnullptr(%same) : (!h) -> i1
  // prints: 0:2 0:1 2:2048 0:1 0:0 resource 1
  tir.tvm_call_cpacked(%byte, %flag, %rounded, %is_null, %is_text, %text) {name = "show"} : (i8, i1, f16, i1, i1, !h) -> ()

  // show returns nothing, and echo its first argument.
  // prints: 0:-3 2:-0.25
  %kept = tir.tvm_call_trace_packed(%minus, %single) {name = "show"} : (i8, f32) -> f32
  %replaced = tir.tvm_call_trace_packed(%index, %minus) {name = "echo"} : (index, i8) -> i8
  // prints: -0.25 0
  vector.print %kept : f32
  vector.print %replaced : i8
  return
}

func.func private @slots(%null: !h) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %values = tir.tvm_stack_alloca() {kind = "arg_value", num = 4} : () -> !h
  %codes = tir.tvm_stack_alloca() {kind = "arg_tcode", num = 4} : () -> memref<4xi32>
  %int_code = arith.constant 0 : i32
  %float_code = arith.constant 2 : i32
  %nine = arith.constant 9 : i64
  %pi = arith.constant 3.25 : f64
  tir.tvm_struct_set(%values, %c1, %nine) {field = "kTVMValueContent"} : (!h, index, i64) -> ()
  tir.tvm_struct_set(%values, %c2, %pi) {field = "kTVMValueContent"} : (!h, index, f64) -> ()
  memref.store %int_code, %codes[%c1] : memref<4xi32>
  memref.store %float_code, %codes[%c2] : memref<4xi32>
  %a = tir.tvm_call_packed_lowered(%values, %codes) {name = "echo", begin = 1, end = 3} : (!h, memref<4xi32>) -> i32
  %b = tir.tvm_call_cpacked_lowered(%values, %codes, %null) {name = "echo", begin = 2, end = 3} : (!h, memref<4xi32>, !h) -> f32
  %landed = tir.tvm_struct_get(%values, %c3) {field = "kTVMValueContent"} : (!h, index) -> f64
  %code = memref.load %codes[%c3] : memref<4xi32>
  // The float's code is still in slot 3, and must not be taken for the trace's result.
  // prints: 0:9 2:3.25
  %c = tir.tvm_call_trace_packed_lowered(%values, %codes, %nine) {name = "show", begin = 1, end = 3} : (!h, memref<4xi32>, i64) -> i64
  // prints: 0:9 2:3.25 2:3.25 0:2 0:9
  tir.tvm_call_packed(%a, %b, %landed, %code, %c) {name = "show"} : (i32, f32, f64, i32, i64) -> ()
  return
}

// A tensor is shown as device, dtype, shape, strides, byte offset, and its elements if the host may read them.
func.func private @tensors(%null: !h, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : i32
  %w = tir.lookup_param() {name = "weights"} : () -> !h
  %shape = tir.tvm_stack_make_shape(%c2) : (i32) -> !h
  %t = tir.tvm_stack_make_array(%w, %shape, %shape, %c1) {ndim = 1, dtype = f32, device_type = 1} : (!h, !h, !h, index) -> !h
  %sizes = memref.get_global @sizes : memref<2xi64>
  %square = tir.tvm_stack_make_array(%w, %sizes, %null, %c0) {ndim = 2, dtype = f32, device_type = 13} : (!h, memref<2xi64>, !h, index) -> !h
  %scalar = tir.tvm_stack_make_shape() : () -> !h
  %pairs = tir.tvm_stack_make_array(%null, %scalar, %null, %n) {ndim = 0, dtype = vector<2xf8E5M2>, device_id = 3} : (!h, !h, !h, index) -> !h
  // prints: 7: 1 0, 2 32 1, 2, 2, 4, 2 4.5
  // prints: 7: 13 0, 2 32 1, 2 2, 0, 1 2 3 4.5
  // prints: 7: 2 3, 12 8 2, 6
  tir.tvm_call_packed(%t, %square, %pairs) {name = "show"} : (!h, !h, !h) -> ()

  // The callee reads what a kernel has written, and a kernel of the callee's is done when it returns.
  %m = memref.alloc(%n) : memref<?x4xf32>
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%m : memref<?x4xf32>) {
  ^bb0(%old: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %at = affine.apply affine_map<(i, j) -> (10 * i + j)>(%i, %j)
    %whole = arith.index_cast %at : index to i32
    %x = arith.sitofp %whole : i32 to f32
    linalg.yield %x : f32
  }
  %corner = memref.subview %m[1, 1] [2, 2] [1, 2] : memref<?x4xf32> to memref<2x2xf32, strided<[4, 2], offset: 5>>
  // prints: 7: 13 0, 2 32 1, 2 2, 4 2, 0, 11 13 21 23
  tir.tvm_call_packed(%corner) {name = "show"} : (memref<2x2xf32, strided<[4, 2], offset: 5>>) -> ()
  tir.tvm_call_cpacked(%m, %null) {name = "negate_later"} : (memref<?x4xf32>, !h) -> ()
  %negated = memref.load %m[%c1, %c1] : memref<?x4xf32>
  // prints: -11
  vector.print %negated : f32
  memref.dealloc %m : memref<?x4xf32>

  // What a trip puts on the stack outlasts the loop.
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%old = %null) -> !h {
    %trip_shape = tir.tvm_stack_make_shape(%i) : (index) -> !h
    %trip = tir.tvm_stack_make_array(%w, %trip_shape, %null, %c0) {ndim = 1, dtype = f32, device_type = 1} : (!h, !h, !h, index) -> !h
    scf.yield %trip : !h
  }
  %as_tensor = tir.tvm_struct_get(%last, %c0) {field = "kArrAddr"} : (!h, index) -> !h
  %stacked = tir.tvm_stack_alloca() {kind = "shape", num = 1} : () -> memref<1xi64>
  %bits = memref.alloca() : memref<i1>
  // prints: 7: 1 0, 2 32 1, 2, 0, 1 2
  // prints: 7: 1 0, 0 64 1, 1, 0
  // prints: 7: 13 0, 1 1 1, 0
  tir.tvm_call_packed(%as_tensor, %stacked, %bits) {name = "show"} : (!h, memref<1xi64>, memref<i1>) -> ()
  return
}

// Kernels and the host see one copy of a parameter, under both its names.
func.func private @parameters() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %counts = tir.lookup_param() {name = "counts"} : () -> memref<3xi32>
  %global = memref.get_global @counts : memref<3xi32>
  linalg.add ins(%counts, %counts : memref<3xi32>, memref<3xi32>) outs(%global : memref<3xi32>)
  %doubled = memref.load %counts[%c1] : memref<3xi32>
  %bias = tir.lookup_param() {name = "bias"} : () -> memref<2xf64>
  %second = memref.load %bias[%c1] : memref<2xf64>
  // prints: 14 0.75
  vector.print %doubled : i32
  vector.print %second : f64
  return
}

func.func private @count_calls() -> i64 {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i64
  %slot = tir.tvm_static_handle() : () -> !h
  %other = tir.tvm_static_handle() : () -> !h
  %old = tir.tvm_struct_get(%slot, %c0) {field = "kTVMValueContent"} : (!h, index) -> i64
  %new = arith.addi %old, %one : i64
  tir.tvm_struct_set(%slot, %c0, %new) {field = "kTVMValueContent"} : (!h, index, i64) -> ()
  tir.tvm_struct_set(%other, %c0, %old) {field = "kTVMValueContent"} : (!h, index, i64) -> ()
  return %new : i64
}

// next_context returns the number of its calls so far.
func.func private @contexts(%yes: i1) {
  %id = tir.tvm_context_id() : () -> i32
  %zero = arith.constant 0 : i32
  %zero_again = arith.constant 0 : i32
  scf.if %yes {
    %0 = tir.tvm_call_packed(%zero) {name = "next_context"} : (i32) -> !h
    %inner = tir.tvm_thread_context(%0) : (!h) -> !h
  }
  %1 = tir.tvm_call_packed(%zero) {name = "next_context"} : (i32) -> !h
  %first = tir.tvm_thread_context(%1) : (!h) -> !h
  %unmarked = tir.tvm_call_packed(%zero) {name = "next_context"} : (i32) -> !h
  scf.if %yes {
    %2 = tir.tvm_call_packed(%zero_again) {name = "next_context"} : (i32) -> !h
    %reused = tir.tvm_thread_context(%2) : (!h) -> !h
    %3 = tir.tvm_call_packed(%yes) {name = "next_context"} : (i1) -> !h
    %unequal = tir.tvm_thread_context(%3) : (!h) -> !h
    // prints: 0:0 3:2 3:3 3:2 3:4
    tir.tvm_call_packed(%id, %first, %unmarked, %reused, %unequal) {name = "show"} : (i32, !h, !h, !h, !h) -> ()
  }
  return
}

func.func private @room(%first: i1) -> (i1, memref<18xi64>) {
  %room = scf.if %first -> memref<18xi64> {
    %one = memref.alloc() : memref<18xi64>
    scf.yield %one : memref<18xi64>
  } else {
    %other = memref.alloc() : memref<18xi64>
    scf.yield %other : memref<18xi64>
  }
  return %first, %room : i1, memref<18xi64>
}

// A kernel fills the structs, in memory that the host then reads.
func.func private @on_device(%yes: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %same, %room = call @room(%yes) : (i1) -> (i1, memref<18xi64>)
  %tensors = tir.address_of(%room, %c0) : (memref<18xi64>, index) -> !h
  scf.parallel (%i) = (%c0) to (%c3) step (%c1) {
    %rank = arith.index_cast %i : index to i32
    tir.tvm_struct_set(%tensors, %i, %rank) {field = "kArrNDim"} : (!h, index, i32) -> ()
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%x, %y, %z) in (%sx = %c3, %sy = %c1, %sz = %c1) {
    %own = tir.tvm_struct_get(%tensors, %x) {field = "kArrAddr"} : (!h, index) -> !h
    %rank = tir.tvm_struct_get(%own, %c0) {field = "kArrNDim"} : (!h, index) -> i32
    %id = tir.tvm_context_id() : () -> i32
    %less = arith.subi %id, %rank : i32
    tir.tvm_struct_set(%own, %c0, %less) {field = "kArrDeviceId"} : (!h, index, i32) -> ()
    gpu.terminator
  }
  %c2 = arith.constant 2 : index
  %id = tir.tvm_struct_get(%tensors, %c2) {field = "kArrDeviceId"} : (!h, index) -> i32
  // prints: -2
  vector.print %id : i32

  // A copy to the stack is done before the host reads it. Word 13 holds the last tensor's device, with its id on top.
  %c13 = arith.constant 13 : index
  %c32 = arith.constant 32 : i64
  %words = tir.tvm_stack_alloca() {kind = "shape", num = 18} : () -> memref<18xi64>
  gpu.memcpy %words, %room : memref<18xi64>, memref<18xi64>
  %device = memref.load %words[%c13] : memref<18xi64>
  %top = arith.shrsi %device, %c32 : i64
  // prints: -2
  vector.print %top : i64
  memref.dealloc %room : memref<18xi64>
  return
}

// What a function loads from its stack, it may return.
func.func private @code_of(%null: !h) -> i32 {
  %c0 = arith.constant 0 : index
  %values = tir.tvm_stack_alloca() {kind = "arg_value", num = 1} : () -> !h
  %codes = tir.tvm_stack_alloca() {kind = "arg_tcode", num = 1} : () -> memref<1xi32>
  tir.tvm_call_cpacked_lowered(%values, %codes, %null) {name = "__tvm_seven", begin = 0, end = 0} : (!h, memref<1xi32>, !h) -> ()
  %errno = memref.load %codes[%c0] : memref<1xi32>
  // prints: 7
  return %errno : i32
}

func.func private @vectors(%null: !h, %n: index) {
  %c1 = arith.constant 1 : index
  %m = memref.alloca(%n) : memref<?x2xvector<4xi16>>
  %shape = tir.tvm_stack_make_shape(%n) : (index) -> !h
  %t = tir.tvm_stack_make_array(%m, %shape, %null, %c1) {ndim = 1, dtype = vector<4xi16>} : (memref<?x2xvector<4xi16>>, !h, !h, index) -> !h
  // prints: 7: 13 0, 0 16 4, 3 2, 0
  // prints: 7: 2 0, 0 16 4, 3, 8
  tir.tvm_call_packed(%m, %t) {name = "show"} : (memref<?x2xvector<4xi16>>, !h) -> ()
  return
}

func.func @main() {
  %zero = arith.constant 0 : i64
  %c3 = arith.constant 3 : index
  %true = arith.constant true
  %null = tir.reinterpret(%zero) : (i64) -> !h
  call @packing(%null) : (!h) -> ()
  call @slots(%null) : (!h) -> ()
  call @tensors(%null, %c3) : (!h, index) -> ()
  call @parameters() : () -> ()
  call @contexts(%true) : (i1) -> ()
  call @on_device(%true) : (i1) -> ()
  %code = call @code_of(%null) : (!h) -> i32
  vector.print %code : i32
  call @vectors(%null, %c3) : (!h, index) -> ()
  %0 = call @count_calls() : () -> i64
  %1 = call @count_calls() : () -> i64
  // prints: 2
  vector.print %1 : i64
  return
}
