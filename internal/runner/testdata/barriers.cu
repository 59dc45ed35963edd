// damage gather: wrong result
// damage publish: wrong result
// damage reuse: wrong result
// damage neighbour: wrong result
// damage early-exit: divergent barrier: 40 of 64 threads wait at line
// damage two-barriers: divergent barrier: this thread waits at line

// Each round, warp 0 adds up the warps' sums and tells the block. Each barrier can be left out.
__global__ void __launch_bounds__(1024) block_sums(float *out, int rounds, bool gather, bool publish) {
  __shared__ float partial[32], total;
  float seen = 0;
  for (int round = 1; round <= rounds; round++) {
    float sum = round;
    for (int distance = 16; distance > 0; distance /= 2) sum += __shfl_xor_sync(~0u, sum, distance);
    if (threadIdx.x % 32 == 0) partial[threadIdx.x / 32] = sum;
    if (gather) __syncthreads();
    if (threadIdx.x == 0) {
      total = 0;
      for (unsigned warp = 0; warp < blockDim.x / 32; warp++) total += partial[warp];
    }
    if (publish) __syncthreads();
    seen += total;
  }
  out[threadIdx.x] = seen;
}

__global__ void reverse_twice(int *out, bool before_reuse) {
  __shared__ int tile[64];
  int value = threadIdx.x;
  for (int round = 0; round < 2; round++) {
    tile[threadIdx.x] = value;
    __syncthreads();
    value = tile[63 - threadIdx.x] + 1;
    if (before_reuse) __syncthreads();
  }
  out[threadIdx.x] = value;
}

__global__ void rotate_within_warp(int *out, bool sync) {
  __shared__ int tile[20];
  tile[threadIdx.x] = threadIdx.x;
  if (sync) __syncwarp();
  out[threadIdx.x] = threadIdx.x ? tile[threadIdx.x - 1] : -1;
}

__global__ void diverge(bool exit_early, bool split) {
  if (exit_early && threadIdx.x >= 40) return;
  if (split && threadIdx.x % 2) __syncthreads();
  else __syncthreads();
}

__global__ void vote(int *out) {
  out[0] = __syncthreads_count(threadIdx.x < 5);
  out[1] = __syncthreads_and(threadIdx.x < 5);
  out[2] = __syncthreads_or(threadIdx.x < 5);
}

void test() {
  float *sums = managed<float>(1024);
  RUN(shape(1, 64), block_sums, sums, 1, !damaged("gather"), !damaged("publish"));
  for (int i = 0; i < 64; i++) EXPECT(sums[i] == 64);
  RUN(shape(3, 1024), block_sums, sums, 4, true, true);
  for (int i = 0; i < 1024; i++) EXPECT(sums[i] == 10240);

  int *out = managed<int>(64);
  RUN(shape(1, 64), reverse_twice, out, !damaged("reuse"));
  for (int i = 0; i < 64; i++) EXPECT(out[i] == i + 2);
  RUN(shape(1, 20), rotate_within_warp, out, !damaged("neighbour"));
  for (int i = 0; i < 20; i++) EXPECT(out[i] == i - 1);
  RUN(shape(1, 64), diverge, damaged("early-exit"), damaged("two-barriers"));
  RUN(shape(2, 70), vote, out);
  EXPECT(out[0] == 5 && !out[1] && out[2]);
}
