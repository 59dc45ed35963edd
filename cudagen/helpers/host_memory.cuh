// Memory that may be the host's own. Code that needs no GPU also runs on a machine without one.
#pragma once
#include <atomic>
#include <stdlib.h>
#include <string.h>

#include "memory.cuh"

inline bool means_no_gpu(cudaError_t status) { return status == cudaErrorNoDevice || status == cudaErrorInsufficientDriver; }

inline cudaError_t wait_for_stream(cudaStream_t stream) {
  const cudaError_t status = cudaStreamSynchronize(stream);
  return means_no_gpu(status) ? cudaSuccess : status;
}

inline cudaPointerAttributes attributes_of_pointer(const void *memory) {
  cudaPointerAttributes where = {};
  return cudaPointerGetAttributes(&where, memory) == cudaSuccess ? where : cudaPointerAttributes{};
}

// Tells whether CUDA knows nothing of some memory: then the host may touch it at any time, and a kernel never.
inline bool is_pageable(const void *memory) {
  return memory && attributes_of_pointer(memory).type == cudaMemoryTypeUnregistered;
}

// The host's own memory is reached by its bytes, as the source may have given those another type.
template <typename T> cudaError_t fetch_borrowed(T *to, const T *from, bool on_host, cudaStream_t stream) {
  if (!on_host) return fetch_element(to, from, stream);
  memcpy(static_cast<void *>(to), from, sizeof(T));
  return cudaSuccess;
}

template <typename T> cudaError_t put_borrowed(T *to, T value, bool on_host, cudaStream_t stream) {
  if (!on_host) return put_element(to, value, stream);
  memcpy(static_cast<void *>(to), &value, sizeof(T));
  return cudaSuccess;
}

// Finds the one copy of an array that the host and all devices share. The first call fills it with
// some bytes, repeated as needed, or with zeros.
template <typename T>
cudaError_t locate_managed(T **memory, int64_t count, const void *contents, size_t bytes, std::atomic<void *> &known,
                           cudaStream_t stream) {
  *memory = static_cast<T *>(known.load());
  if (*memory) return cudaSuccess;
  IRLS_TRY(wait_for_stream(stream));
  const size_t total = count * sizeof(T);
  char *fresh = nullptr;
  const cudaError_t status = allocate_managed(&fresh, total);
  if (means_no_gpu(status)) fresh = static_cast<char *>(malloc(total + 1));
  if (!fresh) return cudaErrorMemoryAllocation;
  if (bytes == 0) memset(fresh, 0, total);
  for (size_t done = 0; bytes > 0 && done < total; done += bytes) memcpy(fresh + done, contents, bytes);
  void *first = nullptr;
  if (!known.compare_exchange_strong(first, fresh)) means_no_gpu(status) ? free(fresh) : void(cudaFree(fresh));
  *memory = static_cast<T *>(known.load());
  return cudaSuccess;
}

// Holds the allocations that a function has yet to free or return, and frees them if it fails first.
struct FreeOnFailure {
  struct Held { void *memory; Held *next; } *newest = nullptr;
  void hold(void *memory) {
    release(memory);
    newest = new Held{memory, newest};
  }
  void release(const void *memory) {
    Held **link = &newest;
    while (*link && (*link)->memory != memory) link = &(*link)->next;
    if (Held *held = *link) *link = held->next, delete held;
  }
  void release_all() {
    while (newest) release(newest->memory);
  }
  ~FreeOnFailure() {
    for (; newest; release(newest->memory)) cudaFree(newest->memory);
  }
};
