#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <math.h>

static_assert(cudaErrorInvalidValue == 1 && cudaErrorMemoryAllocation == 2 && cudaErrorInvalidConfiguration == 9 &&
              cudaErrorInsufficientDriver == 35 && cudaErrorNoDevice == 100 && cudaErrorIllegalAddress == 700 &&
              cudaErrorLaunchOutOfResources == 701 && cudaErrorAssert == 710 && cudaErrorLaunchFailure == 719 &&
              cudaErrorNotSupported == 801 && cudaErrorUnknown == 999, "error codes");
static_assert(alignof(float4) == 16 && alignof(float2) == 8 && alignof(char4) == 4 && alignof(short4) == 8 &&
              alignof(double2) == 16 && alignof(__half2) == 4 && sizeof(__half) == 2 && sizeof(__nv_bfloat16) == 2, "layouts");

struct Half {
  static constexpr unsigned short infinity = 0x7c00;
  static constexpr int fraction_bits = 10, bias = 15;
  static unsigned short from_float(float x) { return __half_as_ushort(__float2half_rn(x)); }
  static unsigned short from_double(double x) { return __half_as_ushort(__double2half(x)); }
  static float to_float(unsigned short bits) { return __half2float(__ushort_as_half(bits)); }
};

struct Bfloat {
  static constexpr unsigned short infinity = 0x7f80;
  static constexpr int fraction_bits = 7, bias = 127;
  static unsigned short from_float(float x) { return __bfloat16_as_ushort(__float2bfloat16_rn(x)); }
  static unsigned short from_double(double x) { return __bfloat16_as_ushort(__double2bfloat16(x)); }
  static float to_float(unsigned short bits) { return __bfloat162float(__ushort_as_bfloat16(bits)); }
};

template <class Format> double value_of(int bits) {
  int one = 1 << Format::fraction_bits, exponent = bits / one, fraction = bits % one;
  return ldexp(exponent ? one + fraction : fraction, (exponent ? exponent : 1) - Format::bias - Format::fraction_bits);
}

// Visits every finite value, the tie above it, and the nearest numbers either side of that tie.
template <class Format> void check_rounding() {
  for (int bits = 0; bits < Format::infinity; bits++) {
    double value = value_of<Format>(bits), tie = (value + value_of<Format>(bits + 1)) / 2;
    EXPECT(Format::to_float(bits) == value && Format::to_float(bits | 0x8000) == -value);
    EXPECT(Format::from_float(value) == bits && Format::from_double(-value) == (bits | 0x8000));
    EXPECT(Format::from_float(tie) == bits + bits % 2 && Format::from_double(tie) == bits + bits % 2);
    EXPECT(Format::from_float(nextafterf(tie, 0)) == bits && Format::from_float(nextafterf(tie, INFINITY)) == bits + 1);
    EXPECT(Format::from_double(nextafter(tie, 0.0)) == bits && Format::from_double(nextafter(tie, 1e300)) == bits + 1);
  }
  EXPECT(Format::from_double(1e300) == Format::infinity && Format::from_double(1e-300) == 0);
  EXPECT(Format::to_float(Format::from_float(-INFINITY)) == -INFINITY && isnan(Format::to_float(Format::from_float(NAN))));
}

#define REQUIRE(condition) \
  if (!(condition)) *failed_line = __LINE__

__global__ void intrinsics(int *failed_line, int *word, unsigned long long *wide, __half *narrow) {
  REQUIRE(rsqrtf(4) == 0.5f && rsqrt(16.0) == 0.25 && __expf(0) == 1 && __logf(1) == 0 && __fdividef(1, 4) == 0.25f);
  REQUIRE(__saturatef(NAN) == 0 && __saturatef(2) == 1 && __fmaf_rn(2, 3, 4) == 10 && __frcp_rn(2) == 0.5f);
  REQUIRE(__float_as_uint(1) == 0x3f800000 && __int_as_float(0x40000000) == 2 && __longlong_as_double(__double_as_longlong(0.1)) == 0.1);
  REQUIRE(__float2int_rn(2.5f) == 2 && __float2int_rz(-1e30f) == INT_MIN && __float2int_rz(NAN) == 0 && __float2uint_rz(-1) == 0);
  REQUIRE(__clz(0) == 32 && __clz(1) == 31 && __clzll(1) == 63 && __ffs(8) == 4 && __popc(0xf0f) == 8 && __brev(1) == 0x80000000);
  REQUIRE(__mulhi(-1, 1) == -1 && __umulhi(~0u, 2) == 1 && __umul64hi(~0ull, 4) == 3 && __mul64hi(-1, 1) == -1);
  REQUIRE(min(-1, 2) == -1 && min(-1, 2u) == 2 && max(1ll << 40, 3ll) == 1ll << 40 && max(NAN, 1.0f) == 1);

  REQUIRE(__half2float(__float2half(2048) + __float2half(1)) == 2048 && __half2float(__int2half_rn(2051)) == 2052);
  // Rounding this to a double first would make it a tie.
  REQUIRE(__bfloat162float(__ll2bfloat16_rn((257ll << 54) + 1)) == float(258ll << 54));
  REQUIRE(__half22float2(__floats2half2_rn(1, 2)).y == 2 && __bfloat1622float2(__floats2bfloat162_rn(1, 2)).x == 1);

  *word = 5, *wide = 1, *narrow = __float2half(1);
  REQUIRE(atomicMax(word, 9) == 5 && atomicMin(word, -3) == 9 && atomicSub(word, 1) == -3 && atomicExch(word, 12) == -4);
  REQUIRE(atomicAnd(word, 6) == 12 && atomicOr(word, 1) == 4 && atomicXor(word, 7) == 5 && atomicCAS(word, 3, 8) == 2);
  REQUIRE(atomicCAS(word, 2, 8) == 2 && __ldcg(word) == 8 && atomicAdd(wide, 1ull << 40) == 1 && *wide == (1ull << 40) + 1);
  REQUIRE(__half2float(atomicAdd(narrow, __float2half(2))) == 1 && __half2float(*narrow) == 3);
}

void test() {
  check_rounding<Half>();
  check_rounding<Bfloat>();
  int *failed_line = managed<int>(1);
  *failed_line = 0;
  RUN(shape(1, 1), intrinsics, failed_line, managed<int>(1), managed<unsigned long long>(1), managed<__half>(1));
  if (*failed_line) fprintf(stderr, "line %d does not hold\n", *failed_line);
  EXPECT(*failed_line == 0);
}
