// Conversions to and from narrow floats that CUDA lacks, or defines otherwise than MLIR.
#pragma once
#include <cuda_fp8.h>
#include <math.h>
#include <stdint.h>

#include "float.cuh"

// CUDA's instruction saturates. In MLIR what rounds past 448 is a NaN, and a NaN keeps its sign.
__host__ __device__ inline __nv_fp8_e4m3 float_to_e4m3(float x) {
  const uint8_t sign = bit_cast<uint32_t>(x) >> 24 & 0x80;
  const uint8_t bits = fabsf(x) <= 464.0f ? __nv_cvt_float_to_fp8(x, __NV_SATFINITE, __NV_E4M3) : sign | 0x7f;
  return bit_cast<__nv_fp8_e4m3>(bits);
}

// CUDA's instruction saturates. In MLIR what rounds past 57344 is infinite, and a NaN keeps its first bits.
__host__ __device__ inline __nv_fp8_e5m2 float_to_e5m2(float x) {
  const uint32_t wide = bit_cast<uint32_t>(x);
  const uint8_t special = (wide >> 24 & 0x80) | (x == x ? 0x7c : 0x7e | (wide >> 21 & 1));
  const uint8_t bits = fabsf(x) < 61440.0f ? __nv_cvt_float_to_fp8(x, __NV_SATFINITE, __NV_E5M2) : special;
  return bit_cast<__nv_fp8_e5m2>(bits);
}

// Multiplying corrects the exponent's bias, and normalizes a subnormal.
__host__ __device__ inline float e4m3_to_float(__nv_fp8_e4m3 x) {
  const uint32_t bits = bit_cast<uint8_t>(x), rest = bits & 0x7f, wide = (bits & 0x80) << 24 | rest << 20;
  return rest < 0x7f ? bit_cast<float>(wide) * 0x1p120f : bit_cast<float>(wide | 0x7f800000);
}

// Multiplying corrects the exponent's bias, and normalizes a subnormal.
__host__ __device__ inline float e5m2_to_float(__nv_fp8_e5m2 x) {
  const uint32_t bits = bit_cast<uint8_t>(x), rest = bits & 0x7f, wide = (bits & 0x80) << 24 | rest << 21;
  return rest < 0x7c ? bit_cast<float>(wide) * 0x1p112f : bit_cast<float>(wide | (rest == 0x7c ? 0x7f800000 : 0x7fc00000));
}

// The float next to `x` that is `steps` further from zero.
template <typename T> __host__ __device__ T step_outward(T x, int steps) {
  if constexpr (sizeof(T) == 2) return bit_cast<T>(uint16_t(bit_cast<uint16_t>(x) + steps));
  else return bit_cast<T>(bit_cast<uint32_t>(x) + steps);
}

template <typename To, typename From> __host__ __device__ To round_to_zero(From x) {
  const To nearest = To(x);
  return step_outward(nearest, -(x < 0 ? float(nearest) < x : float(nearest) > x));
}

template <typename To, typename From> __host__ __device__ To round_down(From x) {
  const To inner = round_to_zero<To>(x);
  return step_outward(inner, float(inner) > x);
}

template <typename To, typename From> __host__ __device__ To round_up(From x) {
  const To inner = round_to_zero<To>(x);
  return step_outward(inner, float(inner) < x);
}

// To the nearest, and away from zero on a tie.
template <typename To, typename From> __host__ __device__ To round_ties_away(From x) {
  const To inner = round_to_zero<To>(x), outer = step_outward(inner, 1);
  return x - float(inner) == float(outer) - x ? outer : To(x);
}

// Sets the last bit of an inexact result, so that rounding it again is like rounding once.
__host__ __device__ inline float round_to_odd(double x) {
  const float inner = round_to_zero<float>(x);
  return bit_cast<float>(bit_cast<uint32_t>(inner) | (inner != x));
}
