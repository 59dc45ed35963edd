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

static unsigned launch_bound(const void *kernel) {
  const unsigned char nop = 0x90, *code = (const unsigned char *)kernel;
  int nops = 0;
  while (code[-1 - nops] == nop) nops++;
  return nops > spare_nops ? nops - spare_nops : max_block_threads;
}

static bool is_cooperative(const cudaLaunchConfig_t &config) {
  for (unsigned i = 0; i < config.numAttrs; i++)
    if (config.attrs[i].id == cudaLaunchAttributeCooperative && config.attrs[i].val.cooperative) return true;
  return false;
}

static cudaError_t check_config(LaunchSite site, const cudaLaunchConfig_t &config, const void *kernel) {
  dim3 grid = config.gridDim, block = config.blockDim;
  if (const char *problem = shape_problem(grid, block))
    return refuse(cudaErrorInvalidConfiguration, "cannot launch %.*s at line %d with grid=%u,%u,%u block=%u,%u,%u: %s",
                  kernel_name_length(site), site.text, site.line, grid.x, grid.y, grid.z, block.x, block.y, block.z,
                  problem);
  if (block.x * block.y * block.z > launch_bound(kernel))
    return refuse(cudaErrorInvalidValue, "cannot launch %.*s at line %d with block=%u,%u,%u: its __launch_bounds__ are %u threads",
                  kernel_name_length(site), site.text, site.line, block.x, block.y, block.z, launch_bound(kernel));
  if (config.dynamicSmemBytes > 0 && config.dynamicSmemBytes > dynamic_shared_allowed(kernel))
    return refuse(cudaErrorInvalidValue,
                  "cannot launch %.*s at line %d with %zu bytes of dynamic shared memory: its limit is %zu, "
                  "until cudaFuncSetAttribute raises it",
                  kernel_name_length(site), site.text, site.line, config.dynamicSmemBytes, dynamic_shared_allowed(kernel));
  double room = double(card().multiprocessors) * resident_blocks(block.x * block.y * block.z, config.dynamicSmemBytes);
  if (is_cooperative(config) && double(grid.x) * grid.y * grid.z > room)
    return refuse(cudaErrorCooperativeLaunchTooLarge, "cannot launch %.*s at line %d with grid=%u,%u,%u: only %.0f blocks fit at once",
                  kernel_name_length(site), site.text, site.line, grid.x, grid.y, grid.z, room);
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
  enqueue(new QueuedLaunch({site, config, call, is_cooperative(config)}));
  return cudaSuccess;
}

} // namespace irls_emulation

using namespace irls_emulation;

cudaError_t cudaFuncSetAttribute(const void *kernel, cudaFuncAttribute attribute, int value) {
  if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout) return cudaSuccess; // only a hint
  if (value < 0 || size_t(value) > card().shared_bytes)
    return refuse(cudaErrorInvalidValue, "%d bytes of shared memory is over the limit of %zu on sm_%d", value,
                  card().shared_bytes, IRLS_SM);
  dynamic_shared_allowed(kernel) = value;
  return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel, int threads, size_t dynamic_bytes) {
  if (threads < 1) return refuse(cudaErrorInvalidValue, "a block of %d threads has no occupancy", threads);
  *blocks = dynamic_bytes > dynamic_shared_allowed(kernel) ? 0 : resident_blocks(threads, dynamic_bytes);
  return cudaSuccess;
}
