// __device__ variables. Each gets device memory when its address is first asked for.
#include <string.h>

#include "runtime.h"

namespace irls_emulation {

struct Symbol {
  const void *variable;
  char *memory;
};

static List<Symbol> symbols;

} // namespace irls_emulation

cudaError_t irls_symbol_address(void **address, const void *symbol, size_t bytes) {
  using namespace irls_emulation;
  for (const Symbol &known : symbols)
    if (known.variable == symbol) return *address = known.memory, cudaSuccess;

  char *memory = allocate(bytes, Space::device);
  if (!memory) return refuse(cudaErrorMemoryAllocation, "cannot allocate %zu bytes for a __device__ variable", bytes);
  open_allocation(*allocation_near(memory));
  memcpy(memory, symbol, bytes);
  close_allocations();
  symbols.push({symbol, memory});
  return *address = memory, cudaSuccess;
}
