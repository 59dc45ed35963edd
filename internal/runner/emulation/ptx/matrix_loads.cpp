// ldmatrix, as the PTX manual has it. There a lane is in group lane / 4, at place lane % 4.
#include "../runtime/runtime.h"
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
  if (uintptr_t(out) % 4) fail("misaligned access: ldmatrix at line %d needs its target at a multiple of 4 bytes", line);
  if (current_lane() < 8 * count || IRLS_SM == 75) { // Only sm_75 looks at the addresses that it does not use.
    if (uintptr_t(row) % 16) fail("misaligned access: ldmatrix at line %d needs a multiple of 16 as its row", line);
    if (!is_shared(row, 16)) fail("ldmatrix at line %d has a row that is not in shared memory", line);
  }
  MatrixLoad load = {out, (const uint16_t *)row, count, transposed, line};
  join_warp(operation, ~0u, &load, line);
}

} // namespace irls_emulation
