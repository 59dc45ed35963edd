func.func @all(%x: f32, %n: i32, %t: tensor<4xf16>, %p: tensor<?xi32>) {
  %absf = math.absf %x : f32
  %ceil = math.ceil %x : f32
  %floor = math.floor %x : f32
  %trunc = math.trunc %x : f32
  %round = math.round %x : f32
  %roundeven = math.roundeven %x : f32
  %sqrt = math.sqrt %x : f32
  %rsqrt = math.rsqrt %x : f32
  %cbrt = math.cbrt %x : f32
  %exp = math.exp %x : f32
  %exp2 = math.exp2 %x : f32
  %expm1 = math.expm1 %x : f32
  %log = math.log %x : f32
  %log2 = math.log2 %x : f32
  %log10 = math.log10 %x : f32
  %log1p = math.log1p %x : f32
  %erf = math.erf %x : f32
  %erfc = math.erfc %x : f32
  %sin = math.sin %x : f32
  %cos = math.cos %x : f32
  %tan = math.tan %x : f32
  %asin = math.asin %x : f32
  %acos = math.acos %x : f32
  %atan = math.atan %x : f32
  %sinh = math.sinh %x : f32
  %cosh = math.cosh %x : f32
  %tanh = math.tanh %x : f32
  %asinh = math.asinh %x : f32
  %acosh = math.acosh %x : f32
  %atanh = math.atanh %x : f32
  %isfinite = math.isfinite %x : f32
  %isinf = math.isinf %x : f32
  %isnan = math.isnan %x : f32
  %isnormal = math.isnormal %x : f32
  %copysign = math.copysign %x, %x : f32
  %powf = math.powf %x, %x : f32
  %atan2 = math.atan2 %x, %x : f32
  %absi = math.absi %n : i32
  %ctlz = math.ctlz %n : i32
  %cttz = math.cttz %n : i32
  %ctpop = math.ctpop %n : i32
  %ipowi = math.ipowi %p, %p : tensor<?xi32>
  %fpowi = math.fpowi %t, %p fastmath<afn> : tensor<4xf16>, tensor<?xi32>
  %fma = math.fma %t, %t, %t fastmath<contract> : tensor<4xf16>
  %clampf = math.clampf %x to [%sin, %cos] fastmath<nnan> : f32
  %both:2 = math.sincos %t : tensor<4xf16>
  return
}
// -----
// A module is a graph region, so an op there may use its own result. That keeps these cases to a line.
%r = math.absf %r : i32 // error: invalid-type must be a float
// -----
%r = math.ceil %r : index // error: invalid-type must be a float
// -----
%r = math.floor %r : memref<4xf32> // error: invalid-type must be a float
// -----
%r = math.trunc %r : tensor<4xi8> // error: invalid-type must be a float
// -----
%r = math.round %r : complex<f32> // error: invalid-type must be a float
// -----
%r = math.roundeven %r : i32 // error: invalid-type must be a float
// -----
%r = math.sqrt %r : index // error: invalid-type must be a float
// -----
%r = math.rsqrt %r : memref<4xf32> // error: invalid-type must be a float
// -----
%r = math.cbrt %r : tensor<4xi8> // error: invalid-type must be a float
// -----
%r = math.exp %r : complex<f32> // error: invalid-type must be a float
// -----
%r = math.exp2 %r : i32 // error: invalid-type must be a float
// -----
%r = math.expm1 %r : index // error: invalid-type must be a float
// -----
%r = math.log %r : memref<4xf32> // error: invalid-type must be a float
// -----
%r = math.log2 %r : tensor<4xi8> // error: invalid-type must be a float
// -----
%r = math.log10 %r : complex<f32> // error: invalid-type must be a float
// -----
%r = math.log1p %r : i32 // error: invalid-type must be a float
// -----
%r = math.erf %r : index // error: invalid-type must be a float
// -----
%r = math.erfc %r : memref<4xf32> // error: invalid-type must be a float
// -----
%r = math.sin %r : tensor<4xi8> // error: invalid-type must be a float
// -----
%r = math.cos %r : complex<f32> // error: invalid-type must be a float
// -----
%r = math.tan %r : i32 // error: invalid-type must be a float
// -----
%r = math.asin %r : index // error: invalid-type must be a float
// -----
%r = math.acos %r : memref<4xf32> // error: invalid-type must be a float
// -----
%r = math.atan %r : tensor<4xi8> // error: invalid-type must be a float
// -----
%r = math.sinh %r : complex<f32> // error: invalid-type must be a float
// -----
%r = math.cosh %r : i32 // error: invalid-type must be a float
// -----
%r = math.tanh %r : index // error: invalid-type must be a float
// -----
%r = math.asinh %r : memref<4xf32> // error: invalid-type must be a float
// -----
%r = math.acosh %r : tensor<4xi8> // error: invalid-type must be a float
// -----
%r = math.atanh %r : complex<f32> // error: invalid-type must be a float
// -----
%r = math.isfinite %r : i1 // error: invalid-type must be a float
// -----
%r = math.isinf %r : i1 // error: invalid-type must be a float
// -----
%r = math.isnan %r : i1 // error: invalid-type must be a float
// -----
%r = math.isnormal %r : i1 // error: invalid-type must be a float
// -----
%r = math.copysign %r, %r : i32 // error: invalid-type must be a float
// -----
%r = math.powf %r, %r : i32 // error: invalid-type must be a float
// -----
%r = math.atan2 %r, %r : i32 // error: invalid-type must be a float
// -----
%r = math.absi %r : f32 // error: invalid-type must be a signless integer
// -----
%r = math.ctlz %r : si32 // error: invalid-type must be a signless integer
// -----
%r = math.cttz %r : memref<4xi32> // error: invalid-type must be a signless integer
// -----
%r = math.ctpop %r : vector<4xf16> // error: invalid-type must be a signless integer
// -----
%r = math.ipowi %r, %r : f32 // error: invalid-type must be a signless integer
// -----
%r = math.fpowi %r, %r : f32, f32 // error: invalid-type must be a signless integer
// -----
%r = math.fma %r, %r : f32 // error: syntax-error expected ','
// -----
%r = math.clampf %r to [%r, %r] : i32 // error: invalid-type must be a float
// -----
%r:2 = math.sincos %r : i32 // error: invalid-type must be a float
// -----
%x = ub.poison : i32
%r = math.fpowi %r, %x : vector<4xf32>, i32 // error: shape-mismatch must be vector<4xi32>
// -----
func.func @one_unranked(%base: tensor<*xf32>, %power: tensor<3xi32>) {
  %r = math.fpowi %base, %power : tensor<*xf32>, tensor<3xi32> // error: shape-mismatch
  return
}
