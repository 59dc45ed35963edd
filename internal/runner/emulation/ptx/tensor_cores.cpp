// ldmatrix and mma, with the fragment layouts of the PTX manual. There a lane is in group lane / 4,
// at place lane % 4.
#include <stdio.h>
#include <string.h>

#include "../runtime/runtime.h"
#include "cuda_bf16.h"
#include "cuda_fp16.h"
#include "emulation/ptx.h"

namespace irls_emulation {

struct MatrixLoad {
  uint32_t *out;
  const uint16_t *row;
  int count;
  bool transposed;
  int line;
};

// Lanes 8m to 8m+7 name the rows of matrix m. Each lane gets two neighbours from the row, or else the
// column, that its group stands for.
static void load_matrices(void *const *operands, unsigned) {
  auto of = [&](int lane) -> const MatrixLoad & { return *(const MatrixLoad *)operands[lane]; };
  for (int lane = 0; lane < 32; lane++)
    if (of(lane).count != of(0).count || of(lane).transposed != of(0).transposed)
      fail("lanes 0 and %d are at different forms of ldmatrix, at lines %d and %d", lane, of(0).line, of(lane).line);
  for (int lane = 0; lane < 32; lane++)
    for (int matrix = 0; matrix < of(0).count; matrix++) {
      auto element = [&](int i) -> uint32_t {
        return of(0).transposed ? of(8 * matrix + i).row[lane / 4] : of(8 * matrix + lane / 4).row[i];
      };
      of(lane).out[matrix] = element(lane % 4 * 2) | element(lane % 4 * 2 + 1) << 16;
    }
}

void ldmatrix(uint32_t *out, const void *row, int count, bool transposed, int line) {
  static const WarpOperation operation = {"ldmatrix", load_matrices};
  if (count != 1 && count != 2 && count != 4) fail("ldmatrix at line %d cannot load %d matrices", line, count);
  if (!thread_is_running()) fail("host code called ldmatrix at line %d", line);
  if (current_lane() < 8 * count || IRLS_SM == 75) { // Only sm_75 looks at the addresses that it does not use.
    if (uintptr_t(row) % 16) fail("misaligned access: ldmatrix at line %d needs a multiple of 16 as its row", line);
    if (!is_shared(row, 16)) fail("ldmatrix at line %d has a row that is not in shared memory", line);
  }
  MatrixLoad load = {out, (const uint16_t *)row, count, transposed, line};
  join_warp(operation, ~0u, &load, line);
}

template <class T> static T element_at(const void *registers, int i) {
  T element;
  memcpy((void *)&element, (const char *)registers + i * sizeof(T), sizeof(T));
  return element;
}

template <class T> static double read_as(const void *registers, int i) { return element_at<T>(registers, i); }

// The tensor cores ignore the low 13 bits.
static double read_tf32(const void *registers, int i) { return same_bits<float>(element_at<uint32_t>(registers, i) & ~0x1fffu); }

// An integer sum wraps by way of Through.
template <class T, class Through = T> static void write_as(void *registers, int i, double value) {
  T element = T(Through(value));
  memcpy((char *)registers + i * sizeof(T), &element, sizeof(T));
}

struct MmaType {
  const char *name;
  int per_register;
  double (*read)(const void *registers, int i);
  void (*write)(void *registers, int i, double value);
};

static const MmaType *mma_type(const char *name) {
  static const MmaType types[] = {
      {"f16", 2, read_as<__half>, write_as<__half>},
      {"f32", 1, read_as<float>, write_as<float>},
      {"s32", 1, read_as<int32_t>, write_as<int32_t, int64_t>},
      {"f64", 1, read_as<double>, write_as<double>},
      {"bf16", 2, read_as<__nv_bfloat16>, nullptr},
      {"tf32", 1, read_tf32, nullptr},
      {"s8", 4, read_as<int8_t>, nullptr},
      {"u8", 4, read_as<uint8_t>, nullptr},
  };
  for (const MmaType &type : types)
    if (strcmp(type.name, name) == 0) return &type;
  return nullptr;
}

struct MmaForm {
  const char *text;
  int m, k; // n is always 8
  const MmaType *a, *b, *sum;
  bool saturates;
};

// Returns the first architecture that has a form, or 0.
static int introduced_in(const MmaForm &form) {
  static const struct { const char *input, *sum; int m, k, sm; } known[] = {
      {"f16", "f16", 16, 8, 75},  {"f16", "f32", 16, 8, 75},   {"f16", "f16", 16, 16, 80}, {"f16", "f32", 16, 16, 80},
      {"bf16", "f32", 16, 8, 80}, {"bf16", "f32", 16, 16, 80}, {"tf32", "f32", 16, 4, 80}, {"tf32", "f32", 16, 8, 80},
      {"s8", "s32", 8, 16, 75},   {"s8", "s32", 16, 16, 80},   {"s8", "s32", 16, 32, 80},   {"f64", "f64", 8, 4, 80},
  };
  auto signed_kind = [](const MmaType *type) { return type == mma_type("u8") ? mma_type("s8") : type; };
  for (const auto &each : known)
    if (signed_kind(form.a) == mma_type(each.input) && signed_kind(form.b) == mma_type(each.input) &&
        form.sum == mma_type(each.sum) && form.m == each.m && form.k == each.k)
      return each.sm;
  return 0;
}

static MmaForm parse_form(const char *text, int line) {
  MmaForm form = {text, 0, 0, nullptr, nullptr, nullptr, strstr(text, ".satfinite.s32.") != nullptr};
  const char *pattern = form.saturates ? "m%dn8k%d.row.col.satfinite.%7[^.].%7[^.].%7[^.].%7s" : "m%dn8k%d.row.col.%7[^.].%7[^.].%7[^.].%7s";
  char d[8], a[8], b[8], c[8];
  if (sscanf(text, pattern, &form.m, &form.k, d, a, b, c) == 6 && strcmp(d, c) == 0)
    form.a = mma_type(a), form.b = mma_type(b), form.sum = mma_type(d);
  int sm = introduced_in(form);
  if (!sm) fail("mma at line %d has the unknown form %s", line, text);
  require_architecture(sm, text, line);
  return form;
}

struct MmaOperands {
  const char *form;
  void *d;
  const void *a, *b, *c;
  int line;
};

// A register holds neighbours along k, and the four lanes of a group hold neighbouring registers' worth.
// A's registers go down the rows, eight at a time, before they go on along k.
static void multiply(void *const *operands, unsigned) {
  auto of = [&](int lane) -> const MmaOperands & { return *(const MmaOperands *)operands[lane]; };
  static MmaForm form;
  if (form.text != of(0).form) form = parse_form(of(0).form, of(0).line);
  const int packed = form.a->per_register, bands = form.m / 8;

  double a[16][32], b[8][32];
  for (int lane = 0; lane < 32; lane++) {
    if (of(lane).form != form.text && strcmp(of(lane).form, form.text) != 0)
      fail("lanes 0 and %d are at different forms of mma, at lines %d and %d", lane, of(0).line, of(lane).line);
    for (int step = 0; step * 4 * packed < form.k; step++)
      for (int i = 0; i < packed; i++) {
        int k = (step * 4 + lane % 4) * packed + i;
        b[lane / 4][k] = form.b->read(of(lane).b, step * packed + i);
        for (int band = 0; band < bands; band++)
          a[band * 8 + lane / 4][k] = form.a->read(of(lane).a, (step * bands + band) * packed + i);
      }
  }
  for (int lane = 0; lane < 32; lane++)
    for (int i = 0; i < 2 * bands; i++) {
      const double *row = a[i / 2 * 8 + lane / 4], *column = b[lane % 4 * 2 + i % 2];
      double sum = form.sum->read(of(lane).c, i);
      for (int k = 0; k < form.k; k++) sum += row[k] * column[k];
      if (form.saturates) sum = sum > INT32_MAX ? INT32_MAX : sum < INT32_MIN ? INT32_MIN : sum;
      form.sum->write(of(lane).d, i, sum);
    }
}

void mma(const char *form, void *d, const void *a, const void *b, const void *c, int line) {
  static const WarpOperation operation = {"mma", multiply};
  MmaOperands operands = {form, d, a, b, c, line};
  join_warp(operation, ~0u, &operands, line);
}

} // namespace irls_emulation
