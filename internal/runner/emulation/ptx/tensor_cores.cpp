// mma and mma.sp, with the fragment layouts of the PTX manual. There a lane is in group lane / 4,
// at place lane % 4.
#include <stdio.h>
#include <string.h>

#include "../runtime/runtime.h"
#include "element_types.h"
#include "emulation/ptx.h"

namespace irls_emulation {

struct MmaForm {
  const char *text;
  bool sparse;
  int m, k; // n is always 8
  const ElementType *a, *b, *sum;
  bool a_by_column, b_by_row, saturates, xors;

  // Such a form computes four products, each in a group of the low lanes and one of the high.
  bool is_fourfold() const { return m == 8 && a->is("f16"); }
};

// Returns the first architecture that has a shape for some types, or 0.
static int introduced_in(const MmaForm &form) {
  static const struct { const char *input, *sum; bool sparse; int m, least_k, most_k, sm; } known[] = {
      {"f16", "f16", false, 8, 4, 4, 70},     {"f16", "f32", false, 8, 4, 4, 70},       {"f16", "f16", false, 16, 8, 8, 75},
      {"f16", "f32", false, 16, 8, 8, 75},    {"f16", "f16", false, 16, 16, 16, 80},    {"f16", "f32", false, 16, 16, 16, 80},
      {"bf16", "f32", false, 16, 8, 16, 80},  {"tf32", "f32", false, 16, 4, 8, 80},     {"f64", "f64", false, 8, 4, 4, 80},
      {"i8", "i32", false, 8, 16, 16, 75},    {"i8", "i32", false, 16, 16, 32, 80},     {"i4", "i32", false, 8, 32, 32, 75},
      {"i4", "i32", false, 16, 32, 64, 80},   {"b1", "i32", false, 8, 128, 128, 75},    {"b1", "i32", false, 16, 128, 256, 80},
      {"f8", "f32", false, 16, 32, 32, 89},   {"f16", "f16", true, 16, 16, 32, 80},     {"f16", "f32", true, 16, 16, 32, 80},
      {"bf16", "f32", true, 16, 16, 32, 80},  {"tf32", "f32", true, 16, 8, 16, 80},     {"i8", "i32", true, 16, 32, 64, 80},
      {"i4", "i32", true, 16, 64, 128, 80},   {"f8", "f32", true, 16, 64, 64, 89},
  };
  for (const auto &each : known)
    if (form.a->is(each.input) && form.b->is(each.input) && form.sum->is(each.sum) && form.sparse == each.sparse &&
        form.m == each.m && (form.k == each.least_k || form.k == each.most_k))
      return form.a->is("b1") && !form.xors ? 80 : each.sm;
  return 0;
}

static MmaForm parse_form(const char *text, bool sparse, int line) {
  MmaForm form = {};
  form.text = text, form.sparse = sparse;
  char a_layout[4] = "", b_layout[4] = "", d[8] = "", a[8] = "", b[8] = "", c[8] = "", bit_op[16] = "";
  form.saturates = strstr(text, ".satfinite.s32.");
  const char *pattern = form.saturates ? "m%dn8k%d.%3s.%3s.satfinite.%7[^.].%7[^.].%7[^.].%7[^.].%15s"
                                       : "m%dn8k%d.%3s.%3s.%7[^.].%7[^.].%7[^.].%7[^.].%15s";
  sscanf(text, pattern, &form.m, &form.k, a_layout, b_layout, d, a, b, c, bit_op);
  form.a = element_type(a), form.b = element_type(b), form.sum = element_type(d);
  form.a_by_column = strcmp(a_layout, "col") == 0, form.b_by_row = strcmp(b_layout, "row") == 0;
  form.xors = strcmp(bit_op, "xor.popc") == 0;
  const int sm = form.a && form.b && form.sum && strcmp(c, d) == 0 ? introduced_in(form) : 0;
  const bool counts = form.xors || strcmp(bit_op, "and.popc") == 0;
  if (!sm || counts != form.a->is("b1") || ((form.a_by_column || form.b_by_row) && !form.is_fourfold()))
    fail("mma at line %d has the unknown form %s", line, text);
  require_architecture(sm, text, line);
  return form;
}

struct MmaOperands {
  const char *form;
  void *d;
  const void *a, *b, *c;
  bool sparse;
  uint32_t metadata;
  int selector, line;
};

struct MmaWarp {
  void *const *operands;
  const MmaOperands &operator[](int lane) const { return *(const MmaOperands *)operands[lane]; }
};

// Returns the column of A in which the element belongs that a row keeps at some position.
static int sparse_column(const MmaForm &form, MmaWarp warp, int row, int position) {
  const int bits = form.a->bits, kept = bits == 32 ? 1 : bits == 4 ? 4 : 2; // of a chunk twice as long
  const int chunk = position / kept, chunks = form.k / (2 * kept), holders = chunks / 4;
  const int selector = warp[0].selector, lower = row / 8;
  if (selector < 0 || selector * holders >= 4) fail("mma.sp at line %d cannot have the selector %d", warp[0].line, selector);
  // With wide elements a word describes four chunks of both rows of a group, and else eight chunks of one.
  const int holder = bits >= 16 ? chunk / 4 : chunk / 8 * 2 + lower, field = bits >= 16 ? lower * 4 + chunk % 4 : chunk % 8;
  const int lane = row % 8 * 4 + selector * holders + holder;
  const int code = warp[lane].metadata >> 4 * field & 0xf, first = code & 3, second = code >> 2;
  if (bits == 32 ? code != 0x4 && code != 0xe : first == second)
    fail("mma.sp at line %d has the meaningless 0x%x in field %d of the metadata of lane %d", warp[0].line, code, field, lane);
  if (bits == 32) return 2 * chunk + (code == 0xe);
  const int unit = kept / 2, in_chunk = position % kept;
  return chunk * 2 * kept + (in_chunk < unit ? first : second) * unit + in_chunk % unit;
}

// A register holds neighbours along k, and the four lanes of a group hold neighbouring registers' worth.
// A's registers go down the rows, eight at a time, before they go on along k.
static void multiply_once(const MmaForm &form, MmaWarp warp) {
  const int packed = form.a->bits < 32 ? 32 / form.a->bits : 1, bands = form.m / 8, kept = form.sparse ? form.k / 2 : form.k;
  static double a[16][256], b[8][256];
  static int depth[16][256]; // the row of b that each element of a meets
  for (int lane = 0; lane < 32; lane++)
    for (int step = 0; step * 4 * packed < form.k; step++)
      for (int i = 0; i < packed; i++) {
        const int k = (step * 4 + lane % 4) * packed + i;
        b[lane / 4][k] = form.b->read(warp[lane].b, step * packed + i);
        for (int band = 0; band < bands && k < kept; band++) {
          const int row = band * 8 + lane / 4;
          a[row][k] = form.a->read(warp[lane].a, (step * bands + band) * packed + i);
          depth[row][k] = form.sparse ? sparse_column(form, warp, row, k) : k;
        }
      }
  for (int lane = 0; lane < 32; lane++)
    for (int i = 0; i < 2 * bands; i++) {
      const int row = i / 2 * 8 + lane / 4;
      const double *column = b[lane % 4 * 2 + i % 2];
      double sum = form.sum->read(warp[lane].c, i);
      for (int k = 0; k < kept; k++) sum += form.xors ? a[row][k] != column[k] : a[row][k] * column[depth[row][k]];
      if (form.saturates) sum = sum > INT32_MAX ? INT32_MAX : sum < INT32_MIN ? INT32_MIN : sum;
      form.sum->write(warp[lane].d, i, sum);
    }
}

static void multiply_fourfold(const MmaForm &form, MmaWarp warp) {
  double a[4][8][4], b[4][8][4];
  for (int lane = 0; lane < 32; lane++) {
    const int product = lane / 4 % 4, place = lane % 4, high = lane < 16 ? 0 : 4;
    for (int i = 0; i < 4; i++) {
      (form.a_by_column ? a[product][i + high][place] : a[product][place + high][i]) = form.a->read(warp[lane].a, i);
      (form.b_by_row ? b[product][i + high][place] : b[product][place + high][i]) = form.b->read(warp[lane].b, i);
    }
  }
  for (int lane = 0; lane < 32; lane++)
    for (int i = 0; i < 8; i++) {
      const bool halves = form.sum->is("f16");
      const int product = lane / 4 % 4, row = (halves ? lane % 4 : (lane & 1) + (i & 2)) + (lane < 16 ? 0 : 4);
      const int column = halves ? i : (i & 4) + (lane & 2) + (i & 1);
      double sum = form.sum->read(warp[lane].c, i);
      for (int k = 0; k < 4; k++) sum += a[product][row][k] * b[product][column][k];
      form.sum->write(warp[lane].d, i, sum);
    }
}

// A GPU reads whole registers from a local array that a dynamic offset has kept in memory.
static void check_registers(const void *elements, const ElementType &type, int line) {
  const int bytes = type.bits == 64 ? 8 : 4;
  if (uintptr_t(elements) % bytes) fail("misaligned access: mma at line %d needs each operand at a multiple of %d bytes", line, bytes);
}

static void multiply(void *const *operands, unsigned) {
  const MmaWarp warp = {operands};
  static MmaForm form;
  if (form.text != warp[0].form || form.sparse != warp[0].sparse) form = parse_form(warp[0].form, warp[0].sparse, warp[0].line);
  for (int lane = 0; lane < 32; lane++) {
    if ((warp[lane].form != form.text && strcmp(warp[lane].form, form.text) != 0) || warp[lane].sparse != form.sparse ||
        warp[lane].selector != warp[0].selector)
      fail("lanes 0 and %d are at different forms of mma, at lines %d and %d", lane, warp[0].line, warp[lane].line);
    check_registers(warp[lane].a, *form.a, warp[lane].line);
    check_registers(warp[lane].b, *form.b, warp[lane].line);
    check_registers(warp[lane].d, *form.sum, warp[lane].line);
  }
  (form.is_fourfold() ? multiply_fourfold : multiply_once)(form, warp);
}

static const WarpOperation mma_operation = {"mma", multiply};

void mma(const char *form, void *d, const void *a, const void *b, const void *c, int line) {
  MmaOperands operands = {form, d, a, b, c, false, 0, 0, line};
  join_warp(mma_operation, ~0u, &operands, line);
}

void mma_sparse(const char *form, void *d, const void *a, const void *b, const void *c, uint32_t metadata, int selector, int line) {
  MmaOperands operands = {form, d, a, b, c, true, metadata, selector, line};
  join_warp(mma_operation, ~0u, &operands, line);
}

} // namespace irls_emulation
