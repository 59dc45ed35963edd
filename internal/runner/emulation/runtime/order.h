// The order in which blocks, warps and lanes run. It is fixed for a seed, and chosen so that code
// which leans on any natural order goes wrong.
#pragma once

#include "runtime.h"

namespace irls_emulation {

inline uint64_t seed() {
  static const char *text = getenv("IRLS_SEED");
  static const uint64_t value = text ? strtoull(text, nullptr, 10) : 0;
  return value;
}

// Visits each block once, by a stride coprime to their number: a grid may be too large for a table.
// Block 0 never comes first.
class BlockOrder {
public:
  BlockOrder() = default;
  explicit BlockOrder(uint64_t count) : count(count) {
    static uint64_t state = seed();
    auto draw = [] { return (state = state * 6364136223846793005u + 1442695040888963407u) >> 24; };
    at = count > 1 ? 1 + draw() % (count - 1) : 0;
    stride = count / 3 + 1 + draw() % (count / 3 + 1);
    while (!coprime(stride, count)) stride++;
  }

  bool done() const { return visited == count; }
  uint64_t blocks_visited() const { return visited; }

  uint64_t next() {
    uint64_t block = at;
    at = (at + stride) % count;
    visited++;
    return block;
  }

private:
  static bool coprime(uint64_t a, uint64_t b) { return b == 0 ? a == 1 : coprime(b, a % b); }
  uint64_t count = 0, visited = 0, at = 0, stride = 0;
};

// Orders one block's threads from one barrier to the next. Of two blocks in a row, one runs in
// exactly the reverse order of the other, so each pair of threads meets both ways round. A lone block
// turns round too as barriers pass, without a period that a loop could fall in step with.
class ThreadOrder {
public:
  ThreadOrder() = default;
  ThreadOrder(unsigned warps, uint64_t blocks_before, uint64_t barriers_passed)
      : warps(warps), reversed((seed() + blocks_before + __builtin_popcountll(barriers_passed)) % 2) {}

  // Warp 0 and lane 0 so often act for the rest that they run neither first nor last.
  unsigned warp(unsigned turn) const {
    unsigned first = warps > 2 ? (warps + 1) / 2 : 0;
    return (first + (reversed ? warps - 1 - turn : turn)) % warps;
  }

  // Some lanes run before their left neighbour, and some before their right.
  unsigned lane(unsigned turn) const { return (13 * (reversed ? 31 - turn : turn) + 7) % 32; }

private:
  unsigned warps = 0;
  bool reversed = false;
};

} // namespace irls_emulation
