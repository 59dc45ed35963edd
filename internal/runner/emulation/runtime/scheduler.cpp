// Runs the threads of a block. A thread runs until it must wait; its warp runs on, through any number of
// shuffles, until all its lanes have reached a barrier, fallen asleep or exited; only then does the next
// warp start. So threads drift as far apart as the barriers allow, and a missing barrier shows.
#include <limits.h>

#include "block.h"

uint3 threadIdx, blockIdx;
dim3 blockDim, gridDim;

namespace irls_emulation {

static const Launch *current_launch;
static Block *block;
static Warp *warp;
static Thread *current_thread;
static size_t idle_rounds; // in which a block only slept, since a thread last exited or passed a barrier

const Launch *running_launch() { return current_launch; }
bool thread_is_running() { return current_thread != nullptr; }
int current_lane() { return int(current_thread - warp->lanes); }

Thread &running_thread(const char *call, int line) {
  if (!current_thread) fail("host code called %s at line %d", call, line);
  return *current_thread;
}

static void activate(Thread *thread) {
  current_thread = thread;
  threadIdx = thread->index;
}

static void start_warp() {
  warp = &block->warps[block->order.warp(block->turn++)];
  warp->turn = 0;
}

// Gives each warp another turn, in which the lanes in one of its masks run.
static void start_round(unsigned Warp::*lanes) {
  for (Warp *each = block->warps; each < block->warps + block->warp_count; each++) {
    each->runnable = each->*lanes;
    each->sleeping = 0;
  }
  block->sleeper = nullptr;
  block->turn = 0;
  start_warp();
}

static void start_phase() {
  block->order = ThreadOrder(block->warp_count, block->blocks_before, block->barriers_passed);
  block->arrived = block->votes = 0;
  idle_rounds = 0;
  start_round(&Warp::present);
}

static bool enter(Block *next) {
  if (!(block = next)) return false;
  if (block->sleeper) start_round(&Warp::sleeping);
  else start_phase();
  return true;
}

// Returns the lanes that wait at the same operation, with the same mask, as this one.
static unsigned companions(const Thread &thread) {
  unsigned lanes = 0;
  for (unsigned rest = warp->waiting & thread.mask; rest; rest &= rest - 1) {
    const Thread &other = warp->lanes[__builtin_ctz(rest)];
    if (other.operation == thread.operation && other.mask == thread.mask) lanes |= rest & -rest;
  }
  return lanes;
}

// Returns the lanes that this one's operation cannot do without.
static unsigned required(const Thread &thread) {
  unsigned lanes = thread.mask;
  if (!thread.operation->excuses_missing_lanes) return lanes;
  for (unsigned lane = 0; lane < 32; lane++)
    if (!warp->lanes[lane].fiber) lanes &= ~(1u << lane);
  return lanes;
}

[[noreturn]] static void fail_stuck_warp() {
  Thread &thread = warp->lanes[__builtin_ctz(warp->waiting)];
  int lane = __builtin_ctz(required(thread) & ~companions(thread));
  const char *fate = !(warp->present >> lane & 1) ? "does not exist"
                     : !warp->lanes[lane].fiber   ? "has exited"
                     : warp->waiting >> lane & 1  ? "waits at another operation, or with another mask"
                                                  : "waits at a block barrier";
  activate(&thread);
  fail("%s at line %d has mask 0x%08x, but lane %d %s", thread.operation->name, thread.line, thread.mask, lane, fate);
}

// Reports whether any lane can go on.
static bool complete_warp_operations() {
  for (unsigned rest = warp->waiting; rest;) {
    const Thread &thread = warp->lanes[__builtin_ctz(rest)];
    unsigned lanes = companions(thread);
    rest &= ~lanes;
    if (lanes != required(thread)) continue;
    if (thread.operation->combine) thread.operation->combine(warp->operands, lanes);
    warp->runnable |= lanes;
  }
  if (!warp->runnable && !warp->sleeping && !warp->gathering) fail_stuck_warp();
  warp->waiting &= ~warp->runnable;
  warp->turn = 0;
  return warp->runnable != 0;
}

// The lanes at the earliest line go first, so that those which a branch has held up can catch up with the others.
static void release_gathered_lanes() {
  int line = INT_MAX;
  for (unsigned rest = warp->gathering; rest; rest &= rest - 1) {
    int own = warp->lanes[__builtin_ctz(rest)].line;
    if (own < line) line = own, warp->runnable = 0;
    if (own == line) warp->runnable |= rest & -rest;
  }
  for (unsigned rest = warp->runnable; rest; rest &= rest - 1) warp->lanes[__builtin_ctz(rest)].mask = warp->runnable;
  warp->gathering &= ~warp->runnable;
  warp->turn = 0;
}

static void pass_barrier() {
  if (block->arrived < block->size) {
    Thread *exited = block->threads;
    while (exited->fiber) exited++;
    activate(exited);
    fail("divergent barrier: %u of %u threads wait at line %d, but this one has exited", block->arrived, block->size,
         block->barrier_line);
  }
  block->votes_at_last_barrier = block->votes;
  block->barriers_passed++;
  start_phase();
}

// Sleepers may still be handing something on among themselves, so they get many rounds.
static void let_others_run() {
  if (++idle_rounds > 4096 + 8 * blocks_waiting()) {
    activate(block->sleeper);
    fail("endless wait: this thread sleeps at line %d, and no other can end its wait%s", block->sleeper->line,
         current_launch->cooperative ? "" : "; only a cooperative launch runs its blocks together");
  }
  enter(suspend_block(block));
}

// Returns null when the grid has finished.
static Thread *next_thread() {
  for (;;) {
    while (warp->runnable) {
      unsigned lane = block->order.lane(warp->turn++);
      if (warp->runnable >> lane & 1) {
        warp->runnable &= ~(1u << lane);
        return &warp->lanes[lane];
      }
    }
    if (warp->waiting && complete_warp_operations()) continue;
    if (warp->gathering) release_gathered_lanes();
    else if (block->turn < block->warp_count) start_warp();
    else if (block->sleeper) let_others_run();
    else if (block->arrived) pass_barrier();
    else if (!enter(finish_block(block))) return nullptr;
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
    current_thread->copies.size = idle_rounds = 0;
    if (Thread *thread = next_thread()) resume(thread);
    else switch_to(host_fiber());
  }
}

void run_grid(const Launch &launch) {
  current_launch = &launch;
  enter(begin_grid(launch));
  resume(next_thread());

  current_thread = nullptr;
  close_allocations(); // while a stray write can still be blamed on this kernel
  current_launch = nullptr;
#ifdef IRLS_TRAFFIC
  report_traffic();
#endif
}

static void give_way() {
  block->synchronized = true;
  resume(next_thread());
}

int join_block(bool vote, int line) {
  running_thread("a barrier", line);
  if (block->arrived++ == 0) block->barrier_line = line;
  if (line != block->barrier_line)
    fail("divergent barrier: this thread waits at line %d, and others at line %d", line, block->barrier_line);
  block->votes += vote;
  give_way();
  return block->votes_at_last_barrier;
}

void join_warp(const WarpOperation &operation, unsigned mask, void *operand, int line) {
  Thread &thread = running_thread(operation.name, line);
  int lane = current_lane();
  if (!(mask >> lane & 1)) fail("%s at line %d has mask 0x%08x, without its own lane %d", operation.name, line, mask, lane);
  thread.operation = &operation;
  thread.mask = mask;
  thread.line = line;
  warp->operands[lane] = operand;
  warp->waiting |= 1u << lane;
  give_way();
}

unsigned gather_active_lanes(int line) {
  Thread &thread = running_thread("__activemask", line);
  thread.line = line;
  warp->gathering |= 1u << current_lane();
  give_way();
  return thread.mask;
}

void sleep_until_next_round(int line) {
  block->sleeper = &running_thread("__nanosleep", line);
  block->sleeper->line = line;
  warp->sleeping |= 1u << current_lane();
  give_way();
}

} // namespace irls_emulation
