// Structured ops that no specialised family takes, and reductions on every kind of element.
#both = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
!matrix = tensor<3x5xi32>

func.func private @printMemrefI32(tensor<*xi32>)

func.func private @show(%t: tensor<?xi32>) {
  %any = tensor.cast %t : tensor<?xi32> to tensor<*xi32>
  call @printMemrefI32(%any) : (tensor<*xi32>) -> ()
  return
}

// Several points add into each element, so only the source's order is safe.
func.func @antidiagonals(%x: !matrix) -> tensor<?xi32> {
  %zeros = arith.constant dense<0> : tensor<7xi32>
  %sums = linalg.generic {indexing_maps = [#both, affine_map<(i, j) -> (i + j)>], iterator_types = ["reduction", "reduction"]}
      ins(%x : !matrix) outs(%zeros : tensor<7xi32>) {
  ^bb0(%in: i32, %sum: i32):
    %0 = arith.addi %in, %sum : i32
    linalg.yield %0 : i32
  } -> tensor<7xi32>
  %any = tensor.cast %sums : tensor<7xi32> to tensor<?xi32>
  return %any : tensor<?xi32>
}

// A fold that is not associative, whose two totals change places, and then a gather by its result.
func.func @horner(%x: !matrix) -> tensor<?xi32> {
  %ones = arith.constant dense<1> : tensor<3xi32>
  %folded:2 = linalg.generic {indexing_maps = [#both, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : !matrix) outs(%ones, %ones : tensor<3xi32>, tensor<3xi32>) {
  ^bb0(%in: i32, %a: i32, %b: i32):
    %0 = arith.muli %b, %a : i32
    %1 = arith.subi %in, %0 : i32
    linalg.yield %1, %a : i32, i32
  } -> (tensor<3xi32>, tensor<3xi32>)
  %picked = linalg.generic {indexing_maps = [affine_map<(i) -> (2 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%folded#0 : tensor<3xi32>) outs(%folded#1 : tensor<3xi32>) {
  ^bb0(%in: i32, %other: i32):
    %c5 = arith.constant 5 : index
    %i = linalg.index 0 : index
    %0 = arith.index_castui %in : i32 to index
    %j = arith.remui %0, %c5 : index
    %1 = tensor.extract %x[%i, %j] : !matrix
    %2 = arith.addi %1, %other : i32
    linalg.yield %2 : i32
  } -> tensor<3xi32>
  %any = tensor.cast %picked : tensor<3xi32> to tensor<?xi32>
  return %any : tensor<?xi32>
}

func.func @named(%x: !matrix) -> tensor<?xi32> {
  %bytes = arith.trunci %x : !matrix to tensor<3x5xi8>
  %empty = tensor.empty() : tensor<5x3xi8>
  %turned = linalg.transpose ins(%bytes : tensor<3x5xi8>) outs(%empty : tensor<5x3xi8>) permutation = [1, 0]
  %ones = arith.constant dense<1> : tensor<3x3xi32>
  %gram = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%bytes, %turned : tensor<3x5xi8>, tensor<5x3xi8>) outs(%ones : tensor<3x3xi32>) -> tensor<3x3xi32>
  %line = tensor.collapse_shape %gram [[0, 1]] : tensor<3x3xi32> into tensor<9xi32>
  %taps = arith.constant dense<[1, -2]> : tensor<2xi32>
  %start = arith.constant dense<3> : tensor<8xi32>
  %smooth = linalg.conv_1d ins(%line, %taps : tensor<9xi32>, tensor<2xi32>) outs(%start : tensor<8xi32>) -> tensor<8xi32>
  %image = tensor.expand_shape %smooth [[0, 1, 2]] output_shape [1, 8, 1] : tensor<8xi32> into tensor<1x8x1xi32>
  %lowest = arith.constant dense<-99999> : tensor<1x4x1xi32>
  %pooled = linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>, dilations = dense<1> : tensor<1xi64>}
      ins(%image, %taps : tensor<1x8x1xi32>, tensor<2xi32>) outs(%lowest : tensor<1x4x1xi32>) -> tensor<1x4x1xi32>
  %flat = tensor.collapse_shape %pooled [[0, 1, 2]] : tensor<1x4x1xi32> into tensor<4xi32>
  %doubled = linalg.map { arith.addi } ins(%flat, %flat : tensor<4xi32>, tensor<4xi32>) outs(%flat : tensor<4xi32>)
  %any = tensor.cast %doubled : tensor<4xi32> to tensor<?xi32>
  return %any : tensor<?xi32>
}

func.func @narrow_rows(%x: !matrix) -> tensor<?xi32> {
  %bytes = arith.trunci %x : !matrix to tensor<3x5xi8>
  %bits = arith.trunci %x : !matrix to tensor<3x5xi1>
  %halves = arith.sitofp %x : !matrix to tensor<3x5xf16>
  %two = arith.constant dense<2> : tensor<3xi8>
  %no = arith.constant dense<false> : tensor<3xi1>
  %one = arith.constant dense<1.0> : tensor<3xf16>
  %product = linalg.reduce { arith.muli } ins(%bytes : tensor<3x5xi8>) outs(%two : tensor<3xi8>) dimensions = [1]
  %least = linalg.reduce { arith.minui } ins(%bytes : tensor<3x5xi8>) outs(%product : tensor<3xi8>) dimensions = [1]
  %parity = linalg.reduce { arith.addi } ins(%bits : tensor<3x5xi1>) outs(%no : tensor<3xi1>) dimensions = [1]
  %sum = linalg.reduce { arith.addf } ins(%halves : tensor<3x5xf16>) outs(%one : tensor<3xf16>) dimensions = [1]
  %0 = arith.extsi %product : tensor<3xi8> to tensor<3xi32>
  %1 = arith.extui %least : tensor<3xi8> to tensor<3xi32>
  %2 = arith.extui %parity : tensor<3xi1> to tensor<3xi32>
  %3 = arith.fptosi %sum : tensor<3xf16> to tensor<3xi32>
  %all = tensor.concat dim(0) %0, %1, %2, %3 : (tensor<3xi32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>) -> tensor<12xi32>
  %any = tensor.cast %all : tensor<12xi32> to tensor<?xi32>
  return %any : tensor<?xi32>
}

func.func @main() {
  %x = arith.constant dense<[[3, -1, 4, 1, -5], [9, 2, -6, 5, 3], [5, -8, 9, 7, 9]]> : !matrix
  %0 = call @antidiagonals(%x) : (!matrix) -> tensor<?xi32>
  %1 = call @horner(%x) : (!matrix) -> tensor<?xi32>
  %2 = call @named(%x) : (!matrix) -> tensor<?xi32>
  %3 = call @narrow_rows(%x) : (!matrix) -> tensor<?xi32>
  call @show(%0) : (tensor<?xi32>) -> ()
  call @show(%1) : (tensor<?xi32>) -> ()
  call @show(%2) : (tensor<?xi32>) -> ()
  call @show(%3) : (tensor<?xi32>) -> ()
  return
}
