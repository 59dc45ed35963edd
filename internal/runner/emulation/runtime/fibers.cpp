// Stacks, and switching between them. swapcontext would make a system call at each switch.
#include "runtime.h"

#ifdef IRLS_ASAN
#include <sanitizer/common_interface_defs.h>
#endif

// Pushes the callee-saved registers, stores the stack pointer in *from, and pops them from to.
extern "C" void irls_switch_stacks(void **from, void *to) asm("irls_switch_stacks");

#if defined(__x86_64__)
// A new stack holds six registers, the return address, and a word that aligns it as a call would.
constexpr int frame_words = 8, return_address_word = 6;
asm(R"(
  .text
  .globl irls_switch_stacks
  .p2align 4
irls_switch_stacks:
  pushq %rbp
  pushq %rbx
  pushq %r12
  pushq %r13
  pushq %r14
  pushq %r15
  movq %rsp, (%rdi)
  movq %rsi, %rsp
  popq %r15
  popq %r14
  popq %r13
  popq %r12
  popq %rbx
  popq %rbp
  ret
)");
#elif defined(__aarch64__)
constexpr int frame_words = 20, return_address_word = 1;
asm(R"(
  .text
  .globl irls_switch_stacks
  .p2align 4
irls_switch_stacks:
  stp x29, x30, [sp, #-160]!
  stp x19, x20, [sp, #16]
  stp x21, x22, [sp, #32]
  stp x23, x24, [sp, #48]
  stp x25, x26, [sp, #64]
  stp x27, x28, [sp, #80]
  stp d8, d9, [sp, #96]
  stp d10, d11, [sp, #112]
  stp d12, d13, [sp, #128]
  stp d14, d15, [sp, #144]
  mov x2, sp
  str x2, [x0]
  mov sp, x1
  ldp x19, x20, [sp, #16]
  ldp x21, x22, [sp, #32]
  ldp x23, x24, [sp, #48]
  ldp x25, x26, [sp, #64]
  ldp x27, x28, [sp, #80]
  ldp d8, d9, [sp, #96]
  ldp d10, d11, [sp, #112]
  ldp d12, d13, [sp, #128]
  ldp d14, d15, [sp, #144]
  ldp x29, x30, [sp], #160
  ret
)");
#else
#error "the emulation runs on x86-64 and arm64"
#endif

namespace irls_emulation {

// A GPU thread has at most 512 KiB of local memory; the rest is for printf and sanitizers.
constexpr size_t stack_bytes = 1 << 20, stack_guard_bytes = 1 << 20;

struct Fiber {
  void *stack_pointer;
  const void *stack_bottom;
  size_t stack_size;
  void (*entry)();
  Fiber *next_idle;
};

static Fiber host;
static Fiber *active_fiber = &host, *idle_fibers;
static size_t fibers_made;

Fiber *host_fiber() { return &host; }

#ifdef IRLS_ASAN
static Fiber *previous_fiber;
static void before_switch(void **state, Fiber *from, Fiber *to) {
  previous_fiber = from;
  __sanitizer_start_switch_fiber(state, to->stack_bottom, to->stack_size);
}
static void after_switch(void *state) {
  __sanitizer_finish_switch_fiber(state, &previous_fiber->stack_bottom, &previous_fiber->stack_size);
}
// That check would give each fiber a second stack of several megabytes.
extern "C" const char *__asan_default_options() { return "detect_stack_use_after_return=0"; }
#else
static void before_switch(void **, Fiber *, Fiber *) {}
static void after_switch(void *) {}
#endif

static void start_fiber() {
  after_switch(nullptr);
  active_fiber->entry();
}

// Each guard is a mapping of its own, and systems limit those. So beyond one block's worth of stacks,
// which only a cooperative launch needs, a whole batch shares a guard.
static char *new_stack() {
  static char *batch;
  static size_t left;
  if (left == 0) {
    left = fibers_made < max_block_threads ? 1 : 256;
    char *pages = reserve_pages(stack_guard_bytes + left * stack_bytes);
    if (!pages) fail("cannot reserve a stack for a thread");
    batch = pages + stack_guard_bytes;
    set_accessible(batch, left * stack_bytes, true);
    forbid_huge_pages(batch, left * stack_bytes);
  }
  return batch + --left * stack_bytes;
}

Fiber *take_fiber(void (*entry)()) {
  if (Fiber *fiber = idle_fibers) {
    idle_fibers = fiber->next_idle;
    return fiber;
  }
  char *bottom = new_stack();
  // Stacks that all began at one offset would compete for the same cache sets.
  void **frame = (void **)(bottom + stack_bytes - fibers_made++ % 128 * 448) - frame_words;
  frame[return_address_word] = (void *)start_fiber;
  return new Fiber{frame, bottom, stack_bytes, entry, nullptr};
}

void retire_fiber(Fiber *fiber) {
  fiber->next_idle = idle_fibers;
  idle_fibers = fiber;
}

void switch_to(Fiber *fiber) {
  Fiber *from = active_fiber;
  if (fiber == from) return;
  active_fiber = fiber;
  void *sanitizer_state = nullptr;
  before_switch(&sanitizer_state, from, fiber);
  irls_switch_stacks(&from->stack_pointer, fiber->stack_pointer);
  after_switch(sanitizer_state);
}

bool is_local(const void *address) { return uintptr_t(address) - uintptr_t(active_fiber->stack_bottom) < stack_bytes; }

bool is_stack_overflow(const void *address) {
  return uintptr_t(active_fiber->stack_bottom) - uintptr_t(address) <= stack_guard_bytes;
}

} // namespace irls_emulation
