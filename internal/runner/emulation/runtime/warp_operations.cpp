// What shuffles and votes compute, once all their lanes have arrived.
#include "runtime.h"

namespace irls_emulation {

struct ShuffleOperand {
  uint64_t sent, received;
  int source;
};

static void exchange(void *const *operands, unsigned mask) {
  for (unsigned rest = mask; rest; rest &= rest - 1) {
    ShuffleOperand &own = *(ShuffleOperand *)operands[__builtin_ctz(rest)];
    // Reading a lane outside the mask is legal, but its value is undefined.
    own.received = mask >> own.source & 1 ? ((ShuffleOperand *)operands[own.source])->sent : garbage;
  }
}

// A lane that would read outside its segment of width lanes keeps its own value, except that a
// butterfly may reach into an earlier segment.
static int source_lane(Shuffle kind, int lane, int argument, int width) {
  int first = lane & -width, last = first + width - 1;
  switch (kind) {
  case Shuffle::index: return first + argument % width;
  case Shuffle::up: return lane - argument >= first ? lane - argument : lane;
  case Shuffle::down: return lane + argument <= last ? lane + argument : lane;
  case Shuffle::butterfly: return (lane ^ argument) <= last ? lane ^ argument : lane;
  }
  return lane;
}

uint64_t shuffle_bits(Shuffle kind, unsigned mask, uint64_t bits, unsigned argument, int width, int line) {
  static const WarpOperation by_kind[] = {
      {"__shfl_sync", exchange}, {"__shfl_up_sync", exchange}, {"__shfl_down_sync", exchange}, {"__shfl_xor_sync", exchange}};
  const WarpOperation &operation = by_kind[int(kind)];
  if (width < 1 || width > 32 || (width & (width - 1)))
    fail("%s at line %d has width %d, which is not a power of two up to 32", operation.name, line, width);
  ShuffleOperand operand = {bits, 0, source_lane(kind, current_lane(), argument % 32, width)};
  join_warp(operation, mask, &operand, line);
  return operand.received;
}

static void count_ballots(void *const *operands, unsigned mask) {
  unsigned ballot = 0;
  for (unsigned rest = mask; rest; rest &= rest - 1)
    if (*(unsigned *)operands[__builtin_ctz(rest)]) ballot |= rest & -rest;
  for (unsigned rest = mask; rest; rest &= rest - 1) *(unsigned *)operands[__builtin_ctz(rest)] = ballot;
}

} // namespace irls_emulation

using namespace irls_emulation;

unsigned __ballot_sync(unsigned mask, int vote, int line) {
  static const WarpOperation operation = {"a warp vote", count_ballots};
  unsigned ballot = vote;
  join_warp(operation, mask, &ballot, line);
  return ballot;
}

void __syncwarp(unsigned mask, int line) {
  static const WarpOperation operation = {"__syncwarp", nullptr, true};
  join_warp(operation, mask, nullptr, line);
}
