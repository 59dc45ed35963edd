// Builtins of the tir dialect, and LLVM's intrinsics, that C++ lacks.
#pragma once
#include "integer.cuh"
#include <math.h>
#include <stdint.h>

// x * y * 2^s / 2^q, to the nearest integer. A tie goes up, and nothing saturates.
template <typename T> __host__ __device__ T q_multiply_shift(T x, T y, T q, T s) {
  const int left = s > 0 ? s : 0, right = s < 0 ? q - s : q;
  const uint64_t product = (uint64_t(x) << left) * uint64_t(y);
  return T(int64_t(product + (uint64_t(1) << (right - 1))) >> right);
}

// a * b + c in 16 bits, rounded once. In float the sum would be rounded twice.
template <typename T> __host__ __device__ T half_fma(T a, T b, T c) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  return __hfma(a, b, c);
#else
  const double product = double(float(a)) * float(b), addend = float(c), sum = product + addend;
  const double lost = fabs(product) > fabs(addend) ? addend - (sum - product) : product - (sum - addend);
  // What even a double has lost can still break a tie.
  return T(fabs(lost) > 0 && float(sum) == sum ? sum + copysign(sum * 0x1p-40, lost) : sum);
#endif
}

template <typename T> __host__ __device__ T reverse_bits(T x) {
#ifdef __CUDA_ARCH__
  return T(sizeof(T) == 8 ? __brevll(x) : __brev(unsigned(x)) >> (32 - 8 * sizeof(T)) % 32);
#else
  uint64_t reversed = 0;
  for (unsigned bit = 0; bit < 8 * sizeof(T); ++bit) reversed = reversed << 1 | (as_unsigned(x) >> bit & 1);
  return T(reversed);
#endif
}

template <typename T> __host__ __device__ T reverse_bytes(T x) {
  decltype(as_unsigned(x)) reversed = 0;
  for (unsigned byte = 0; byte < sizeof(T); ++byte) reversed = reversed << 8 | (as_unsigned(x) >> 8 * byte & 0xFF);
  return T(reversed);
}

__host__ __device__ __forceinline__ void assume([[maybe_unused]] bool holds) {
#ifdef __CUDA_ARCH__
  __builtin_assume(holds);
#endif
}

// Becomes whichever pointer a function of the C library wants.
struct AnyPointer {
  void *pointer;
  template <typename T> __host__ __device__ operator T *() const { return (T *)pointer; }
};
