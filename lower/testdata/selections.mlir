// Ops that MLIR cannot run, with the values that their definitions give.

func.func @show(%t: tensor<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %t, %c0 : tensor<?x?xi32>
  %columns = tensor.dim %t, %c1 : tensor<?x?xi32>
  scf.for %i = %c0 to %rows step %c1 {
    scf.for %j = %c0 to %columns step %c1 {
      %x = tensor.extract %t[%i, %j] : tensor<?x?xi32>
      vector.print %x : i32
    }
  }
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c16 = arith.constant 16 : index
  %table = arith.constant dense<[[11, 12], [21, 22], [31, 32]]> : tensor<3x2xi32>
  %order = arith.constant dense<[[2], [0]]> : tensor<2x1xi32>

// prints: 31 32 11 12
  %rows = tensor.gather %table[%order] gather_dims([0]) : (tensor<3x2xi32>, tensor<2x1xi32>) -> tensor<2x2xi32>
  %0 = tensor.cast %rows : tensor<2x2xi32> to tensor<?x?xi32>
  call @show(%0) : (tensor<?x?xi32>) -> ()

// prints: 11 31 21 22 32 32
  %points = arith.constant dense<[[0, 1], [2, 0]]> : tensor<2x2xindex>
  %top = tensor.extract_slice %rows[0, 0] [1, 2] [1, 1] : tensor<2x2xi32> to tensor<2xi32>
  %units = tensor.expand_shape %top [[0, 1, 2]] output_shape [2, 1, 1] : tensor<2xi32> into tensor<2x1x1xi32>
  %mixed = tensor.scatter %units into %table[%points] scatter_dims([0, 1]) unique : (tensor<2x1x1xi32>, tensor<3x2xi32>, tensor<2x2xindex>) -> tensor<3x2xi32>
  %1 = tensor.cast %mixed : tensor<3x2xi32> to tensor<?x?xi32>
  call @show(%1) : (tensor<?x?xi32>) -> ()

// prints: 1065353216 -1073741824
  %floats = arith.constant dense<[[1.0, -2.0]]> : tensor<1x2xf32>
  %unsigned = tensor.bitcast %floats : tensor<1x2xf32> to tensor<1x2xui32>
  %bits = tensor.bitcast %unsigned : tensor<1x2xui32> to tensor<1x2xi32>
  %2 = tensor.cast %bits : tensor<1x2xi32> to tensor<?x?xi32>
  call @show(%2) : (tensor<?x?xi32>) -> ()

  // A kernel reverses through shared bytes, which it writes and reads under different names.
// prints: 12 11 32 31
  %padded = memref.alloc() : memref<2x2xi32, strided<[5, 2], offset: 3>>
  bufferization.materialize_in_destination %rows in writable %padded : (tensor<2x2xi32>, memref<2x2xi32, strided<[5, 2], offset: 3>>) -> ()
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%t, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1)
      workgroup(%bytes: memref<32xi8, #gpu.address_space<workgroup>>) {
    %in = memref.view %bytes[%c16][] : memref<32xi8, #gpu.address_space<workgroup>> to memref<4xi32, #gpu.address_space<workgroup>>
    %out = memref.view %bytes[%c16][] : memref<32xi8, #gpu.address_space<workgroup>> to memref<4xi32, #gpu.address_space<workgroup>>
    %generic = memref.memory_space_cast %out : memref<4xi32, #gpu.address_space<workgroup>> to memref<4xi32>
    %i, %j = affine.delinearize_index %t into (2, 2) : index, index
    %x = memref.load %padded[%i, %j] : memref<2x2xi32, strided<[5, 2], offset: 3>>
    memref.store %x, %in[%t] : memref<4xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %opposite = arith.subi %c3, %t : index
    %y = memref.load %generic[%opposite] : memref<4xi32>
    memref.store %y, %padded[%i, %j] : memref<2x2xi32, strided<[5, 2], offset: 3>>
    gpu.terminator
  }
  %reversed = bufferization.to_tensor %padded restrict : memref<2x2xi32, strided<[5, 2], offset: 3>> to tensor<2x2xi32>
  %3 = tensor.cast %reversed : tensor<2x2xi32> to tensor<?x?xi32>
  call @show(%3) : (tensor<?x?xi32>) -> ()

  // The emulation stops at a double free, and at a load from what was freed.
// prints: 1 0 7
  %yes = arith.constant true
  %no = arith.constant false
  %seven = arith.constant 7 : i32
  %kept = memref.alloc() : memref<i32>
  %spared = memref.alloc() : memref<i32>
  %owned:2 = bufferization.dealloc (%padded, %kept, %padded, %spared : memref<2x2xi32, strided<[5, 2], offset: 3>>, memref<i32>, memref<2x2xi32, strided<[5, 2], offset: 3>>, memref<i32>)
      if (%yes, %yes, %yes, %no) retain (%kept, %spared : memref<i32>, memref<i32>)
  %poison = ub.poison : i32
  %value = arith.select %owned#0, %seven, %poison : i32
  memref.store %value, %kept[] : memref<i32>
  %back = memref.load %kept[] : memref<i32>
  vector.print %owned#0 : i1
  vector.print %owned#1 : i1
  vector.print %back : i32
  return
}
