// Vectors that cross calls, blocks and launches, large ones, and transfers on tensors.

func.func @swap(%a: vector<2x2xf32>, %b: vector<f32>) -> (vector<f32>, vector<2x2xf32>) {
  %turned = vector.transpose %a, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  return %b, %turned : vector<f32>, vector<2x2xf32>
}

func.func private @fibonacci(%n: index) -> vector<2xindex> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %start = vector.step : vector<2xindex>
  cf.br ^head(%start, %c0 : vector<2xindex>, index)
^head(%pair: vector<2xindex>, %i: index):
  %done = arith.cmpi eq, %i, %n : index
  cf.cond_br %done, ^exit, ^next
^next:
  %sum = vector.reduction <add>, %pair : vector<2xindex> into index
  %turned = vector.shuffle %pair, %pair [1, 0] : vector<2xindex>, vector<2xindex>
  %later = vector.insert %sum, %turned[1] : index into vector<2xindex>
  %j = arith.addi %i, %c1 : index
  cf.br ^head(%later, %j : vector<2xindex>, index)
^exit:
  return %pair : vector<2xindex>
}

func.func @patch(%t: tensor<?x?xf32>, %v: vector<2x2xf32>, %i: index) -> tensor<?x?xf32> {
  %on = vector.create_mask %i, %i : vector<2x2xi1>
  %patched = vector.mask %on { vector.transfer_write %v, %t[%i, %i] : vector<2x2xf32>, tensor<?x?xf32> } : vector<2x2xi1> -> tensor<?x?xf32>
  return %patched : tensor<?x?xf32>
}

// The host's vectors reach a kernel as constants, as parameters and in memory.
func.func private @rows(%small: vector<4xf32>, %large: vector<40xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c40 = arith.constant 40 : index
  %pad = arith.constant 0.0 : f32
  %weights = arith.constant dense<[1.0, -1.0, 0.5, 2.0]> : vector<4xf32>
  %m = memref.alloc() : memref<40x8xf32>
  scf.parallel (%i) = (%c0) to (%c40) step (%c1) {
    %x = vector.extract %large[%i] : f32 from vector<40xf32>
    %xs = vector.broadcast %x : f32 to vector<4xf32>
    %row = vector.fma %xs, %weights, %small : vector<4xf32>
    vector.store %row, %m[%i, %c0] : memref<40x8xf32>, vector<4xf32>
    vector.store %weights, %m[%i, %c4] : memref<40x8xf32>, vector<4xf32>
  }
  %all = vector.transfer_read %m[%c0, %c0], %pad : memref<40x8xf32>, vector<40x8xf32>
  %zeros = arith.constant dense<0.0> : vector<8xf32>
  %sums = vector.multi_reduction <add>, %all, %zeros [0] : vector<40x8xf32> to vector<8xf32>
  vector.print %sums : vector<8xf32>
  memref.dealloc %m : memref<40x8xf32>
  return
}

func.func private @nested(%row: vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %rows = memref.alloc(%c3) : memref<?xvector<4xf32>>
  scf.parallel (%i) = (%c0) to (%c3) step (%c1) {
    memref.store %row, %rows[%i] : memref<?xvector<4xf32>>
  }
  %first = memref.load %rows[%c0] : memref<?xvector<4xf32>>
  %squares = arith.mulf %first, %first : vector<4xf32>
  affine.store %squares, %rows[2] : memref<?xvector<4xf32>>
  %last = affine.load %rows[2] : memref<?xvector<4xf32>>
  %flat = memref.alloc() : memref<2x4xf32>
  vector.store %first, %flat[%c0, %c0] : memref<2x4xf32>, vector<4xf32>
  vector.store %last, %flat[%c1, %c0] : memref<2x4xf32>, vector<4xf32>
  %cast = vector.type_cast %flat : memref<2x4xf32> to memref<vector<2x4xf32>>
  %both = memref.load %cast[] : memref<vector<2x4xf32>>
  vector.print %both : vector<2x4xf32>
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %square = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : vector<2x2xf32>
  %single = arith.constant dense<0.25> : vector<f32>
  %one, %turned = func.call @swap(%square, %single) : (vector<2x2xf32>, vector<f32>) -> (vector<f32>, vector<2x2xf32>)
  vector.print %one : vector<f32>
  vector.print %turned : vector<2x2xf32>
  %pair = func.call @fibonacci(%c9) : (index) -> vector<2xindex>
  vector.print %pair : vector<2xindex>

  %small = vector.shape_cast %turned : vector<2x2xf32> to vector<4xf32>
  %nines = arith.constant dense<9.0> : tensor<3x3xf32>
  %t = tensor.cast %nines : tensor<3x3xf32> to tensor<?x?xf32>
  %patched = func.call @patch(%t, %turned, %c1) : (tensor<?x?xf32>, vector<2x2xf32>, index) -> tensor<?x?xf32>
  %scaled = tensor.generate {
  ^bb0(%i: index):
    %x = vector.extract %small[%i] : f32 from vector<4xf32>
    tensor.yield %x : f32
  } : tensor<4xf32>
  %pad = arith.constant -1.0 : f32
  %corner = vector.transfer_read %patched[%c1, %c0], %pad : tensor<?x?xf32>, vector<3x4xf32>
  vector.print %corner : vector<3x4xf32>
  %same = vector.transfer_read %scaled[%c0], %pad : tensor<4xf32>, vector<4xf32>

  %steps = vector.step : vector<40xindex>
  %ints = arith.index_cast %steps : vector<40xindex> to vector<40xi32>
  %large = arith.sitofp %ints : vector<40xi32> to vector<40xf32>
  func.call @nested(%same) : (vector<4xf32>) -> ()
  func.call @rows(%same, %large) : (vector<4xf32>, vector<40xf32>) -> ()
  return
}
