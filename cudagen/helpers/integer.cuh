// Integer arithmetic as MLIR defines it, where C++ differs or leaves the result undefined.
#pragma once
#include <stdint.h>
#include <type_traits>

// The bits of x as an unsigned number that is too wide to be promoted to int.
template <typename T> __host__ __device__ auto as_unsigned(T x) { return std::make_unsigned_t<T>(x) + 0u; }

template <typename T> __host__ __device__ T wrap_add(T a, T b) { return T(as_unsigned(a) + as_unsigned(b)); }

template <typename T> __host__ __device__ T wrap_sub(T a, T b) { return T(as_unsigned(a) - as_unsigned(b)); }

template <typename T> __host__ __device__ T wrap_mul(T a, T b) { return T(as_unsigned(a) * as_unsigned(b)); }

template <typename T> __host__ __device__ T wrap_abs(T x) { return x < 0 ? wrap_sub(T(0), x) : x; }

// The upper half of the double-width product.
template <typename T> __host__ __device__ T mul_high_unsigned(T a, T b) {
  const uint64_t x = as_unsigned(a), y = as_unsigned(b), x_low = uint32_t(x), y_low = uint32_t(y);
  const uint64_t first = (x >> 32) * y_low + (x_low * y_low >> 32), second = x_low * (y >> 32) + uint32_t(first);
  return T(sizeof(T) < 8 ? x * y >> (8 * sizeof(T) % 64) : (x >> 32) * (y >> 32) + (first >> 32) + (second >> 32));
}

template <typename T> __host__ __device__ T mul_high(T a, T b) {
  return wrap_sub(mul_high_unsigned(a, b), wrap_add(a < 0 ? b : T(0), b < 0 ? a : T(0)));
}

template <typename T> __host__ __device__ T div_unsigned(T a, T b) { return T(as_unsigned(a) / as_unsigned(b)); }

template <typename T> __host__ __device__ T rem_unsigned(T a, T b) { return T(as_unsigned(a) % as_unsigned(b)); }

template <typename T> __host__ __device__ T floor_div(T a, T b) { return T(a / b - (a % b != 0 && (a < 0) != (b < 0))); }

template <typename T> __host__ __device__ T floor_mod(T a, T b) { return T(a % b < 0 ? a % b + b : a % b); }

template <typename T> __host__ __device__ T ceil_div(T a, T b) { return T(a / b + (a % b != 0 && (a < 0) == (b < 0))); }

template <typename T> __host__ __device__ T ceil_div_unsigned(T a, T b) {
  return T(a == 0 ? 0 : (as_unsigned(a) - 1) / as_unsigned(b) + 1);
}

template <typename T> __host__ __device__ bool below_unsigned(T a, T b) { return as_unsigned(a) < as_unsigned(b); }

template <typename T> __host__ __device__ T min_signed(T a, T b) { return a < b ? a : b; }

template <typename T> __host__ __device__ T max_signed(T a, T b) { return a < b ? b : a; }

template <typename T> __host__ __device__ T min_unsigned(T a, T b) { return below_unsigned(a, b) ? a : b; }

template <typename T> __host__ __device__ T max_unsigned(T a, T b) { return below_unsigned(a, b) ? b : a; }

// A shift by the width or more may give any value, but must not be undefined behaviour.
template <typename T> __host__ __device__ int shift_count(T n) { return int(n & (8 * sizeof(T) - 1)); }

template <typename T> __host__ __device__ T shift_left(T x, T n) { return T(as_unsigned(x) << shift_count(n)); }

template <typename T> __host__ __device__ T shift_right(T x, T n) { return T(x >> shift_count(n)); }

template <typename T> __host__ __device__ T shift_right_unsigned(T x, T n) { return T(as_unsigned(x) >> shift_count(n)); }

template <typename T> __host__ __device__ T count_ones(T x) {
#ifdef __CUDA_ARCH__
  return T(__popcll(as_unsigned(x)));
#else
  T ones = 0;
  for (auto bits = as_unsigned(x); bits != 0; bits &= bits - 1) ++ones;
  return ones;
#endif
}

template <typename T> __host__ __device__ T leading_zeros(T x) {
#ifdef __CUDA_ARCH__
  return T(__clzll(as_unsigned(x)) - 64 + 8 * sizeof(T));
#else
  T zeros = 8 * sizeof(T);
  for (auto bits = as_unsigned(x); bits != 0; bits >>= 1) --zeros;
  return zeros;
#endif
}

template <typename T> __host__ __device__ T trailing_zeros(T x) { return count_ones(T(~x & wrap_sub(x, T(1)))); }

// A negative power is 1 divided by the positive one, rounded towards zero.
template <typename T> __host__ __device__ T pow_int(T base, T power) {
  if (power < 0) return base == 1 || base == -1 ? (power & 1 ? base : T(1)) : T(0);
  T result = 1;
  for (; power != 0; power /= 2, base = wrap_mul(base, base))
    if (power & 1) result = wrap_mul(result, base);
  return result;
}
