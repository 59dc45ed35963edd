// A bias and a GELU in half precision. The broadcast, the sum and the activation become one
// kernel that moves eight elements with each load, and never stores the sum.
//
//   irls emit --func bias_gelu examples/bias_gelu.mlir

func.func @bias_gelu(%x: tensor<?x768xf16>, %bias: tensor<768xf16>) -> tensor<?x768xf16> {
  %c0 = arith.constant 0 : index
  %tokens = tensor.dim %x, %c0 : tensor<?x768xf16>
  %empty = tensor.empty(%tokens) : tensor<?x768xf16>
  %biases = linalg.broadcast ins(%bias : tensor<768xf16>) outs(%empty : tensor<?x768xf16>) dimensions = [0]
  %biased = linalg.add ins(%x, %biases : tensor<?x768xf16>, tensor<?x768xf16>) outs(%empty : tensor<?x768xf16>) -> tensor<?x768xf16>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%biased : tensor<?x768xf16>) outs(%empty : tensor<?x768xf16>) {
  ^bb0(%in: f16, %unused: f16):
    %half = arith.constant 0.5 : f32
    %one = arith.constant 1.0 : f32
    %sqrt_half = arith.constant 0.70710678 : f32
    %wide = arith.extf %in : f16 to f32
    %0 = arith.mulf %wide, %sqrt_half : f32
    %1 = math.erf %0 : f32
    %2 = arith.addf %1, %one : f32
    %cdf = arith.mulf %2, %half : f32
    %3 = arith.mulf %wide, %cdf : f32
    %4 = arith.truncf %3 : f32 to f16
    linalg.yield %4 : f16
  } -> tensor<?x768xf16>
  return %y : tensor<?x768xf16>
}

// Prints gelu(-1), gelu(0) and gelu(1).
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %tokens = arith.constant 3 : index
  %bias = arith.constant dense<-1.0> : tensor<768xf16>
  %x = tensor.generate %tokens {
  ^bb0(%token: index, %channel: index):
    %0 = arith.index_cast %token : index to i32
    %1 = arith.sitofp %0 : i32 to f16
    tensor.yield %1 : f16
  } : tensor<?x768xf16>
  %y = call @bias_gelu(%x, %bias) : (tensor<?x768xf16>, tensor<768xf16>) -> tensor<?x768xf16>
  scf.for %token = %c0 to %tokens step %c1 {
    %0 = tensor.extract %y[%token, %c0] : tensor<?x768xf16>
    %1 = arith.extf %0 : f16 to f32
    vector.print %1 : f32
  }
  return
}
