// What the runtime's files share. The runtime is compiled apart from the program, so that the
// operating system's names (read, link, signal) stay free for the program's own use.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include "emulation/api.h"
#include "emulation/collectives.h"
#include "emulation/launch.h"

#if defined(__SANITIZE_ADDRESS__)
#define IRLS_ASAN
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define IRLS_ASAN
#endif
#endif

#define IRLS_PRINTF(format_at) __attribute__((format(printf, format_at, format_at + 1)))

namespace irls_emulation {

// errors.cpp

// Ends the program with a message that says which kernel and thread were running.
[[noreturn]] void fail(const char *format, ...) IRLS_PRINTF(1);
// Explains why a call is refused, and returns the error that CUDA would.
cudaError_t refuse(cudaError_t error, const char *format, ...) IRLS_PRINTF(2);
int kernel_name_length(LaunchSite site);

// pages.cpp

// Repeated, this is a NaN in every float type and a huge integer, so it spoils whatever uses it.
constexpr uint64_t garbage = 0x7ffb7ffb7ffb7ffb;
void fill_with_garbage(char *begin, char *end);
bool is_garbage(const char *begin, const char *end);
size_t page_size();
// Returns address space that faults until it is made accessible, or null.
char *reserve_pages(size_t bytes);
void set_accessible(char *pages, size_t bytes, bool accessible);
void discard_pages(char *pages, size_t bytes);
constexpr size_t round_up(size_t n, size_t multiple) { return (n + multiple - 1) / multiple * multiple; }

// allocations.cpp

enum class Space { device, managed };

struct Allocation {
  char *pages; // followed by a guard page
  size_t page_bytes;
  char *data;
  size_t bytes;
  Space space;
  bool filled, open;
  bool released; // the program has asked to free it
  bool freed;    // and the stream has got that far
};

char *allocate(size_t bytes, Space space);
void deallocate(Allocation &allocation);
bool is_gpu_address(const void *address);
// Returns the allocation nearest to a GPU address, or null for a host address. Valid until allocate.
Allocation *allocation_near(const void *address);
void open_allocation(Allocation &allocation);
// Makes every allocation fault again, and fails if something wrote just outside one.
void close_allocations();

// faults.cpp

void install_fault_handler();

// stream.cpp

struct Work {
  Work *next = nullptr;
  virtual void run() = 0;
  virtual ~Work() = default;
};

void enqueue(Work *work);
bool work_is_pending();

// fibers.cpp

struct Fiber;
Fiber *host_fiber();
// Returns an idle fiber. A new one starts in entry; a used one resumes where it last switched away.
Fiber *take_fiber(void (*entry)());
void retire_fiber(Fiber *fiber);
void switch_to(Fiber *fiber);
bool is_stack_overflow(const void *address);

// shared_memory.cpp

size_t shared_memory_limit();
void reset_shared_memory(size_t dynamic_bytes);
bool is_past_shared_arena(const void *address);

// scheduler.cpp

constexpr unsigned max_block_threads = 1024;

struct Launch {
  LaunchSite site;
  cudaLaunchConfig_t config;
  const Call *call;
};

void run_grid(const Launch &launch);
const Launch *running_launch(); // null in host code
bool thread_is_running();       // false between a kernel's threads, too
int current_lane();

// A growable array of plain values; <vector> would double the time to compile.
template <class T> struct List {
  T *items;
  size_t size, capacity;

  T *begin() { return items; }
  T *end() { return items + size; }
  void push(const T &item) {
    if (size == capacity) {
      capacity = 2 * capacity + 16;
      items = (T *)realloc(items, capacity * sizeof(T));
      if (!items) fail("out of host memory");
    }
    items[size++] = item;
  }
};

} // namespace irls_emulation
