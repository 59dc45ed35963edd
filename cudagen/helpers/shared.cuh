// Shared memory whose size is given at launch.
#pragma once
#include "launch.cuh"

// The block's shared memory, from a byte offset on.
template <typename T> __device__ T *shared_at(int offset) {
  extern __shared__ __align__(128) unsigned char shared_arena[];
  return reinterpret_cast<T *>(shared_arena + offset);
}

// Queues a kernel with shared memory. More than 48 KB has to be asked for, on each device.
template <typename Kernel, typename... Args>
cudaError_t launch_with_shared(Kernel kernel, Extent grid, Extent block, int64_t bytes, cudaStream_t stream, Args... args) {
  if (grid.empty()) return cudaSuccess;
  if (!grid.fits() || !block.fits() || bytes >> 31 != 0) return cudaErrorInvalidConfiguration;
  if (bytes > 48 << 10) IRLS_TRY(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, int(bytes)));
  cudaLaunchConfig_t config = {};
  config.gridDim = dim3(grid.x, grid.y, grid.z);
  config.blockDim = dim3(block.x, block.y, block.z);
  config.dynamicSmemBytes = bytes;
  config.stream = stream;
  return cudaLaunchKernelEx(&config, kernel, args...);
}
