// Short vectors, with the alignments that a GPU demands of them, and the thread's coordinates.
#pragma once

#define IRLS_VECTORS(name, T)                                                \
  struct alignas(2 * sizeof(T)) name##2 { T x, y; };                         \
  struct name##3 { T x, y, z; };                                             \
  struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; }; \
  inline name##2 make_##name##2(T x, T y) { return {x, y}; }                 \
  inline name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }         \
  inline name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }

IRLS_VECTORS(char, signed char)
IRLS_VECTORS(uchar, unsigned char)
IRLS_VECTORS(short, short)
IRLS_VECTORS(ushort, unsigned short)
IRLS_VECTORS(int, int)
IRLS_VECTORS(uint, unsigned)
IRLS_VECTORS(longlong, long long)
IRLS_VECTORS(ulonglong, unsigned long long)
IRLS_VECTORS(float, float)
IRLS_VECTORS(double, double)
#undef IRLS_VECTORS

struct dim3 {
  unsigned x, y, z;
  constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  constexpr operator uint3() const { return {x, y, z}; }
};

// The scheduler rewrites these whenever it switches threads.
extern uint3 threadIdx, blockIdx;
extern dim3 blockDim, gridDim;
constexpr int warpSize = 32;
