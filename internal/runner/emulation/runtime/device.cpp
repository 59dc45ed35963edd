// The card that is emulated: the one that irls plans for on each architecture.
#include "runtime.h"

namespace irls_emulation {

Card card() {
  Card card = IRLS_SM == 75   ? Card{72, 1024, 64 << 10}
              : IRLS_SM == 80 ? Card{108, 2048, 163 << 10}
              : IRLS_SM == 86 ? Card{84, 1536, 99 << 10}
              : IRLS_SM == 87 ? Card{16, 1536, 163 << 10}
              : IRLS_SM == 89 ? Card{142, 1536, 99 << 10}
                              : Card{132, 2048, 227 << 10};
  static const char *chosen = getenv("IRLS_MULTIPROCESSORS");
  if (chosen && *chosen && (card.multiprocessors = atoi(chosen)) < 1) fail("IRLS_MULTIPROCESSORS must be a positive number");
  return card;
}

// Registers are not known, so this assumes that they leave room for two blocks, or one of over 512 threads.
int resident_blocks(int threads, size_t dynamic_bytes) {
  if (threads > int(max_block_threads) || dynamic_bytes > card().shared_bytes) return 0;
  return threads > 512 || 2 * dynamic_bytes + 1024 > card().shared_bytes ? 1 : 2;
}

} // namespace irls_emulation

using namespace irls_emulation;

cudaError_t cudaGetDevice(int *device) {
  *device = 0;
  return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device) {
  if (device != 0) return refuse(cudaErrorInvalidDevice, "there is no device %d", device);
  switch (attribute) {
  case cudaDevAttrMultiProcessorCount: *value = card().multiprocessors; break;
  case cudaDevAttrMaxThreadsPerMultiProcessor: *value = card().threads; break;
  case cudaDevAttrComputeCapabilityMajor: *value = IRLS_SM / 10; break;
  case cudaDevAttrComputeCapabilityMinor: *value = IRLS_SM % 10; break;
  case cudaDevAttrCooperativeLaunch: *value = 1; break;
  case cudaDevAttrMaxSharedMemoryPerBlockOptin: *value = int(card().shared_bytes); break;
  }
  return cudaSuccess;
}
