// Too many rows to spread over the grid, each too long for the one warp that is asked for.
func.func @rows(%x: tensor<120x1100xf32>) -> tensor<120xf32> {
  %zeros = arith.constant dense<0.0> : tensor<120xf32>
  %n = arith.constant dense<1100.0> : tensor<120xf32>
  %sum = linalg.reduce { arith.addf } ins(%x : tensor<120x1100xf32>) outs(%zeros : tensor<120xf32>) dimensions = [1]
  %mean = arith.divf %sum, %n : tensor<120xf32>
  %means = linalg.broadcast ins(%mean : tensor<120xf32>) outs(%x : tensor<120x1100xf32>) dimensions = [1]
  %d = arith.subf %x, %means : tensor<120x1100xf32>
  %square = arith.mulf %d, %d {irls.block = 32} : tensor<120x1100xf32>
  %squares = linalg.reduce { arith.addf } ins(%square : tensor<120x1100xf32>) outs(%zeros : tensor<120xf32>) dimensions = [1]
  return %squares : tensor<120xf32>
}

// The same for strips of columns.
func.func @columns(%x: tensor<136x13824xf32>) -> tensor<13824xf32> {
  %zeros = arith.constant dense<0.0> : tensor<13824xf32>
  %n = arith.constant dense<136.0> : tensor<13824xf32>
  %sum = linalg.reduce { arith.addf } ins(%x : tensor<136x13824xf32>) outs(%zeros : tensor<13824xf32>) dimensions = [0]
  %mean = arith.divf %sum, %n : tensor<13824xf32>
  %means = linalg.broadcast ins(%mean : tensor<13824xf32>) outs(%x : tensor<136x13824xf32>) dimensions = [0]
  %d = arith.subf %x, %means : tensor<136x13824xf32>
  %square = arith.mulf %d, %d {irls.block = 64, irls.vector = 2} : tensor<136x13824xf32>
  %squares = linalg.reduce { arith.addf } ins(%square : tensor<136x13824xf32>) outs(%zeros : tensor<13824xf32>) dimensions = [0]
  return %squares : tensor<13824xf32>
}

func.func @main() {
  %rows_in = tensor.generate {
  ^bb0(%i: index, %j: index):
    %n = affine.apply affine_map<(i, j) -> ((i * 37 + j * 11 + i floordiv 3) mod 101)>(%i, %j)
    %whole = arith.index_cast %n : index to i32
    %v = arith.sitofp %whole : i32 to f32
    tensor.yield %v : f32
  } : tensor<120x1100xf32>
  %rows = call @rows(%rows_in) : (tensor<120x1100xf32>) -> tensor<120xf32>
  affine.for %i = 0 to 120 step 23 {
    %v = tensor.extract %rows[%i] : tensor<120xf32>
    vector.print %v : f32
  }
  %columns_in = tensor.generate {
  ^bb0(%i: index, %j: index):
    %n = affine.apply affine_map<(i, j) -> ((i * 37 + j * 11 + i floordiv 3) mod 101)>(%i, %j)
    %whole = arith.index_cast %n : index to i32
    %v = arith.sitofp %whole : i32 to f32
    tensor.yield %v : f32
  } : tensor<136x13824xf32>
  %columns = call @columns(%columns_in) : (tensor<136x13824xf32>) -> tensor<13824xf32>
  affine.for %i = 0 to 13824 step 233 {
    %v = tensor.extract %columns[%i] : tensor<13824xf32>
    vector.print %v : f32
  }
  return
}
