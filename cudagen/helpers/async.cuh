// Copies to shared memory that do not pass through registers.
#pragma once
#include <stdint.h>

// Starts a copy of kCount elements to shared memory. Those after the first `valid` become zeros.
template <int kCount, typename T> __device__ void cp_async(T *to, const T *from, int valid = kCount) {
  constexpr int kBytes = kCount * sizeof(T);
  const int read = valid * sizeof(T);
#ifdef IRLS_EMULATION
  irls_emulation::cp_async(to, from, kBytes, read);
#else
  const uint32_t at = __cvta_generic_to_shared(to);
  if constexpr (kBytes == 16)  // only these can bypass L1
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(at), "l"(from), "r"(read) : "memory");
  else
    asm volatile("cp.async.ca.shared.global [%0], [%1], %2, %3;" ::"r"(at), "l"(from), "n"(kBytes), "r"(read) : "memory");
#endif
}

// Makes a group of the copies that this thread has started since the last one.
__device__ inline void cp_async_commit() {
#ifdef IRLS_EMULATION
  irls_emulation::cp_async_commit();
#else
  asm volatile("cp.async.commit_group;" ::: "memory");
#endif
}

// Waits for all but the newest kKeep of this thread's groups.
template <int kKeep> __device__ void cp_async_wait() {
#ifdef IRLS_EMULATION
  irls_emulation::cp_async_wait(kKeep);
#else
  asm volatile("cp.async.wait_group %0;" ::"n"(kKeep) : "memory");
#endif
}
