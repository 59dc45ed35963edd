// Reductions over a team: kThreads threads of a block, whose ranks are kApart apart.
#pragma once
#include <stdint.h>

#include "vector.cuh"
#include "warp.cuh"

// A value that a team combines, and the memory through which it does. The last two serve across blocks.
template <typename T> struct TeamTotal {
  T &value;
  T *per_warp, *per_block;
  T identity;
};

template <typename T> __device__ TeamTotal<T> team_total(T &value, T *per_warp) { return {value, per_warp}; }

template <typename T> __device__ T from_lane_xor(unsigned lanes, T value, int distance) {
  return T(__shfl_xor_sync(lanes, +value, distance));
}
template <typename T, int kVec> __device__ Vec<T, kVec> from_lane_xor(unsigned lanes, Vec<T, kVec> value, int distance) {
#pragma unroll
  for (int k = 0; k < kVec; ++k) value[k] = from_lane_xor(lanes, value[k], distance);
  return value;
}

// Combines some totals over a team, and gives each thread the results. merge takes references to a
// thread's totals, and then the others' values. All threads fold the warps in one order, so they agree.
template <int kThreads, int kApart, typename Merge, typename... T>
__device__ __forceinline__ void team_reduce(Merge merge, TeamTotal<T>... totals) {
  constexpr int kSpan = kThreads * kApart, kInWarp = kSpan < 32 ? kSpan : 32;
  const int rank = thread_rank(), team = rank % kApart;
  const unsigned lanes = 0xffffffffu >> (32 - kInWarp) << (rank % 32 / kInWarp * kInWarp);
#pragma unroll
  for (int distance = kInWarp / 2; distance >= kApart; distance /= 2)
    merge(totals.value..., from_lane_xor(lanes, totals.value, distance)...);
  if (kThreads > 1 && kSpan > 32) {
    if (rank % 32 < kApart) ((totals.per_warp[rank / 32 * kApart + team] = totals.value), ...);
    __syncthreads();
    ((totals.value = totals.per_warp[team]), ...);
#pragma unroll 4
    for (int warp = 1; warp < kSpan / 32; ++warp) merge(totals.value..., totals.per_warp[warp * kApart + team]...);
  }
}

// Takes the count-th value into a mean and the sum of squared distances from it.
template <typename T, typename Count> __device__ void welford_add(T &mean, T &squares, Count count, T value) {
  const T distance = value - mean;
  mean += distance * (1 / T(count));
  squares += distance * (value - mean);
}

// Joins the statistics of two sets of values. The lanes of a vector have one count, and share its division.
template <typename T, typename Count>
__device__ void welford_merge(T &mean, T &squares, Count &count, T other_mean, T other_squares, Count other_count) {
  if (other_count == 0) return;
  const T distance = other_mean - mean, step = distance * (T(other_count) / T(count + other_count));
  mean += step;
  squares += other_squares + distance * (step * T(count));
  count += other_count;
}
template <typename T, int kVec, typename Count>
__device__ void welford_merge(Vec<T, kVec> &mean, Vec<T, kVec> &squares, Count &count, Vec<T, kVec> other_mean,
                              Vec<T, kVec> other_squares, Count other_count) {
  const Count before = count;
#pragma unroll
  for (int k = 0; k < kVec; ++k) {
    count = before;
    welford_merge(mean[k], squares[k], count, other_mean[k], other_squares[k], other_count);
  }
}
