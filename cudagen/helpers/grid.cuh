// Kernels whose blocks wait for each other.
#pragma once
#include "launch.cuh"
#include "warp.cuh"

// How many blocks of a kernel the current device can run at once; 0 if it cannot launch cooperatively.
template <typename Kernel> int64_t resident_blocks(Kernel kernel, Extent block, int64_t shared_bytes) {
  int device, can_cooperate, multiprocessors, blocks_each;
  const int threads = block.x * block.y * block.z;
  const bool failed = cudaGetDevice(&device) ||
                      cudaDeviceGetAttribute(&can_cooperate, cudaDevAttrCooperativeLaunch, device) ||
                      cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device) ||
                      cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_each, kernel, threads, shared_bytes);
  return failed || !can_cooperate ? 0 : int64_t(multiprocessors) * blocks_each;
}

// Queues a kernel whose blocks all run at once. It gets fewer along x if the device cannot hold them all.
template <typename Kernel, typename... Args>
cudaError_t launch_cooperative(Kernel kernel, Extent grid, Extent block, int64_t shared_bytes, cudaStream_t stream,
                               Args... args) {
  if (grid.empty()) return cudaSuccess;
  const int64_t room = resident_blocks(kernel, block, shared_bytes) / (grid.y * grid.z);
  if (room == 0) return cudaErrorCooperativeLaunchTooLarge;
  cudaLaunchAttribute cooperative = {};
  cooperative.id = cudaLaunchAttributeCooperative;
  cooperative.val.cooperative = 1;
  cudaLaunchConfig_t config = {};
  config.gridDim = dim3(grid.x < room ? grid.x : room, grid.y, grid.z);
  config.blockDim = dim3(block.x, block.y, block.z);
  config.dynamicSmemBytes = shared_bytes;
  config.stream = stream;
  config.attrs = &cooperative;
  config.numAttrs = 1;
  return cudaLaunchKernelEx(&config, kernel, args...);
}

// Waits for some blocks, of which exactly one leads. Together they add 2^31 to the counter: its top
// bit flips when the last arrives, and the others are zero again for the next wait.
__device__ inline void wait_for_blocks(int32_t *counter, unsigned blocks, bool leads) {
  __threadfence();
  __syncthreads();
  if (thread_rank() == 0) {
    unsigned *const arrivals = reinterpret_cast<unsigned *>(counter);
    const unsigned before = atomicAdd(arrivals, leads ? (1u << 31) - (blocks - 1) : 1u);
    while ((*static_cast<volatile unsigned *>(arrivals) ^ before) >> 31 == 0) __nanosleep(32);
    __threadfence();
  }
  __syncthreads();
}

// Waits for the whole grid, whose writes are then visible.
__device__ inline void grid_sync(int32_t *counter) {
  wait_for_blocks(counter, gridDim.x * gridDim.y * gridDim.z, (blockIdx.x | blockIdx.y | blockIdx.z) == 0);
}
