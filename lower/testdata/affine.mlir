// Affine loops, conditions and accesses on the host, in a scalar function and in kernels.
#band = affine_set<(i)[n] : (i - 2 >= 0, n - i - 2 >= 0, i mod 3 - 1 == 0)>

func.func private @triangle(%n: index) -> index {
  %zero = arith.constant 0 : index
  %sum = affine.for %i = -2 to %n iter_args(%acc = %zero) -> index {
    %next = affine.if affine_set<(i) : (4 - i >= 0)>(%i) -> index {
      %term = affine.apply affine_map<(i) -> (i floordiv 3 + (i mod 3) * 10 + (i ceildiv 2) * 100)>(%i)
      %more = arith.addi %acc, %term : index
      affine.yield %more : index
    } else {
      affine.yield %acc : index
    }
    affine.yield %next : index
  }
  return %sum : index
}

// Tiles of 4, the last of them ragged, read backwards.
func.func @reverse(%x: memref<?xi64>, %y: memref<?xi64>) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %x, %c0 : memref<?xi64>
  affine.for %tile = 0 to %n step 4 {
    affine.for %i = max affine_map<(t) -> (t, 1)>(%tile) to min affine_map<(t)[n] -> (t + 4, n)>(%tile)[%n] {
      %v = affine.load %x[symbol(%n) - %i - 1] : memref<?xi64>
      affine.store %v, %y[%i] : memref<?xi64>
      affine.if #band(%i)[%n] {
        %twice = arith.addi %v, %v : i64
        affine.store %twice, %y[%i] : memref<?xi64>
      }
    }
  }
  return
}

func.func @main() {
  %c11 = arith.constant 11 : index
  %one = arith.constant 1 : i64
  %two = arith.constant 2 : i64
  %x = memref.alloc(%c11) : memref<?xi64>
  %y = memref.alloc(%c11) : memref<?xi64>
  affine.parallel (%half) = (0) to (2) {
    affine.for %i = affine_map<(h) -> (h * 6)>(%half) to min affine_map<(h) -> (h * 6 + 6, 11)>(%half) {
      %t = func.call @triangle(%i) : (index) -> index
      %v = arith.index_cast %t : index to i64
      affine.store %v, %x[%i] : memref<?xi64>
      affine.store %one, %y[10 - %i] : memref<?xi64>
    }
  }
  func.call @reverse(%x, %y) : (memref<?xi64>, memref<?xi64>) -> ()
  %swapped:2 = affine.for %i = 0 to 11 iter_args(%a = %one, %b = %two) -> (i64, i64) {
    %v = affine.load %y[%i] : memref<?xi64>
    vector.print %v : i64
    affine.yield %b, %a : i64, i64
  }
  vector.print %swapped#0 : i64
  affine.for %i = 3 to 3 {
    vector.print %one : i64
  }
  affine.for %i = 0 to 3 {
    %least = affine.min affine_map<(i) -> (i * 2, 3)>(%i)
    %most = affine.max affine_map<(i) -> (1 - i, i - 1)>(%i)
    vector.print %least : index
    vector.print %most : index
  }
  memref.dealloc %x : memref<?xi64>
  memref.dealloc %y : memref<?xi64>
  return
}
