!matrix = tensor<32768x4096xf32>
!turned = tensor<4096x32768xf32>

func.func @transpose(%x: !matrix) -> !turned {
  %empty = tensor.empty() : !turned
  %y = linalg.transpose ins(%x : !matrix) outs(%empty : !turned) permutation = [1, 0]
  return %y : !turned
}
