// The PTX instructions that have no portable spelling. Exported helpers call these in place of their
// inline assembly; the code is in ../../ptx.
#pragma once

#include <stdint.h>

namespace irls_emulation {

// cp.async: copies source_bytes, and fills the rest of the 4, 8 or 16 bytes with zeros.
void cp_async(void *shared, const void *global, int bytes, int source_bytes, int line = __builtin_LINE());
void cp_async_commit(int line = __builtin_LINE());
// cp.async.wait_group: lands this thread's committed groups, except for the newest `keep`.
void cp_async_wait(int keep, int line = __builtin_LINE());

// ldmatrix.sync.aligned.m8n8.b16, of 1, 2 or 4 matrices: a register of out for each.
void ldmatrix(uint32_t *out, const void *row, int count, bool transposed, int line = __builtin_LINE());

// mma.sync.aligned, with a form such as "m16n8k16.row.col.f32.f16.f16.f32". Each operand is this lane's
// registers, in order. d may be c.
void mma(const char *form, void *d, const void *a, const void *b, const void *c, int line = __builtin_LINE());
// mma.sp.sync.aligned, likewise.
void mma_sparse(const char *form, void *d, const void *a, const void *b, const void *c, uint32_t metadata, int selector,
                int line = __builtin_LINE());

// One lane's part of a fragment of <mma.h>. An element of under a byte has a byte to itself.
struct WmmaFragment {
  const char *type; // as PTX names it
  int rows, columns;
  void *elements;
};

// wmma.load and wmma.store.
void wmma_copy(WmmaFragment fragment, void *memory, unsigned stride, bool column_major, bool stores, int line);
// wmma.mma. The product of two bits is their `and`, unless it xors.
void wmma_multiply(WmmaFragment d, WmmaFragment a, WmmaFragment b, WmmaFragment c, bool xors, int line);

} // namespace irls_emulation
