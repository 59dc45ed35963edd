// Device memory for a tensor whose size changes.
#pragma once
#include <stdint.h>

#include "launch.cuh"

// cudaFree waits for the kernels that may be using the memory.
struct GrowingRoom {
  void *memory = nullptr;
  size_t bytes = 0;
  ~GrowingRoom() { cudaFree(memory); }
};

// Makes room for `count` elements. What was there may be lost.
template <typename T> cudaError_t reserve_elements(GrowingRoom &room, T **data, int64_t count) {
  if (count * sizeof(T) > room.bytes) {
    IRLS_TRY(cudaFree(room.memory));
    room.memory = nullptr;
    room.bytes = count * sizeof(T);
    IRLS_TRY(cudaMalloc(&room.memory, room.bytes));
  }
  *data = static_cast<T *>(room.memory);
  return cudaSuccess;
}
