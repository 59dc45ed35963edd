func.func private @supplied(f32) -> f32

// The column sums are a temporary in the workspace.
func.func @centre(%x: tensor<?x?xf32>, %start: tensor<?xf32>) -> (tensor<?x?xf32>, index) {
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %x, %c0 : tensor<?x?xf32>
  %sums = linalg.reduce { arith.addf } ins(%x : tensor<?x?xf32>) outs(%start : tensor<?xf32>) dimensions = [0]
  %spread = linalg.broadcast ins(%sums : tensor<?xf32>) outs(%x : tensor<?x?xf32>) dimensions = [0]
  %y = arith.subf %x, %spread : tensor<?x?xf32>
  return %y, %rows : tensor<?x?xf32>, index
}

func.func @column(%m: memref<?x4xf32, strided<[?, 1], offset: ?>>, %value: f32, %flag: i1, %half: f16) -> memref<?xf32, strided<[?], offset: ?>> {
  %c0 = arith.constant 0 : index
  %rows = memref.dim %m, %c0 : memref<?x4xf32, strided<[?, 1], offset: ?>>
  %view = memref.subview %m[0, 2] [%rows, 1] [1, 1] : memref<?x4xf32, strided<[?, 1], offset: ?>> to memref<?xf32, strided<[?], offset: ?>>
  %filler = call @supplied(%value) : (f32) -> f32
  linalg.fill ins(%filler : f32) outs(%view : memref<?xf32, strided<[?], offset: ?>>)
  return %view : memref<?xf32, strided<[?], offset: ?>>
}
