// What threads do together: barriers, shuffles, votes and sleep. Only here does one thread give way to another.
#pragma once

#include <stdint.h>
#include <string.h>

namespace irls_emulation {

// An operation that the lanes in a mask perform at once. When all have arrived, combine runs once,
// and reads and writes the operands that they brought, indexed by lane.
struct WarpOperation {
  const char *name;
  void (*combine)(void *const *operands, unsigned mask);
  bool excuses_missing_lanes = false;
};

void join_warp(const WarpOperation &operation, unsigned mask, void *operand, int line);

// Waits until nothing else in the warp can go on, and returns the lanes that have then come to the same line.
unsigned gather_active_lanes(int line);

// Waits for the whole block, and returns how many of its threads brought a true vote.
int join_block(bool vote, int line);

// Lets every other thread run that can.
void sleep_until_next_round(int line);

enum class Shuffle { index, up, down, butterfly };
uint64_t shuffle_bits(Shuffle kind, unsigned mask, uint64_t bits, unsigned argument, int width, int line);

template <class T> T shuffle(Shuffle kind, unsigned mask, T value, unsigned argument, int width, int line) {
  static_assert(sizeof(T) <= sizeof(uint64_t), "a shuffle moves at most 8 bytes");
  uint64_t bits = 0;
  memcpy(&bits, &value, sizeof(T));
  bits = shuffle_bits(kind, mask, bits, argument, width, line);
  memcpy((void *)&value, &bits, sizeof(T));
  return value;
}

} // namespace irls_emulation

inline void __syncthreads(int line = __builtin_LINE()) { irls_emulation::join_block(false, line); }
inline int __syncthreads_count(int vote, int line = __builtin_LINE()) { return irls_emulation::join_block(vote, line); }
inline int __syncthreads_or(int vote, int line = __builtin_LINE()) { return irls_emulation::join_block(vote, line) != 0; }
inline int __syncthreads_and(int vote, int line = __builtin_LINE()) { return irls_emulation::join_block(!vote, line) == 0; }

inline void __nanosleep(unsigned, int line = __builtin_LINE()) { irls_emulation::sleep_until_next_round(line); }

void __syncwarp(unsigned mask = ~0u, int line = __builtin_LINE());

inline unsigned __activemask(int line = __builtin_LINE()) { return irls_emulation::gather_active_lanes(line); }

unsigned __ballot_sync(unsigned mask, int vote, int line = __builtin_LINE());
inline int __any_sync(unsigned mask, int vote, int line = __builtin_LINE()) { return __ballot_sync(mask, vote, line) != 0; }
inline int __all_sync(unsigned mask, int vote, int line = __builtin_LINE()) { return __ballot_sync(mask, !vote, line) == 0; }

#define IRLS_SHUFFLE(name, kind)                                                                            \
  template <class T> T name(unsigned mask, T value, unsigned argument, int width = 32, int line = __builtin_LINE()) { \
    return irls_emulation::shuffle(irls_emulation::Shuffle::kind, mask, value, argument, width, line);      \
  }
IRLS_SHUFFLE(__shfl_sync, index)
IRLS_SHUFFLE(__shfl_up_sync, up)
IRLS_SHUFFLE(__shfl_down_sync, down)
IRLS_SHUFFLE(__shfl_xor_sync, butterfly)
#undef IRLS_SHUFFLE
