// Device memory, as the host sees it.
#pragma once
#include <stdint.h>

#include "launch.cuh"

template <typename T> T *workspace_at(void *workspace, int64_t bytes) {
  return reinterpret_cast<T *>(static_cast<char *>(workspace) + bytes);
}

template <typename T> cudaError_t allocate_device(T **memory, int64_t count) {
  return cudaMalloc(memory, count * sizeof(T));
}

// For memory that the host touches too. CUDA refuses to manage zero bytes.
template <typename T> cudaError_t allocate_managed(T **memory, int64_t count) {
  return cudaMallocManaged(memory, count > 0 ? count * sizeof(T) : 1);
}

// cudaFree waits for the kernels that may be using the memory.
struct FreeOnExit {
  void *memory;
  ~FreeOnExit() { cudaFree(memory); }
};

template <typename T> cudaError_t copy_async(T *to, const void *from, int64_t count, cudaStream_t stream) {
  return count > 0 ? cudaMemcpyAsync(to, from, count * sizeof(T), cudaMemcpyDefault, stream) : cudaSuccess;
}

// Reads one element of device memory, after all the work before it.
template <typename T> cudaError_t fetch_element(T *to, const T *from, cudaStream_t stream) {
  IRLS_TRY(copy_async(to, from, 1, stream));
  return cudaStreamSynchronize(stream);
}

// Writes one element of device memory, after all the work before it.
template <typename T> cudaError_t put_element(T *to, T value, cudaStream_t stream) {
  IRLS_TRY(copy_async(to, &value, 1, stream));
  return cudaStreamSynchronize(stream);
}
