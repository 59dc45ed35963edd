// Host control flow that carries scalars and tensors, and launchers that touch device memory.
!row = tensor<5xi32>

func.func @fibonacci(%n: index) -> (i64, i64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %pair:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %zero, %b = %one) -> (i64, i64) {
    %sum = arith.addi %a, %b : i64
    scf.yield %sum, %a : i64, i64
  }
  return %pair#0, %pair#1 : i64, i64
}

func.func private @gcd(%x: i32, %y: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %last:2 = scf.while (%a = %x, %b = %y) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi ne, %b, %zero : i32
    scf.condition(%more) %a, %b : i32, i32
  } do {
  ^bb0(%a: i32, %b: i32):
    %rest = arith.remui %a, %b : i32
    scf.yield %b, %rest : i32, i32
  }
  return %last#0 : i32
}

// The two tensors swap places on each trip, and one passes through a branch.
func.func @shuffle(%x: !row, %y: !row, %n: index) -> (!row, !row, !row) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : i32
  %end:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x, %b = %y) -> (!row, !row) {
    %head = tensor.extract %b[%i] : !row
    %large = arith.cmpi sgt, %head, %c9 : i32
    %next = scf.if %large -> !row {
      %divisors = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%b : !row) {
      ^bb0(%value: i32):
        %0 = func.call @gcd(%value, %head) : (i32, i32) -> i32
        linalg.yield %0 : i32
      } -> !row
      scf.yield %divisors : !row
    } else {
      %sum = arith.addi %a, %b : !row
      %marked = tensor.insert %c9 into %sum[%i] : !row
      scf.yield %marked : !row
    }
    scf.yield %next, %a : !row, !row
  }
  return %end#0, %end#1, %x : !row, !row, !row
}

// The size of the temporary depends on data, so it cannot be in the workspace.
func.func @add_ones(%cell: memref<index>) {
  %n = memref.load %cell[] : memref<index>
  %c1 = arith.constant 1 : index
  %ones = tensor.splat %c1[%n] : tensor<?xindex>
  %start = tensor.from_elements %n : tensor<index>
  %total = linalg.reduce { arith.addi } ins(%ones : tensor<?xindex>) outs(%start : tensor<index>) dimensions = [0]
  %0 = tensor.extract %total[] : tensor<index>
  memref.store %0, %cell[] : memref<index>
  return
}

func.func private @show(%row: !row) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  vector.print punctuation <open>
  scf.for %i = %c0 to %c5 step %c1 {
    %0 = tensor.extract %row[%i] : !row
    vector.print %0 : i32 punctuation <comma>
  }
  vector.print str "100% done\n"
  return
}

func.func @main() {
  %c4 = arith.constant 4 : index
  %c100 = arith.constant 100 : index
  %pair:2 = call @fibonacci(%c100) : (index) -> (i64, i64)
  vector.print %pair#0 : i64
  vector.print %pair#1 : i64

  %x = arith.constant dense<[12, 18, 7, 30, 5]> : !row
  %y = arith.constant dense<[1, 20, 3, 40, 5]> : !row
  %rows:3 = call @shuffle(%x, %y, %c4) : (!row, !row, index) -> (!row, !row, !row)
  call @show(%rows#0) : (!row) -> ()
  call @show(%rows#1) : (!row) -> ()
  call @show(%rows#2) : (!row) -> ()

  %cell = memref.alloc() : memref<index>
  memref.store %c100, %cell[] : memref<index>
  call @add_ones(%cell) : (memref<index>) -> ()
  %doubled = memref.load %cell[] : memref<index>
  %0 = affine.apply affine_map<(n)[m] -> ((m - n) floordiv 3 + (m - n) mod 3 * 1000 + n ceildiv 7)>(%doubled)[%c4]
  %1 = affine.min affine_map<(n) -> (n, 5000)>(%0)
  vector.print %1 : index
  memref.dealloc %cell : memref<index>
  return
}
