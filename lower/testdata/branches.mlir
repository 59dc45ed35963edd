// Functions with several blocks, on the host and in a kernel.

// Nested loops that swap their arguments, with a break, a continue and an early return.
func.func private @walk(%n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c5 = arith.constant 5 : i32
  %c60 = arith.constant 60 : i32
  cf.br ^outer(%c0, %c1, %n : i32, i32, i32)
^done(%r: i32):
  return %r : i32
^outer(%i: i32, %a: i32, %b: i32):
  %more = arith.cmpi slt, %i, %n : i32
  %i1 = arith.addi %i, %c1 : i32
  cf.cond_br %more, ^inner(%c0, %a : i32, i32), ^done(%a : i32)
^inner(%j: i32, %sum: i32):
  %s = arith.addi %sum, %j : i32
  %j1 = arith.addi %j, %c1 : i32
  %k = arith.remsi %s, %c5 : i32
  cf.switch %k : i32, [
    default: ^latch(%s : i32),
    0: ^outer(%i1, %b, %a : i32, i32, i32),
    3: ^large,
    4: ^latch(%j1 : i32)
  ]
^large:
  %over = arith.cmpi sgt, %s, %c5 : i32
  cf.cond_br %over, ^early, ^after(%s : i32)
^early:
  %e = arith.muli %s, %c60 : i32
  return %e : i32
^latch(%t: i32):
  %again = arith.cmpi slt, %j, %i : i32
  cf.cond_br %again, ^inner(%j1, %t : i32, i32), ^after(%t : i32)
^after(%u: i32):
  %w = arith.addi %u, %b : i32
  cf.br ^outer(%i1, %w, %sum : i32, i32, i32)
^unreachable:
  cf.br ^done(%c5 : i32)
}

// Launches in a loop made of branches, between which the host reads.
func.func @rounds(%m: memref<24xi32>, %rounds: i32) -> (i32, i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %skip = arith.cmpi eq, %rounds, %c0 : i32
  cf.cond_br %skip, ^exit(%c1 : i32), ^round(%c0 : i32)
^round(%r: i32):
  scf.forall (%i) in (24) {
    %old = memref.load %m[%i] : memref<24xi32>
    %n = arith.index_cast %i : index to i32
    %arg = arith.addi %n, %r : i32
    %v = func.call @walk(%arg) : (i32) -> i32
    %new = arith.addi %old, %v : i32
    memref.store %new, %m[%i] : memref<24xi32>
  }
  %seen = affine.load %m[7] : memref<24xi32>
  %r1 = arith.addi %r, %c1 : i32
  %more = arith.cmpi slt, %r1, %rounds : i32
  cf.cond_br %more, ^round(%r1 : i32), ^exit(%seen : i32)
^exit(%last: i32):
  return %last, %rounds : i32, i32
}

func.func @main() {
  %c0 = arith.constant 0 : i32
  %c3 = arith.constant 3 : i32
  %m = memref.alloc() : memref<24xi32>
  affine.for %i = 0 to 24 {
    affine.store %c0, %m[%i] : memref<24xi32>
  }
  %none:2 = func.call @rounds(%m, %c0) : (memref<24xi32>, i32) -> (i32, i32)
  %some:2 = func.call @rounds(%m, %c3) : (memref<24xi32>, i32) -> (i32, i32)
  %less = arith.cmpi slt, %none#0, %some#0 : i32
  cf.cond_br %less, ^show(%some#0 : i32), ^show(%some#1 : i32)
^show(%picked: i32):
  vector.print %picked : i32
  vector.print %none#0 : i32
  affine.for %i = 0 to 24 {
    %v = affine.load %m[%i] : memref<24xi32>
    vector.print %v : i32
  }
  memref.dealloc %m : memref<24xi32>
  return
}
