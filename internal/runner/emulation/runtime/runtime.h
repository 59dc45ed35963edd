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

// device.cpp

struct Card {
  int multiprocessors, threads; // threads that one of them holds
  size_t shared_bytes;          // that one block can have
};

Card card();
int resident_blocks(int threads, size_t dynamic_bytes); // on one multiprocessor

inline void require_architecture(int sm, const char *instruction, int line) {
  if (IRLS_SM < sm) fail("%s at line %d needs sm_%d, and this is sm_%d", instruction, line, sm, IRLS_SM);
}

// pages.cpp

// Repeated, this is a NaN in every float type and a huge integer, so it spoils whatever uses it.
constexpr uint64_t garbage = 0x7ffb7ffb7ffb7ffb;
void fill_with_garbage(char *begin, char *end);
bool is_garbage(const char *begin, const char *end);
size_t page_size();
// Returns address space that faults until it is made accessible, or null.
char *reserve_pages(size_t bytes);
void set_accessible(char *pages, size_t bytes, bool accessible);
void forbid_huge_pages(char *pages, size_t bytes);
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
size_t allocation_number(const Allocation &allocation); // from 1, in the order of allocation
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
bool is_local(const void *address); // to the running thread
bool is_stack_overflow(const void *address);

// shared_memory.cpp

void reset_shared_memory(size_t dynamic_bytes);
// Allocates the copy if it is null.
void save_shared_memory(char *&copy);
void restore_shared_memory(const char *copy);
bool is_shared(const void *address, size_t bytes);
bool is_past_shared_arena(const void *address);

// scheduler.cpp

constexpr unsigned max_block_threads = 1024;

struct Launch {
  LaunchSite site;
  cudaLaunchConfig_t config;
  const Call *call;
  bool cooperative;
};

void run_grid(const Launch &launch);
const Launch *running_launch(); // null in host code
bool thread_is_running();       // false between a kernel's threads, too
int current_lane();

// ../traffic/traffic.cpp

void report_traffic();

template <class T> T *zeroed(size_t count) {
  void *memory = calloc(count, sizeof(T));
  if (!memory) fail("out of host memory");
  return (T *)memory;
}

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
