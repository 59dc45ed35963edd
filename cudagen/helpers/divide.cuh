// Dividing by a size that is known at launch.
#pragma once
#include <stdint.h>

// A shift in the high word and a multiplier in the low one, which divide any number below 2^31 by d.
inline int64_t division_magic(int64_t d) {
  int64_t shift = 0;
  while (shift < 31 && int64_t(1) << shift < d) ++shift;
  if (d < 1 || d >> 31 != 0) return shift << 32;
  return shift << 32 | ((((int64_t(1) << shift) - d) << 32) / d + 1);
}

template <typename T> __device__ T fast_div(T x, T d, int64_t magic) {
  if constexpr (sizeof(T) == 4) return (__umulhi(x, uint32_t(magic)) + x) >> (magic >> 32);
  else return x / d;
}

template <typename T> __device__ T fast_mod(T x, T d, int64_t magic) { return x - fast_div(x, d, magic) * d; }
