// Float operations that C's library lacks.
#pragma once
#include <math.h>
#include <stdint.h>
#include <string.h>

// Unlike fmax, a NaN wins, and -0 is below +0.
template <typename T> __host__ __device__ T maximum(T a, T b) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  if constexpr (sizeof(T) == 4) {
    asm("max.NaN.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
    return a;
  } else
#endif
    return a != a || a > b || (a == b && signbit(b)) ? a : b;
}

// Unlike fmin, a NaN wins, and -0 is below +0.
template <typename T> __host__ __device__ T minimum(T a, T b) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  if constexpr (sizeof(T) == 4) {
    asm("min.NaN.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
    return a;
  } else
#endif
    return a != a || a < b || (a == b && signbit(a)) ? a : b;
}

// For an exp that the source allows to be approximate.
__host__ __device__ inline float fast_exp(float x) {
#ifdef __CUDA_ARCH__
  return __expf(x);
#else
  return expf(x);
#endif
}

template <typename T> __host__ __device__ T pow_float(T base, int64_t power) {
  T result = 1;
  for (int64_t left = power; left != 0; left /= 2, base *= base)
    if (left & 1) result *= base;
  return power < 0 ? 1 / result : result;
}

template <typename To, typename From> __host__ __device__ To bit_cast(From from) {
  static_assert(sizeof(To) == sizeof(From), "a bit cast keeps the size");
  To to;
  memcpy(static_cast<void *>(&to), &from, sizeof to);
  return to;
}

// Hides a constant from the compiler's checks. It may be out of range in code that never runs.
template <typename T> __host__ __device__ T at_run_time(T x) { return x; }
