!matrix = tensor<32768x4096xf32>

func.func @softmax(%x: !matrix) -> !matrix {
  %empty = tensor.empty() : !matrix
  %y = linalg.softmax dimension(1) ins(%x : !matrix) outs(%empty : !matrix) -> !matrix
  return %y : !matrix
}
