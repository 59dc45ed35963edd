// Counts the bytes that each launch loads from and stores to each allocation. The program is compiled
// unoptimized, with the checks of GCC's kernel AddressSanitizer as calls, and these are what they call.
#include <stdio.h>

#include "../runtime/runtime.h"

namespace irls_emulation {

struct Traffic {
  const Allocation *allocation;
  size_t loaded, stored;
};

static List<Traffic> traffic; // of the running launch, in the order of first use

static void count(const void *address, size_t bytes, size_t Traffic::*direction) {
  const Allocation *allocation = thread_is_running() ? allocation_near(address) : nullptr;
  if (!allocation) return;
  Traffic *entry = traffic.begin();
  while (entry != traffic.end() && entry->allocation != allocation) entry++;
  if (entry == traffic.end()) {
    traffic.push({allocation, 0, 0});
    entry = traffic.end() - 1;
  }
  entry->*direction += bytes;
}

void report_traffic() {
  static size_t launches;
  launches++;
  qsort(traffic.items, traffic.size, sizeof(Traffic), [](const void *a, const void *b) {
    return int(((const Traffic *)a)->allocation - ((const Traffic *)b)->allocation);
  });
  for (const Traffic &entry : traffic)
    fprintf(stderr, "traffic launch=%zu allocation=%zu size=%zu loaded=%zu stored=%zu\n", launches,
            allocation_number(*entry.allocation), entry.allocation->bytes, entry.loaded, entry.stored);
  traffic.size = 0;
}

#define IRLS_COUNT(suffix, bytes, ...)                                                                                    \
  extern "C" void __asan_load##suffix##_noabort(void *address, ##__VA_ARGS__) { count(address, bytes, &Traffic::loaded); } \
  extern "C" void __asan_store##suffix##_noabort(void *address, ##__VA_ARGS__) { count(address, bytes, &Traffic::stored); }
IRLS_COUNT(1, 1)
IRLS_COUNT(2, 2)
IRLS_COUNT(4, 4)
IRLS_COUNT(8, 8)
IRLS_COUNT(16, 16)
IRLS_COUNT(N, bytes, size_t bytes)
#undef IRLS_COUNT

extern "C" void __asan_handle_no_return() {}
extern "C" void __asan_before_dynamic_init(const char *) {}
extern "C" void __asan_after_dynamic_init() {}

// The checks leave memcpy to the sanitizer's library, so the linker sends it here. That covers cp.async too.
extern "C" void *__real_memcpy(void *to, const void *from, size_t bytes);
extern "C" void *__wrap_memcpy(void *to, const void *from, size_t bytes) {
  count(from, bytes, &Traffic::loaded);
  count(to, bytes, &Traffic::stored);
  return __real_memcpy(to, from, bytes);
}

} // namespace irls_emulation
