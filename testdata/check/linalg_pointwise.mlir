func.func @f(%a: memref<2x4xf32>, %out: memref<2x4xf32>, %b: f32) {
  linalg.abs ins(%a : memref<2x4xf32>) outs(%out : memref<2x4xf32>)
  linalg.ceil ins(%a : memref<2x4xf32>) outs(%out : memref<2x4xf32>)
  linalg.erf ins(%a : memref<2x4xf32>) outs(%out : memref<2x4xf32>)
  linalg.exp ins(%a : memref<2x4xf32>) outs(%out : memref<2x4xf32>)
  linalg.floor ins(%a : memref<2x4xf32>) outs(%out : memref<2x4xf32>)
  linalg.log ins(%a : memref<2x4xf32>) outs(%out : memref<2x4xf32>)
  linalg.negf ins(%a : memref<2x4xf32>) outs(%out : memref<2x4xf32>)
  linalg.reciprocal ins(%a : memref<2x4xf32>) outs(%out : memref<2x4xf32>)
  linalg.round ins(%a : memref<2x4xf32>) outs(%out : memref<2x4xf32>)
  linalg.rsqrt ins(%a : memref<2x4xf32>) outs(%out : memref<2x4xf32>)
  linalg.sqrt ins(%a : memref<2x4xf32>) outs(%out : memref<2x4xf32>)
  linalg.square ins(%a : memref<2x4xf32>) outs(%out : memref<2x4xf32>)
  linalg.tanh ins(%a : memref<2x4xf32>) outs(%out : memref<2x4xf32>)
  linalg.add ins(%a, %b : memref<2x4xf32>, f32) outs(%out : memref<2x4xf32>)
  linalg.sub ins(%a, %b : memref<2x4xf32>, f32) outs(%out : memref<2x4xf32>)
  linalg.mul ins(%a, %b : memref<2x4xf32>, f32) outs(%out : memref<2x4xf32>)
  linalg.div ins(%a, %b : memref<2x4xf32>, f32) outs(%out : memref<2x4xf32>)
  linalg.max ins(%a, %b : memref<2x4xf32>, f32) outs(%out : memref<2x4xf32>)
  linalg.min ins(%a, %b : memref<2x4xf32>, f32) outs(%out : memref<2x4xf32>)
  linalg.powf ins(%a, %b : memref<2x4xf32>, f32) outs(%out : memref<2x4xf32>)
  return
}
// -----
func.func @f(%a: memref<4xi8>, %b: memref<4xi8>, %out: memref<4xi8>, %a_2: memref<4xi1>, %c: i8, %a_3: i8, %a_4: f64, %b_2: f64, %c_2: i32, %out_2: memref<4x4xi8>, %a_5: memref<4xf32>) {
  linalg.div_unsigned ins(%a, %b : memref<4xi8>, memref<4xi8>) outs(%out : memref<4xi8>)
  linalg.select ins(%a_2, %b, %c : memref<4xi1>, memref<4xi8>, i8) outs(%out : memref<4xi8>)
  linalg.fill ins(%a_3 : i8) outs(%out : memref<4xi8>)
  linalg.fill_rng_2d ins(%a_4, %b_2, %c_2 : f64, f64, i32) outs(%out_2 : memref<4x4xi8>)
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%a_5 : memref<4xf32>) outs(%out : memref<4xi8>)
  return
}
// -----
func.func @f(%a: f32, %out: tensor<4x?xf32>) {
  %r = linalg.fill ins(%a : f32) outs(%out : tensor<4x?xf32>) -> tensor<4x?xf32>
  return
}
// -----
func.func @f(%a: memref<2x4xf32>, %out: memref<2x4xf32>, %a_2: memref<4x2xf32>, %b: memref<4xf32>) {
  linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%a : memref<2x4xf32>) outs(%out : memref<2x4xf32>)
  linalg.elementwise kind=#linalg.elementwise_kind<max_signed>
      indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>]
      ins(%a_2, %b : memref<4x2xf32>, memref<4xf32>) outs(%out : memref<2x4xf32>)
  return
}
// -----
func.func @f(%a: memref<4xi32>, %out: memref<4xi32>) {
  linalg.abs ins(%a : memref<4xi32>) outs(%out : memref<4xi32>) // error: invalid-type computes on floats
  return
}
// -----
func.func @f(%a: memref<4xi32>, %out: memref<4xi32>) {
  linalg.ceil ins(%a : memref<4xi32>) outs(%out : memref<4xi32>) // error: invalid-type computes on floats
  return
}
// -----
func.func @f(%a: memref<4xi32>, %out: memref<4xi32>) {
  linalg.erf ins(%a : memref<4xi32>) outs(%out : memref<4xi32>) // error: invalid-type computes on floats
  return
}
// -----
func.func @f(%a: memref<4xi32>, %out: memref<4xi32>) {
  linalg.exp ins(%a : memref<4xi32>) outs(%out : memref<4xi32>) // error: invalid-type computes on floats
  return
}
// -----
func.func @f(%a: memref<4xi32>, %out: memref<4xi32>) {
  linalg.floor ins(%a : memref<4xi32>) outs(%out : memref<4xi32>) // error: invalid-type computes on floats
  return
}
// -----
func.func @f(%a: memref<4xi32>, %out: memref<4xi32>) {
  linalg.log ins(%a : memref<4xi32>) outs(%out : memref<4xi32>) // error: invalid-type computes on floats
  return
}
// -----
func.func @f(%a: memref<4xi32>, %out: memref<4xi32>) {
  linalg.negf ins(%a : memref<4xi32>) outs(%out : memref<4xi32>) // error: invalid-type computes on floats
  return
}
// -----
func.func @f(%a: memref<4xi32>, %out: memref<4xi32>) {
  linalg.reciprocal ins(%a : memref<4xi32>) outs(%out : memref<4xi32>) // error: invalid-type computes on floats
  return
}
// -----
func.func @f(%a: memref<4xi32>, %out: memref<4xi32>) {
  linalg.round ins(%a : memref<4xi32>) outs(%out : memref<4xi32>) // error: invalid-type computes on floats
  return
}
// -----
func.func @f(%a: memref<4xi32>, %out: memref<4xi32>) {
  linalg.rsqrt ins(%a : memref<4xi32>) outs(%out : memref<4xi32>) // error: invalid-type computes on floats
  return
}
// -----
func.func @f(%a: memref<4xi32>, %out: memref<4xi32>) {
  linalg.sqrt ins(%a : memref<4xi32>) outs(%out : memref<4xi32>) // error: invalid-type computes on floats
  return
}
// -----
func.func @f(%a: memref<4xi32>, %out: memref<4xi32>) {
  linalg.square ins(%a : memref<4xi32>) outs(%out : memref<4xi32>) // error: invalid-type computes on floats
  return
}
// -----
func.func @f(%a: memref<4xi32>, %out: memref<4xi32>) {
  linalg.tanh ins(%a : memref<4xi32>) outs(%out : memref<4xi32>) // error: invalid-type computes on floats
  return
}
// -----
func.func @f(%a: memref<4xf32>, %b: memref<4xf16>, %out: memref<4xf32>) {
  linalg.add ins(%a, %b : memref<4xf32>, memref<4xf16>) outs(%out : memref<4xf32>) // error: type-mismatch converts nothing
  return
}
// -----
func.func @f(%a: memref<4xf32>, %out: memref<4xf32>) {
  linalg.add ins(%a : memref<4xf32>) outs(%out : memref<4xf32>) // error: count-mismatch takes 2 inputs and 1 output
  return
}
// -----
func.func @f(%a: memref<4xf32>, %b: memref<4xf32>, %out: memref<4xf32>) {
  linalg.add {my.a} ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%out : memref<4xf32>) {my.a} // error: redefinition given twice
  return
}
// -----
func.func @f(%a: memref<4xi1>, %b: memref<4xi1>, %out: memref<4xi1>) {
  linalg.sub ins(%a, %b : memref<4xi1>, memref<4xi1>) outs(%out : memref<4xi1>) // error: invalid-type wider than i1
  return
}
// -----
func.func @f(%a: memref<4xindex>, %b: memref<4xindex>, %out: memref<4xindex>) {
  linalg.mul ins(%a, %b : memref<4xindex>, memref<4xindex>) outs(%out : memref<4xindex>) // error: invalid-type gives it index
  return
}
// -----
func.func @f(%a: memref<4xf32>, %b: memref<1xf32>, %out: memref<4xf32>) {
  linalg.div ins(%a, %b : memref<4xf32>, memref<1xf32>) outs(%out : memref<4xf32>) // error: shape-mismatch %b has size 1
  return
}
// -----
func.func @f(%a: memref<4xf32>, %b: memref<4xf32>, %out: memref<4xf32>) {
  linalg.div_unsigned ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%out : memref<4xf32>) // error: invalid-type signless integers
  return
}
// -----
func.func @f(%a: memref<4xui8>, %b: memref<4xui8>, %out: memref<4xui8>) {
  linalg.max ins(%a, %b : memref<4xui8>, memref<4xui8>) outs(%out : memref<4xui8>) // error: invalid-type gives it ui8
  return
}
// -----
func.func @f(%a: memref<4xf32>, %b: memref<4xf32>, %out: memref<4x4xf32>) {
  linalg.min ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%out : memref<4x4xf32>) // error: shape-mismatch needs rank 2
  return
}
// -----
func.func @f(%a: memref<4xi32>, %b: memref<4xi32>, %out: memref<4xi32>) {
  linalg.powf ins(%a, %b : memref<4xi32>, memref<4xi32>) outs(%out : memref<4xi32>) // error: invalid-type computes on floats
  return
}
// -----
func.func @f(%a: memref<4xi8>, %b: memref<4xi8>, %c: memref<4xi8>, %out: memref<4xi8>) {
  linalg.select ins(%a, %b, %c : memref<4xi8>, memref<4xi8>, memref<4xi8>) outs(%out : memref<4xi8>) // error: invalid-type must hold i1
  return
}
// -----
func.func @f(%a: memref<4xbf16>, %out: memref<4xf16>) {
  linalg.copy ins(%a : memref<4xbf16>) outs(%out : memref<4xf16>) // error: type-mismatch no conversion from bf16 to f16
  return
}
// -----
func.func @f(%a: f32, %out: memref<4xf16>) {
  linalg.fill ins(%a : f32) outs(%out : memref<4xf16>) // error: type-mismatch converts nothing
  return
}
// -----
func.func @f(%a: memref<f32>, %out: memref<4xf32>) {
  linalg.fill ins(%a : memref<f32>) outs(%out : memref<4xf32>) // error: invalid-type takes one scalar
  return
}
// -----
func.func @f(%a: f32, %out: vector<4xf32>) {
  linalg.fill ins(%a : f32) outs(%out : vector<4xf32>) // error: invalid-type a tensor or a memref
  return
}
// -----
func.func @f(%x: f32, %out: memref<4xf32>) {
  "linalg.fill"(%x, %out) <{operandSegmentSizes = array<i32: 1, 1>}> ({}) : (f32, memref<4xf32>) -> () // error: invalid-region spells out its body
  return
}
// -----
func.func @f(%a: f32, %b: f32, %c: i32, %out: memref<4x4xf32>) {
  linalg.fill_rng_2d ins(%a, %b, %c : f32, f32, i32) outs(%out : memref<4x4xf32>) // error: invalid-type two f64 bounds
  return
}
// -----
func.func @f(%a: memref<4xf32>, %out: memref<4xf32>) {
  linalg.elementwise kind=#linalg.elementwise_kind<add> ins(%a : memref<4xf32>) outs(%out : memref<4xf32>) // error: count-mismatch takes 2 inputs
  return
}
// -----
func.func @f(%a: memref<4xf32>, %b: f32, %out: memref<4xf32>) {
  linalg.elementwise kind=#linalg.elementwise_kind<add> ins(%a, %b : memref<4xf32>, f32) outs(%out : memref<4xf32>) // error: shape-mismatch needs rank 1
  return
}
// -----
func.func @f(%a: tensor<4xf32>) {
  %r = linalg.exp ins(%a : tensor<4xf32>) -> tensor<4xf32> // error: syntax-error expected 'outs'
  return
}
