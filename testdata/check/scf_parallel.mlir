func.func @f(%i: index, %n: i32, %x: f32, %t: tensor<4xf32>) {
  scf.parallel (%k, %l) = (%i, %i) to (%i, %i) step (%i, %i) {
  }
  %r:2 = scf.parallel (%k) = (%i) to (%i) step (%i) init (%x, %n) -> (f32, i32) {
    scf.reduce(%x, %n : f32, i32) {
    ^add(%p: f32, %q: f32):
      scf.reduce.return %p : f32
    }, {
    ^max(%p: i32, %q: i32):
      scf.reduce.return %q : i32
    }
  }
  scf.forall (%k, %l) = (0, %i) to (%i, 8) step (2, 1) {
  } {mapping = [#gpu.block<y>, #gpu.block<x>]}
  scf.forall (%k) in (64) {
  } {mapping = [#gpu.thread<linear_dim_0>, #gpu.mask<15>]}
  %filled = scf.forall (%k) in (%i) shared_outs(%o = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %o[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
    }
  }
  return
}
// -----
func.func @f(%i: index) {
  scf.parallel (%k, %l) = (%i, %i) to (%i) step (%i, %i) { // error: count-mismatch 2 induction variables, but 1 upper bound
  }
  return
}
// -----
func.func @f() {
  scf.parallel () = () to () step () { // error: count-mismatch at least one induction variable
  }
  return
}
// -----
func.func @f(%i: index) {
  %zero = arith.constant 0 : index
  scf.parallel (%k) = (%i) to (%i) step (%zero) { // error: invalid-operand %zero is 0
  }
  return
}
// -----
func.func @f(%i: index, %x: f32) {
  %r = scf.parallel (%k) = (%i) to (%i) step (%i) init (%x) -> f32 { // error: missing-terminator must end with an scf.reduce
  }
  return
}
// -----
func.func @f(%i: index) {
  scf.parallel (%k) = (%i) to (%i) step (%i) {
    scf.yield // error: misplaced-op
  }
  return
}
// -----
func.func @f(%i: index, %x: f32) {
  %r = scf.parallel (%k) = (%i) to (%i) step (%i) init (%x) -> f32 {
    scf.reduce(%x : f32) // error: count-mismatch a region for each value: 1, not 0
  }
  return
}
// -----
func.func @f(%i: index, %x: f32, %d: f64) {
  %r = scf.parallel (%k) = (%i) to (%i) step (%i) init (%x) -> f32 {
    scf.reduce(%d : f64) { // error: type-mismatch result 0 of scf.parallel has type f32
    ^add(%p: f64, %q: f64):
      scf.reduce.return %p : f64
    }
  }
  return
}
// -----
func.func @f(%i: index, %x: f32) {
  %r = scf.parallel (%k) = (%i) to (%i) step (%i) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^add(%p: f64, %q: f32): // error fixes: type-mismatch passes f32 to %p
      scf.reduce.return %q : f32
    }
  }
  return
}
// -----
func.func @f(%i: index, %x: f32, %d: f64) {
  %r = scf.parallel (%k) = (%i) to (%i) step (%i) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^add(%p: f32, %q: f32):
      scf.reduce.return %d : f64 // error: type-mismatch combines values of type f32
    }
  }
  return
}
// -----
func.func @f(%i: index, %x: f32) {
  %r = scf.parallel (%k) = (%i) to (%i) step (%i) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^add(%p: f32, %q: f32):
      ub.unreachable // error: invalid-region ends with scf.reduce.return
    }
  }
  return
}
// -----
func.func @f() {
  scf.forall (%k, %l) in (4) { // error: count-mismatch 2 induction variables, but 1 upper bound
  }
  return
}
// -----
func.func @f(%x: f32) {
  %r = scf.forall (%k) in (4) shared_outs(%o = %x) -> f32 { // error: invalid-type must be a ranked tensor
  }
  return
}
// -----
func.func @f() {
  scf.forall (%k) in (4) {
  } {mapping = [#gpu.thread<x>, #gpu.thread<y>]} // error: count-mismatch its mapping names 2 processors
  return
}
// -----
func.func @f() {
  scf.forall (%k) in (4) {
  } {mapping = [#gpu.thread<linear_dim_0>, #gpu.mask<1>, #gpu.mask<2>]} // error: invalid-attribute at most one mask
  return
}
// -----
func.func @f() {
  scf.forall (%k) in (4) {
  } {mapping = [0]} // error: invalid-attribute a processor such as
  return
}
// -----
func.func @f(%i: index) {
  "scf.forall"(%i) <{operandSegmentSizes = array<i32: 0, 1, 0, 0>, staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 4>, staticStep = array<i64: 1>}> ({ // error: count-mismatch leaves 0 upper bounds to operands
  ^body(%k: index):
    scf.forall.in_parallel {}
  }) : (index) -> ()
  return
}
// -----
func.func @f(%x: f32) {
  scf.forall (%k) in (4) {
    scf.forall.in_parallel {
      %y = arith.negf %x : f32 // error: invalid-region move this arith.negf before it
    }
  }
  return
}
// -----
func.func @f(%t: tensor<4xf32>) {
  %r = scf.forall (%k) in (4) shared_outs(%o = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %o into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32> // error: invalid-operand %t is not one of them
    }
  }
  return
}
// -----
scf.forall.in_parallel {} // error: misplaced-op belongs directly in scf.forall
