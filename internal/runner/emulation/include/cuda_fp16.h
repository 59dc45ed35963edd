// Stands in for CUDA's header of this name: IEEE binary16.
#pragma once

#include "cuda_runtime.h"
#include "emulation/narrow_float.h"

using __half = irls_emulation::NarrowFloat<10>;
using __half2 = irls_emulation::NarrowPair<__half>;
using half = __half;

inline __half __float2half(float x) { return x; }
inline __half __float2half_rn(float x) { return x; }
inline __half __double2half(double x) { return x; }
inline __half __int2half_rn(int x) { return x; }
inline __half __uint2half_rn(unsigned x) { return x; }
inline __half __ll2half_rn(long long x) { return x; }
inline __half __ull2half_rn(unsigned long long x) { return x; }
inline float __half2float(__half x) { return x; }

inline __half2 __floats2half2_rn(float x, float y) { return {x, y}; }
inline __half2 __float22half2_rn(float2 v) { return {v.x, v.y}; }
inline float2 __half22float2(__half2 v) { return {v.x, v.y}; }

inline unsigned short __half_as_ushort(__half x) { return irls_emulation::same_bits<unsigned short>(x); }
inline short __half_as_short(__half x) { return irls_emulation::same_bits<short>(x); }
inline __half __ushort_as_half(unsigned short x) { return irls_emulation::same_bits<__half>(x); }
inline __half __short_as_half(short x) { return irls_emulation::same_bits<__half>(x); }
