func.func @f(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 8 {
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %half = arith.divsi %n, %c2 : index
    %sum = arith.addi %half, %half : index
    %size = memref.dim %m, %i : memref<?xf32>
    %scratch = memref.alloc(%sum) : memref<?xf32>
    %cast = memref.cast %scratch : memref<?xf32> to memref<?xf32, strided<[?]>>
    %inner = memref.dim %cast, %c0 : memref<?xf32, strided<[?]>>
    %x = affine.load %m[symbol(%sum) + symbol(%size) + symbol(%inner)] : memref<?xf32>
  }
  return
}
// -----
func.func @f(%m: memref<?xf32>, %n: index) {
  affine.parallel (%i) = (0) to (8) {
    %a = affine.apply affine_map<(i) -> (i + 1)>(%i)
    %d:2 = affine.delinearize_index %a into (%n) : index, index
    %l = affine.linearize_index [%d#1, %d#0] by (4) : index
    %x = affine.load %m[%l] : memref<?xf32>
  }
  return
}
// -----
func.func @f(%m: memref<?xf32>, %n: index) {
  scf.for %i = %n to %n step %n {
    %any = affine.apply affine_map<()[s] -> (s)>()[%i]
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
      %x = affine.load %m[symbol(%i) + symbol(%tx)] : memref<?xf32>
      gpu.terminator
    }
  }
  return
}
// -----
func.func @f(%m: memref<?xf32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %m[symbol(%i)] : memref<?xf32> // error: invalid-operand pass it as a dimension
  }
  return
}
// -----
func.func @f() {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to %i { // error: invalid-operand %i cannot be an affine symbol
    }
  }
  return
}
// -----
func.func @f() {
  affine.for %i = 0 to 8 {
    %a = affine.apply affine_map<()[s] -> (s)>()[%i] // error: invalid-operand %i cannot be an affine symbol
  }
  return
}
// -----
func.func @f(%m: memref<?xf32>, %n: index) {
  scf.for %i = %n to %n step %n {
    %x = affine.load %m[%i] : memref<?xf32> // error: invalid-operand an argument inside scf.for
  }
  return
}
// -----
func.func @f(%m: memref<?xf32>, %n: index) {
  %r = affine.for %i = 0 to 8 iter_args(%at = %n) -> index {
    %x = affine.load %m[%at] : memref<?xf32> // error: invalid-operand not the induction variable
    affine.yield %at : index
  }
  return
}
// -----
func.func @f(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 8 {
    %a = arith.addi %n, %i : index
    %b = affine.apply affine_map<(i) -> (i + 1)>(%a)
    %x = affine.load %m[%b] : memref<?xf32> // error: invalid-operand %b cannot be an affine dimension
  }
  return
}
// -----
func.func @f(%m: memref<?xf32>, %n: i32) {
  affine.for %i = 0 to 8 {
    %a = arith.index_cast %n : i32 to index
    affine.prefetch %m[%a], read, locality<0>, data : memref<?xf32> // error: invalid-operand comes from arith.index_cast
  }
  return
}
// -----
func.func @f(%n: index) {
  affine.for %i = 0 to 8 {
    %a = arith.divui %n, %n : index
    affine.if affine_set<(i) : (i >= 0)>(%a) { // error: invalid-operand comes from arith.divui
    }
  }
  return
}
// -----
func.func @f(%m: memref<index>) {
  affine.for %i = 0 to 8 {
    %a = affine.load %m[] : memref<index>
    affine.parallel (%j) = (0) to (%a) { // error: invalid-operand comes from affine.load
    }
  }
  return
}
// -----
func.func @f() {
  affine.for %i = 0 to 8 {
    %c0 = arith.constant 0 : index
    %scratch = memref.alloc(%i) : memref<?xf32>
    %size = memref.dim %scratch, %c0 : memref<?xf32>
    %x = affine.load %scratch[%size] : memref<?xf32> // error: invalid-operand comes from memref.dim
  }
  return
}
// -----
func.func @f(%m: memref<index>, %n: index) {
  affine.for %i = 0 to 8 {
    %r = affine.for %j = 0 to 8 iter_args(%a = %n) -> index {
      affine.yield %j : index
    }
    affine.for %j = 0 to %r {
    }
  }
  return
}
// -----
func.func @f(%m: memref<index>, %n: index) {
  affine.for %i = 0 to 8 {
    %r = affine.for %j = 0 to 8 iter_args(%a = %n) -> index {
      %read = affine.load %m[] : memref<index>
      affine.yield %read : index
    }
    affine.for %j = 0 to %r { // error: invalid-operand comes from affine.for
    }
  }
  return
}
// -----
func.func @f() {
  affine.for %k = 0 to 4 {
    affine.parallel (%i, %j) = (0, 0) to (%k, symbol(%k)) { // error: invalid-operand %k cannot be an affine symbol
    }
  }
  return
}
