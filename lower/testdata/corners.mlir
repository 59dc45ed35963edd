// Indices that are easy to compute in too few bits, and ops whose outputs differ in shape or order.

#same = affine_map<(i) -> (i)>
#rows = affine_map<(i, j) -> (i, j)>
#columns = affine_map<(i, j) -> (j, i)>
#row = affine_map<(i, j) -> (i)>
!square = memref<40x40xi64>

func.func @count(%n: index) -> tensor<?xi64> {
  %numbers = tensor.generate %n {
  ^bb0(%i: index):
    %0 = arith.index_cast %i : index to i64
    tensor.yield %0 : i64
  } : tensor<?xi64>
  return %numbers : tensor<?xi64>
}

func.func @show(%x: tensor<?xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %n = tensor.dim %x, %c0 : tensor<?xi64>
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%so_far = %zero) -> i64 {
    %0 = tensor.extract %x[%i] : tensor<?xi64>
    %1 = arith.addi %so_far, %0 : i64
    scf.yield %1 : i64
  }
  vector.print %sum : i64
  return
}

// A size fits 32 bits, and what is computed from it does not.
func.func @scale_size(%x: tensor<?xi64>) -> tensor<?xi64> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xi64>
  %scaled = linalg.generic {indexing_maps = [#same], iterator_types = ["parallel"]} outs(%x : tensor<?xi64>) {
  ^bb0(%old: i64):
    %0 = affine.apply affine_map<()[s] -> (s * 1000000)>()[%n]
    %1 = arith.index_cast %0 : index to i64
    linalg.yield %1 : i64
  } -> tensor<?xi64>
  return %scaled : tensor<?xi64>
}

func.func @hash(%x: tensor<?xi64>) -> tensor<?xi64> {
  %picked = linalg.generic {indexing_maps = [affine_map<(i) -> (i * 1000003 mod 1000)>, #same], iterator_types = ["parallel"]}
      ins(%x : tensor<?xi64>) outs(%x : tensor<?xi64>) {
  ^bb0(%0: i64, %old: i64):
    linalg.yield %0 : i64
  } -> tensor<?xi64>
  return %picked : tensor<?xi64>
}

// A 64-bit coordinate that may be negative is divided by a 32-bit size.
func.func @pad_slice(%x: tensor<?x?xi64>, %n: index) -> tensor<?xi64> {
  %one = arith.constant 1 : i64
  %slice = tensor.extract_slice %x[0, 0] [3, %n] [1, 1] : tensor<?x?xi64> to tensor<3x?xi64>
  %flat = tensor.collapse_shape %slice [[0, 1]] : tensor<3x?xi64> into tensor<?xi64>
  %padded = tensor.pad %flat low[%n] high[2] {
  ^bb0(%i: index):
    tensor.yield %one : i64
  } : tensor<?xi64> to tensor<?xi64>
  return %padded : tensor<?xi64>
}

// The sizes of the results are equal, but one is spelled 2 * a and the other 4 * b.
func.func @sum_twice(%x: tensor<?x50xi64>, %a: tensor<?x2xi64>, %b: tensor<?x4xi64>) -> (tensor<?xi64>, tensor<?xi64>) {
  %flat_a = tensor.collapse_shape %a [[0, 1]] : tensor<?x2xi64> into tensor<?xi64>
  %flat_b = tensor.collapse_shape %b [[0, 1]] : tensor<?x4xi64> into tensor<?xi64>
  %sums:2 = linalg.generic {indexing_maps = [#rows, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<?x50xi64>) outs(%flat_a, %flat_b : tensor<?xi64>, tensor<?xi64>) {
  ^bb0(%0: i64, %first: i64, %second: i64):
    %1 = arith.addi %first, %0 : i64
    %2 = arith.xori %second, %0 : i64
    linalg.yield %1, %2 : i64, i64
  } -> (tensor<?xi64>, tensor<?xi64>)
  return %sums#0, %sums#1 : tensor<?xi64>, tensor<?xi64>
}

func.func @update_crosswise(%a: !square, %b: !square) {
  linalg.generic {indexing_maps = [#rows, #columns], iterator_types = ["parallel", "parallel"]} outs(%a, %b : !square, !square) {
  ^bb0(%x: i64, %y: i64):
    %0 = arith.addi %x, %y : i64
    %1 = arith.addi %0, %x : i64
    linalg.yield %0, %1 : i64, i64
  }
  return
}

// Only the workspace needs the size of the second result.
func.func @ignore_sum(%x: tensor<?x50xi64>, %a: tensor<?x2xi64>, %b: tensor<?x4xi64>) {
  %sums:2 = call @sum_twice(%x, %a, %b) : (tensor<?x50xi64>, tensor<?x2xi64>, tensor<?x4xi64>) -> (tensor<?xi64>, tensor<?xi64>)
  return
}

func.func @main() {
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c25 = arith.constant 25 : index
  %c50 = arith.constant 50 : index
  %c100 = arith.constant 100 : index
  %c5000 = arith.constant 5000 : index
  %long = call @count(%c5000) : (index) -> tensor<?xi64>
  %scaled = call @scale_size(%long) : (tensor<?xi64>) -> tensor<?xi64>
  call @show(%scaled) : (tensor<?xi64>) -> ()
  %picked = call @hash(%long) : (tensor<?xi64>) -> tensor<?xi64>
  call @show(%picked) : (tensor<?xi64>) -> ()

  %x = tensor.expand_shape %long [[0, 1]] output_shape [%c100, 50] : tensor<?xi64> into tensor<?x50xi64>
  %any = tensor.cast %x : tensor<?x50xi64> to tensor<?x?xi64>
  %padded = call @pad_slice(%any, %c7) : (tensor<?x?xi64>, index) -> tensor<?xi64>
  call @show(%padded) : (tensor<?xi64>) -> ()

  %short = call @count(%c100) : (index) -> tensor<?xi64>
  %pairs = tensor.expand_shape %short [[0, 1]] output_shape [%c50, 2] : tensor<?xi64> into tensor<?x2xi64>
  %fours = tensor.expand_shape %short [[0, 1]] output_shape [%c25, 4] : tensor<?xi64> into tensor<?x4xi64>
  %sums:2 = call @sum_twice(%x, %pairs, %fours) : (tensor<?x50xi64>, tensor<?x2xi64>, tensor<?x4xi64>) -> (tensor<?xi64>, tensor<?xi64>)
  call @show(%sums#0) : (tensor<?xi64>) -> ()
  call @show(%sums#1) : (tensor<?xi64>) -> ()

  %one = arith.constant 1 : i64
  %a = memref.alloca() : !square
  %b = memref.alloca() : !square
  linalg.fill ins(%one : i64) outs(%a : !square)
  linalg.fill ins(%one : i64) outs(%b : !square)
  call @update_crosswise(%a, %b) : (!square, !square) -> ()
  %above = memref.load %b[%c1, %c25] : !square
  %below = memref.load %b[%c25, %c1] : !square
  vector.print %above : i64
  vector.print %below : i64
  return
}
