// The GPU's memory. Allocations are carved in order from one reservation and never reused, so a
// stale pointer always faults.
//
// An allocation is closed (it faults) until something touches it; the fault handler then decides
// whether that was allowed, and opens it. All close again whenever control passes between host and
// GPU. So a sync costs as much as what was touched, however many allocations are live.
#include "runtime.h"

#ifdef IRLS_ASAN
#include <sanitizer/asan_interface.h>
#endif

namespace irls_emulation {

constexpr size_t allocation_alignment = 256;
constexpr size_t largest_allocation = size_t(80) << 30;
// Filling more would commit memory that a sparse test of 64-bit indices never touches.
constexpr size_t most_garbage = size_t(256) << 20;
// Each open allocation is a mapping of its own, and systems limit those.
constexpr size_t most_open = 8192;

static char *heap_begin, *heap_next, *heap_end;
static List<Allocation> allocations; // by address
static size_t open_indices[most_open], open_count;

static void reserve_heap() {
  size_t bytes = size_t(1) << 40;
  while (!(heap_begin = reserve_pages(bytes)))
    if ((bytes /= 2) < page_size()) fail("cannot reserve address space for the GPU's memory");
  heap_next = heap_begin + page_size();
  heap_end = heap_begin + bytes;
}

char *allocate(size_t bytes, Space space) {
  if (!heap_begin) reserve_heap();
  if (bytes > largest_allocation) return nullptr;
  size_t padded = round_up(bytes, allocation_alignment), page_bytes = round_up(padded, page_size());
  if (page_bytes + page_size() > size_t(heap_end - heap_next)) return nullptr;
  char *data = heap_next + page_bytes - padded; // as near to the guard page as its alignment allows
  allocations.push({heap_next, page_bytes, data, bytes, space, false, false, false, false});
  heap_next += page_bytes + page_size();
  return data;
}

void deallocate(Allocation &allocation) {
  if (allocation.open) close_allocations();
  if (allocation.filled) discard_pages(allocation.pages, allocation.page_bytes);
  allocation.freed = true;
}

bool is_gpu_address(const void *address) {
  return uintptr_t(address) >= uintptr_t(heap_begin) && uintptr_t(address) < uintptr_t(heap_end);
}

Allocation *allocation_near(const void *address) {
  if (!is_gpu_address(address) || allocations.size == 0) return nullptr;
  // The upper half of a guard page counts as lying before the next allocation.
  const char *probe = (const char *)address + page_size() / 2;
  size_t low = 0, high = allocations.size;
  while (high - low > 1) {
    size_t middle = (low + high) / 2;
    (allocations.items[middle].pages <= probe ? low : high) = middle;
  }
  return &allocations.items[low];
}

size_t allocation_number(const Allocation &allocation) { return &allocation - allocations.items + 1; }

void open_allocation(Allocation &allocation) {
  if (allocation.open) return;
  if (open_count == most_open) close_allocations();
  set_accessible(allocation.pages, allocation.page_bytes, true);
  allocation.open = true;
  open_indices[open_count++] = &allocation - allocations.items;
  if (allocation.filled) return;

  allocation.filled = true;
  char *data_end = allocation.data + allocation.bytes, *pages_end = allocation.pages + allocation.page_bytes;
  fill_with_garbage(allocation.pages, allocation.bytes < most_garbage ? data_end : allocation.data + most_garbage);
  fill_with_garbage(data_end, pages_end);
#ifdef IRLS_ASAN
  ASAN_POISON_MEMORY_REGION(allocation.pages, allocation.data - allocation.pages);
  ASAN_POISON_MEMORY_REGION(data_end, pages_end - data_end);
#endif
}

// Guard pages cannot cover the bytes that share a page with the data.
static void check_margins(const Allocation &allocation) {
  const char *before = allocation.data == allocation.pages ? allocation.data : allocation.data - allocation_alignment;
  if (!is_garbage(before, allocation.data))
    fail("out of bounds: a write before the start of an allocation of %zu bytes", allocation.bytes);
  if (!is_garbage(allocation.data + allocation.bytes, allocation.pages + allocation.page_bytes))
    fail("out of bounds: a write past the end of an allocation of %zu bytes", allocation.bytes);
}

void close_allocations() {
  while (open_count > 0) {
    Allocation &allocation = allocations.items[open_indices[--open_count]];
    check_margins(allocation);
    set_accessible(allocation.pages, allocation.page_bytes, false);
    allocation.open = false;
  }
}

} // namespace irls_emulation
