// Stands in for CUDA's header of this name. CUDA does not say which lane holds which element of a fragment:
// here lane l holds elements l, l + 32 and so on, in row-major order. The code is in ../ptx/wmma.cpp.
#pragma once

#include "cuda_bf16.h"
#include "cuda_fp16.h"

namespace nvcuda::wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

namespace experimental {
namespace precision {
struct s4;
struct u4;
struct b1;
} // namespace precision
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND = 2 };
} // namespace experimental

template <class T> struct element_traits;
#define IRLS_ELEMENT(T, ptx_name, Held, InMemory) \
  template <> struct element_traits<T> {          \
    static constexpr const char *name = ptx_name; \
    using held = Held;                            \
    using in_memory = InMemory;                   \
  }
IRLS_ELEMENT(__half, "f16", __half, __half);
IRLS_ELEMENT(__nv_bfloat16, "bf16", __nv_bfloat16, __nv_bfloat16);
IRLS_ELEMENT(precision::tf32, "tf32", float, float);
IRLS_ELEMENT(float, "f32", float, float);
IRLS_ELEMENT(double, "f64", double, double);
IRLS_ELEMENT(int, "s32", int, int);
IRLS_ELEMENT(signed char, "s8", signed char, signed char);
IRLS_ELEMENT(unsigned char, "u8", unsigned char, unsigned char);
IRLS_ELEMENT(experimental::precision::s4, "s4", unsigned char, void);
IRLS_ELEMENT(experimental::precision::u4, "u4", unsigned char, void);
IRLS_ELEMENT(experimental::precision::b1, "b1", unsigned char, void);
#undef IRLS_ELEMENT

template <class Use, int m, int n, int k, class T, class Layout = void> struct fragment {
  static constexpr int rows = __is_same(Use, matrix_b) ? k : m, columns = __is_same(Use, matrix_a) ? k : n;
  static constexpr int num_elements = rows * columns / 32;
  typename element_traits<T>::held x[num_elements];

  irls_emulation::WmmaFragment described() const { return {element_traits<T>::name, rows, columns, (void *)x}; }
};

template <class Use, int m, int n, int k, class T, class Layout>
void load_matrix_sync(fragment<Use, m, n, k, T, Layout> &to, const typename element_traits<T>::in_memory *from, unsigned stride,
                      int line = __builtin_LINE()) {
  static_assert(!__is_same(Use, accumulator), "an accumulator needs a layout");
  irls_emulation::wmma_copy(to.described(), (void *)from, stride, __is_same(Layout, col_major), false, line);
}

template <int m, int n, int k, class T>
void load_matrix_sync(fragment<accumulator, m, n, k, T> &to, const T *from, unsigned stride, layout_t layout, int line = __builtin_LINE()) {
  irls_emulation::wmma_copy(to.described(), (void *)from, stride, layout == mem_col_major, false, line);
}

template <int m, int n, int k, class T>
void store_matrix_sync(T *to, const fragment<accumulator, m, n, k, T> &from, unsigned stride, layout_t layout, int line = __builtin_LINE()) {
  irls_emulation::wmma_copy(from.described(), to, stride, layout == mem_col_major, true, line);
}

template <int m, int n, int k, class T>
void fill_fragment(fragment<accumulator, m, n, k, T> &to, const typename element_traits<T>::held &value) {
  for (T &element : to.x) element = value;
}

template <int m, int n, int k, class D, class T, class ALayout, class BLayout, class C>
void mma_sync(fragment<accumulator, m, n, k, D> &d, const fragment<matrix_a, m, n, k, T, ALayout> &a,
              const fragment<matrix_b, m, n, k, T, BLayout> &b, const fragment<accumulator, m, n, k, C> &c, int line = __builtin_LINE()) {
  irls_emulation::wmma_multiply(d.described(), a.described(), b.described(), c.described(), false, line);
}

inline void bmma_sync(fragment<accumulator, 8, 8, 128, int> &d, const fragment<matrix_a, 8, 8, 128, experimental::precision::b1, row_major> &a,
                      const fragment<matrix_b, 8, 8, 128, experimental::precision::b1, col_major> &b,
                      const fragment<accumulator, 8, 8, 128, int> &c, experimental::bmmaBitOp op, int line = __builtin_LINE()) {
  irls_emulation::wmma_multiply(d.described(), a.described(), b.described(), c.described(), op == experimental::bmmaBitOpXOR, line);
}

// Rounds to nearest, with ties away from zero.
inline float __float_to_tf32(float x) {
  using irls_emulation::same_bits;
  return x != x ? same_bits<float>(0x7fffe000u) : same_bits<float>((same_bits<uint32_t>(x) + 0x1000u) & ~0x1fffu);
}

} // namespace nvcuda::wmma
