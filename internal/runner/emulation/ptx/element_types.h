// The types of the elements that tensor cores multiply and add. A double holds any of them exactly.
#pragma once

#include <string.h>

#include "cuda_bf16.h"
#include "cuda_fp16.h"

namespace irls_emulation {

template <class T> static T element_at(const void *registers, int i) {
  T element;
  memcpy((void *)&element, (const char *)registers + i * sizeof(T), sizeof(T));
  return element;
}

template <class T> static double read_as(const void *registers, int i) { return element_at<T>(registers, i); }

// The tensor cores ignore the low 13 bits.
static double read_tf32(const void *registers, int i) { return same_bits<float>(element_at<uint32_t>(registers, i) & ~0x1fffu); }

// Elements of under a byte fill it from the low bits up.
template <int kBits, bool kSigned> static double read_packed(const void *registers, int i) {
  const int code = element_at<uint8_t>(registers, i * kBits / 8) >> i * kBits % 8 & ((1 << kBits) - 1);
  return kSigned && code >> (kBits - 1) ? code - (1 << kBits) : code;
}

static double read_e5m2(const void *registers, int i) { return same_bits<__half>(uint16_t(element_at<uint8_t>(registers, i) << 8)); }

// Its bits, moved to their places in a half, are too small by the difference of the biases.
static double read_e4m3(const void *registers, int i) {
  const int code = element_at<uint8_t>(registers, i), magnitude = code & 0x7f;
  return magnitude == 0x7f ? NAN : 256 * float(same_bits<__half>(uint16_t((code & 0x80) << 8 | magnitude << 7)));
}

// An integer sum wraps by way of Through.
template <class T, class Through = T> static void write_as(void *registers, int i, double value) {
  T element = T(Through(value));
  memcpy((char *)registers + i * sizeof(T), &element, sizeof(T));
}

struct ElementType {
  const char *name;
  const char *kind; // A and B may have different types of one kind
  int bits;
  double (*read)(const void *registers, int i);
  void (*write)(void *registers, int i, double value); // for a sum

  bool is(const char *other_kind) const { return strcmp(kind, other_kind) == 0; }
};

// Returns null for a name that PTX does not have.
static const ElementType *element_type(const char *name) {
  static const ElementType types[] = {
      {"f16", "f16", 16, read_as<__half>, write_as<__half>},
      {"f32", "f32", 32, read_as<float>, write_as<float>},
      {"s32", "i32", 32, read_as<int32_t>, write_as<int32_t, int64_t>},
      {"f64", "f64", 64, read_as<double>, write_as<double>},
      {"bf16", "bf16", 16, read_as<__nv_bfloat16>, nullptr},
      {"tf32", "tf32", 32, read_tf32, nullptr},
      {"e4m3", "f8", 8, read_e4m3, nullptr},
      {"e5m2", "f8", 8, read_e5m2, nullptr},
      {"s8", "i8", 8, read_as<int8_t>, nullptr},
      {"u8", "i8", 8, read_as<uint8_t>, nullptr},
      {"s4", "i4", 4, read_packed<4, true>, nullptr},
      {"u4", "i4", 4, read_packed<4, false>, nullptr},
      {"b1", "b1", 1, read_packed<1, false>, nullptr},
  };
  for (const ElementType &type : types)
    if (strcmp(type.name, name) == 0) return &type;
  return nullptr;
}

} // namespace irls_emulation
