// Host code runs in order: after the work that a C function has queued, and trip by trip in a parallel loop.
!h = !tir.handle

func.func private @clear(%m: memref<4xi32>) {
  %zero = arith.constant 0 : i32
  %bytes = arith.constant 16 : i64
  %no_bits = arith.constant 0 : i64
  %default_stream = tir.reinterpret(%no_bits) : (i64) -> !h
  %status = tir.call_extern(%m, %zero, %bytes, %default_stream) {name = "cudaMemsetAsync"} : (memref<4xi32>, i32, i64, !h) -> i32
  return
}

func.func private @tally(%n: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %end = arith.index_cast %n : i64 to index
  %sum = scf.parallel (%i) = (%c0) to (%end) step (%c1) init (%n) -> i64 {
    %shape = tir.tvm_stack_make_shape(%i) : (index) -> !h
    %sizes = tir.reinterpret(%shape) : (!h) -> memref<i64>
    %size = memref.load %sizes[] : memref<i64>
    scf.reduce(%size : i64) {
    ^bb0(%a: i64, %b: i64):
      %both = arith.addi %a, %b : i64
      scf.reduce.return %both : i64
    }
  }
  return %sum : i64
}

func.func @main() {
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %m = memref.alloca() : memref<4xi32>
  memref.store %one, %m[%c1] : memref<4xi32>
  call @clear(%m) : (memref<4xi32>) -> ()
  %cleared = memref.load %m[%c1] : memref<4xi32>
  // prints: 0
  vector.print %cleared : i32

  %five = arith.constant 5 : i64
  %sum = call @tally(%five) : (i64) -> i64
  // prints: 15
  vector.print %sum : i64
  return
}
