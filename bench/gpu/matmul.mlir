!square = tensor<4096x4096xf16>

func.func @matmul(%a: !square, %b: !square) -> !square {
  %zeros = arith.constant dense<0.0> : !square
  %c = linalg.matmul ins(%a, %b : !square, !square) outs(%zeros : !square) -> !square
  return %c : !square
}
