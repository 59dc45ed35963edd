// A block that is on the GPU, and how far each of its threads has got.
#pragma once

#include "order.h"
#include "runtime.h"

namespace irls_emulation {

struct AsyncCopy;

struct Thread {
  uint3 index;
  Fiber *fiber; // null before it starts and after it exits
  int line;     // where it waits
  const WarpOperation *operation;
  unsigned mask;
  List<AsyncCopy> copies; // in flight, oldest first
  uint64_t groups_committed;
};

// The masks have a bit per lane.
struct Warp {
  Thread *lanes;
  unsigned present, runnable, waiting, sleeping;
  unsigned gathering; // at __activemask
  unsigned turn;
  void *operands[32];
};

struct Block {
  uint3 index;
  uint64_t blocks_before;
  unsigned size, warp_count;
  Thread *threads;
  Warp *warps;
  ThreadOrder order;
  unsigned turn;
  uint64_t barriers_passed;
  unsigned arrived, votes; // at the barrier ahead
  int barrier_line;
  unsigned votes_at_last_barrier;
  Thread *sleeper;     // one of the threads that sleep, if any do
  bool synchronized;   // some thread has waited, so shared memory may be in use
  char *shared_memory; // a copy, while other blocks run
  Block *next_in_line;
};

// scheduler.cpp

Thread &running_thread(const char *call, int line);

// grid.cpp

// Each of these three returns the block to run next, with its shared memory and blockIdx in place.
// One that is new has not taken a turn yet.
Block *begin_grid(const Launch &launch);
Block *finish_block(Block *block); // null after the last
Block *suspend_block(Block *block);
size_t blocks_waiting();

} // namespace irls_emulation
