!matrix = tensor<32768x4096xf32>

func.func @full_sum(%x: !matrix) -> tensor<f32> {
  %zero = arith.constant dense<0.0> : tensor<f32>
  %sum = linalg.reduce { arith.addf } ins(%x : !matrix) outs(%zero : tensor<f32>) dimensions = [0, 1]
  return %sum : tensor<f32>
}
