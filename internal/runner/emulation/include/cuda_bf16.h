// Stands in for CUDA's header of this name: the upper half of a float.
#pragma once

#include "cuda_runtime.h"
#include "emulation/narrow_float.h"

using __nv_bfloat16 = irls_emulation::NarrowFloat<7>;
using __nv_bfloat162 = irls_emulation::NarrowPair<__nv_bfloat16>;
using nv_bfloat16 = __nv_bfloat16;

inline __nv_bfloat16 __float2bfloat16(float x) { return x; }
inline __nv_bfloat16 __float2bfloat16_rn(float x) { return x; }
inline __nv_bfloat16 __double2bfloat16(double x) { return x; }
inline __nv_bfloat16 __int2bfloat16_rn(int x) { return x; }
inline __nv_bfloat16 __uint2bfloat16_rn(unsigned x) { return x; }
inline __nv_bfloat16 __ll2bfloat16_rn(long long x) { return x; }
inline __nv_bfloat16 __ull2bfloat16_rn(unsigned long long x) { return x; }
inline float __bfloat162float(__nv_bfloat16 x) { return x; }

inline __nv_bfloat162 __floats2bfloat162_rn(float x, float y) { return {x, y}; }
inline __nv_bfloat162 __float22bfloat162_rn(float2 v) { return {v.x, v.y}; }
inline float2 __bfloat1622float2(__nv_bfloat162 v) { return {v.x, v.y}; }

inline unsigned short __bfloat16_as_ushort(__nv_bfloat16 x) { return irls_emulation::same_bits<unsigned short>(x); }
inline short __bfloat16_as_short(__nv_bfloat16 x) { return irls_emulation::same_bits<short>(x); }
inline __nv_bfloat16 __ushort_as_bfloat16(unsigned short x) { return irls_emulation::same_bits<__nv_bfloat16>(x); }
inline __nv_bfloat16 __short_as_bfloat16(short x) { return irls_emulation::same_bits<__nv_bfloat16>(x); }
