// Tensors that lie in a memref, and the writes that must reach it.

func.func private @show(%m: memref<4xf32>) {
  affine.for %i = 0 to 4 {
    %e = affine.load %m[%i] : memref<4xf32>
    vector.print %e : f32
  }
  return
}

func.func private @counted() -> memref<4xf32> {
  %m = memref.alloc() : memref<4xf32>
  %counts = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
  bufferization.materialize_in_destination %counts in writable %m : (tensor<4xf32>, memref<4xf32>) -> ()
  %t = bufferization.to_tensor %m restrict : memref<4xf32> to tensor<4xf32>
  %same = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  return %same : memref<4xf32>
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %seven = arith.constant 7.0 : f32

  // The buffer of a window is the memref, whatever its layout.
  %a = call @counted() : () -> memref<4xf32>
  %odd = memref.subview %a[1] [2] [2] : memref<4xf32> to memref<2xf32, strided<[2], offset: 1>>
  %odds = bufferization.to_tensor %odd restrict : memref<2xf32, strided<[2], offset: 1>> to tensor<2xf32>
  %again = bufferization.to_buffer %odds : tensor<2xf32> to memref<2xf32, strided<[2], offset: 1>>
  memref.store %seven, %again[%c1] : memref<2xf32, strided<[2], offset: 1>>
  call @show(%a) : (memref<4xf32>) -> ()

  // So is that of a slice of a writable one.
  %b = call @counted() : () -> memref<4xf32>
  %whole = bufferization.to_tensor %b restrict writable : memref<4xf32> to tensor<4xf32>
  %middle = tensor.extract_slice %whole[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %part = bufferization.to_buffer %middle : tensor<2xf32> to memref<2xf32, strided<[1], offset: 1>>
  memref.store %seven, %part[%c1] : memref<2xf32, strided<[1], offset: 1>>
  call @show(%b) : (memref<4xf32>) -> ()

  // A loop carries the destination.
  %c = call @counted() : () -> memref<4xf32>
  %tens = arith.constant dense<[10.0, 20.0, 30.0, 40.0]> : tensor<4xf32>
  %start = bufferization.to_tensor %c restrict writable : memref<4xf32> to tensor<4xf32>
  %filled = scf.for %i = %c0 to %c4 step %c2 iter_args(%so_far = %start) -> tensor<4xf32> {
    %from = tensor.extract_slice %tens[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %to = tensor.extract_slice %so_far[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %tile = bufferization.materialize_in_destination %from in %to : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    %next = tensor.insert_slice %tile into %so_far[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  call @show(%c) : (memref<4xf32>) -> ()
  %corner = tensor.extract %filled[%c0] : tensor<4xf32>
  vector.print %corner : f32

  // But not one that is still read.
  %d = call @counted() : () -> memref<4xf32>
  %kept = bufferization.to_tensor %d restrict writable : memref<4xf32> to tensor<4xf32>
  %last = scf.for %i = %c0 to %c2 step %c1 iter_args(%old = %kept) -> tensor<4xf32> {
    %new = bufferization.materialize_in_destination %tens in %old : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    scf.yield %new : tensor<4xf32>
  }
  %before = tensor.extract %kept[%c1] : tensor<4xf32>
  %after = tensor.extract %last[%c1] : tensor<4xf32>
  vector.print %before : f32
  vector.print %after : f32
  return
}
