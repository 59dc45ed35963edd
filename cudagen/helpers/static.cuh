// Arrays that last as long as the program.
#pragma once
#include <atomic>
#include <stdint.h>
#include <string.h>

#include "memory.cuh"

// Finds the current device's copy of a __device__ array.
template <typename T, typename Array> cudaError_t locate_array(T **memory, Array &array) {
  void *address = nullptr;
  const cudaError_t status = cudaGetSymbolAddress(&address, array);
  *memory = static_cast<T *>(address);
  return status;
}

template <typename T, typename Array> __device__ T *array_in_kernel(Array &array) {
  void *address = array;
#ifndef __CUDACC__
  cudaGetSymbolAddress(&address, array);
#endif
  return static_cast<T *>(address);
}

// Reads the host's copy of a constant, which may be spelled as bits or as a string.
template <typename T> T constant_element(const void *contents, int64_t index) {
  T element;
  memcpy(static_cast<void *>(&element), static_cast<const char *>(contents) + index * sizeof(T), sizeof(T));
  return element;
}

// Fills an array with some bytes, repeated as needed, the first time that a device uses it. That
// call waits, so that all streams see the contents. `loaded` has a bit for each device.
template <typename T, size_t kBytes>
cudaError_t load_once(T *array, int64_t count, const char (&bytes)[kBytes], std::atomic<uint64_t> &loaded,
                      cudaStream_t stream) {
  int device;
  IRLS_TRY(cudaGetDevice(&device));
  if (device >= 64) return cudaErrorNotSupported;
  if (loaded >> device & 1) return cudaSuccess;
  int64_t done = (kBytes - 1) / sizeof(T);
  IRLS_TRY(copy_async(array, bytes, done, stream));
  for (; done < count; done *= 2) IRLS_TRY(copy_async(array + done, array, count < 2 * done ? count - done : done, stream));
  IRLS_TRY(cudaStreamSynchronize(stream));
  loaded |= uint64_t(1) << device;
  return cudaSuccess;
}
