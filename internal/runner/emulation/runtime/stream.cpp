// The queue of GPU work. Nothing in it runs before a sync, the latest moment that CUDA allows.
// All streams share it.
#include "runtime.h"

struct CUstream_st {};

namespace irls_emulation {

static Work *first_work, *last_work;

void enqueue(Work *work) {
  close_allocations(); // From here on, the host may not touch managed memory.
  (first_work ? last_work->next : first_work) = work;
  last_work = work;
}

bool work_is_pending() { return first_work != nullptr; }

} // namespace irls_emulation

using namespace irls_emulation;

cudaError_t cudaDeviceSynchronize() {
  while (Work *work = first_work) {
    work->run();
    close_allocations();
    first_work = work->next;
    delete work;
  }
  return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t) { return cudaDeviceSynchronize(); }

cudaError_t cudaStreamCreate(cudaStream_t *stream) {
  *stream = new CUstream_st;
  return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  delete stream;
  return cudaSuccess;
}
