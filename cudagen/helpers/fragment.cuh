// Moving the operands of a product between memory and the registers of a warp.
#pragma once
#include <stdint.h>

#include "vector.cuh"
#include "warp.cuh"

// Where a lane's part of A, B or C lies, in the order that mma takes it. The matrix is made of tiles of
// 8 lines, which are rows, or for B columns. Lanes 4i to 4i+3 each hold a run of line i of every tile.
template <char kRole, int kRows, int kCols, typename T> struct FragmentLayout {
  static constexpr int kRun = kRole == 'C' ? 2 : sizeof(T) < 4 ? 4 / sizeof(T) : 1;
  static constexpr int kTiles = kRows * kCols / 32 / kRun;
  static constexpr int kTilesAlong = (kRole == 'B' ? kRows : kCols) / 4 / kRun;
  static constexpr int kStacked = kRole != 'B' && kRows % 16 == 0 ? 2 : 1;
  int across, along;  // the strides from line to line, and within one
  __device__ FragmentLayout(int row_stride, int col_stride)
      : across(kRole == 'B' ? col_stride : row_stride), along(kRole == 'B' ? row_stride : col_stride) {}
  __device__ int start() const { return lane_id() / 4 * across + lane_id() % 4 * kRun * along; }
  __device__ int offset(int tile) const {
    const int band = tile / kStacked / kTilesAlong * kStacked + tile % kStacked;
    return band * 8 * across + tile / kStacked % kTilesAlong * 4 * kRun * along;
  }
  // Whether one instruction can move a run.
  __device__ bool packed(const T *buffer, bool aligned_buffer, int64_t at) const {
    return along == 1 && across % kRun == 0 && at % kRun == 0 && (aligned_buffer || uintptr_t(buffer) % (kRun * sizeof(T)) == 0);
  }
};

// Loads the matrix that starts at buffer[at]. kAligned says that the buffer is aligned to 16 bytes.
template <char kRole, int kRows, int kCols, bool kAligned = false, typename T>
__device__ __forceinline__ void load_fragment(T *fragment, const T *buffer, int64_t at, int row_stride, int col_stride) {
  using Layout = FragmentLayout<kRole, kRows, kCols, T>;
  const Layout layout(row_stride, col_stride);
  const T *const first = buffer + at + layout.start();
  Vec<T, Layout::kRun> runs[Layout::kTiles];
  if (layout.packed(buffer, kAligned, at)) {
#pragma unroll
    for (int tile = 0; tile < Layout::kTiles; ++tile) load_vec(runs[tile], first + layout.offset(tile));
  } else {
#pragma unroll
    for (int i = 0; i < Layout::kTiles * Layout::kRun; ++i)
      runs[i / Layout::kRun][i % Layout::kRun] = first[layout.offset(i / Layout::kRun) + i % Layout::kRun * layout.along];
  }
#pragma unroll
  for (int i = 0; i < Layout::kTiles * Layout::kRun; ++i) fragment[i] = runs[i / Layout::kRun][i % Layout::kRun];
}

// The warp stores as one: after all its earlier accesses, and before all its later ones.
template <char kRole, int kRows, int kCols, bool kAligned = false, typename T>
__device__ __forceinline__ void store_fragment(const T *fragment, T *buffer, int64_t at, int row_stride, int col_stride) {
  using Layout = FragmentLayout<kRole, kRows, kCols, T>;
  const Layout layout(row_stride, col_stride);
  T *const first = buffer + at + layout.start();
  __syncwarp();
#pragma unroll
  for (int tile = 0; tile < Layout::kTiles; ++tile) {
    const Vec<T, 2> run = {{fragment[2 * tile], fragment[2 * tile + 1]}};
    if (layout.packed(buffer, kAligned, at)) {
      store_vec(first + layout.offset(tile), run);
    } else {
      first[layout.offset(tile)] = run.lanes[0];
      first[layout.offset(tile) + layout.along] = run.lanes[1];
    }
  }
  __syncwarp();
}
