// A 16-bit IEEE-style float with any split between exponent and fraction.
#pragma once

#include <stdint.h>

#include "intrinsics.h"

namespace irls_emulation {

template <int FractionBits> class NarrowFloat {
public:
  NarrowFloat() = default; // Trivial, so that a shared array needs no initializer.
  NarrowFloat(float x) : bits(round_to_nearest_even(x)) {}
  NarrowFloat(double x) : bits(round_to_nearest_even(x)) {}
  NarrowFloat(int x) : bits(round_to_nearest_even(x)) {}
  NarrowFloat(unsigned x) : bits(round_to_nearest_even(x)) {}
  NarrowFloat(long x) : NarrowFloat((long long)x) {}
  NarrowFloat(unsigned long x) : NarrowFloat((unsigned long long)x) {}
  NarrowFloat(long long x) : bits(round_to_nearest_even(x < 0 ? -sticky(0 - uint64_t(x)) : sticky(x))) {}
  NarrowFloat(unsigned long long x) : bits(round_to_nearest_even(sticky(x))) {}

  operator float() const {
    uint32_t sign = uint32_t(bits & sign_bit) << 16, magnitude = bits & ~sign_bit;
    uint32_t widened = magnitude << (23 - FractionBits);
    if (magnitude >= infinity) return same_bits<float>(sign | 0x7f800000 | widened);
    // Multiplying corrects the exponent's bias, and normalizes a subnormal on the way.
    return same_bits<float>(sign | widened) * same_bits<float>(uint32_t(254 - bias) << 23);
  }

  // float has over twice these fraction bits, so rounding through it gives the exact result.
  friend NarrowFloat operator+(NarrowFloat a, NarrowFloat b) { return float(a) + float(b); }
  friend NarrowFloat operator-(NarrowFloat a, NarrowFloat b) { return float(a) - float(b); }
  friend NarrowFloat operator*(NarrowFloat a, NarrowFloat b) { return float(a) * float(b); }
  friend NarrowFloat operator/(NarrowFloat a, NarrowFloat b) { return float(a) / float(b); }
  friend NarrowFloat operator-(NarrowFloat a) { return -float(a); }
  NarrowFloat &operator+=(NarrowFloat b) { return *this = *this + b; }
  NarrowFloat &operator-=(NarrowFloat b) { return *this = *this - b; }
  NarrowFloat &operator*=(NarrowFloat b) { return *this = *this * b; }
  NarrowFloat &operator/=(NarrowFloat b) { return *this = *this / b; }

  friend NarrowFloat atomicAdd(NarrowFloat *address, NarrowFloat value) {
    NarrowFloat old = *address;
    *address = old + value;
    return old;
  }

private:
  static constexpr int bias = (1 << (14 - FractionBits)) - 1;
  static constexpr uint16_t sign_bit = 0x8000, infinity = (2 * bias + 1) << FractionBits, not_a_number = 0x7fff;

  // Folds the bits that a double cannot hold into one that it can, so that rounding happens once.
  static double sticky(uint64_t x) { return double(x >> 53 && x & 0x7ff ? (x & ~uint64_t(0x7ff)) | 0x800 : x); }

  static uint16_t round_to_nearest_even(double x) {
    if (x != x) return not_a_number;
    uint64_t wide = same_bits<uint64_t>(x);
    uint16_t sign = uint16_t(wide >> 48) & sign_bit;
    int exponent = int(wide >> 52 & 0x7ff) - 1023 + bias;
    if (exponent > 2 * bias) return sign | infinity;
    if (exponent < -FractionBits) return sign;

    uint64_t one = uint64_t(1) << 52, significand = one | (wide & (one - 1));
    int dropped = 52 - FractionBits + (exponent < 1 ? 1 - exponent : 0);
    uint64_t half = uint64_t(1) << (dropped - 1), odd = significand >> dropped & 1;
    uint64_t rounded = (significand + half - 1 + odd) >> dropped;
    // The leading one, and any carry out of the fraction, add to the exponent field.
    return sign | uint16_t((exponent < 1 ? 0 : (exponent - 1) << FractionBits) + rounded);
  }

  uint16_t bits;
};

template <class T> struct alignas(4) NarrowPair {
  T x, y;
};

} // namespace irls_emulation
