// Tensors that become memrefs and back. No write may change a tensor that is still read.

func.func @show(%t: tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  scf.for %i = %c0 to %n step %c1 {
    %e = tensor.extract %t[%i] : tensor<?xf32>
    vector.print %e : f32
  }
  return
}

// Writes its argument in place.
func.func @append(%cache: tensor<4xf32>, %at: index, %x: f32) -> tensor<4xf32> {
  %memory = bufferization.to_buffer %cache : tensor<4xf32> to memref<4xf32>
  memref.store %x, %memory[%at] : memref<4xf32>
  %updated = bufferization.to_tensor %memory restrict : memref<4xf32> to tensor<4xf32>
  %doubled = linalg.add ins(%updated, %updated : tensor<4xf32>, tensor<4xf32>) outs(%updated : tensor<4xf32>) -> tensor<4xf32>
  return %doubled : tensor<4xf32>
}

// Computed straight into the memref, with no copy.
func.func @square_into(%in: memref<4xf32>, %out: memref<4xf32>) {
  %x = bufferization.to_tensor %in restrict : memref<4xf32> to tensor<4xf32>
  %y = arith.mulf %x, %x : tensor<4xf32>
  bufferization.materialize_in_destination %y in restrict writable %out : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}

// Only reads its argument, if through a call.
func.func @square(%x: tensor<4xf32>) -> tensor<4xf32> {
  %in = bufferization.to_buffer %x : tensor<4xf32> to memref<4xf32>
  %out = memref.alloc() : memref<4xf32>
  call @square_into(%in, %out) : (memref<4xf32>, memref<4xf32>) -> ()
  %y = bufferization.to_tensor %out restrict : memref<4xf32> to tensor<4xf32>
  return %y : tensor<4xf32>
}

func.func @show4(%t: tensor<4xf32>) {
  %any = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  call @show(%any) : (tensor<?xf32>) -> ()
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %seven = arith.constant 7.0 : f32
  %start = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
  %blank = bufferization.alloc_tensor() : tensor<4xf32>
  %squares = linalg.mul ins(%start, %start : tensor<4xf32>, tensor<4xf32>) outs(%blank : tensor<4xf32>) -> tensor<4xf32>

  // A view that is read after the write keeps the old elements.
  %tail = tensor.extract_slice %squares[1] [3] [1] : tensor<4xf32> to tensor<3xf32>
  %written = bufferization.to_buffer %squares : tensor<4xf32> to memref<4xf32>
  memref.store %seven, %written[%c1] : memref<4xf32>
  %old = tensor.extract %tail[%c0] : tensor<3xf32>
  %new = memref.load %written[%c1] : memref<4xf32>
  vector.print %old : f32
  vector.print %new : f32

  // So does an earlier buffer, and a constant on each trip of a loop.
  %sums = arith.addf %start, %start : tensor<4xf32>
  %first = bufferization.to_buffer %sums : tensor<4xf32> to memref<4xf32>
  %second = bufferization.to_buffer %sums : tensor<4xf32> to memref<4xf32>
  memref.store %seven, %second[%c0] : memref<4xf32>
  %kept = memref.load %first[%c0] : memref<4xf32>
  vector.print %kept : f32
  %negated = arith.negf %start : tensor<4xf32>
  scf.for %trip = %c0 to %c2 step %c1 {
    %fresh = bufferization.to_buffer %negated : tensor<4xf32> to memref<4xf32>
    %before = memref.load %fresh[%c2] : memref<4xf32>
    vector.print %before : f32
    memref.store %seven, %fresh[%c2] : memref<4xf32>
  }

  // A transpose is a copy, whatever becomes of the memref afterwards.
  %grid = memref.alloc() : memref<2x2xf32>
  %square = tensor.expand_shape %start [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  bufferization.materialize_in_destination %square in writable %grid : (tensor<2x2xf32>, memref<2x2xf32>) -> ()
  %window = bufferization.to_tensor %grid restrict : memref<2x2xf32> to tensor<2x2xf32>
  %room = tensor.empty() : tensor<2x2xf32>
  %flipped = linalg.transpose ins(%window : tensor<2x2xf32>) outs(%room : tensor<2x2xf32>) permutation = [1, 0]
  %twin = bufferization.clone %grid : memref<2x2xf32> to memref<2x2xf32>
  linalg.fill ins(%seven : f32) outs(%grid : memref<2x2xf32>)
  memref.dealloc %grid : memref<2x2xf32>
  %flat = tensor.collapse_shape %flipped [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  %again = arith.addf %flat, %start : tensor<4xf32>
  call @show4(%again) : (tensor<4xf32>) -> ()

  // A destination that is a slice of a memref is written.
  %whole = bufferization.to_tensor %twin restrict writable : memref<2x2xf32> to tensor<2x2xf32>
  %column = tensor.extract_slice %whole[0, 1] [2, 1] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %pair = tensor.from_elements %old, %new : tensor<2xf32>
  %placed = bufferization.materialize_in_destination %pair in %column : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %corner = memref.load %twin[%c1, %c1] : memref<2x2xf32>
  %same = tensor.extract %placed[%c0] : tensor<2xf32>
  vector.print %corner : f32
  vector.print %same : f32

  // A callee that writes its argument gets a copy of a tensor that is still read.
  %copy = bufferization.alloc_tensor() copy(%again) : tensor<4xf32>
  %appended = call @append(%copy, %c2, %seven) : (tensor<4xf32>, index, f32) -> tensor<4xf32>
  %squared = call @square(%copy) : (tensor<4xf32>) -> tensor<4xf32>
  call @show4(%appended) : (tensor<4xf32>) -> ()
  call @show4(%squared) : (tensor<4xf32>) -> ()
  return
}
