// A block's shared memory. Blocks run one after another, so one copy serves them all.
#include "runtime.h"

// What `shared_arena` expands to; see qualifiers.h.
alignas(128) thread_local unsigned char (*irls_shared_arena)[];

// Where a function declares that variable, GCC calls its initializer without asking if it has one.
extern "C" void _ZTH17irls_shared_arena() {}

namespace irls_emulation {

// The program is linked between these two markers, so its __shared__ variables lie between them.
extern __thread char static_shared_begin;
__thread char static_shared_end;

static char *arena_end; // a guard follows
constexpr size_t arena_guard_bytes = 1 << 20;

size_t shared_memory_limit() {
  switch (IRLS_SM) {
  case 75: return 64 << 10;
  case 80: case 87: return 163 << 10;
  case 90: case 100: case 103: case 110: return 227 << 10;
  default: return 99 << 10;
  }
}

void reset_shared_memory(size_t dynamic_bytes) {
  if (!arena_end) {
    size_t bytes = round_up(shared_memory_limit(), page_size());
    char *pages = reserve_pages(bytes + arena_guard_bytes);
    set_accessible(pages, bytes, true);
    arena_end = pages + bytes;
  }
  // volatile hides from the optimizer that the two markers are unrelated objects.
  char *volatile begin = &static_shared_begin, *volatile end = &static_shared_end;
  fill_with_garbage(begin, end);

  char *arena = arena_end - round_up(dynamic_bytes, 16);
  fill_with_garbage(arena, arena_end);
  irls_shared_arena = (unsigned char (*)[])arena; // It may itself lie between the markers, so it is set last.
}

bool is_past_shared_arena(const void *address) { return uintptr_t(address) - uintptr_t(arena_end) < arena_guard_bytes; }

} // namespace irls_emulation
