// The arithmetic that CUDA has and the C library lacks.
#pragma once

#include <limits.h>
#include <math.h>
#include <string.h>

namespace irls_emulation {

// Not named bit_cast: argument-dependent lookup on a __half would find it beside the exported helper.
template <class To, class From> To same_bits(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  memcpy((void *)&to, &from, sizeof to);
  return to;
}

// A GPU clamps where C++ leaves the result undefined.
template <class Integer> Integer saturate(double whole, Integer least, Integer most) {
  if (whole != whole) return 0;
  return whole <= double(least) ? least : whole >= double(most) ? most : Integer(whole);
}

} // namespace irls_emulation

[[noreturn]] void __trap(int line = __builtin_LINE());

// Some C libraries declare these names themselves, so they are redirected rather than defined.
inline float irls_rsqrtf(float x) { return float(1 / sqrt(double(x))); }
inline float irls_rsqrt(float x) { return irls_rsqrtf(x); }
inline double irls_rsqrt(double x) { return 1 / sqrt(x); }
inline float irls_exp10f(float x) { return powf(10, x); }
#define rsqrtf(x) irls_rsqrtf(x)
#define rsqrt(x) irls_rsqrt(x)
#define __exp10f(x) irls_exp10f(x)
#define __expf(x) expf(x)
#define __logf(x) logf(x)
#define __log2f(x) log2f(x)
#define __log10f(x) log10f(x)
#define __sinf(x) sinf(x)
#define __cosf(x) cosf(x)
#define __tanf(x) tanf(x)
#define __tanhf(x) tanhf(x)
#define __powf(x, y) powf(x, y)

inline float __fdividef(float a, float b) { return a / b; }
inline float __saturatef(float x) { return fminf(fmaxf(x, 0), 1); }
inline float __fadd_rn(float a, float b) { return a + b; }
inline float __fsub_rn(float a, float b) { return a - b; }
inline float __fmul_rn(float a, float b) { return a * b; }
inline float __fdiv_rn(float a, float b) { return a / b; }
inline float __fmaf_rn(float a, float b, float c) { return fmaf(a, b, c); }
inline float __frcp_rn(float x) { return 1 / x; }
inline float __fsqrt_rn(float x) { return sqrtf(x); }
inline float __frsqrt_rn(float x) { return rsqrtf(x); }
inline double __dadd_rn(double a, double b) { return a + b; }
inline double __dsub_rn(double a, double b) { return a - b; }
inline double __dmul_rn(double a, double b) { return a * b; }
inline double __ddiv_rn(double a, double b) { return a / b; }

inline int __float_as_int(float x) { return irls_emulation::same_bits<int>(x); }
inline unsigned __float_as_uint(float x) { return irls_emulation::same_bits<unsigned>(x); }
inline float __int_as_float(int x) { return irls_emulation::same_bits<float>(x); }
inline float __uint_as_float(unsigned x) { return irls_emulation::same_bits<float>(x); }
inline long long __double_as_longlong(double x) { return irls_emulation::same_bits<long long>(x); }
inline double __longlong_as_double(long long x) { return irls_emulation::same_bits<double>(x); }

inline int __float2int_rn(float x) { return irls_emulation::saturate(rintf(x), INT_MIN, INT_MAX); }
inline int __float2int_rz(float x) { return irls_emulation::saturate(truncf(x), INT_MIN, INT_MAX); }
inline int __float2int_rd(float x) { return irls_emulation::saturate(floorf(x), INT_MIN, INT_MAX); }
inline int __float2int_ru(float x) { return irls_emulation::saturate(ceilf(x), INT_MIN, INT_MAX); }
inline unsigned __float2uint_rz(float x) { return irls_emulation::saturate(truncf(x), 0u, UINT_MAX); }
inline float __int2float_rn(int x) { return float(x); }
inline float __uint2float_rn(unsigned x) { return float(x); }
inline float __double2float_rn(double x) { return float(x); }

inline int __clz(int x) { return x ? __builtin_clz(x) : 32; }
inline int __clzll(long long x) { return x ? __builtin_clzll(x) : 64; }
inline int __ffs(int x) { return __builtin_ffs(x); }
inline int __ffsll(long long x) { return __builtin_ffsll(x); }
inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
inline unsigned long long __brevll(unsigned long long x) {
  unsigned long long reversed = 0;
  for (int bit = 0; bit < 64; bit++) reversed = reversed << 1 | (x >> bit & 1);
  return reversed;
}
inline unsigned __brev(unsigned x) { return unsigned(__brevll(x) >> 32); }

inline unsigned __byte_perm(unsigned x, unsigned y, unsigned selector) {
  unsigned long long bytes = (unsigned long long)y << 32 | x;
  unsigned chosen = 0;
  for (int i = 0; i < 4; i++) chosen |= unsigned(bytes >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
  return chosen;
}

inline int __mulhi(int a, int b) { return int((long long)a * b >> 32); }
inline unsigned __umulhi(unsigned a, unsigned b) { return unsigned((unsigned long long)a * b >> 32); }
inline long long __mul64hi(long long a, long long b) { return (long long)((__int128)a * b >> 64); }
inline unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return (unsigned long long)((unsigned __int128)a * b >> 64);
}

// As in CUDA, operands may differ in signedness but not in width.
#define IRLS_MIN_MAX(Result, A, B)                                             \
  inline Result min(A a, B b) { return (Result)a < (Result)b ? (Result)a : (Result)b; } \
  inline Result max(A a, B b) { return (Result)a > (Result)b ? (Result)a : (Result)b; }
#define IRLS_INTEGER_MIN_MAX(T)                    \
  IRLS_MIN_MAX(T, T, T)                            \
  IRLS_MIN_MAX(unsigned T, unsigned T, unsigned T) \
  IRLS_MIN_MAX(unsigned T, T, unsigned T)          \
  IRLS_MIN_MAX(unsigned T, unsigned T, T)
IRLS_INTEGER_MIN_MAX(int)
IRLS_INTEGER_MIN_MAX(long)
IRLS_INTEGER_MIN_MAX(long long)
#undef IRLS_INTEGER_MIN_MAX
#undef IRLS_MIN_MAX

inline float min(float a, float b) { return fminf(a, b); }
inline float max(float a, float b) { return fmaxf(a, b); }
inline double min(double a, double b) { return fmin(a, b); }
inline double max(double a, double b) { return fmax(a, b); }
