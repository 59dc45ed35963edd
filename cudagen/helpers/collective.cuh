// Reductions and atomics for kernels that the source has scheduled, whose blocks may have any shape.
#pragma once

#include "float.cuh"
#include "warp.cuh"

// The last warp of a block may be short.
__device__ inline int lanes_in_warp() {
  return min(int(blockDim.x * blockDim.y * blockDim.z) - (thread_rank() - lane_id()), 32);
}

// Combines a value over each cluster of kSize lanes that are kStride apart, in the order of the lanes.
// The first lane of a cluster gives all of them the result, so they agree.
template <int kSize, int kStride, typename T, typename Combine> __device__ T lanes_allreduce(T value, Combine combine) {
  const int lane = lane_id(), lanes = lanes_in_warp(), position = lane / kStride % kSize;
  const unsigned mask = 0xffffffffu >> (32 - lanes);
#pragma unroll
  for (int distance = 1; distance < kSize; distance *= 2) {
    const int partner = lane + distance * kStride;
    const bool joins = position % (2 * distance) == 0 && partner < lanes;
    const T other = T(__shfl_sync(mask, +value, joins ? partner : lane));
    if (joins) value = combine(value, other);
  }
  return T(__shfl_sync(mask, +value, lane - position * kStride));
}

// Combines a value over the block. The second barrier lets a loop use per_warp again.
template <typename T, typename Combine> __device__ T block_allreduce(T value, T *per_warp, Combine combine) {
  value = lanes_allreduce<32, 1>(value, combine);
  if (lane_id() == 0) per_warp[thread_rank() / 32] = value;
  __syncthreads();
  const int warps = (blockDim.x * blockDim.y * blockDim.z + 31) / 32;
  value = per_warp[0];
  for (int warp = 1; warp < warps; ++warp) value = combine(value, per_warp[warp]);
  __syncthreads();
  return value;
}

// An atomic that has no instruction. It compares bits, since a NaN would never equal itself.
template <typename Bits, typename T, typename Combine> __device__ T atomic_update(T *address, T value, Combine combine) {
  Bits *const word = reinterpret_cast<Bits *>(address);
  Bits seen = *word, expected;
  do {
    expected = seen;
    seen = atomicCAS(word, expected, bit_cast<Bits>(combine(bit_cast<T>(expected), value)));
  } while (seen != expected);
  return bit_cast<T>(seen);
}
