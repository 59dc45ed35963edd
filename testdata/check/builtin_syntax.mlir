"my.types"() {
  scalars = [i0, i1, si8, ui64, i4096, index, none, bf16, tf32, f80, f128, f4E2M1FN, f6E3M2FN, f8E8M0FNU, f8E4M3B11FNUZ],
  composite = [complex<f32>, tuple<>, tuple<i1, tuple<f32>>, (i32) -> (), () -> (() -> i1), (f32, f32) -> (f32, i1)],
  vectors = [vector<f32>, vector<4x[8]xindex>, vector<2 x 3 x i1>],
  tensors = [tensor<f32>, tensor<0x4xf32>, tensor<*xi8>, tensor<?x4xvector<2xf16>>, tensor<4xf32, "encoded">, tensor<2x!my.type<[a -> "]"]>>],
  memrefs = [memref<*xf32, 3>, memref<2xmemref<?xi8>>, memref<4x4xf32, affine_map<(i, j)[s] -> (i * 8 + j + s)>, "space">,
             memref<f32, strided<[], offset: -2>>, memref<4xf32, #gpu.address_space<workgroup>>]
} : () -> ()
"my.literals"() {
  integers = [255 : i8, -128 : i8, -1 : i1, 0xFF : ui8, 18446744073709551615, 340282366920938463463374607431768211455 : i128],
  floats = [1., -2.5e-3 : f16, 0x7FC00000 : f32, 65519.0 : f16, 464.0 : f8E4M3FN, 1.0e-50 : f32],
  other = ["a\"\n\7F", "typed" : i32, unit, true, @a::@"b c", {nested, "quoted name" = 1}, distinct[0]<1>, #my<"body">, #my.attr<1> : i8],
  arrays = [array<i64>, array<i1: true, false>, array<f32: 1.5, -2.0>, array<i8: -1>],
  dense = [dense<1> : tensor<2x2xi8>, dense<[[1.0], [2.0]]> : vector<2x1xf32>, dense<> : tensor<0xf32>, dense<[true, false]> : tensor<2xi1>,
           dense<(1.0, 2.0)> : tensor<complex<f32>>, dense<"0x01000200"> : tensor<2xi16>, dense<["a", "b"]> : tensor<2x!my.string>,
           sparse<[[0, 1]], [2.0]> : tensor<2x2xf32>, dense_resource<blob> : tensor<1xi32>]
} : () -> ()
{-#
  dialect_resources: { builtin: { blob: "0x0400000001000000" } }
#-}
// -----
// Equal types may be spelled differently.
func.func @same(%a: memref<4xf32, affine_map<(x) -> (x)>, 0>, %b: memref<4xf32, affine_map<(x)[s] -> (s + 2 * x + 0)>>) {
  "my.use"(%a, %b) : (memref<4xf32>, memref<4xf32, affine_map<(d0)[s0] -> (d0 * 2 + s0)>>) -> ()
  return
}
// -----
"my.op"() {a = 65520.0 : f16} : () -> () // warning: literal-range largest value is 65504; MLIR silently makes it +Inf
"my.op"() {a = dense<[1.0, 465.0]> : tensor<2xf8E4M3FN>} : () -> () // warning: literal-range NaN
"my.op"() {a = 100.0 : f4E2M1FN} : () -> () // warning: literal-range makes it 6
"my.op"() {a = 1.0e309} : () -> () // warning: literal-range
"my.op"() {a = 0.0 : f8E8M0FNU} : () -> () // warning: literal-range above zero
// -----
"my.op"() {a = 256 : i8} : () -> () // error: invalid-literal takes -128 to 255
// -----
"my.op"() {a = -129 : i8} : () -> () // error: invalid-literal
// -----
"my.op"() {a = 128 : si8} : () -> () // error: invalid-literal takes -128 to 127
// -----
"my.op"() {a = -1 : ui8} : () -> () // error: invalid-literal takes 0 to 255
// -----
"my.op"() {a = 9223372036854775808 : index} : () -> () // error: invalid-literal
// -----
"my.op"() {a = -0 : i8} : () -> () // error fixes: invalid-literal no integer -0
// -----
"my.op"() {a = 1 : f32} : () -> () // error fixes: invalid-literal is an integer
// -----
"my.op"() {a = 1.0 : i32} : () -> () // error: invalid-literal is a float
// -----
"my.op"() {a = 3e-7 : f32} : () -> () // error fixes: invalid-literal needs a decimal point
// -----
"my.op"() {a = 0x17C00 : f16} : () -> () // error: invalid-literal more than the 16 bits
// -----
"my.op"() {a = 1.0 : tensor<4xf32>} : () -> () // error fixes: invalid-literal
// -----
"my.op"() {a = dense<[1, 2, 3]> : tensor<2xi32>} : () -> () // error: invalid-literal have the shape [3]
// -----
"my.op"() {a = dense<[[1], [2, 3]]> : tensor<2x1xi32>} : () -> () // error: invalid-literal but the first has [1]
// -----
"my.op"() {a = dense<1> : tensor<?xi32>} : () -> () // error: invalid-literal sizes are all known
// -----
"my.op"() {a = dense<true> : tensor<2xi32>} : () -> () // error: invalid-literal
// -----
"my.op"() {a = dense<"0x010203"> : tensor<2xi16>} : () -> () // error: invalid-literal holds 3 bytes
// -----
"my.op"() {a = array<i4: 1>} : () -> () // error: invalid-literal
// -----
"my.op"() {a = "\q"} : () -> () // error: syntax-error unknown escape
// -----
"my.op"() {a, a} : () -> () // error: redefinition given twice
// -----
"my.op"() : () -> vector<?xf32> // error: malformed-type above zero
// -----
"my.op"() : () -> tensor<4xtensor<f32>> // error: malformed-type cannot hold
// -----
"my.op"() : () -> complex<index> // error: malformed-type
// -----
"my.op"() : () -> memref<4x4xf32, strided<[1]>> // error: malformed-type layout is for rank 1
// -----
"my.op"() : () -> memref<4xf32, 1, strided<[1]>> // error: malformed-type must come last
// -----
"my.op"() : () -> tensor<4f32> // error: syntax-error 'x' after the size
// -----
#map = affine_map<(i, j) -> (i * j)> // error: invalid-map both factors
// -----
#map = affine_map<(i) -> (k)> // error: invalid-map k is not among
// -----
#map = affine_map<(i) -> (i +)> // error: syntax-error
// -----
"my.op"() : () -> memref<4xf32, strided<[1], offset 2>> // error: syntax-error
// -----
"my.op"(%a) : () -> () // error: count-mismatch has 0 inputs
// -----
"my.op"() : () -> () loc(3) // error: syntax-error a location
// -----
} // error fixes: syntax-error closes nothing
// -----
"my.op"() : () -> () “quoted” // error: syntax-error only in strings and comments
// -----
"my.op"() {a = #gpu<dim x> : index, b = #arith.fastmath<fast> : i32, c = #ub.poison<>} : () -> (!gpu.async.token<>, tensor<*xf32, >)
// -----
"my.op"() {a = #gpu.dim x} : () -> () // error: syntax-error is written #gpu<dim ...>
// -----
"my.op"() {a = #gpu.thread <x>} : () -> () // error fixes: syntax-error no space
// -----
"my.op"() : () -> tensor<4xf32, strided<[2]>> // error: malformed-type a tensor has no layout
// -----
"my.op"() : () -> tensor<4xf32, array<i8: 1>> // error: malformed-type only through an alias
// -----
"my.op"() {a = [sparse<> : tensor<2xi8>, sparse<[0, 2], [5, 6]> : tensor<3xi8>, sparse<1, 2.0> : tensor<2x2xf32>, sparse<[[1, 0]], "0x07"> : tensor<2x1xi8>]} : () -> ()
// -----
"my.op"() {a = sparse<[[0, 1], [1, 3]], 7> : tensor<2x3xi8>} : () -> () // error: invalid-literal the index 3 is outside dimension 1
// -----
"my.op"() {a = sparse<[0, 1], [7, 8]> : tensor<2x3xi8>} : () -> () // error: invalid-literal a list of 2 numbers
// -----
"my.op"() {a = sparse<[[0, 1]], [7, 8]> : tensor<2x3xi8>} : () -> () // error: invalid-literal a flat list of 1 value
// -----
"my.op"() {a = sparse<[[0, 1]], [7.5]> : tensor<2x3xi8>} : () -> () // error: invalid-literal is a float
// -----
"my.op"() : () -> tensor<2x[4]xf32> // error: syntax-error only a vector has scalable sizes
// -----
"my.op"() {a = dense<1.0> : tensor<2xcomplex<f32>>} : () -> () // error: invalid-literal is written as a pair
