//@broken()
#a = affine_map<(row, col)[n] -> (row, )> //@complete("(row, |)", "row", "col", "n")
#b = affine_map<(row, col)[n] -> ((row + c) * 2)> //@complete("+ c|", "col")
#c = affine_map<(row) -> (row )> //@complete("(row |", "floordiv", "ceildiv", "mod")
#d = affine_map<(row)[n] -> (row mod )> //@complete("mod |", "row", "n")
#e = affine_set<(row)[n] : (row >= 0, n - r >= 0)> //@complete("- r|", "row")
#f = affine_map<(row, r) -> (row)> //@complete(", r|")
!t = memref<4xf32, affine_map<(i) -> ()>> //@complete("-> (|", "i")

func.func @f(%m: memref<8xf32>, %i: index) {
  %a = affine.load %m[%i fl] : memref<8xf32> //@complete("fl|", "floordiv")
  %b = affine.load %m[%i + ] : memref<8xf32> //@complete("+ |", "%i", "..."), accept("+ |", "symbol", "%i + symbol(${1:%value})]")
  %c = affine.load %m[symbol()] : memref<8xf32> //@omits("symbol(|", "symbol")
  %d = memref.load %m[%i fl] : memref<8xf32> //@complete("fl|")
  %e = affine.apply #c(%i fl) //@complete("fl|")
  affine.parallel (%j) = (0) to (sy) { //@complete("sy|", "symbol")
  }
  return
}
