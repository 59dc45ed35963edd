//@broken()
!row = tensor<4xf32>
func.func private @two(f32, index) -> (i1, !row)

func.func @f(%x: f32, %i: index, %t: !row, %m: memref<4x8xf32>, %v: vector<2x4xf16>) {
  %a = arith.addf %x, %x :  //@complete(": |", "f32", "..."), accept(":|", "f32", "%x : f32")
  %b = linalg.fill ins(%x : f32) outs(%t : ) //@complete("%t : |", "!row", "...")
  %c = linalg.fill ins(%x : f32) outs(%t : !row)  //@complete("!row) |", "-> !row")
  %d:2 = call @two(%x, %i) :  //@complete(") : |", "(f32, index) -> (i1, !row)")
  %e = memref.subview %m[1, 2] [1, 4] [1, 1] : memref<4x8xf32> to  //@complete("to |", "memref<1x4xf32, strided<[8, 1], offset: 10>>", "memref<4xf32, strided<[1], offset: 10>>", "...")
  %g = memref.collapse_shape %m [[0, 1]] : memref<4x8xf32> in //@complete("> in|", "into memref<32xf32>", "into")
  %h = arith.extf %v : vector<2x4xf16> to  //@complete("to |", "vector<2x4xf32>", "vector<2x4xf64>", "...")
  %j = vector.extract %v[0] :  //@complete(": |", "vector<2x4xf16>", "...")
  %k = tensor.empty() : tensor<4x8xbf> //@complete("xbf|", "bf16"), accept("xbf|", "bf16", "tensor<4x8xbf16>")
  %l = other.op %i, %x :  //@complete(": |", "index, f32", "index", "...")
  "other.op"(%i, %x) : (index, ) //@complete("index, |", "f32", "...")
  %o = tensor.empty() :  //@complete(": |", "tensor<3x3xi8>", "...")
  %p = arith.addi %o, %o : tensor<3x3xi8>
  %q = linalg.generic {indexing_maps = [], iterator_types = []} ins(%v : vector<2x4xf16>) outs(%t : !row) {
  ^bb0(%in: f16, %out: f32): //@complete("%in: |", "f16", "..."), complete("%out: |", "f32", "...")
    linalg.yield %out :  //@complete(": |", "f32", "...")
  } ->  //@complete("-> |", "!row", "...")
  return
}
