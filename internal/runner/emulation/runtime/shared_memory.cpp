// A block's shared memory. One block runs at a time, so all have it at the same addresses.
#include <string.h>

#include "runtime.h"

// What `shared_arena` expands to; see qualifiers.h.
alignas(128) thread_local unsigned char (*irls_shared_arena)[];

// Where a function declares that variable, GCC calls its initializer without asking if it has one.
extern "C" void _ZTH17irls_shared_arena() {}

namespace irls_emulation {

// The program is linked between these two markers, so its __shared__ variables lie between them.
extern __thread char static_shared_begin;
__thread char static_shared_end;

struct Region {
  char *begin, *end;
  size_t size() const { return end - begin; }
  bool holds(const void *address, size_t bytes) const { return address >= begin && (const char *)address + bytes <= end; }
};

static Region variables, arena; // A guard follows the arena.
constexpr size_t arena_guard_bytes = 1 << 20;

void reset_shared_memory(size_t dynamic_bytes) {
  if (!arena.end) {
    size_t bytes = round_up(card().shared_bytes, page_size());
    char *pages = reserve_pages(bytes + arena_guard_bytes);
    set_accessible(pages, bytes, true);
    arena.end = pages + bytes;
    // volatile hides from the optimizer that the two markers are unrelated objects.
    char *volatile begin = &static_shared_begin, *volatile end = &static_shared_end;
    variables = {begin, end};
  }
  arena.begin = arena.end - round_up(dynamic_bytes, 16);
  fill_with_garbage(variables.begin, variables.end);
  fill_with_garbage(arena.begin, arena.end);
  irls_shared_arena = (unsigned char (*)[])arena.begin; // It may itself lie between the markers, so it is set last.
}

void save_shared_memory(char *&copy) {
  if (!copy) copy = zeroed<char>(variables.size() + arena.size());
  memcpy(copy, variables.begin, variables.size());
  memcpy(copy + variables.size(), arena.begin, arena.size());
}

void restore_shared_memory(const char *copy) {
  memcpy(variables.begin, copy, variables.size());
  memcpy(arena.begin, copy + variables.size(), arena.size());
}

bool is_shared(const void *address, size_t bytes) { return variables.holds(address, bytes) || arena.holds(address, bytes); }

bool is_past_shared_arena(const void *address) { return uintptr_t(address) - uintptr_t(arena.end) < arena_guard_bytes; }

} // namespace irls_emulation
