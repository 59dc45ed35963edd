// Sums whose terms are divided among the blocks that differ only along y.
#pragma once
#include <stdint.h>

#include "grid.cuh"
#include "vector.cuh"

// Each block leaves its sums in memory and draws a ticket. The last one gets true, and adds them all up by
// block and not by arrival, so that every run gives the same bits. Nobody waits.
template <int kCount, typename T, int kVec, typename Add>
__device__ __forceinline__ bool split_sum(Vec<T, kVec> *sums, T *partials, int32_t *tickets, Add add) {
  const int per_block = kCount * kVec * blockDim.x;
  T *const slots = partials + blockIdx.x * gridDim.y * per_block + threadIdx.x;
#pragma unroll
  for (int i = 0; i < kCount * kVec; ++i) slots[blockIdx.y * per_block + i * blockDim.x] = sums[i / kVec][i % kVec];
  if (!draws_last_ticket(tickets, true)) return false;
#pragma unroll 1
  for (unsigned block = 0; block < gridDim.y; ++block) {
#pragma unroll
    for (int i = 0; i < kCount * kVec; ++i) {
      const T part = __ldcg(&slots[block * per_block + i * blockDim.x]);
      sums[i / kVec][i % kVec] = block == 0 ? part : add(sums[i / kVec][i % kVec], part);
    }
  }
  return true;
}
