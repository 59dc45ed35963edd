// Exchanging values between the threads of a block.
#pragma once

// Combines a value over the kThreads threads of a row, which share a warp, and gives each the result.
template <int kThreads, typename T, typename Combine> __device__ T warp_allreduce(T value, Combine combine) {
  const unsigned row_lanes = 0xffffffffu >> (32 - kThreads) << (threadIdx.y * kThreads % 32);
#pragma unroll
  for (int distance = kThreads / 2; distance > 0; distance /= 2)
    value = combine(value, T(__shfl_xor_sync(row_lanes, +value, distance)));
  return value;
}

// The same for a row that may be a whole block. All threads fold the warps in one order, so they agree.
template <int kThreads, typename T, typename Combine>
__device__ T row_allreduce(T value, T *per_warp, Combine combine) {
  value = warp_allreduce<(kThreads < 32 ? kThreads : 32)>(value, combine);
  if (kThreads > 32) {
    if (threadIdx.x % 32 == 0) per_warp[threadIdx.x / 32] = value;
    __syncthreads();
    value = per_warp[0];
#pragma unroll 8
    for (int warp = 1; warp < kThreads / 32; ++warp) value = combine(value, per_warp[warp]);
  }
  return value;
}

__device__ inline int thread_rank() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }

__device__ inline int lane_id() { return thread_rank() % 32; }

// Reads a value from another of the warp's first `width` lanes. A lane that is not among them, or
// that names one which is not or does not exist, keeps its own.
template <typename T> __device__ T shuffle(T value, int source, int width) {
  const int existing = blockDim.x * blockDim.y * blockDim.z - (thread_rank() - lane_id());
  const int lanes = min(min(width, existing), 32);
  if (lane_id() >= lanes) return value;
  const unsigned mask = 0xffffffffu >> (32 - lanes);
  return T(__shfl_sync(mask, +value, 0 <= source && source < lanes ? source : lane_id()));
}
