// Reductions of tuples over some axes of a block. `merge` folds another thread's values into the caller's.
#pragma once

#include "collective.cuh"

// Each group is a run of `size` lanes, a power of two. Its first lane gives all of them the results.
template <typename Merge, typename... T> __device__ __forceinline__ void run_allreduce(int size, Merge merge, T &...totals) {
  const unsigned mask = warp_mask();
#pragma unroll
  for (int distance = size / 2; distance > 0; distance /= 2) merge(T(__shfl_down_sync(mask, +totals, distance, size))...);
  ((totals = T(__shfl_sync(mask, +totals, 0, size))), ...);
}

// A value that threads combine, and a shared slot for each of them.
template <typename T> struct SlottedTotal {
  T &value;
  T *slots;
};

template <typename T> __device__ SlottedTotal<T> through_slots(T &value, T *slots) { return {value, slots}; }

// Each group is the threads that differ only along the chosen axes. The last barrier frees the slots again.
template <bool kX, bool kY, bool kZ, typename Merge, typename... T>
__device__ __forceinline__ void axes_allreduce(Merge merge, SlottedTotal<T>... totals) {
  const bool chosen[] = {kX, kY, kZ};
  const unsigned extents[] = {blockDim.x, blockDim.y, blockDim.z}, indices[] = {threadIdx.x, threadIdx.y, threadIdx.z};
  int size = 1, position = 0, groups = 1, group = 0;
  bool is_run = true;
#pragma unroll
  for (int axis = 0; axis < 3; ++axis) {
    if (chosen[axis]) {
      is_run = is_run && (groups == 1 || extents[axis] == 1);
      position += size * indices[axis];
      size *= extents[axis];
    } else {
      group += groups * indices[axis];
      groups *= extents[axis];
    }
  }
  if (is_run && size <= 32 && (size & (size - 1)) == 0) return run_allreduce(size, merge, totals.value...);
  const int slot = group * size + position;
  ((totals.slots[slot] = totals.value), ...);
  __syncthreads();
  for (int distance = 1; distance < size; distance *= 2) {
    if ((position & (2 * distance - 1)) == 0 && position + distance < size) {
      merge(totals.slots[slot + distance]...);
      ((totals.slots[slot] = totals.value), ...);
    }
    __syncthreads();
  }
  ((totals.value = totals.slots[slot - position]), ...);
  __syncthreads();
}
