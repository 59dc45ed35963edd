// One-to-one maps of a box of points onto itself.
#pragma once

// Every other row runs backwards, so that neighbours in the order are neighbours in the box.
__device__ inline int2 swizzle_zshape(int x, int y, int columns) { return {x, x % 2 == 0 ? y : columns - 1 - y}; }

__device__ inline int2 swizzle_transpose(int x, int y) { return {y, x}; }

// Spreads each column over all the columns, and so over the banks of shared memory.
__device__ inline int2 swizzle_xor(int x, int y) { return {x, x ^ y}; }

// Rotates each row by its number, which spreads a column over the banks of shared memory.
__device__ inline int2 swizzle_cyclic(int x, int y, unsigned rows) { return {x, int((x + y) % rows)}; }

// From a lane's position in ldmatrix to its row and its pair of columns in an accumulator.
__device__ inline int2 swizzle_scatter(int x, int y, unsigned rows) { return {int((y * rows + x) / 4), x & 3}; }
