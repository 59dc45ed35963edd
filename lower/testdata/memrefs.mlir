// Memrefs that are other views of memory, or that move it.

func.func @show(%m: memref<?xf32, strided<[?], offset: ?>>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m : memref<?xf32, strided<[?], offset: ?>> -> memref<f32>, index, index, index
  vector.print %offset : index
  %same = memref.reinterpret_cast %base to offset: [%offset], sizes: [%size], strides: [%stride] : memref<f32> to memref<?xf32, strided<[?], offset: ?>>
  scf.for %i = %c0 to %size step %c1 {
    memref.prefetch %same[%i], read, locality<3>, data : memref<?xf32, strided<[?], offset: ?>>
    %x = memref.load %same[%i] : memref<?xf32, strided<[?], offset: ?>>
    vector.print %x : f32
  }
  return
}

func.func @promised(%x: memref<8xf32>, %y: memref<8xf32>) {
  %aligned_x = memref.assume_alignment %x, 16 : memref<8xf32>
  %aligned_y = memref.assume_alignment %y, 16 : memref<8xf32>
  %from, %to = memref.distinct_objects %aligned_x, %aligned_y : memref<8xf32>, memref<8xf32>
  linalg.square ins(%from : memref<8xf32>) outs(%to : memref<8xf32>)
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c12 = arith.constant 12 : index
  %c32 = arith.constant 32 : index
  %least = arith.constant -4.0 : f64
  %greatest = arith.constant 9.0 : f64
  %seed = arith.constant 42 : i32

  // Two arrays in one allocation of bytes.
  %bytes = memref.alloc() {alignment = 16} : memref<64xi8>
  %noise = memref.view %bytes[%c0][%c2] : memref<64xi8> to memref<?x4xf32>
  %squares = memref.view %bytes[%c32][] : memref<64xi8> to memref<8xf32>
  linalg.fill_rng_2d ins(%least, %greatest, %seed : f64, f64, i32) outs(%noise : memref<?x4xf32>)
  %flat = memref.view %bytes[%c0][] : memref<64xi8> to memref<8xf32>
  call @promised(%flat, %squares) : (memref<8xf32>, memref<8xf32>) -> ()
  %odd = memref.subview %squares[1] [4] [2] : memref<8xf32> to memref<4xf32, strided<[2], offset: 1>>
  %any = memref.cast %odd : memref<4xf32, strided<[2], offset: 1>> to memref<?xf32, strided<[?], offset: ?>>
  call @show(%any) : (memref<?xf32, strided<[?], offset: ?>>) -> ()

  // A shape that is data, and memory that grows.
  %small = bufferization.clone %squares : memref<8xf32> to memref<8xf32>
  %grown = memref.realloc %small(%c12) : memref<8xf32> to memref<?xf32>
  %corner = memref.alloca_scope -> f32 {
    %shape = memref.alloca() : memref<2xindex>
    %rows = affine.linearize_index [%c1, %c1] by (2, 2) : index
    memref.store %rows, %shape[%c0] : memref<2xindex>
    memref.store %c4, %shape[%c1] : memref<2xindex>
    %grid = memref.reshape %grown(%shape) : (memref<?xf32>, memref<2xindex>) -> memref<?x?xf32>
    %x = memref.load %grid[%c1, %c2] : memref<?x?xf32>
    memref.alloca_scope.return %x : f32
  }
  vector.print %corner : f32

  // The same sizes for tensors, as scalars and from memory.
  %all = bufferization.to_tensor %flat restrict : memref<8xf32> to tensor<8xf32>
  %listed = tensor.from_elements %c4, %c2 : tensor<2xindex>
  %tall = tensor.reshape %all(%listed) : (tensor<8xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %stored = arith.constant dense<[2, 4]> : tensor<2xi32>
  %negated = arith.negf %tall : tensor<?x?xf32>
  %broad = tensor.reshape %negated(%stored) : (tensor<?x?xf32>, tensor<2xi32>) -> tensor<?x4xf32>
  %picked = tensor.extract %broad[%c1, %c1] : tensor<?x4xf32>
  vector.print %picked : f32

  // Floor division, whatever the sign.
  %negative = arith.constant -17 : index
  %digits:3 = affine.delinearize_index %negative into (%c2, 3, %c4) : index, index, index
  vector.print %digits#0 : index
  vector.print %digits#1 : index
  vector.print %digits#2 : index
  memref.dealloc %grown : memref<?xf32>
  memref.dealloc %bytes : memref<64xi8>
  return
}
