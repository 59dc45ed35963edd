// damage no-wait: wrong result
// damage no-commit: wrong result
// damage no-barrier: wrong result
// damage misaligned-copy: misaligned access: cp.async
// damage copy-past-end: out of bounds: cp.async
// damage copy-to-global: has a target that is not in shared memory
// damage misaligned-row: misaligned access: ldmatrix
// damage global-row: has a row that is not in shared memory
// damage short-warp: but lane 31 does not exist
// damage misaligned-tile: misaligned access: load_matrix_sync
// damage odd-stride: misaligned access: load_matrix_sync
// damage own-tiles: lanes 0 and 1 name different tiles
// damage misaligned-registers: misaligned access: mma
// damage misaligned-target: needs its target at a multiple of 4 bytes
// damage repeated-position: has the meaningless 0x5 in field 0 of the metadata of lane 1
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>
#include <stdint.h>

// nvcc sees the instructions themselves, so on a GPU this program checks the emulation's layouts.
#ifdef IRLS_EMULATION
#define PTX(emulated, ...) irls_emulation::emulated
#else
#define PTX(emulated, ...) asm volatile(__VA_ARGS__)
#endif
#define SHARED(pointer) "r"(unsigned(__cvta_generic_to_shared(pointer)))

struct Mistakes {
  bool no_wait, no_commit, no_barrier, copy_to_global, global_row;
  int source_shift, row_shift, target_shift, operand_shift;
};

__device__ inline uint32_t *shifted(uint32_t *words, int bytes) { return (uint32_t *)((char *)words + bytes); }

// Multiplies a 16x16 by a 16x8 matrix, both row-major, whose last row of b counts as zeros.
__global__ void staged(__half *a, const __half *b, float *d, Mistakes wrong) {
  __shared__ __align__(16) __half tile_a[16][16], tile_b[16][8];
  const int lane = threadIdx.x;
  __half *target = wrong.copy_to_global ? a : &tile_a[lane / 2][lane % 2 * 8];
  const __half *source = a + lane * 8 + wrong.source_shift;
  PTX(cp_async(target, source, 16, 16), "cp.async.cg.shared.global [%0], [%1], 16;" ::SHARED(target), "l"(source));
  PTX(cp_async_commit(), "cp.async.commit_group;");
  target = &tile_b[lane / 2][lane % 2 * 4], source = b + lane * 4;
  const int read = lane < 30 ? 8 : 0;
  PTX(cp_async(target, source, 8, read), "cp.async.ca.shared.global [%0], [%1], 8, %2;" ::SHARED(target), "l"(source), "r"(read));
  if (!wrong.no_commit) PTX(cp_async_commit(), "cp.async.commit_group;");
  PTX(cp_async_wait(1), "cp.async.wait_group 1;" ::: "memory");
  if (!wrong.no_wait) PTX(cp_async_wait(0), "cp.async.wait_group 0;" ::: "memory");
  if (!wrong.no_barrier && blockDim.x == 32) __syncthreads();
  const float neighbour = tile_a[15 - lane / 2][0];

  uint32_t x[4], y[2];
  float z[4] = {1, 1, 1, 1};
  const __half *row = wrong.global_row ? a : &tile_a[lane % 16][lane / 16 * 8] + wrong.row_shift;
  PTX(ldmatrix(shifted(x, wrong.target_shift), row, 4, false), "ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
      : "=r"(x[0]), "=r"(x[1]), "=r"(x[2]), "=r"(x[3]) : SHARED(row));
  row = tile_b[lane % 16];
  PTX(ldmatrix(y, row, 2, true), "ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0,%1}, [%2];" : "=r"(y[0]), "=r"(y[1]) : SHARED(row));
  PTX(mma("m16n8k16.row.col.f32.f16.f16.f32", z, x, shifted(y, wrong.operand_shift), z),
      "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
      : "+f"(z[0]), "+f"(z[1]), "+f"(z[2]), "+f"(z[3]) : "r"(x[0]), "r"(x[1]), "r"(x[2]), "r"(x[3]), "r"(y[0]), "r"(y[1]));
  for (int i = 0; i < 4; i++) d[(lane / 4 + i / 2 * 8) * 8 + lane % 4 * 2 + i % 2] = z[i] + 0 * neighbour;
}

__host__ __device__ int left(int row, int k) { return (row * 7 + k * 3) % 11 - 5; }
__host__ __device__ int right(int k, int column) { return (k * 5 + column * column) % 13; }

int product(int row, int column, int depth) {
  int sum = 1;
  for (int k = 0; k < depth; k++) sum += left(row, k) * right(k, column);
  return sum;
}

template <class T, int N> union Fragment {
  T items[N];
  uint32_t words[N * sizeof(T) / 4];
  __device__ Fragment() {}
};

// Fills the fragments by the manual's formulas for element i, and checks four other forms.
__global__ void forms(float *d) {
  const int group = threadIdx.x / 4, place = threadIdx.x % 4;
  Fragment<int8_t, 16> a8;
  Fragment<uint8_t, 8> b8;
  Fragment<float, 4> a32, c32, d32;
  Fragment<float, 2> b32;
  Fragment<__nv_bfloat16, 4> a16;
  Fragment<__nv_bfloat16, 2> b16;
  for (int i = 0; i < 16; i++) a8.items[i] = left(group + (i % 8 < 4 ? 0 : 8), place * 4 + (i & 3) + (i < 8 ? 0 : 16));
  for (int i = 0; i < 8; i++) b8.items[i] = right(place * 4 + (i & 3) + (i < 4 ? 0 : 16), group);
  for (int i = 0; i < 4; i++) a32.items[i] = left(group + (i % 2 ? 8 : 0), place + (i < 2 ? 0 : 4)) * 1.0001f;
  for (int i = 0; i < 2; i++) b32.items[i] = right(place + 4 * i, group);
  for (int i = 0; i < 4; i++) a16.items[i] = float(left(group + (i < 2 ? 0 : 8), place * 2 + (i & 1)));
  for (int i = 0; i < 2; i++) b16.items[i] = float(right(place * 2 + i, group));
  int wide[4] = {1, 1, 1, 1}, small[2] = {1, 1};
  for (int i = 0; i < 4; i++) c32.items[i] = d32.items[i] = 1;

#define FOUR(kind, x) kind(x[0]), kind(x[1]), kind(x[2]), kind(x[3])
  PTX(mma("m16n8k32.row.col.s32.s8.u8.s32", wide, &a8, &b8, wide),
      "mma.sync.aligned.m16n8k32.row.col.s32.s8.u8.s32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
      : FOUR("+r", wide) : FOUR("r", a8.words), "r"(b8.words[0]), "r"(b8.words[1]));
  PTX(mma("m8n8k16.row.col.s32.s8.s8.s32", small, &a8, &b8, small),
      "mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0,%1}, {%2}, {%3}, {%0,%1};"
      : "+r"(small[0]), "+r"(small[1]) : "r"(a8.words[0]), "r"(b8.words[0]));
  PTX(mma("m16n8k8.row.col.f32.tf32.tf32.f32", &c32, &a32, &b32, &c32),
      "mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
      : FOUR("+f", c32.items) : FOUR("r", a32.words), "r"(b32.words[0]), "r"(b32.words[1]));
  PTX(mma("m16n8k8.row.col.f32.bf16.bf16.f32", &d32, &a16, &b16, &d32),
      "mma.sync.aligned.m16n8k8.row.col.f32.bf16.bf16.f32 {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"
      : FOUR("+f", d32.items) : "r"(a16.words[0]), "r"(a16.words[1]), "r"(b16.words[0]));
  for (int i = 0; i < 4; i++) {
    float *at = d + (group + (i < 2 ? 0 : 8)) * 8 + place * 2 + (i & 1);
    at[0] = wide[i], at[128] = small[i & 1], at[256] = c32.items[i], at[384] = d32.items[i];
  }
}

// Squares a matrix, which must be the same for all lanes.
__global__ void square(const __half *a, float *d, int shift, int lane_shift, int stride) {
  using namespace nvcuda::wmma;
  fragment<matrix_a, 16, 16, 16, __half, row_major> x;
  fragment<matrix_b, 16, 16, 16, __half, row_major> y;
  fragment<accumulator, 16, 16, 16, float> z;
  load_matrix_sync(x, a + shift + threadIdx.x % 2 * lane_shift, stride);
  load_matrix_sync(y, a, 16);
  fill_fragment(z, 0.0f);
  mma_sync(z, x, y, z);
  store_matrix_sync(d, z, 16, mem_col_major);
}

// A keeps ones, and row k of B is all k. The metadata that counts is in the second lane of each four.
__global__ void sparse(float *d, uint32_t metadata) {
  const int place = threadIdx.x % 4;
  Fragment<__half, 4> a, b;
  for (int i = 0; i < 4; i++) a.items[i] = 1.0f, b.items[i] = float(place * 2 + i % 2 + i / 2 * 8);
  float z[4] = {};
  metadata = place == 1 ? metadata : 0;
  PTX(mma_sparse("m16n8k16.row.col.f32.f16.f16.f32", z, &a, &b, z, metadata, 1),
      "mma.sp.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5}, {%6,%7}, {%0,%1,%2,%3}, %8, 1;"
      : FOUR("+f", z) : "r"(a.words[0]), "r"(a.words[1]), "r"(b.words[0]), "r"(b.words[1]), "r"(metadata));
  d[threadIdx.x] = z[0], d[32 + threadIdx.x] = z[2];
}

void test() {
  __half *a = managed<__half>(256), *b = managed<__half>(128);
  float *d = managed<float>(512);
  for (int i = 0; i < 256; i++) a[i] = float(left(i / 16, i % 16));
  for (int i = 0; i < 128; i++) b[i] = float(right(i / 8, i % 8));
  Mistakes wrong = {damaged("no-wait"), damaged("no-commit"), damaged("no-barrier"), damaged("copy-to-global"), damaged("global-row"),
                    4 * damaged("misaligned-copy") + 8 * damaged("copy-past-end"), 4 * damaged("misaligned-row"),
                    2 * damaged("misaligned-target"), 2 * damaged("misaligned-registers")};
  RUN(shape(1, 32 - damaged("short-warp")), staged, a, b, d, wrong);
  for (int i = 0; i < 128; i++) EXPECT(d[i] == product(i / 8, i % 8, 15));

  RUN(shape(1, 32), forms, d);
  for (int i = 0; i < 128; i++) {
    EXPECT(d[i] == product(i / 8, i % 8, 32) && d[128 + i] == product(i / 8 % 8, i % 8, 16));
    EXPECT(d[256 + i] == product(i / 8, i % 8, 8) && d[384 + i] == d[256 + i]);
  }

  RUN(shape(1, 32), square, a, d, 8 * damaged("misaligned-tile"), 16 * damaged("own-tiles"), 16 - 4 * damaged("odd-stride"));
  for (int i = 0; i < 256; i++) {
    int sum = 0;
    for (int k = 0; k < 16; k++) sum += left(i % 16, k) * left(k, i / 16);
    EXPECT(d[i] == sum);
  }

  // The upper rows keep 0 and 1 of each four, and the lower ones 2 and 3.
  RUN(shape(1, 32), sparse, d, 0xeeee4444u + damaged("repeated-position"));
  for (int lane = 0; lane < 32; lane++) EXPECT(d[lane] == 52 && d[32 + lane] == 68);
}
