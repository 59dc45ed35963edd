// CUDA's call that says whose memory an address is.
#include "runtime.h"

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *attributes, const void *pointer) {
  using namespace irls_emulation;
  *attributes = {cudaMemoryTypeUnregistered, -2};
  if (const Allocation *allocation = allocation_near(pointer))
    *attributes = {allocation->space == Space::managed ? cudaMemoryTypeManaged : cudaMemoryTypeDevice, 0};
  return cudaSuccess;
}
