// Calling packed functions, and being one. To fail is to throw the last error, which a packed function turns into -1.
#pragma once
#include <stdexcept>

#include "host_memory.cuh"
#include "tvm_runtime.cuh"

[[noreturn]] inline void throw_last_error() { throw std::runtime_error(TVMGetLastError()); }

// Runs the launcher that holds a packed function's code, on the default stream.
template <typename Body>
int run_packed(Body body, size_t workspace_bytes, bool queues_work, TVMValue *args, int *codes, int count, TVMValue *ret,
               int *ret_code, void *resource) {
  void *workspace = nullptr;
  int32_t result = -1;
  cudaError_t status = workspace_bytes > 0 ? cudaMalloc(&workspace, workspace_bytes) : cudaSuccess;
  try {
    if (status == cudaSuccess) status = body(args, codes, count, ret, ret_code, resource, &result, workspace, nullptr);
  } catch (const std::exception &thrown) {
    TVMAPISetLastError(thrown.what());
  }
  const cudaError_t finished = queues_work ? wait_for_stream(nullptr) : cudaSuccess;
  if (workspace) cudaFree(workspace);
  if (status == cudaSuccess) status = finished;
  if (status != cudaSuccess) TVMAPISetLastError(cudaGetErrorString(status));
  return status == cudaSuccess ? result : -1;
}

template <typename Main> int run_main_that_throws(Main source_main, size_t workspace_bytes) {
  try {
    return run_main(source_main, workspace_bytes);
  } catch (const std::exception &thrown) {
    fprintf(stderr, "@main failed: %s\n", thrown.what());
    return 1;
  }
}

// Says where memory is, as DLPack does. Null, as for an empty memref, counts as the current device's.
inline DLDevice device_holding(const void *memory) {
  const cudaPointerAttributes where = attributes_of_pointer(memory);
  DLDevice device = {DLDeviceType(kDLCPU), 0};
  if (where.type == cudaMemoryTypeHost) device = {DLDeviceType(kDLCUDAHost), 0};
  if (where.type == cudaMemoryTypeManaged) device = {DLDeviceType(kDLCUDAManaged), 0};
  if (where.type == cudaMemoryTypeDevice) device = {DLDeviceType(kDLCUDA), where.device};
  if (!memory && cudaGetDevice(&device.device_id) == cudaSuccess) device.device_type = DLDeviceType(kDLCUDA);
  return device;
}

struct PackedArgument {
  TVMValue value;
  int code;
  PackedArgument(int64_t number) : code(kTVMArgInt) { value.v_int64 = number; }
  PackedArgument(double number) : code(kTVMArgFloat) { value.v_float64 = number; }
  PackedArgument(void *handle, int code) : code(code) { value.v_handle = handle; }
};

// The arguments of a call, and after them the slot for its result.
template <int kCount> struct PackedArguments {
  TVMValue values[kCount + 1] = {};
  int codes[kCount + 1] = {};
  int count = 0;
  PackedArguments(std::initializer_list<PackedArgument> arguments) {
    for (const PackedArgument &argument : arguments) values[count] = argument.value, codes[count++] = argument.code;
  }
};

// The same, in stacks that the source has filled.
struct PackedSlots {
  TVMValue *values;
  int *codes;
  int count;
  PackedSlots(void *values, void *codes, int begin, int end)
      : values(static_cast<TVMValue *>(values) + begin), codes(static_cast<int *>(codes) + begin), count(end - begin) {}
};

struct PackedSymbol {
  const char *name;
  irls_packed_function function;
  void *resource;
  int operator()(TVMValue *args, int *codes, int count) const {
    return function(args, codes, count, args + count, codes + count, resource);
  }
};

extern "C" {
inline void *__tvm_module_ctx = nullptr;  // A real runtime sets it when it loads a library.
}
struct PackedName {
  const char *name;
  std::atomic<void *> found{nullptr};
  int operator()(TVMValue *args, int *codes, int count) {
#ifdef IRLS_USE_TVM_RUNTIME  // which does not know our table
    if (const PackedEntry *own = PackedEntry::find(name)) return PackedSymbol{name, own->function, nullptr}(args, codes, count);
#endif
    void *function = found;
    if (!function && TVMBackendGetFuncFromEnv(__tvm_module_ctx, name, &function) != 0) return -1;
    found = function;
    return TVMFuncCall(function, args, codes, count, args + count, codes + count);
  }
};

// Each returns what it wanted if the code does not suit the result, and otherwise null.
inline const char *unpack_result(TVMValue value, int code, int64_t *result) {
  return code == kTVMArgInt ? (*result = value.v_int64, nullptr) : "an integer";
}
inline const char *unpack_result(TVMValue value, int code, double *result) {
  return code == kTVMArgFloat ? (*result = value.v_float64, nullptr) : "a float";
}
inline const char *unpack_result(TVMValue value, int code, void **result) {
  if (code == kTVMNullptr) return *result = nullptr, nullptr;
  const bool is_handle = code == kTVMOpaqueHandle || (kTVMDLTensorHandle <= code && code <= kTVMObjectRValueRefArg);
  return is_handle ? (*result = value.v_handle, nullptr) : "a handle";
}

// The callee has no stream parameter, so whatever it queues on the default stream is waited for.
template <typename Callee, typename Slots> cudaError_t call_packed(Callee &&callee, Slots &&slots) {
  slots.codes[slots.count] = kTVMNullptr;
  const int status = callee(slots.values, slots.codes, slots.count);
  IRLS_TRY(wait_for_stream(nullptr));
  if (status != 0) throw_last_error();
  return cudaSuccess;
}
// A trace keeps the value that *result has, if the callee returns nothing.
template <typename Callee, typename Slots, typename Result>
cudaError_t call_packed(Callee &&callee, Slots &&slots, Result *result, bool trace = false) {
  IRLS_TRY(call_packed(callee, slots));
  const int code = slots.codes[slots.count];
  const char *wanted = trace && code == kTVMNullptr ? nullptr : unpack_result(slots.values[slots.count], code, result);
  if (!wanted) return cudaSuccess;
  format_last_error("%s returned a value with type code %d, and not %s", callee.name, code, wanted);
  throw_last_error();
}
