// Transposes through a tile, ragged and misaligned runs, and padding.
#id2 = affine_map<(i, j) -> (i, j)>
#flip = affine_map<(i, j) -> (j, i)>
#id1 = affine_map<(i) -> (i)>
!run = memref<?xf32, strided<[1], offset: ?>>

func.func @flip_and_add(%x: tensor<?x?xf32>, %y: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %sum = linalg.generic {indexing_maps = [#flip, #id2, #id2], iterator_types = ["parallel", "parallel"]}
      ins(%x, %y : tensor<?x?xf32>, tensor<?x?xf32>) outs(%y : tensor<?x?xf32>) {
  ^bb0(%a: f32, %b: f32, %unused: f32):
    %s = arith.subf %a, %b : f32
    linalg.yield %s : f32
  } -> tensor<?x?xf32>
  return %sum : tensor<?x?xf32>
}

func.func @channels_last(%x: tensor<3x264x12x14xi16>) -> tensor<3x12x14x264xi16> {
  %empty = tensor.empty() : tensor<3x12x14x264xi16>
  %y = linalg.transpose ins(%x : tensor<3x264x12x14xi16>) outs(%empty : tensor<3x12x14x264xi16>) permutation = [0, 2, 3, 1]
  return %y : tensor<3x12x14x264xi16>
}

func.func @square_run(%from: memref<64xf32>, %to: memref<64xf32>, %skip: index, %at: index, %n: index) {
  %source = memref.subview %from[%skip] [%n] [1] : memref<64xf32> to !run
  %target = memref.subview %to[%at] [%n] [1] : memref<64xf32> to !run
  linalg.generic {indexing_maps = [#id1, #id1], iterator_types = ["parallel"]} ins(%source : !run) outs(%target : !run) {
  ^bb0(%v: f32, %old: f32):
    %i = linalg.index 0 : index
    %whole = arith.index_cast %i : index to i32
    %place = arith.sitofp %whole : i32 to f32
    %scaled = arith.mulf %v, %place : f32
    %new = arith.addf %old, %scaled : f32
    linalg.yield %new : f32
  }
  return
}

func.func @framed(%x: tensor<?x?xf32>, %edge: f32) -> tensor<?x?xf32> {
  %y = tensor.pad %x low[1, 2] high[0, 3] {
  ^bb0(%i: index, %j: index):
    tensor.yield %edge : f32
  } : tensor<?x?xf32> to tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

func.func private @numbered(%rows: index, %columns: index) -> tensor<?x?xf32> {
  %x = tensor.generate %rows, %columns {
  ^bb0(%i: index, %j: index):
    %n = affine.apply affine_map<(i, j) -> (i * 100 + j)>(%i, %j)
    %whole = arith.index_cast %n : index to i32
    %v = arith.sitofp %whole : i32 to f32
    tensor.yield %v : f32
  } : tensor<?x?xf32>
  return %x : tensor<?x?xf32>
}

func.func private @show(%x: tensor<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %x, %c0 : tensor<?x?xf32>
  %columns = tensor.dim %x, %c1 : tensor<?x?xf32>
  scf.for %i = %c0 to %rows step %c1 {
    scf.for %j = %c0 to %columns step %c1 {
      %v = tensor.extract %x[%i, %j] : tensor<?x?xf32>
      vector.print %v : f32
    }
  }
  return
}

func.func private @try_flip(%rows: index, %columns: index) {
  %x = call @numbered(%columns, %rows) : (index, index) -> tensor<?x?xf32>
  %y = call @numbered(%rows, %columns) : (index, index) -> tensor<?x?xf32>
  %z = call @flip_and_add(%x, %y) : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  call @show(%z) : (tensor<?x?xf32>) -> ()
  return
}

func.func @main() {
  %c3 = arith.constant 3 : index
  %c16 = arith.constant 16 : index
  %c33 = arith.constant 33 : index
  %c36 = arith.constant 36 : index
  %c68 = arith.constant 68 : index
  call @try_flip(%c36, %c68) : (index, index) -> ()
  call @try_flip(%c33, %c16) : (index, index) -> ()
  call @try_flip(%c3, %c36) : (index, index) -> ()

  %image = tensor.generate {
  ^bb0(%n: index, %c: index, %h: index, %w: index):
    %at = affine.apply affine_map<(n, c, h, w) -> ((n * 7919 + c * 173 + h * 14 + w) mod 30011)>(%n, %c, %h, %w)
    %v = arith.index_cast %at : index to i16
    tensor.yield %v : i16
  } : tensor<3x264x12x14xi16>
  %turned = call @channels_last(%image) : (tensor<3x264x12x14xi16>) -> tensor<3x12x14x264xi16>
  %flat = tensor.collapse_shape %turned [[0, 1, 2, 3]] : tensor<3x12x14x264xi16> into tensor<133056xi16>
  %zero = arith.constant 0 : i16
  %prime = arith.constant 31 : i16
  %hash = affine.for %i = 0 to 133056 iter_args(%so_far = %zero) -> i16 {
    %v = tensor.extract %flat[%i] : tensor<133056xi16>
    %mixed = arith.muli %so_far, %prime : i16
    %next = arith.addi %mixed, %v : i16
    affine.yield %next : i16
  }
  vector.print %hash : i16

  %from = memref.alloc() : memref<64xf32>
  %to = memref.alloc() : memref<64xf32>
  affine.for %i = 0 to 64 {
    %whole = arith.index_cast %i : index to i32
    %v = arith.sitofp %whole : i32 to f32
    affine.store %v, %from[%i] : memref<64xf32>
    affine.store %v, %to[%i] : memref<64xf32>
  }
  affine.for %skip = 0 to 5 {
    affine.for %at = 0 to 6 {
      affine.for %k = 0 to 7 {
        %n = affine.apply affine_map<(k) -> (k floordiv 5 * 19 + k)>(%k)
        func.call @square_run(%from, %to, %skip, %at, %n) : (memref<64xf32>, memref<64xf32>, index, index, index) -> ()
      }
    }
  }
  affine.for %i = 0 to 64 {
    %v = affine.load %to[%i] : memref<64xf32>
    vector.print %v : f32
  }

  %edge = arith.constant -1.0 : f32
  %picture = call @numbered(%c3, %c33) : (index, index) -> tensor<?x?xf32>
  %framed = call @framed(%picture, %edge) : (tensor<?x?xf32>, f32) -> tensor<?x?xf32>
  call @show(%framed) : (tensor<?x?xf32>) -> ()
  return
}
