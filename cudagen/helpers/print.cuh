// Printing a memref the way mlir-runner does.
#pragma once
#include <stdint.h>
#include <stdio.h>
#include <initializer_list>
#include <type_traits>

#include "memory.cuh"

template <typename T>
cudaError_t print_axis(const T *data, int axis, int rank, const int64_t *sizes, const int64_t *strides, cudaStream_t stream) {
  if (axis == rank) {
    T value;
    IRLS_TRY(fetch_element(&value, data, stream));
    std::is_integral_v<T> ? printf("%lld", (long long)value) : printf("%g", double(value));
    return cudaSuccess;
  }
  printf("[");
  for (int64_t i = 0; i < sizes[axis]; ++i) {
    if (i > 0) printf(axis + 1 < rank ? ", \n%*s" : ", %*s", axis + 1, "");
    IRLS_TRY(print_axis(data + i * strides[axis], axis + 1, rank, sizes, strides, stream));
  }
  printf("]");
  return cudaSuccess;
}

inline void print_list(const char *name, std::initializer_list<int64_t> numbers) {
  printf(" %s = [", name);
  for (const int64_t &n : numbers) printf(&n == numbers.begin() ? "%lld" : ", %lld", (long long)n);
  printf("]");
}

// Prints in the format of mlir-runner's printMemref functions.
template <typename T>
cudaError_t print_memref(const T *data, int64_t offset, std::initializer_list<int64_t> sizes,
                         std::initializer_list<int64_t> strides, cudaStream_t stream) {
  const int rank = int(sizes.size());
  printf("Unranked Memref base@ = 0x%llx rank = %d offset = %lld", (unsigned long long)uintptr_t(data), rank, (long long)offset);
  print_list("sizes", sizes);
  print_list("strides", strides);
  printf(rank == 0 ? " data = \n[" : " data = \n");
  IRLS_TRY(print_axis(data + offset, 0, rank, sizes.begin(), strides.begin(), stream));
  printf(rank == 0 ? "]\n" : "\n");
  return cudaSuccess;
}
