#id = affine_map<(i) -> (i)>
func.func @f(%m: memref<4xf32>, %t: tensor<4xf32>, %i: index) {
  %a = math.exp %t : tensor<4xf32> //@accept(": t|", "tensor", "%t : tensor<4xf32> "), accept(": t|", "vector", "%t : vector<4xf32> ")
  %b = math.exp %t : tensor<4xf32> //@accept(": ten|", "tensor<4xf32>", "%t : tensor<4xf32> "), accept(": t|", "tensor<4xf16>", "%t : tensor<4xf16> ")
  %c = arith.constant dense<1> : tensor<2xi64> //@accept("de|", "dense", "constant dense<1> : tensor<2xi64> ")
  %d = affine.load %m[symbol(%i)] : memref<4xf32> //@accept("sy|", "symbol", "[symbol(%i)]")
  %e = linalg.exp //@accept("linalg.e|", "linalg.erf", "= linalg.erf ", "-$")
      ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return
}
