// Narrow elements that stay packed in 32-bit registers.
#pragma once
#include <stdint.h>

#include "vector.cuh"

// Moves whole words with one instruction, whatever elements they hold.
template <int kWords> __device__ void copy_words(void *to, const void *from) {
  *static_cast<Vec<int32_t, kWords> *>(to) = *static_cast<const Vec<int32_t, kWords> *>(from);
}

// The bytes a0 b0 a1 b1.
__device__ inline int32_t zip_low(int32_t a, int32_t b) { return __byte_perm(a, b, 0x5140); }

// The bytes a2 b2 a3 b3.
__device__ inline int32_t zip_high(int32_t a, int32_t b) { return __byte_perm(a, b, 0x7362); }
