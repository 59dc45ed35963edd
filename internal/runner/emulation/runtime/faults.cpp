// Judges each memory fault: opens the allocation if a GPU would allow the access, else says why not.
#include <signal.h>

#include "runtime.h"

namespace irls_emulation {

static const int fault_signals[] = {SIGSEGV, SIGBUS, SIGFPE};
static struct sigaction earlier_actions[NSIG];

static void judge_access(Allocation &allocation, const char *address) {
  const char *who = running_launch() ? "a kernel" : "host code";
  if (address < allocation.pages || address >= allocation.pages + allocation.page_bytes)
    fail("out of bounds: %s touched byte %td of an allocation of %zu bytes", who, address - allocation.data,
         allocation.bytes);
  if (allocation.freed) fail("use after free: %s touched a freed allocation of %zu bytes", who, allocation.bytes);
  if (!running_launch() && allocation.space == Space::device)
    fail("host code touched device memory (an allocation of %zu bytes); it must be copied", allocation.bytes);
  if (!running_launch() && work_is_pending())
    fail("host code touched managed memory (an allocation of %zu bytes) while GPU work was pending; "
         "a stream sync is missing", allocation.bytes);
  open_allocation(allocation);
}

[[noreturn]] static void explain_kernel_fault(int signal, const char *address) {
  if (signal == SIGFPE) fail("integer division by zero, or overflow in one; a GPU would give an arbitrary result");
  if (is_past_shared_arena(address))
    fail("out of bounds: an access past the %zu bytes of dynamic shared memory", running_launch()->config.dynamicSmemBytes);
  if (is_stack_overflow(address)) fail("a thread used more local memory than a GPU has for it");
  fail("a kernel touched the invalid address %p", (const void *)address);
}

static void on_fault(int signal, siginfo_t *info, void *) {
  const char *address = (const char *)info->si_addr;
  Allocation *allocation = allocation_near(address);
  bool inside_open = allocation && allocation->open && size_t(address - allocation->pages) < allocation->page_bytes;
  if (allocation && !inside_open) return judge_access(*allocation, address);
  if (running_launch()) explain_kernel_fault(signal, address);
  // An ordinary crash: on return the instruction faults again, into the earlier handler.
  sigaction(signal, &earlier_actions[signal], nullptr);
}

void install_fault_handler() {
  static bool installed;
  if (installed) return;
  installed = true;

  // The handler needs a stack of its own to report that a fiber's has overflowed.
  static char handler_stack[256 << 10];
  stack_t stack;
  if (sigaltstack(nullptr, &stack) != 0 || stack.ss_flags & SS_DISABLE) {
    stack.ss_sp = handler_stack;
    stack.ss_size = sizeof handler_stack;
    stack.ss_flags = 0;
    sigaltstack(&stack, nullptr);
  }

  struct sigaction action = {};
  action.sa_sigaction = on_fault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (int signal : fault_signals) sigaction(signal, &action, &earlier_actions[signal]);
}

} // namespace irls_emulation
