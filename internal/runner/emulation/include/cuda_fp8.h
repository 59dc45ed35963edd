// Stands in for CUDA's header of this name: storage for the two 8-bit floats, and the saturating conversion.
#pragma once

#include "cuda_runtime.h"

using __nv_fp8_storage_t = unsigned char;

struct __nv_fp8_e4m3 {
  __nv_fp8_storage_t __x;
};

struct __nv_fp8_e5m2 {
  __nv_fp8_storage_t __x;
};

enum __nv_saturation_t { __NV_SATFINITE = 1 };
enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 };

inline __nv_fp8_storage_t __nv_cvt_float_to_fp8(float x, __nv_saturation_t, __nv_fp8_interpretation_t format) {
  if (x != x) return 0x7f;
  const bool e4m3 = format == __NV_E4M3;
  const int fraction_bits = e4m3 ? 3 : 2, least_exponent = e4m3 ? -6 : -14;
  const float magnitude = fminf(fabsf(x), e4m3 ? 448 : 57344);
  const int exponent = ilogbf(fmaxf(magnitude, ldexpf(1, least_exponent)));
  // The leading one, and any carry out of the fraction, add to the exponent field.
  const int significand = int(rintf(ldexpf(magnitude, fraction_bits - exponent)));
  return (signbit(x) ? 0x80 : 0) | (((exponent - least_exponent) << fraction_bits) + significand);
}
