// A row softmax, written as the four ops that a framework exports.
// irls makes it one kernel that reads each row once and holds it in registers.
//
//   irls emit --func softmax examples/softmax.mlir
//   irls run examples/softmax.mlir

#each = affine_map<(row, col) -> (row, col)>
#per_row = affine_map<(row, col) -> (row)>

func.func @softmax(%x: tensor<?x4096xf32>) -> tensor<?x4096xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %minus_infinity = arith.constant 0xFF800000 : f32
  %rows = tensor.dim %x, %c0 : tensor<?x4096xf32>
  %matrix = tensor.empty(%rows) : tensor<?x4096xf32>
  %lowest = tensor.splat %minus_infinity[%rows] : tensor<?xf32>
  %zeros = tensor.splat %zero[%rows] : tensor<?xf32>

  %max = linalg.reduce { arith.maxnumf } ins(%x : tensor<?x4096xf32>) outs(%lowest : tensor<?xf32>) dimensions = [1]

  %e = linalg.generic {indexing_maps = [#each, #per_row, #each], iterator_types = ["parallel", "parallel"]}
      ins(%x, %max : tensor<?x4096xf32>, tensor<?xf32>) outs(%matrix : tensor<?x4096xf32>) {
  ^bb0(%value: f32, %highest: f32, %unused: f32):
    %0 = arith.subf %value, %highest : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<?x4096xf32>

  %sum = linalg.reduce { arith.addf } ins(%e : tensor<?x4096xf32>) outs(%zeros : tensor<?xf32>) dimensions = [1]

  %probs = linalg.generic {indexing_maps = [#each, #per_row, #each], iterator_types = ["parallel", "parallel"]}
      ins(%e, %sum : tensor<?x4096xf32>, tensor<?xf32>) outs(%matrix : tensor<?x4096xf32>) {
  ^bb0(%value: f32, %total: f32, %unused: f32):
    %0 = arith.divf %value, %total : f32
    linalg.yield %0 : f32
  } -> tensor<?x4096xf32>

  return %probs : tensor<?x4096xf32>
}

// Row r holds col * r: a flat row, then two that overflow unless the maximum is subtracted.
// Prints the last probability of each.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = arith.constant 3 : index
  %last = arith.constant 4095 : index
  %logits = tensor.generate %rows {
  ^bb0(%row: index, %col: index):
    %0 = arith.muli %row, %col : index
    %1 = arith.index_cast %0 : index to i32
    %2 = arith.sitofp %1 : i32 to f32
    tensor.yield %2 : f32
  } : tensor<?x4096xf32>
  %probs = call @softmax(%logits) : (tensor<?x4096xf32>) -> tensor<?x4096xf32>
  scf.for %row = %c0 to %rows step %c1 {
    %0 = tensor.extract %probs[%row, %last] : tensor<?x4096xf32>
    vector.print %0 : f32
  }
  return
}
