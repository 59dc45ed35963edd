// Choosing and starting kernels.
#pragma once
#include <cuda_runtime.h>
#include <stdint.h>
#include <stdio.h>

#define IRLS_TRY(...) \
  do { if (const cudaError_t irls_status = __VA_ARGS__) return irls_status; } while (false)

inline bool aligned(const void *address, uintptr_t bytes) { return uintptr_t(address) % bytes == 0; }

template <typename A, typename B> bool disjoint(const A *a, int64_t a_count, const B *b, int64_t b_count) {
  return uintptr_t(a) + a_count * sizeof(A) <= uintptr_t(b) || uintptr_t(b) + b_count * sizeof(B) <= uintptr_t(a);
}

struct Extent {
  int64_t x, y = 1, z = 1;
  bool empty() const { return x == 0 || y == 0 || z == 0; }
  bool fits() const { return (x | y | z) >> 31 == 0; }
};

// Queues a kernel. An empty grid is no error, and a size that dim3 would truncate is.
template <typename Kernel, typename... Args>
cudaError_t launch(Kernel kernel, Extent grid, Extent block, cudaStream_t stream, Args... args) {
  if (grid.empty()) return cudaSuccess;
  if (!grid.fits() || !block.fits()) return cudaErrorInvalidConfiguration;
  cudaLaunchConfig_t config = {};
  config.gridDim = dim3(grid.x, grid.y, grid.z);
  config.blockDim = dim3(block.x, block.y, block.z);
  config.stream = stream;
  return cudaLaunchKernelEx(&config, kernel, args...);
}

inline void trace_launch(const char *names, Extent grid, Extent block) {
  if (grid.empty()) return;
  fprintf(stderr, "launch %s grid=%lld,%lld,%lld block=%lld,%lld,%lld\n", names, (long long)grid.x, (long long)grid.y,
          (long long)grid.z, (long long)block.x, (long long)block.y, (long long)block.z);
}

// Runs the source's @main on the default stream, and returns the program's exit status.
template <typename Main> int run_main(Main source_main, size_t workspace_bytes) {
  void *workspace = nullptr;
  cudaError_t status = workspace_bytes > 0 ? cudaMalloc(&workspace, workspace_bytes) : cudaSuccess;
  if (status == cudaSuccess) status = source_main(workspace, nullptr);
  if (status == cudaSuccess) status = cudaDeviceSynchronize();
  if (status != cudaSuccess) fprintf(stderr, "@main failed: %s\n", cudaGetErrorString(status));
  cudaFree(workspace);
  return status != cudaSuccess;
}
