// Parallel loops: ragged, strided, empty and nested, with and without reductions.

// Adds to each point, so that one visited twice shows.
func.func @mark(%m: memref<9x40xi64>, %from: index, %to: index, %step: index) {
  %c-3 = arith.constant -3 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c6 = arith.constant 6 : index
  scf.parallel (%i, %j) = (%c-3, %from) to (%c6, %to) step (%c2, %step) {
    %row = arith.addi %i, %c3 : index
    %old = memref.load %m[%row, %j] : memref<9x40xi64>
    %mark = arith.muli %i, %j : index
    %wide = arith.index_cast %mark : index to i64
    %new = arith.addi %old, %wide : i64
    memref.store %new, %m[%row, %j] : memref<9x40xi64>
  }
  return
}

// Each row goes through private memory, and is reduced by a region that no threads could share.
func.func @rows(%m: memref<9x40xi64>, %out: memref<9xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %c8 = arith.constant 8 : index
  %seven = arith.constant 7 : i64
  scf.forall (%i) in (9) {
    %sum = scf.parallel (%a, %b) = (%c0, %c0) to (%c5, %c8) step (%c1, %c1) init (%seven) -> i64 {
      %j = affine.apply affine_map<(a, b) -> (a * 8 + b)>(%a, %b)
      %v = memref.load %m[%i, %j] : memref<9x40xi64>
      %weight = arith.index_cast %j : index to i64
      %term = arith.muli %v, %weight : i64
      scf.reduce(%term : i64) {
      ^bb0(%l: i64, %r: i64):
        %s = arith.addi %l, %r : i64
        %t = arith.addi %s, %seven : i64
        scf.reduce.return %t : i64
      }
    }
    memref.store %sum, %out[%i] : memref<9xi64>
  }
  return
}

func.func @statistics(%n: index) -> (i64, f32, i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %five = arith.constant 5 : i64
  %floor = arith.constant -2.5 : f32
  %false = arith.constant false
  %c999 = arith.constant 999 : index
  %r:3 = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%five, %floor, %false) -> (i64, f32, i1) {
    %v = arith.index_cast %i : index to i64
    %x = arith.sitofp %v : i64 to f32
    %hit = arith.cmpi eq, %i, %c999 : index
    scf.reduce(%v, %x, %hit : i64, f32, i1) {
    ^bb0(%l: i64, %r: i64):
      %s = arith.addi %r, %l : i64
      scf.reduce.return %s : i64
    }, {
    ^bb0(%l: f32, %r: f32):
      %s = arith.maximumf %l, %r : f32
      scf.reduce.return %s : f32
    }, {
    ^bb0(%l: i1, %r: i1):
      %s = arith.ori %l, %r : i1
      scf.reduce.return %s : i1
    }
  }
  return %r#0, %r#1, %r#2 : i64, f32, i1
}

func.func @bounded(%m: memref<9x40xi64>, %n: index) -> (i64, f32) {
  %r:2 = affine.parallel (%i, %j) = (1, max(symbol(%n) - 30, 2)) to (min(symbol(%n), 9), 40) step (2, 3) reduce ("addi", "minimumf") -> (i64, f32) {
    %copy = memref.alloca() : memref<2xi64>
    affine.for %k = 0 to 2 {
      %v = affine.load %m[%i - %k, %j] : memref<9x40xi64>
      affine.store %v, %copy[1 - %k] : memref<2xi64>
    }
    %product = affine.parallel (%k) = (0) to (2) reduce ("muli") -> i64 {
      %v = affine.load %copy[%k] : memref<2xi64>
      affine.yield %v : i64
    }
    %x = arith.sitofp %product : i64 to f32
    affine.yield %product, %x : i64, f32
  }
  return %r#0, %r#1 : i64, f32
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c38 = arith.constant 38 : index
  %c40 = arith.constant 40 : index
  %m = memref.alloc() : memref<9x40xi64>
  %out = memref.alloc() : memref<9xi64>
  affine.for %i = 0 to 9 {
    affine.parallel (%j) = (0) to (40) {
      %k = affine.apply affine_map<(i, j) -> ((i + j * 7) mod 11 + i floordiv 20)>(%i, %j)
      %v = arith.index_cast %k : index to i64
      affine.store %v, %m[%i, %j] : memref<9x40xi64>
    }
  }
  func.call @mark(%m, %c0, %c40, %c1) : (memref<9x40xi64>, index, index, index) -> ()
  func.call @mark(%m, %c1, %c38, %c3) : (memref<9x40xi64>, index, index, index) -> ()
  func.call @mark(%m, %c38, %c1, %c3) : (memref<9x40xi64>, index, index, index) -> ()
  func.call @rows(%m, %out) : (memref<9x40xi64>, memref<9xi64>) -> ()
  affine.for %i = 0 to 9 {
    %v = affine.load %out[%i] : memref<9xi64>
    vector.print %v : i64
  }
  affine.for %i = 0 to 3 {
    %n = affine.apply affine_map<(i) -> (i * 20 - 1)>(%i)
    %r:2 = func.call @bounded(%m, %n) : (memref<9x40xi64>, index) -> (i64, f32)
    vector.print %r#0 : i64
    vector.print %r#1 : f32
    %count = affine.apply affine_map<(i) -> (i * 777 - 4)>(%i)
    %s:3 = func.call @statistics(%count) : (index) -> (i64, f32, i1)
    vector.print %s#0 : i64
    vector.print %s#1 : f32
    vector.print %s#2 : i1
  }
  // More points than the largest grid has threads.
  %long = affine.parallel (%i, %j) = (-5, 0) to (600, 1001) step (1, 2) reduce ("addi") -> i64 {
    %k = affine.apply affine_map<(i, j) -> (i * 3 + j mod 7)>(%i, %j)
    %v = arith.index_cast %k : index to i64
    affine.yield %v : i64
  }
  vector.print %long : i64
  %short = affine.parallel (%i) = (0) to (40) reduce ("addf") -> f16 {
    %v = arith.index_cast %i : index to i32
    %x = arith.sitofp %v : i32 to f16
    affine.yield %x : f16
  }
  %wide = arith.extf %short : f16 to f32
  vector.print %wide : f32
  memref.dealloc %m : memref<9x40xi64>
  memref.dealloc %out : memref<9xi64>
  return
}
