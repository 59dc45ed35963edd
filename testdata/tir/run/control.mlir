// tir.if_then_else and tir.ret, on the host and in kernels. An arm that ran unchosen would fault.

func.func private @safe_quotient(%a: i32, %b: i32) -> i32 {
  %zero = tir.imm() {value = 0} : () -> i32
  %none = tir.imm() {value = -1} : () -> i32
  %quotient = arith.divsi %a, %b : i32
  %defined = arith.cmpi ne, %b, %zero : i32
  %r = tir.if_then_else(%defined, %quotient, %none) : (i1, i32, i32) -> i32
  return %r : i32
}

func.func private @element(%m: memref<4xi32>, %i: index) -> i32 {
  %v = memref.load %m[%i] : memref<4xi32>
  return %v : i32
}

// m[m[i]], or -1 if either index is outside.
func.func private @twice_indexed(%m: memref<4xi32>, %i: index) -> i32 {
  %c4 = arith.constant 4 : index
  %none = tir.imm() {value = -1} : () -> i32
  %first = func.call @element(%m, %i) : (memref<4xi32>, index) -> i32
  %j = arith.index_cast %first : i32 to index
  %second = memref.load %m[%j] : memref<4xi32>
  %j_inside = arith.cmpi ult, %j, %c4 : index
  %inner = tir.if_then_else(%j_inside, %second, %none) : (i1, i32, i32) -> i32
  %i_inside = arith.cmpi ult, %i, %c4 : index
  %r = tir.if_then_else(%i_inside, %inner, %none) : (i1, i32, i32) -> i32
  return %r : i32
}

// The position of x and its successor, or -1 twice.
func.func private @find(%m: memref<4xi32>, %x: i32) -> (i32, i32) {
  %one = tir.imm() {value = 1} : () -> i32
  affine.for %i = 0 to 4 {
    %v = memref.load %m[%i] : memref<4xi32>
    %found = arith.cmpi eq, %v, %x : i32
    scf.if %found {
      %at = arith.index_cast %i : index to i32
      %next = arith.addi %at, %one : i32
      tir.ret(%at, %next) : (i32, i32) -> ()
    }
  }
  %none = tir.imm() {value = -1} : () -> i32
  tir.ret(%none, %none) : (i32, i32) -> ()
}

// The first power of two that is at least n. Every way out is a tir.ret.
func.func private @round_up(%n: i32) -> i32 {
  %one = tir.imm() {value = 1} : () -> i32
  %true = arith.constant true
  %never = scf.while (%p = %one) : (i32) -> i32 {
    %enough = arith.cmpi sge, %p, %n : i32
    %doubled = scf.if %enough -> i32 {
      tir.ret(%p) : (i32) -> ()
      scf.yield %p : i32
    } else {
      %twice = tir.shift_left(%p, %one) : (i32, i32) -> i32
      scf.yield %twice : i32
    }
    scf.condition(%true) %doubled : i32
  } do {
  ^bb0(%p: i32):
    scf.yield %p : i32
  }
  scf.if %true {
    tir.ret(%never) : (i32) -> ()
  } else {
    tir.ret(%one) : (i32) -> ()
  }
  return %n : i32
}

func.func private @sign(%x: i32) -> vector<2xi32> {
  %zero = tir.imm() {value = 0} : () -> i32
  %up = arith.constant dense<[0, 1]> : vector<2xi32>
  %down = arith.constant dense<[1, 0]> : vector<2xi32>
  %negative = arith.cmpi slt, %x, %zero : i32
  cf.cond_br %negative, ^below, ^rest
^below:
  tir.ret(%down) : (vector<2xi32>) -> ()
^rest:
  %positive = arith.cmpi sgt, %x, %zero : i32
  %flat = vector.broadcast %zero : i32 to vector<2xi32>
  %r = tir.if_then_else(%positive, %up, %flat) : (i1, vector<2xi32>, vector<2xi32>) -> vector<2xi32>
  return %r : vector<2xi32>
}

func.func private @doubled_unless(%skip: i1, %t: tensor<2xf32>) -> tensor<2xf32> {
  scf.if %skip {
    tir.ret(%t) : (tensor<2xf32>) -> ()
  }
  %r = arith.addf %t, %t : tensor<2xf32>
  return %r : tensor<2xf32>
}

// The last return has each tensor computed in the memory of the result that the early one does not want it in.
func.func private @sum_and_square(%swap: i1, %t: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %sum = arith.addf %t, %t : tensor<2xf32>
  %square = arith.mulf %sum, %sum : tensor<2xf32>
  scf.if %swap {
    tir.ret(%square, %sum) : (tensor<2xf32>, tensor<2xf32>) -> ()
  }
  return %sum, %square : tensor<2xf32>, tensor<2xf32>
}

func.func private @from_neighbour(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %width = arith.constant 32 : i32
  %r, %valid = gpu.shuffle xor %x, %one, %width : i32
  return %r : i32
}

memref.global "private" constant @links : memref<4xi32> = dense<[2, 1000000000, 3, 0]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %c8 = arith.constant 8 : index
  %far = arith.constant 1000000000000 : index
  %zero = tir.imm() {value = 0} : () -> i32
  %three = tir.imm() {value = 3} : () -> i32
  %seven = tir.imm() {value = 7} : () -> i32
  %links = memref.get_global @links : memref<4xi32>

  %0 = call @safe_quotient(%seven, %three) : (i32, i32) -> i32
  %1 = call @safe_quotient(%seven, %zero) : (i32, i32) -> i32
  %2 = call @twice_indexed(%links, %far) : (memref<4xi32>, index) -> i32
  %3:2 = call @find(%links, %three) : (memref<4xi32>, i32) -> (i32, i32)
  %4 = call @round_up(%seven) : (i32) -> i32
  %host = vector.from_elements %0, %1, %2, %3#0, %3#1, %4 : vector<6xi32>
  vector.print %host : vector<6xi32>
  // prints: ( 2, -1, -1, 2, 3, 8 )
  %below = call @sign(%1) : (i32) -> vector<2xi32>
  %above = call @sign(%0) : (i32) -> vector<2xi32>
  %signs = tir.vectorcombine(%below, %above) : (vector<2xi32>, vector<2xi32>) -> vector<4xi32>
  vector.print %signs : vector<4xi32>
  // prints: ( 1, 0, 0, 1 )

  %true = arith.constant true
  %false = arith.constant false
  %t = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %doubled = call @doubled_unless(%false, %t) : (i1, tensor<2xf32>) -> tensor<2xf32>
  %same = call @doubled_unless(%true, %doubled) : (i1, tensor<2xf32>) -> tensor<2xf32>
  %shifted = tensor.generate {
  ^bb0(%i: index):
    %from = arith.muli %i, %far : index
    %j = arith.addi %from, %c1 : index
    %v = tensor.extract %same[%j] : tensor<2xf32>
    %inside = arith.cmpi ult, %j, %c2 : index
    %padding = tir.imm() {value = 0.5} : () -> f32
    %r = tir.if_then_else(%inside, %v, %padding) : (i1, f32, f32) -> f32
    tensor.yield %r : f32
  } : tensor<2xf32>
  %kept = tensor.extract %shifted[%c0] : tensor<2xf32>
  %padded = tensor.extract %shifted[%c1] : tensor<2xf32>
  %pair = vector.from_elements %kept, %padded : vector<2xf32>
  vector.print %pair : vector<2xf32>
  // prints: ( 4, 0.5 )

  %out = memref.alloc() : memref<3x6xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%i, %ty, %tz) in (%sx = %c8, %sy = %c1, %sz = %c1) {
    %spare = arith.cmpi uge, %i, %c6 : index
    scf.if %spare {
      tir.ret() : () -> ()
    }
    %n = arith.index_cast %i : index to i32
    %linked = func.call @twice_indexed(%links, %i) : (memref<4xi32>, index) -> i32
    %at:2 = func.call @find(%links, %n) : (memref<4xi32>, i32) -> (i32, i32)
    %power = func.call @round_up(%n) : (i32) -> i32
    memref.store %linked, %out[%c0, %i] : memref<3x6xi32>
    memref.store %at#1, %out[%c1, %i] : memref<3x6xi32>
    memref.store %power, %out[%c2, %i] : memref<3x6xi32>
    gpu.terminator
  }
  affine.for %row = 0 to 3 {
    %v = vector.load %out[%row, %c0] : memref<3x6xi32>, vector<6xi32>
    vector.print %v : vector<6xi32>
  }
  // prints: ( 3, -1, 0, 2, -1, -1 )
  // prints: ( 4, -1, 1, 3, -1, -1 )
  // prints: ( 1, 1, 2, 4, 4, 8 )

  scf.parallel (%i) = (%c0) to (%c4) step (%c1) {
    %n = arith.index_cast %i : index to i32
    %at:2 = func.call @find(%links, %n) : (memref<4xi32>, i32) -> (i32, i32)
    memref.store %at#0, %out[%c0, %i] : memref<3x6xi32>
  }
  %positions = vector.load %out[%c0, %c0] : memref<3x6xi32>, vector<4xi32>
  vector.print %positions : vector<4xi32>
  // prints: ( 3, -1, 0, 2 )

  // The whole warp shuffles and reduces, whichever arm a lane chooses, and though most then leave.
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%i, %ty, %tz) in (%sx = %c8, %sy = %c1, %sz = %c1) {
    %n = arith.index_cast %i : index to i32
    %total = gpu.all_reduce add %n {} : (i32) -> i32
    %width = arith.constant 32 : i32
    %last, %valid = gpu.shuffle idx %n, %seven, %width : i32
    %neighbour = func.call @from_neighbour(%n) : (i32) -> i32
    %both = arith.addi %last, %neighbour : i32
    %first = arith.cmpi eq, %i, %c0 : index
    %r = tir.if_then_else(%first, %both, %total) : (i1, i32, i32) -> i32
    %spare = arith.cmpi uge, %i, %c2 : index
    scf.if %spare {
      tir.ret() : () -> ()
    }
    memref.store %r, %out[%c0, %i] : memref<3x6xi32>
    gpu.terminator
  }
  %together = vector.load %out[%c0, %c0] : memref<3x6xi32>, vector<2xi32>
  vector.print %together : vector<2xi32>
  // prints: ( 8, 28 )
  memref.dealloc %out : memref<3x6xi32>

  %swapped:2 = call @sum_and_square(%true, %t) : (i1, tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  %square = tensor.extract %swapped#0[%c1] : tensor<2xf32>
  %sum = tensor.extract %swapped#1[%c1] : tensor<2xf32>
  %results = vector.from_elements %square, %sum : vector<2xf32>
  vector.print %results : vector<2xf32>
  // prints: ( 16, 4 )
  return
}
