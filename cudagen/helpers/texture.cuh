// Images of texels with four channels, whose rows are `pitch` bytes apart.
#pragma once
#include <stdint.h>

#include "vector.cuh"

template <typename T> cudaError_t allocate_texture(T **data, int64_t *pitch, int64_t width, int64_t height) {
  if (double(width) * (double(height) + 1) > 1e17) return cudaErrorMemoryAllocation;
  size_t row_bytes = 0;
  const cudaError_t status = cudaMallocPitch(data, &row_bytes, width * 4 * sizeof(T), height);
  *pitch = row_bytes;
  return status;
}

// Gives zeros outside the image.
template <typename T>
__device__ void load_texel(const T *data, int64_t pitch, int64_t width, int64_t height, int64_t x, int64_t y, T *channels) {
  Vec<T, 4> texel = {};
  if (0 <= x && x < width && 0 <= y && y < height)
    load_vec(texel, reinterpret_cast<const T *>(reinterpret_cast<const char *>(data) + y * pitch) + x * 4);
#pragma unroll
  for (int k = 0; k < 4; ++k) channels[k] = texel[k];
}

// Does nothing outside the image.
template <typename T>
__device__ void store_texel(T *data, int64_t pitch, int64_t width, int64_t height, int64_t x, int64_t y, const T *channels) {
  const Vec<T, 4> texel = {{channels[0], channels[1], channels[2], channels[3]}};
  if (0 <= x && x < width && 0 <= y && y < height)
    store_vec(reinterpret_cast<T *>(reinterpret_cast<char *>(data) + y * pitch) + x * 4, texel);
}
