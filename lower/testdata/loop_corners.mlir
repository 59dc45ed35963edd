// Corners of the loops that become kernels.

// One scf.forall in another, with a branch, transfers and a gather on their tensors.
func.func @nested(%x: tensor<8x8xf32>, %flag: i1) -> tensor<8x8xf32> {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0.0 : f32
  %r = scf.forall (%i) = (0) to (8) step (4) shared_outs(%o = %x) -> tensor<8x8xf32> {
    %t = tensor.extract_slice %o[%i, 0] [4, 8] [1, 1] : tensor<8x8xf32> to tensor<4x8xf32>
    %tr = arith.mulf %t, %t : tensor<4x8xf32>
    %u = scf.forall (%j) in (4) shared_outs(%p = %tr) -> tensor<4x8xf32> {
      %row = tensor.extract_slice %p[%j, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>
      %v = vector.transfer_read %row[%j], %pad : tensor<8xf32>, vector<4xf32>
      %w = vector.transfer_write %v, %row[%c0] : vector<4xf32>, tensor<8xf32>
      %s = scf.if %flag -> tensor<8xf32> {
        %n = arith.subf %w, %row : tensor<8xf32>
        scf.yield %n : tensor<8xf32>
      } else {
        scf.yield %row : tensor<8xf32>
      }
      scf.forall.in_parallel { tensor.parallel_insert_slice %s into %p[%j, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32> }
    }
    %g = tensor.generate {
    ^bb0(%a: index, %b: index):
      %z = tensor.extract %u[%a, %a] : tensor<4x8xf32>
      %y = tensor.extract %tr[%a, %b] : tensor<4x8xf32>
      %q = arith.addf %z, %y : f32
      tensor.yield %q : f32
    } : tensor<4x8xf32>
    %sum = arith.addf %g, %u : tensor<4x8xf32>
    scf.forall.in_parallel { tensor.parallel_insert_slice %sum into %o[%i, 0] [4, 8] [1, 1] : tensor<4x8xf32> into tensor<8x8xf32> }
  }
  return %r : tensor<8x8xf32>
}

// The length of this loop does not fit the type of its counter.
func.func @narrow(%m: memref<200xf32>, %lo: i8, %hi: i8, %st: i8) {
  %c100 = arith.constant 100 : index
  scf.for %i = %lo to %hi step %st : i8 {
    %k = arith.index_cast %i : i8 to index
    %j = arith.addi %k, %c100 : index
    %f = arith.sitofp %i : i8 to f32
    memref.store %f, %m[%j] : memref<200xf32>
  }
  return
}

// Loops without trips, and one whose trips all store to one element.
func.func @empty(%m: memref<200xf32>, %z: memref<f32>) {
  %one = arith.constant 1.0 : f32
  affine.for %i = 5 to 2 { affine.store %one, %m[%i] : memref<200xf32> }
  affine.for %i = 0 to 0 {
    affine.for %j = 0 to 50 { affine.store %one, %m[%j] : memref<200xf32> }
    affine.for %j = 0 to 50 { affine.store %one, %m[%j + 50] : memref<200xf32> }
  }
  affine.for %i = 0 to 90 {
    %v = affine.load %m[%i] : memref<200xf32>
    affine.store %v, %z[] : memref<f32>
  }
  return
}

// The host must not count the trips of a loop that is never reached.
func.func @guarded(%m: memref<200xf32>, %unused: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c20 = arith.constant 20 : index
  %one = arith.constant 1.0 : f32
  %parts = memref.dim %unused, %c0 : memref<?xf32>
  scf.for %i = %c0 to %parts step %c1 {
    %share = arith.divui %c20, %parts : index
    scf.for %j = %c0 to %share step %c1 {
      memref.store %one, %m[%j] : memref<200xf32>
    }
  }
  return
}

// A time loop whose test reads what its threads write.
func.func @converge(%m: memref<200xf32>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %half = arith.constant 0.5 : f32
  %r = scf.while (%n = %c0) : (index) -> index {
    %v = affine.load %m[190] : memref<200xf32>
    %go = arith.cmpf ogt, %v, %half : f32
    scf.condition(%go) %n : index
  } do {
  ^bb0(%n: index):
    affine.for %i = 0 to 200 {
      %v = affine.load %m[%i] : memref<200xf32>
      %h = arith.mulf %v, %half : f32
      affine.store %h, %m[%i] : memref<200xf32>
    }
    %next = arith.addi %n, %c1 : index
    scf.yield %next : index
  }
  return %r : index
}

// Atomics in a parallel loop inside a time loop.
func.func @totals(%m: memref<200xf32>, %z: memref<f32>) {
  affine.for %t = 0 to 2 {
    affine.parallel (%i) = (0) to (100) {
      %v = affine.load %m[%i] : memref<200xf32>
      %old = memref.atomic_rmw addf %v, %z[] : (f32, memref<f32>) -> f32
    }
    %total = affine.load %z[] : memref<f32>
    affine.store %total, %m[3] : memref<200xf32>
  }
  return
}

// The inner loop's promise does not cover the load before it, which it may overwrite.
func.func @clear_rows(%flags: memref<200xf32>, %m: memref<200xf32>) {
  %zero = arith.constant 0.0 : f32
  affine.parallel (%i) = (0) to (2) {
    %flag = affine.load %flags[%i * 40 + 120] : memref<200xf32>
    %set = arith.cmpf one, %flag, %zero : f32
    scf.if %set {
      affine.parallel (%j) = (0) to (40) {
        affine.store %zero, %m[%i * 40 + %j + 100] : memref<200xf32>
      }
    }
  }
  return
}

func.func @main() {
  %x = tensor.generate {
  ^bb0(%i: index, %j: index):
    %r = affine.apply affine_map<(i, j) -> ((i * 5 + j * 3) mod 13 - 6)>(%i, %j)
    %whole = arith.index_cast %r : index to i32
    %v = arith.sitofp %whole : i32 to f32
    tensor.yield %v : f32
  } : tensor<8x8xf32>
  %true = arith.constant true
  %y = func.call @nested(%x, %true) : (tensor<8x8xf32>, i1) -> tensor<8x8xf32>
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %v = tensor.extract %y[%i, %j] : tensor<8x8xf32>
      vector.print %v : f32
    }
  }
  %m = memref.alloc() : memref<200xf32>
  %z = memref.alloc() : memref<f32>
  %seven = arith.constant 7.0 : f32
  linalg.fill ins(%seven : f32) outs(%m : memref<200xf32>)
  %lo = arith.constant -100 : i8
  %hi = arith.constant 99 : i8
  %st = arith.constant 2 : i8
  func.call @narrow(%m, %lo, %hi, %st) : (memref<200xf32>, i8, i8, i8) -> ()
  func.call @empty(%m, %z) : (memref<200xf32>, memref<f32>) -> ()
  %c0 = arith.constant 0 : index
  %none = memref.alloc(%c0) : memref<?xf32>
  func.call @guarded(%m, %none) : (memref<200xf32>, memref<?xf32>) -> ()
  %n = func.call @converge(%m) : (memref<200xf32>) -> index
  vector.print %n : index
  func.call @totals(%m, %z) : (memref<200xf32>, memref<f32>) -> ()
  %rows = memref.alloc() : memref<200xf32>
  linalg.fill ins(%seven : f32) outs(%rows : memref<200xf32>)
  func.call @clear_rows(%rows, %rows) : (memref<200xf32>, memref<200xf32>) -> ()
  // A kernel recasts memory that the host reads.
  %bytes = memref.alloc() : memref<16xi8>
  affine.parallel (%i) = (0) to (4) {
    %floats = memref.view %bytes[%c0][] : memref<16xi8> to memref<4xf32>
    affine.store %seven, %floats[%i] : memref<4xf32>
  }
  %byte = affine.load %bytes[15] : memref<16xi8>
  vector.print %byte : i8
  affine.for %i = 100 to 180 {
    %v = affine.load %rows[%i] : memref<200xf32>
    vector.print %v : f32
  }
  affine.for %i = 0 to 200 {
    %v = affine.load %m[%i] : memref<200xf32>
    vector.print %v : f32
  }
  %v = memref.load %z[] : memref<f32>
  vector.print %v : f32
  return
}
