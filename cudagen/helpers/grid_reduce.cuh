// Reductions over the like teams of the blocks that differ only along y.
#pragma once
#include "grid.cuh"
#include "team.cuh"

template <typename T> __device__ TeamTotal<T> grid_total(T &value, T *per_warp, T *per_block, T identity) {
  return {value, per_warp, per_block, identity};
}
template <typename T, int kVec>
__device__ TeamTotal<Vec<T, kVec>> grid_total(Vec<T, kVec> &value, Vec<T, kVec> *per_warp, T *per_block, T identity) {
  Vec<T, kVec> identities;
#pragma unroll
  for (int k = 0; k < kVec; ++k) identities[k] = identity;
  return {value, per_warp, reinterpret_cast<Vec<T, kVec> *>(per_block), identities};
}

// Reads what another block wrote, which this multiprocessor's cache may not show.
template <typename T> __device__ T from_other_block(const T *slot) {
  if constexpr (sizeof(T) == 1) return T(__ldcg(reinterpret_cast<const signed char *>(slot)));
  else return __ldcg(slot);
}
template <typename T, int kVec> __device__ Vec<T, kVec> from_other_block(const Vec<T, kVec> *slot) {
  Vec<T, kVec> value;
#pragma unroll
  for (int k = 0; k < kVec; ++k) value[k] = from_other_block(&slot->lanes[k]);
  return value;
}

// Reduces within the block, which leaves its totals in its own slot among those from `first` on.
template <int kThreads, int kApart, typename Merge, typename... T>
__device__ __forceinline__ void leave_totals(int first, Merge merge, TeamTotal<T>... totals) {
  team_reduce<kThreads, kApart>(merge, totals...);
  const int rank = thread_rank();
  if (rank < kApart) ((totals.per_block[(first + blockIdx.y) * kApart + rank] = totals.value), ...);
}

// Folds what the blocks have left, by slot and not by arrival, so that every run gives the same bits.
template <int kThreads, int kApart, typename Merge, typename... T>
__device__ __forceinline__ void gather_totals(int first, Merge merge, TeamTotal<T>... totals) {
  ((totals.value = totals.identity), ...);
#pragma unroll 2
  for (int slot = thread_rank(); slot < int(gridDim.y) * kApart; slot += kThreads * kApart)
    merge(totals.value..., from_other_block(&totals.per_block[first * kApart + slot])...);
  team_reduce<kThreads, kApart>(merge, totals...);
}

// Returns true in the block that draws the last ticket, which alone gets the results. Nobody waits.
template <int kThreads, int kApart, typename Merge, typename... T>
__device__ __forceinline__ bool grid_reduce(int32_t *tickets, Merge merge, TeamTotal<T>... totals) {
  const int first = blockIdx.x * gridDim.y;
  leave_totals<kThreads, kApart>(first, merge, totals...);
  if (!draws_last_ticket(tickets, thread_rank() < kApart)) return false;
  gather_totals<kThreads, kApart>(first, merge, totals...);
  return true;
}

// Alternates between two halves of the slots, so that no block overwrites what a slower one has yet to read.
struct FusedReduction {
  int32_t *counters;
  int turn = 0;
};

// Gives every block the results. They must all be resident.
template <int kThreads, int kApart, typename Merge, typename... T>
__device__ __forceinline__ void grid_allreduce(FusedReduction &state, Merge merge, TeamTotal<T>... totals) {
  const int first = (blockIdx.x * 2 + state.turn) * gridDim.y;
  state.turn ^= 1;
  leave_totals<kThreads, kApart>(first, merge, totals...);
  wait_for_blocks(&state.counters[blockIdx.x], gridDim.y, blockIdx.y == 0);
  gather_totals<kThreads, kApart>(first, merge, totals...);
}

template <typename T, typename Lane> __device__ TeamTotal<T> sent_through(T &value, Lane *slots) {
  return {value, nullptr, reinterpret_cast<T *>(slots)};
}

// Gives every block the values of the one that is the owner. They must all be resident.
template <int kApart, typename... T>
__device__ __forceinline__ void grid_broadcast(bool owner, int32_t *counters, TeamTotal<T>... totals) {
  const int slot = blockIdx.x * kApart + thread_rank() % kApart;
  if (owner && thread_rank() < kApart) ((totals.per_block[slot] = totals.value), ...);
  wait_for_blocks(&counters[blockIdx.x], gridDim.y, blockIdx.y == 0);
  ((totals.value = from_other_block(&totals.per_block[slot])), ...);
}
