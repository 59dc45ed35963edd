// Random numbers that depend only on a seed, an offset and an element's index.
#pragma once
#include <math.h>
#include <stdint.h>

// Philox4x32-10: four words for each value of the 128-bit counter (low, high).
__host__ __device__ inline uint4 philox(uint64_t key, uint64_t low, uint64_t high) {
  uint4 c = {uint32_t(low), uint32_t(low >> 32), uint32_t(high), uint32_t(high >> 32)};
  uint32_t k0 = uint32_t(key), k1 = uint32_t(key >> 32);
#ifdef __CUDA_ARCH__
#pragma unroll
#endif
  for (int turn = 0; turn < 10; ++turn, k0 += 0x9E3779B9, k1 += 0xBB67AE85) {
    const uint64_t a = uint64_t(0xD2511F53) * c.x, b = uint64_t(0xCD9E8D57) * c.z;
    c = {uint32_t(b >> 32) ^ c.y ^ k0, uint32_t(b), uint32_t(a >> 32) ^ c.w ^ k1, uint32_t(a)};
  }
  return c;
}

// In [0, 1). Four neighbouring elements share one call of philox.
__host__ __device__ inline float rand_uniform(uint64_t seed, uint64_t offset, uint64_t i) {
  const uint4 words = philox(seed, offset, i / 4);
  const uint32_t word = i & 2 ? (i & 1 ? words.w : words.z) : (i & 1 ? words.y : words.x);
  return float(word >> 8) * 0x1p-24f;
}

// Box-Muller on each pair of uniform numbers: the sine for an even element, the cosine for an odd one.
__host__ __device__ inline float rand_normal(uint64_t seed, uint64_t offset, uint64_t i) {
  const float radius = sqrtf(-2 * logf(1 - rand_uniform(seed, offset, i & ~uint64_t(1))));
  const float half_turns = 2 * rand_uniform(seed, offset, i | 1);
#ifdef __CUDA_ARCH__
  return radius * (i & 1 ? cospif(half_turns) : sinpif(half_turns));
#else
  const double angle = 3.141592653589793 * half_turns;
  return radius * float(i & 1 ? cos(angle) : sin(angle));
#endif
}
