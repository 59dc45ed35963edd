// Launching a kernel: binds its arguments now, for the runtime to call at the next sync.
#pragma once

#include "api.h"
#include "vectors.h"

enum cudaLaunchAttributeID { cudaLaunchAttributeCooperative = 2 };

struct cudaLaunchAttribute {
  cudaLaunchAttributeID id;
  char pad[4];
  union {
    char pad[64];
    int cooperative;
  } val;
};

struct cudaLaunchConfig_t {
  dim3 gridDim, blockDim;
  size_t dynamicSmemBytes;
  cudaStream_t stream;
  cudaLaunchAttribute *attrs;
  unsigned numAttrs;
};

enum cudaFuncAttribute {
  cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
  cudaFuncAttributePreferredSharedMemoryCarveout = 9,
};

cudaError_t cudaFuncSetAttribute(const void *kernel, cudaFuncAttribute attribute, int value);

template <class... Parameters>
cudaError_t cudaFuncSetAttribute(void (*kernel)(Parameters...), cudaFuncAttribute attribute, int value) {
  return cudaFuncSetAttribute((const void *)kernel, attribute, value);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel, int threads, size_t dynamic_bytes);

template <class... Parameters>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, void (*kernel)(Parameters...), int threads,
                                                          size_t dynamic_bytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void *)kernel, threads, dynamic_bytes);
}

namespace irls_emulation {

// More NOPs than this before a kernel are its __launch_bounds__, and no chance; see qualifiers.h.
constexpr int spare_nops = 32;

struct LaunchSite {
  const char *text; // the kernel and its arguments, as written
  int line;
};

// A kernel with its arguments.
struct Call {
  virtual void run() const = 0;
  virtual ~Call() = default;
};

// Takes ownership of call. pointers has an entry per argument, null where it is no pointer.
cudaError_t submit(LaunchSite site, const cudaLaunchConfig_t &config, const void *kernel, Call *call,
                   const volatile void *const *pointers, int arguments);

template <class T> const volatile void *as_pointer(const T &) { return nullptr; }
template <class T> const volatile void *as_pointer(T *pointer) { return pointer; }

template <class Function> Call *make_call(Function function) {
  struct Bound final : Call {
    Function function;
    explicit Bound(Function function) : function(function) {}
    void run() const override { function(); }
  };
  return new Bound(function);
}

// Naming a parameter through this makes arguments convert to the kernel's types, as they do in CUDA.
template <class T> struct Undeduced { using type = T; };

template <class... Parameters>
cudaError_t launch(LaunchSite site, const cudaLaunchConfig_t *config, void (*kernel)(Parameters...),
                   typename Undeduced<Parameters>::type... arguments) {
  const volatile void *pointers[] = {as_pointer(arguments)..., nullptr};
  Call *call = make_call([=] { kernel(arguments...); });
  return submit(site, *config, (const void *)kernel, call, pointers, sizeof...(Parameters));
}

} // namespace irls_emulation

// A macro, so that messages can name the kernel.
#define cudaLaunchKernelEx(config, ...) irls_emulation::launch({#__VA_ARGS__, __LINE__}, config, __VA_ARGS__)
