!matrix = tensor<32768x4096xf32>
!row = tensor<4096xf32>

func.func @column_sum(%x: !matrix) -> !row {
  %zeros = arith.constant dense<0.0> : !row
  %sum = linalg.reduce { arith.addf } ins(%x : !matrix) outs(%zeros : !row) dimensions = [0]
  return %sum : !row
}
