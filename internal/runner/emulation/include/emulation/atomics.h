// Atomics, fences and cache hints. One thread runs at a time, so plain accesses serve for all of
// them. The overloads are those that CUDA has, so that a call which nvcc would refuse fails here too.
#pragma once

#define IRLS_ATOMIC(name, T, update)    \
  inline T name(T *address, T value) {  \
    T old = *address;                   \
    *address = update;                  \
    return old;                         \
  }

#define IRLS_INTEGER_ATOMICS(T, Unsigned)                     \
  IRLS_ATOMIC(atomicAdd, T, (T)((Unsigned)old + (Unsigned)value)) \
  IRLS_ATOMIC(atomicExch, T, value)                           \
  IRLS_ORDER_AND_BIT_ATOMICS(T)                               \
  IRLS_COMPARE_AND_SWAP(T)

#define IRLS_ORDER_AND_BIT_ATOMICS(T)                   \
  IRLS_ATOMIC(atomicMin, T, value < old ? value : old)  \
  IRLS_ATOMIC(atomicMax, T, value > old ? value : old)  \
  IRLS_ATOMIC(atomicAnd, T, old & value)                \
  IRLS_ATOMIC(atomicOr, T, old | value)                 \
  IRLS_ATOMIC(atomicXor, T, old ^ value)

#define IRLS_COMPARE_AND_SWAP(T)                          \
  inline T atomicCAS(T *address, T expected, T value) {   \
    T old = *address;                                     \
    if (old == expected) *address = value;                \
    return old;                                           \
  }

IRLS_INTEGER_ATOMICS(int, unsigned)
IRLS_INTEGER_ATOMICS(unsigned, unsigned)
IRLS_INTEGER_ATOMICS(unsigned long long, unsigned long long)
IRLS_ORDER_AND_BIT_ATOMICS(long long)
IRLS_COMPARE_AND_SWAP(unsigned short)
IRLS_ATOMIC(atomicSub, int, int(unsigned(old) - unsigned(value)))
IRLS_ATOMIC(atomicSub, unsigned, old - value)
IRLS_ATOMIC(atomicInc, unsigned, old >= value ? 0 : old + 1)
IRLS_ATOMIC(atomicDec, unsigned, old == 0 || old > value ? value : old - 1)
IRLS_ATOMIC(atomicAdd, float, old + value)
IRLS_ATOMIC(atomicAdd, double, old + value)
IRLS_ATOMIC(atomicExch, float, value)

#undef IRLS_COMPARE_AND_SWAP
#undef IRLS_ORDER_AND_BIT_ATOMICS
#undef IRLS_INTEGER_ATOMICS
#undef IRLS_ATOMIC

inline void __threadfence() {}
inline void __threadfence_block() {}
inline void __threadfence_system() {}

template <class T> T __ldg(const T *address) { return *address; }
template <class T> T __ldcg(const T *address) { return *address; }
template <class T> T __ldcs(const T *address) { return *address; }
template <class T> void __stcg(T *address, T value) { *address = value; }
template <class T> void __stcs(T *address, T value) { *address = value; }
