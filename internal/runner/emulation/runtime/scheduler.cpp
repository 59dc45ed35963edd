// Runs a grid. A thread runs until it must wait; its warp runs on, through any number of shuffles,
// until all its lanes have reached a barrier or exited; only then does the next warp start. So threads
// drift as far apart as the barriers allow, and a missing barrier shows.
#include "order.h"
#include "runtime.h"

uint3 threadIdx, blockIdx;
dim3 blockDim, gridDim;

namespace irls_emulation {

struct Thread {
  uint3 index;
  Fiber *fiber; // null before it starts and after it exits
  int line;     // where it waits
  const WarpOperation *operation;
  unsigned mask;
};

// The warp whose turn it is. The masks have a bit per lane.
struct Warp {
  Thread *lanes;
  unsigned present, runnable, waiting;
  unsigned turn;
  void *operands[32];
};

struct Block {
  unsigned size, warps;
  ThreadOrder order;
  unsigned turn;
  uint64_t barriers_passed;
  unsigned arrived, votes; // at the barrier ahead
  int barrier_line;
  unsigned votes_at_last_barrier;
  bool synchronized; // some thread has waited, so shared memory may be in use
};

static const Launch *current_launch;
static BlockOrder block_order;
static Block block;
static Warp warp;
static Thread threads[max_block_threads], *current_thread;

const Launch *running_launch() { return current_launch; }
bool thread_is_running() { return current_thread != nullptr; }
int current_lane() { return int((current_thread - threads) % 32); }

static void activate(Thread *thread) {
  current_thread = thread;
  threadIdx = thread->index;
}

static void start_warp() {
  unsigned first = 32 * block.order.warp(block.turn++), lanes = block.size - first;
  warp.lanes = threads + first;
  warp.present = warp.runnable = lanes >= 32 ? ~0u : (1u << lanes) - 1;
  warp.turn = 0;
}

static void start_phase() {
  block.order = ThreadOrder(block.warps, block_order.blocks_visited() - 1, block.barriers_passed);
  block.turn = block.arrived = block.votes = 0;
  start_warp();
}

static void start_block() {
  if (block_order.blocks_visited() == 0 || block.synchronized) reset_shared_memory(current_launch->config.dynamicSmemBytes);
  uint64_t linear = block_order.next();
  blockIdx = {unsigned(linear % gridDim.x), unsigned(linear / gridDim.x % gridDim.y), unsigned(linear / gridDim.x / gridDim.y)};
  block.barriers_passed = 0;
  block.synchronized = false;
  start_phase();
}

// Returns the lanes that wait at the same operation, with the same mask, as this one.
static unsigned companions(const Thread &thread) {
  unsigned lanes = 0;
  for (unsigned rest = warp.waiting & thread.mask; rest; rest &= rest - 1) {
    const Thread &other = warp.lanes[__builtin_ctz(rest)];
    if (other.operation == thread.operation && other.mask == thread.mask) lanes |= rest & -rest;
  }
  return lanes;
}

// Returns the lanes that this one's operation cannot do without.
static unsigned required(const Thread &thread) {
  unsigned lanes = thread.mask;
  if (!thread.operation->excuses_missing_lanes) return lanes;
  for (unsigned lane = 0; lane < 32; lane++)
    if (!warp.lanes[lane].fiber) lanes &= ~(1u << lane);
  return lanes;
}

[[noreturn]] static void fail_stuck_warp() {
  Thread &thread = warp.lanes[__builtin_ctz(warp.waiting)];
  int lane = __builtin_ctz(required(thread) & ~companions(thread));
  const char *fate = !(warp.present >> lane & 1) ? "does not exist"
                     : !warp.lanes[lane].fiber   ? "has exited"
                     : warp.waiting >> lane & 1  ? "waits at another operation, or with another mask"
                                                 : "waits at a block barrier";
  activate(&thread);
  fail("%s at line %d has mask 0x%08x, but lane %d %s", thread.operation->name, thread.line, thread.mask, lane, fate);
}

static void complete_warp_operations() {
  for (unsigned rest = warp.waiting; rest;) {
    const Thread &thread = warp.lanes[__builtin_ctz(rest)];
    unsigned lanes = companions(thread);
    rest &= ~lanes;
    if (lanes != required(thread)) continue;
    if (thread.operation->combine) thread.operation->combine(warp.operands, lanes);
    warp.runnable |= lanes;
  }
  if (!warp.runnable) fail_stuck_warp();
  warp.waiting &= ~warp.runnable;
  warp.turn = 0;
}

static void pass_barrier() {
  if (block.arrived < block.size) {
    Thread *exited = threads;
    while (exited->fiber) exited++;
    activate(exited);
    fail("divergent barrier: %u of %u threads wait at line %d, but this one has exited", block.arrived, block.size,
         block.barrier_line);
  }
  block.votes_at_last_barrier = block.votes;
  block.barriers_passed++;
  start_phase();
}

// Returns null when the grid has finished.
static Thread *next_thread() {
  for (;;) {
    while (warp.runnable) {
      unsigned lane = block.order.lane(warp.turn++);
      if (warp.runnable >> lane & 1) {
        warp.runnable &= ~(1u << lane);
        return &warp.lanes[lane];
      }
    }
    if (warp.waiting) complete_warp_operations();
    else if (block.turn < block.warps) start_warp();
    else if (block.arrived) pass_barrier();
    else if (!block_order.done()) start_block();
    else return nullptr;
  }
}

static void run_threads();

static void resume(Thread *thread) {
  activate(thread);
  if (!thread->fiber) thread->fiber = take_fiber(run_threads);
  switch_to(thread->fiber);
}

// The body of every fiber. A thread that has not started takes the fiber just retired, so a kernel
// that never waits runs on one stack without a switch.
static void run_threads() {
  for (;;) {
    current_launch->call->run();
    retire_fiber(current_thread->fiber);
    current_thread->fiber = nullptr;
    if (Thread *thread = next_thread()) resume(thread);
    else switch_to(host_fiber());
  }
}

void run_grid(const Launch &launch) {
  current_launch = &launch;
  gridDim = launch.config.gridDim;
  blockDim = launch.config.blockDim;
  block.size = blockDim.x * blockDim.y * blockDim.z;
  block.warps = (block.size + 31) / 32;
  for (unsigned i = 0; i < block.size; i++)
    threads[i].index = {i % blockDim.x, i / blockDim.x % blockDim.y, i / blockDim.x / blockDim.y};
  block_order = BlockOrder(uint64_t(gridDim.x) * gridDim.y * gridDim.z);
  start_block();
  resume(next_thread());

  current_thread = nullptr;
  close_allocations(); // while a stray write can still be blamed on this kernel
  current_launch = nullptr;
}

int join_block(bool vote, int line) {
  if (!current_thread) fail("host code reached a barrier at line %d", line);
  if (block.arrived++ == 0) block.barrier_line = line;
  if (line != block.barrier_line)
    fail("divergent barrier: this thread waits at line %d, and others at line %d", line, block.barrier_line);
  block.votes += vote;
  block.synchronized = true;
  resume(next_thread());
  return block.votes_at_last_barrier;
}

void join_warp(const WarpOperation &operation, unsigned mask, void *operand, int line) {
  if (!current_thread) fail("host code called %s at line %d", operation.name, line);
  int lane = current_lane();
  if (!(mask >> lane & 1)) fail("%s at line %d has mask 0x%08x, without its own lane %d", operation.name, line, mask, lane);
  current_thread->operation = &operation;
  current_thread->mask = mask;
  current_thread->line = line;
  warp.operands[lane] = operand;
  warp.waiting |= 1u << lane;
  block.synchronized = true;
  resume(next_thread());
}

} // namespace irls_emulation
