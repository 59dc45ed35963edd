// Cache hints, and the host's atomics.
#pragma once
#include <type_traits>

#include "host_memory.cuh"

__device__ inline void prefetch_l1([[maybe_unused]] const void *address) {
#ifndef IRLS_EMULATION
  asm volatile("prefetch.L1 [%0];" ::"l"(address));
#endif
}

__device__ inline void prefetch_l2([[maybe_unused]] const void *address) {
#ifndef IRLS_EMULATION
  asm volatile("prefetch.L2 [%0];" ::"l"(address));
#endif
}

// Integers wrap, and a narrow float is rounded once.
template <typename T> T sum_on_host(T a, T b) {
  if constexpr (std::is_integral_v<T>) return T(uint64_t(a) + uint64_t(b));
  else if constexpr (sizeof(T) == 2) return T(float(a) + float(b));
  else return a + b;
}

// Indivisible among the host's threads, if they can touch the memory. Device memory takes two copies.
template <typename T> cudaError_t atomic_add_from_host(T *old, void *pointer, T value, cudaStream_t stream) {
  T *const address = static_cast<T *>(pointer);
  if (attributes_of_pointer(address).type == cudaMemoryTypeDevice) {
    IRLS_TRY(fetch_element(old, address, stream));
    return put_element(address, sum_on_host(*old, value), stream);
  }
  if constexpr (std::is_integral_v<T>) {
    *old = __atomic_fetch_add(address, value, __ATOMIC_RELAXED);
  } else {
    __atomic_load(address, old, __ATOMIC_RELAXED);
    T sum;
    do sum = sum_on_host(*old, value);
    while (!__atomic_compare_exchange(address, old, &sum, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
  }
  return cudaSuccess;
}
