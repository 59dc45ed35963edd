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

// Queues a kernel whose blocks all run at once, or fails if the device cannot hold them all.
template <typename Kernel, typename... Args>
cudaError_t launch_together(Kernel kernel, Extent grid, Extent block, int64_t shared_bytes, cudaStream_t stream,
                            Args... args) {
  if (grid.empty()) return cudaSuccess;
  if (!grid.fits() || !block.fits() || shared_bytes >> 31 != 0) return cudaErrorInvalidConfiguration;
  if (shared_bytes > 48 << 10)
    IRLS_TRY(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, int(shared_bytes)));
  cudaLaunchAttribute cooperative = {};
  cooperative.id = cudaLaunchAttributeCooperative;
  cooperative.val.cooperative = 1;
  cudaLaunchConfig_t config = {};
  config.gridDim = dim3(grid.x, grid.y, grid.z);
  config.blockDim = dim3(block.x, block.y, block.z);
  config.dynamicSmemBytes = shared_bytes;
  config.stream = stream;
  config.attrs = &cooperative;
  config.numAttrs = 1;
  return cudaLaunchKernelEx(&config, kernel, args...);
}

// The same for a kernel that strides by the grid, which gets fewer blocks along x instead.
template <typename Kernel, typename... Args>
cudaError_t launch_cooperative(Kernel kernel, Extent grid, Extent block, int64_t shared_bytes, cudaStream_t stream,
                               Args... args) {
  if (grid.empty()) return cudaSuccess;
  const int64_t room = resident_blocks(kernel, block, shared_bytes) / (grid.y * grid.z);
  if (room == 0) return cudaErrorCooperativeLaunchTooLarge;
  return launch_together(kernel, {grid.x < room ? grid.x : room, grid.y, grid.z}, block, shared_bytes, stream, args...);
}

// Draws a ticket for the block, and returns whether it is the last of those that differ only along y. That one
// then sees all that their writers wrote, and the count is zero again. Nobody waits.
__device__ __forceinline__ bool draws_last_ticket(int32_t *tickets, bool has_written) {
  if (has_written) __threadfence();
  __syncthreads();
  unsigned *const ticket = reinterpret_cast<unsigned *>(&tickets[blockIdx.x]), last = gridDim.y - 1;
  if (!__syncthreads_or(thread_rank() == 0 && atomicInc(ticket, last) == last)) return false;
  __threadfence();
  return true;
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
