// The loads, stores and products of <mma.h>. Element e of a fragment is element e / 32 of lane e % 32.
#include <string.h>

#include "../runtime/runtime.h"
#include "element_types.h"
#include "emulation/ptx.h"

namespace irls_emulation {

static const ElementType &fragment_type(const WmmaFragment &fragment, int line) {
  const ElementType &type = *element_type(fragment.type);
  if (type.is("bf16") || type.is("tf32") || type.is("f64")) require_architecture(80, "wmma of this type", line);
  return type;
}

struct WmmaCopy {
  WmmaFragment fragment;
  char *memory;
  unsigned stride;
  bool column_major, stores;
  int line;
};

static void check_tile(const WmmaCopy &copy, int bits) {
  const char *name = copy.stores ? "store_matrix_sync" : "load_matrix_sync";
  if (uintptr_t(copy.memory) % 32 || uint64_t(copy.stride) * bits % 128)
    fail("misaligned access: %s at line %d needs an address that is a multiple of 32 bytes, and a stride that is one of 16", name, copy.line);
  if (is_local(copy.memory)) fail("%s at line %d has an address in local memory", name, copy.line);
}

static void copy_fragments(void *const *operands, unsigned) {
  auto of = [&](int lane) -> const WmmaCopy & { return *(const WmmaCopy *)operands[lane]; };
  const WmmaCopy &first = of(0);
  for (int lane = 0; lane < 32; lane++)
    if (of(lane).line != first.line || of(lane).memory != first.memory || of(lane).stride != first.stride)
      fail("lanes 0 and %d name different tiles in a wmma load or store, at lines %d and %d", lane, first.line, of(lane).line);
  const int bits = element_type(first.fragment.type)->bits, bytes = (bits + 7) / 8, columns = first.fragment.columns;
  for (int e = 0; e < first.fragment.rows * columns; e++) {
    const uint64_t row = e / columns, column = e % columns;
    const uint64_t bit = (first.column_major ? column * first.stride + row : row * first.stride + column) * bits;
    char *held = (char *)of(e % 32).fragment.elements + e / 32 * bytes, *stored = first.memory + bit / 8;
    if (bits < 8) *held = uint8_t(*stored) >> bit % 8;
    else if (first.stores) memcpy(stored, held, bytes);
    else memcpy(held, stored, bytes);
  }
}

void wmma_copy(WmmaFragment fragment, void *memory, unsigned stride, bool column_major, bool stores, int line) {
  static const WarpOperation operation = {"a wmma load or store", copy_fragments};
  WmmaCopy copy = {fragment, (char *)memory, stride, column_major, stores, line};
  check_tile(copy, fragment_type(fragment, line).bits);
  join_warp(operation, ~0u, &copy, line);
}

struct WmmaProduct {
  WmmaFragment d, a, b, c;
  bool xors;
  int line;
};

static void multiply_fragments(void *const *operands, unsigned) {
  auto of = [&](int lane) -> const WmmaProduct & { return *(const WmmaProduct *)operands[lane]; };
  const WmmaProduct &first = of(0);
  for (int lane = 0; lane < 32; lane++)
    if (of(lane).line != first.line) fail("lanes 0 and %d are at different wmma products, at lines %d and %d", lane, first.line, of(lane).line);
  const ElementType &input = fragment_type(first.a, first.line), &c = *element_type(first.c.type), &d = *element_type(first.d.type);
  if (input.is("b1") && !first.xors) require_architecture(80, "bmma_sync with AND", first.line);
  const int spacing = input.bits < 8 ? 8 / input.bits : 1, columns = first.d.columns, depth = first.a.columns;
  for (int e = 0; e < first.d.rows * columns; e++) {
    double sum = c.read(of(e % 32).c.elements, e / 32);
    for (int k = 0; k < depth; k++) {
      const int in_a = e / columns * depth + k, in_b = k * columns + e % columns;
      const double a = input.read(of(in_a % 32).a.elements, in_a / 32 * spacing), b = input.read(of(in_b % 32).b.elements, in_b / 32 * spacing);
      sum += first.xors ? a != b : a * b;
    }
    d.write(of(e % 32).d.elements, e / 32, sum);
  }
}

void wmma_multiply(WmmaFragment d, WmmaFragment a, WmmaFragment b, WmmaFragment c, bool xors, int line) {
  static const WarpOperation operation = {"a wmma product", multiply_fragments};
  WmmaProduct product = {d, a, b, c, xors, line};
  join_warp(operation, ~0u, &product, line);
}

} // namespace irls_emulation
