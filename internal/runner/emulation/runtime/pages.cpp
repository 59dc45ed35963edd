// Address space, page protection and garbage.
#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "runtime.h"

namespace irls_emulation {

static char garbage_at(const char *address) { return char(garbage >> 8 * (uintptr_t(address) % 8)); }

// These two visit the margins of allocations, which are poisoned for AddressSanitizer.
__attribute__((no_sanitize_address)) void fill_with_garbage(char *at, char *end) {
  for (; at < end && uintptr_t(at) % 8; at++) *at = garbage_at(at);
  for (; end - at >= 8; at += 8) *(uint64_t *)at = garbage;
  for (; at < end; at++) *at = garbage_at(at);
}

__attribute__((no_sanitize_address)) bool is_garbage(const char *at, const char *end) {
  for (; at < end; at++)
    if (*at != garbage_at(at)) return false;
  return true;
}

size_t page_size() {
  static const size_t bytes = sysconf(_SC_PAGESIZE);
  return bytes;
}

static char *map_inaccessible(char *at, size_t bytes, int flags) {
  void *pages = mmap(at, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANON | MAP_NORESERVE | flags, -1, 0);
  return pages == MAP_FAILED ? nullptr : (char *)pages;
}

char *reserve_pages(size_t bytes) {
  install_fault_handler();
  return map_inaccessible(nullptr, bytes, 0);
}

void set_accessible(char *pages, size_t bytes, bool accessible) {
  if (!pages || mprotect(pages, bytes, accessible ? PROT_READ | PROT_WRITE : PROT_NONE) != 0)
    fail("cannot map %zu bytes: %s", bytes, strerror(errno));
}

void forbid_huge_pages([[maybe_unused]] char *pages, [[maybe_unused]] size_t bytes) {
#ifdef MADV_NOHUGEPAGE
  madvise(pages, bytes, MADV_NOHUGEPAGE);
#endif
}

void discard_pages(char *pages, size_t bytes) {
  if (!map_inaccessible(pages, bytes, MAP_FIXED)) fail("cannot unmap %zu bytes: %s", bytes, strerror(errno));
}

} // namespace irls_emulation
