// Temporaries that take each other's slices of the workspace, and some that must not.
!row = tensor<?x64xf32>

// A call is a wall, so each operand and result is in memory.
func.func private @twice(%x: !row) -> !row {
  %y = arith.addf %x, %x : !row
  return %y : !row
}

// The same kernel as in @twice.
func.func private @double(%a: !row) -> !row {
  %b = arith.addf %a, %a : !row
  return %b : !row
}

// It needs a workspace of its own.
func.func private @eightfold(%x: !row) -> !row {
  %a = call @twice(%x) : (!row) -> !row
  %b = call @double(%a) : (!row) -> !row
  %c = call @twice(%b) : (!row) -> !row
  return %c : !row
}

func.func private @show(%x: !row) {
  %c0 = arith.constant 0 : index
  %c63 = arith.constant 63 : index
  %first = tensor.extract %x[%c0, %c0] : !row
  %last = tensor.extract %x[%c0, %c63] : !row
  vector.print %first : f32
  vector.print %last : f32
  return
}

func.func private @same(%m: memref<4xf32>) -> memref<4xf32> {
  return %m : memref<4xf32>
}

// %kept is last named early in the loop, but the next trip reads it again.
func.func @looped(%x: !row, %trips: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %kept = call @twice(%x) : (!row) -> !row
  scf.for %i = %c0 to %trips step %c1 {
    %a = func.call @eightfold(%kept) : (!row) -> !row
    %b = func.call @double(%a) : (!row) -> !row
    %c = func.call @twice(%b) : (!row) -> !row
    func.call @show(%c) : (!row) -> ()
  }
  return
}

// The size of %spare is negative where its branch is skipped, and is defined after the first slice.
func.func @branched(%x: !row, %n: index) {
  %c0 = arith.constant 0 : index
  %c9 = arith.constant 900 : index
  %one = arith.constant 1.0 : f32
  %before = call @twice(%x) : (!row) -> !row
  %less = arith.subi %n, %c9 : index
  %long = arith.cmpi sgt, %less, %c0 : index
  scf.if %long {
    %empty = tensor.empty(%less) : !row
    %spare = linalg.fill ins(%one : f32) outs(%empty : !row) -> !row
    func.call @show(%spare) : (!row) -> ()
  }
  %empty = tensor.empty(%n) : !row
  %ones = linalg.fill ins(%one : f32) outs(%empty : !row) -> !row
  %after = call @eightfold(%ones) : (!row) -> !row
  call @show(%before) : (!row) -> ()
  call @show(%after) : (!row) -> ()
  return
}

// %m is read under another name after its last use, and %scratch needs no allocation.
func.func @renamed() {
  %c3 = arith.constant 3 : index
  %five = arith.constant 5.0 : f32
  %six = arith.constant 6.0 : f32
  %m = memref.alloca() : memref<4xf32>
  linalg.fill ins(%five : f32) outs(%m : memref<4xf32>)
  %alias = call @same(%m) : (memref<4xf32>) -> memref<4xf32>
  %scratch = memref.alloc() : memref<4xf32>
  linalg.fill ins(%six : f32) outs(%scratch : memref<4xf32>)
  linalg.add ins(%alias, %scratch : memref<4xf32>, memref<4xf32>) outs(%alias : memref<4xf32>)
  memref.dealloc %scratch : memref<4xf32>
  %sum = memref.load %alias[%c3] : memref<4xf32>
  vector.print %sum : f32
  return
}

func.func @main() {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %x = tensor.generate %c3 {
  ^bb0(%i: index, %j: index):
    %whole = arith.index_cast %j : index to i32
    %real = arith.sitofp %whole : i32 to f32
    %one = arith.constant 1.0 : f32
    %value = arith.addf %real, %one : f32
    tensor.yield %value : f32
  } : !row
  call @looped(%x, %c3) : (!row, index) -> ()
  call @branched(%x, %c2) : (!row, index) -> ()
  call @renamed() : () -> ()
  return
}
