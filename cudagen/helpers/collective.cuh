// Reductions and atomics for kernels that the source has scheduled, whose blocks may have any shape.
#pragma once

#include "float.cuh"
#include "warp.cuh"

// The last warp of a block may be short.
__device__ inline int lanes_in_warp() {
  return min(int(blockDim.x * blockDim.y * blockDim.z) - (thread_rank() - lane_id()), 32);
}

__device__ inline unsigned warp_mask() { return 0xffffffffu >> (32 - lanes_in_warp()); }

template <typename T> __device__ T from_lane(unsigned mask, T value, int source) { return T(__shfl_sync(mask, +value, source)); }

// Combines a value over each cluster of kSize lanes that are kStride apart, in the order of the lanes.
// The first lane of a cluster gives all of them the result, so they agree.
template <int kSize, int kStride, typename T, typename Combine> __device__ T lanes_allreduce(T value, Combine combine) {
  const int lane = lane_id(), lanes = lanes_in_warp(), position = lane / kStride % kSize;
  const unsigned mask = warp_mask();
#pragma unroll
  for (int distance = 1; distance < kSize; distance *= 2) {
    const int partner = lane + distance * kStride;
    const bool joins = position % (2 * distance) == 0 && partner < lanes;
    const T other = from_lane(mask, value, joins ? partner : lane);
    if (joins) value = combine(value, other);
  }
  return from_lane(mask, value, lane - position * kStride);
}

// The same, where only the lanes in a mask get here. If some are missing, it takes the others one by one.
template <int kSize, int kStride, typename T, typename Combine>
__device__ T some_lanes_allreduce(unsigned mask, T value, Combine combine) {
  if (mask == warp_mask()) return lanes_allreduce<kSize, kStride>(value, combine);
  T total = value;
  bool started = false;
  for (unsigned rest = mask; rest != 0; rest &= rest - 1) {
    const int source = __ffs(rest) - 1;
    const T other = from_lane(mask, value, source);
    if ((source ^ lane_id()) & ~((kSize - 1) * kStride)) continue;  // of another cluster
    total = started ? combine(total, other) : other;
    started = true;
  }
  return total;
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

// Stores a value if the element is still as seen, and else updates seen. It compares bits, since a NaN
// would never equal itself.
template <typename Bits, typename T> __device__ bool compare_and_swap(T *address, T &seen, T value) {
  const Bits expected = bit_cast<Bits>(seen), found = atomicCAS(reinterpret_cast<Bits *>(address), expected, bit_cast<Bits>(value));
  seen = bit_cast<T>(found);
  return found == expected;
}

// An atomic that has no instruction.
template <typename Bits, typename T, typename Combine> __device__ T atomic_update(T *address, T value, Combine combine) {
  T seen = *address;
  while (!compare_and_swap<Bits>(address, seen, combine(seen, value))) {}
  return seen;
}

// The stream and the workspace belong to the current GPU, so the source may choose no other.
inline cudaError_t require_device(int wanted) {
  int current = 0;
  const cudaError_t status = cudaGetDevice(&current);
  return status == cudaSuccess && current != wanted ? cudaErrorInvalidDevice : status;
}
