// Checks a launch against the GPU's limits, and queues it.
#include "runtime.h"

namespace irls_emulation {

constexpr size_t default_dynamic_shared = 48 << 10;

struct SharedAllowance {
  const void *kernel;
  size_t bytes;
};
static List<SharedAllowance> allowances;

static size_t &dynamic_shared_allowed(const void *kernel) {
  for (SharedAllowance &allowance : allowances)
    if (allowance.kernel == kernel) return allowance.bytes;
  allowances.push({kernel, default_dynamic_shared});
  return allowances.end()[-1].bytes;
}

static const char *shape_problem(dim3 grid, dim3 block) {
  if (!grid.x || !grid.y || !grid.z) return "the grid is empty";
  if (!block.x || !block.y || !block.z) return "the block is empty";
  if (grid.x > 0x7fffffff || grid.y > 65535 || grid.z > 65535) return "a grid reaches 2^31-1 in x, and 65535 in y and z";
  if (block.z > 64) return "a block reaches 64 in z";
  if (double(block.x) * block.y * block.z > max_block_threads) return "a block has at most 1024 threads";
  return nullptr;
}

// An empty operand may be null, and a view of it a small offset from null.
static bool is_host_pointer(const volatile void *pointer) {
  return uintptr_t(pointer) >= (1 << 20) && !is_gpu_address((const void *)pointer);
}

struct QueuedLaunch final : Work {
  Launch launch;
  explicit QueuedLaunch(Launch launch) : launch(launch) {}
  ~QueuedLaunch() override { delete launch.call; }
  void run() override { run_grid(launch); }
};

static cudaError_t check_config(LaunchSite site, const cudaLaunchConfig_t &config, const void *kernel) {
  dim3 grid = config.gridDim, block = config.blockDim;
  if (const char *problem = shape_problem(grid, block))
    return refuse(cudaErrorInvalidConfiguration, "cannot launch %.*s at line %d with grid=%u,%u,%u block=%u,%u,%u: %s",
                  kernel_name_length(site), site.text, site.line, grid.x, grid.y, grid.z, block.x, block.y, block.z,
                  problem);
  if (config.dynamicSmemBytes > 0 && config.dynamicSmemBytes > dynamic_shared_allowed(kernel))
    return refuse(cudaErrorInvalidValue,
                  "cannot launch %.*s at line %d with %zu bytes of dynamic shared memory: its limit is %zu, "
                  "until cudaFuncSetAttribute raises it",
                  kernel_name_length(site), site.text, site.line, config.dynamicSmemBytes, dynamic_shared_allowed(kernel));
  return cudaSuccess;
}

cudaError_t submit(LaunchSite site, const cudaLaunchConfig_t &config, const void *kernel, Call *call,
                   const volatile void *const *pointers, int arguments) {
  if (cudaError_t error = check_config(site, config, kernel)) {
    delete call;
    return error;
  }
  for (int i = 0; i < arguments; i++)
    if (is_host_pointer(pointers[i]))
      fail("argument %d of %.*s, launched at line %d, points to host memory, which a kernel cannot reach", i + 1,
           kernel_name_length(site), site.text, site.line);
  enqueue(new QueuedLaunch({site, config, call}));
  return cudaSuccess;
}

} // namespace irls_emulation

using namespace irls_emulation;

cudaError_t cudaFuncSetAttribute(const void *kernel, cudaFuncAttribute attribute, int value) {
  if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout) return cudaSuccess; // only a hint
  if (value < 0 || size_t(value) > shared_memory_limit())
    return refuse(cudaErrorInvalidValue, "%d bytes of shared memory is over the limit of %zu on sm_%d", value,
                  shared_memory_limit(), IRLS_SM);
  dynamic_shared_allowed(kernel) = value;
  return cudaSuccess;
}
