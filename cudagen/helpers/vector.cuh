// Moving several elements with one instruction.
#pragma once
#include <stdint.h>
#include <string.h>

// kVec neighbouring elements, aligned so that one instruction moves them all.
template <typename T, int kVec> struct alignas(sizeof(T) * kVec) Vec {
  T lanes[kVec];
  __device__ T &operator[](int k) { return lanes[k]; }
};

template <typename T, int kVec> __device__ void load_vec(Vec<T, kVec> &to, const T *from) {
  to = *reinterpret_cast<const Vec<T, kVec> *>(from);
}

template <typename Word, typename T, int kVec> __device__ void store_as(T *to, const Vec<T, kVec> &from) {
  Word word = 0;
#pragma unroll
  for (int k = 0; k < kVec; ++k) {
    uint64_t lane = 0;
    memcpy(&lane, &from.lanes[k], sizeof(T));
    word |= Word(lane) << 8 * sizeof(T) * k;
  }
  *reinterpret_cast<Word *>(to) = word;
}

// Stores one integer where there is one so wide: nvcc takes a struct apart, and may not join its stores again.
template <typename T, int kVec> __device__ void store_vec(T *to, const Vec<T, kVec> &from) {
  if constexpr (kVec > 1 && sizeof from == 8) store_as<uint64_t>(to, from);
#ifdef __SIZEOF_INT128__
  else if constexpr (sizeof from == 16) store_as<__uint128_t>(to, from);
#endif
  else *reinterpret_cast<Vec<T, kVec> *>(to) = from;
}

// Like load_vec, but never reads past the `left` elements that remain.
template <typename T, int kVec, typename Count>
__device__ void load_ragged(Vec<T, kVec> &to, const T *from, Count left) {
  if (left >= kVec) return load_vec(to, from);
#pragma unroll
  for (int k = 0; k < kVec; ++k) to.lanes[k] = k < left ? from[k] : T();
}

// Like store_vec, but never writes past the `left` elements that remain.
template <typename T, int kVec, typename Count>
__device__ void store_ragged(T *to, const Vec<T, kVec> &from, Count left) {
  if (left >= kVec) return store_vec(to, from);
#pragma unroll
  for (int k = 0; k < kVec; ++k)
    if (k < left) to[k] = from.lanes[k];
}

template <typename T, int kLanes> void return_lanes(T *result, const T (&lanes)[kLanes]) {
  for (int k = 0; k < kLanes; ++k) result[k] = lanes[k];
}
