// Packed functions, and the ways in which they fail. packed_functions.cpp calls them, and prints each status.
!h = !tir.handle

// factorial(n) calls itself through the name table.
func.func private @factorial(%args: !h, %codes: !h, %count: i32, %ret: !h, %ret_code: !h, %resource: !h) -> i32 attributes {tir.packed} {
  %c0 = arith.constant 0 : index
  %ok = arith.constant 0 : i32
  %one = arith.constant 1 : i64
  %n = tir.tvm_struct_get(%args, %c0) {field = "kTVMValueContent"} : (!h, index) -> i64
  %more = arith.cmpi sgt, %n, %one : i64
  %product = scf.if %more -> i64 {
    %less = arith.subi %n, %one : i64
    %rest = tir.tvm_call_packed(%less) {name = "factorial"} : (i64) -> i64
    %whole = arith.muli %n, %rest : i64
    scf.yield %whole : i64
  } else {
    scf.yield %one : i64
  }
  tir.tvm_struct_set(%ret, %c0, %product) {field = "kTVMValueContent"} : (!h, index, i64) -> ()
  %code = tir.reinterpret(%ret_code) : (!h) -> memref<i32>
  memref.store %ok, %code[] : memref<i32>
  return %ok : i32
}

func.func private @four_floats(%at: !h) -> memref<4xf32> {
  %data = tir.reinterpret(%at) : (!h) -> memref<4xf32>
  return %data : memref<4xf32>
}

// Its loop stays on the host, so the data may be anywhere.
func.func @count_up(%args: !h, %codes: !h, %count: i32, %ret: !h, %ret_code: !h, %resource: !h) -> i32 attributes {tir.packed} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %one = arith.constant 1.0 : f32
  %data = call @four_floats(%resource) : (!h) -> memref<4xf32>
  scf.for %i = %c0 to %c4 step %c1 {
    %old = memref.load %data[%i] : memref<4xf32>
    %new = arith.addf %old, %one : f32
    memref.store %new, %data[%i] : memref<4xf32>
  }
  %ok = arith.constant 0 : i32
  return %ok : i32
}

// Its kernels need device memory, and a workspace whose size follows from the count.
func.func @add_count(%args: !h, %codes: !h, %count: i32, %ret: !h, %ret_code: !h, %resource: !h) -> i32 attributes {tir.packed} {
  %n = arith.index_cast %count : i32 to index
  %x = arith.sitofp %count : i32 to f32
  %data = tir.reinterpret(%resource, %n) : (!h, index) -> memref<?xf32>
  %scratch = memref.alloc(%n) : memref<?xf32>
  linalg.fill ins(%x : f32) outs(%scratch : memref<?xf32>)
  linalg.add ins(%data, %scratch : memref<?xf32>, memref<?xf32>) outs(%data : memref<?xf32>)
  memref.dealloc %scratch : memref<?xf32>
  %ok = arith.constant 0 : i32
  return %ok : i32
}

func.func private @give_up() -> i32 {
  %why = tir.imm() {value = "gave up"} : () -> !h
  tir.call_extern(%why) {name = "TVMAPISetLastError"} : (!h) -> ()
  tir.tvm_throw_last_error() : () -> ()
}

func.func private @fresh() -> memref<4xf32> {
  %m = memref.alloc() : memref<4xf32>
  return %m : memref<4xf32>
}

// Fails in the way that %how picks, while it holds three allocations. The C++ notes their addresses.
func.func @fragile(%how: i32) -> i32 {
  %own = memref.alloc() : memref<4xf32>
  %scoped = memref.alloca() : memref<4xf32>
  %given = call @fresh() : () -> memref<4xf32>
  tir.tvm_call_packed(%own, %scoped, %given) {name = "note"} : (memref<4xf32>, memref<4xf32>, memref<4xf32>) -> ()
  %index = arith.index_cast %how : i32 to index
  scf.index_switch %index
  case 1 {
    tir.tvm_call_packed() {name = "missing"} : () -> ()
    scf.yield
  }
  case 2 {
    %0 = func.call @give_up() : () -> i32
    scf.yield
  }
  case 3 {
    %0 = tir.tvm_call_packed(%how) {name = "factorial"} : (i32) -> f32
    scf.yield
  }
  case 4 {
    tir.tvm_call_packed() {name = "throws"} : () -> ()
    scf.yield
  }
  default {
  }
  %ok = arith.constant 0 : i32
  %on_error = arith.constant 42 : i32
  tir.tvm_check_return(%ok, %on_error, %how) : (i32, i32, i32) -> ()
  memref.dealloc %own : memref<4xf32>
  memref.dealloc %given : memref<4xf32>
  return %ok : i32
}

func.func @"fragile.packed"(%args: !h, %codes: !h, %count: i32, %ret: !h, %ret_code: !h, %resource: !h) -> i32 attributes {tir.packed} {
  %status = call @fragile(%count) : (i32) -> i32
  return %status : i32
}

// Unless it frees its allocation, the caller keeps that, even after a failure.
func.func @hand_over(%args: !h, %codes: !h, %count: i32, %ret: !h, %ret_code: !h, %resource: !h) -> i32 attributes {tir.packed} {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<4xf32>
  %unwanted = tir.isnullptr(%ret) : (!h) -> i1
  scf.if %unwanted {
    memref.dealloc %m : memref<4xf32>
  } else {
    %at = tir.address_of(%m, %c0) : (memref<4xf32>, index) -> !h
    tir.tvm_struct_set(%ret, %c0, %at) {field = "kTVMValueContent"} : (!h, index, !h) -> ()
  }
  tir.tvm_throw_last_error() : () -> ()
}

func.func @main() {
  %five = arith.constant 5 : i32
  %product = tir.tvm_call_packed(%five) {name = "factorial"} : (i32) -> i32
  // prints: 120
  vector.print %product : i32

  // A plain call gets the status, and goes on.
  %zero = arith.constant 0 : i64
  %two = arith.constant 2 : i32
  %null = tir.reinterpret(%zero) : (i64) -> !h
  %status = call @"fragile.packed"(%null, %null, %two, %null, %null, %null) : (!h, !h, i32, !h, !h, !h) -> i32
  // prints: -1
  vector.print %status : i32

  // The status, whether the last error is the expected one, and how many allocations are left.
  // prints: 0 1 0, -1 1 0, -1 1 0, -1 1 0, -1 1 0, 42 1 0
  // prints: throws 0 1 0
  // prints: handed over: -1 0
  // prints: on the host: 0, 2 3 4 5, -1 1
  // prints: on the device: 0, 0, 6 7 8 9
  tir.tvm_call_cpacked(%null) {name = "drive"} : (!h) -> ()
  return
}
