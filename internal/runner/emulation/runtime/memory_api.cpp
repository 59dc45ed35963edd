// CUDA's calls that allocate, free, copy and set memory.
#include <string.h>

#include "runtime.h"

namespace irls_emulation {

static cudaError_t allocate_into(void **pointer, size_t bytes, Space space) {
  *pointer = bytes ? allocate(bytes, space) : nullptr;
  if (bytes && !*pointer) return refuse(cudaErrorMemoryAllocation, "cannot allocate %zu bytes", bytes);
  return cudaSuccess;
}

static cudaError_t release(const char *call, void *pointer) {
  Allocation *allocation = allocation_near(pointer);
  if (!allocation || allocation->data != pointer)
    return refuse(cudaErrorInvalidValue, "%s: the pointer is not the start of an allocation", call);
  if (allocation->released) return refuse(cudaErrorInvalidValue, "%s: the allocation was already freed", call);
  allocation->released = true;
  return cudaSuccess;
}

enum class Side { host, device, either };

// Says what is wrong with one operand of a copy, or returns null.
static const char *range_problem(const void *pointer, size_t bytes, Side side) {
  if (!pointer) return "is null";
  Allocation *allocation = allocation_near(pointer);
  if (!allocation) return side == Side::device ? "is host memory, but must be device memory" : nullptr;
  if (allocation->released) return "was freed";
  size_t offset = (const char *)pointer - allocation->data;
  if (offset > allocation->bytes || bytes > allocation->bytes - offset) return "is out of bounds";
  if (side == Side::host && allocation->space == Space::device) return "is device memory, but must be host memory";
  return nullptr;
}

static void open_if_on_gpu(const void *pointer) {
  if (Allocation *allocation = allocation_near(pointer)) open_allocation(*allocation);
}

struct Free final : Work {
  void *pointer;
  explicit Free(void *pointer) : pointer(pointer) {}
  void run() override { deallocate(*allocation_near(pointer)); }
};

struct Copy final : Work {
  void *to;
  const void *from;
  size_t bytes;
  char *staged = nullptr;

  // CUDA reads pageable host memory before the call returns, so the caller may reuse it at once.
  Copy(void *to, const void *from, size_t bytes) : to(to), from(from), bytes(bytes) {
    if (!is_gpu_address(from)) this->from = memcpy(staged = new char[bytes], from, bytes);
  }
  ~Copy() override { delete[] staged; }
  void run() override {
    open_if_on_gpu(to);
    open_if_on_gpu(from);
    memmove(to, from, bytes);
  }
};

struct Set final : Work {
  void *to;
  int byte;
  size_t bytes;
  Set(void *to, int byte, size_t bytes) : to(to), byte(byte), bytes(bytes) {}
  void run() override {
    open_if_on_gpu(to);
    memset(to, byte, bytes);
  }
};

} // namespace irls_emulation

using namespace irls_emulation;

cudaError_t cudaMalloc(void **pointer, size_t bytes) { return allocate_into(pointer, bytes, Space::device); }
cudaError_t cudaMallocManaged(void **pointer, size_t bytes) { return allocate_into(pointer, bytes, Space::managed); }
cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t) { return cudaMalloc(pointer, bytes); }

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t row_bytes, size_t rows) {
  constexpr size_t row_alignment = 512;
  size_t bytes;
  *pitch = (row_bytes + row_alignment - 1) / row_alignment * row_alignment;
  return cudaMalloc(pointer, __builtin_mul_overflow(*pitch, rows, &bytes) ? SIZE_MAX / 2 : bytes);
}

cudaError_t cudaFree(void *pointer) {
  if (!pointer) return cudaSuccess;
  if (cudaError_t error = release("cudaFree", pointer)) return error;
  cudaDeviceSynchronize();
  deallocate(*allocation_near(pointer));
  return cudaSuccess;
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t) {
  if (!pointer) return cudaSuccess;
  if (cudaError_t error = release("cudaFreeAsync", pointer)) return error;
  // A free alone does not keep the host away from managed memory.
  if (work_is_pending()) enqueue(new Free(pointer));
  else deallocate(*allocation_near(pointer));
  return cudaSuccess;
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind, cudaStream_t) {
  if (bytes == 0) return cudaSuccess;
  Side to_side = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice ? Side::device : Side::host;
  Side from_side = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice ? Side::device : Side::host;
  if (kind == cudaMemcpyDefault) to_side = from_side = Side::either;
  if (const char *problem = range_problem(to, bytes, to_side))
    return refuse(cudaErrorInvalidValue, "the destination of a copy of %zu bytes %s", bytes, problem);
  if (const char *problem = range_problem(from, bytes, from_side))
    return refuse(cudaErrorInvalidValue, "the source of a copy of %zu bytes %s", bytes, problem);
  enqueue(new Copy(to, from, bytes));
  return cudaSuccess;
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind) {
  if (cudaError_t error = cudaMemcpyAsync(to, from, bytes, kind)) return error;
  // Within device memory even this call does not wait.
  bool on_device = kind == cudaMemcpyDeviceToDevice;
  return on_device || bytes == 0 ? cudaSuccess : cudaDeviceSynchronize();
}

cudaError_t cudaMemsetAsync(void *to, int byte, size_t bytes, cudaStream_t) {
  if (bytes == 0) return cudaSuccess;
  if (const char *problem = range_problem(to, bytes, Side::device))
    return refuse(cudaErrorInvalidValue, "the destination of a memset of %zu bytes %s", bytes, problem);
  enqueue(new Set(to, byte, bytes));
  return cudaSuccess;
}

cudaError_t cudaMemset(void *to, int byte, size_t bytes) { return cudaMemsetAsync(to, byte, bytes); }
