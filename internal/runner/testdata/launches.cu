// damage empty-grid: grid=0,1,1 block=1,1,1: the grid is empty
// damage tall-grid: 65535 in y and z
// damage large-block: a block has at most 1024 threads
// damage deep-block: cudaErrorInvalidConfiguration (9)
// damage block-order: wrong result
// damage trap: in thread (3,0,0) of block (1,0,0)
// damage recursion: a thread used more local memory than a GPU has for it

__global__ void count_visits(int *visits) {
  unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  atomicAdd(&visits[block * blockDim.x * blockDim.y * blockDim.z + thread], 1);
}

// One block adds up what all have written: the last to finish, or else the highest-numbered.
__global__ void finish_last(volatile int *slots, unsigned *tickets, int *total, bool by_ticket) {
  slots[blockIdx.x] = blockIdx.x;
  __threadfence();
  unsigned rank = by_ticket ? atomicInc(tickets, gridDim.x - 1) : blockIdx.x;
  if (rank != gridDim.x - 1) return;
  *total = 0;
  for (unsigned i = 0; i < gridDim.x; i++) *total += slots[i];
}

__device__ int descend(int depth) {
  volatile int frame[64];
  frame[0] = depth;
  return depth ? descend(depth - 1) + frame[0] : 0;
}

__global__ void misbehave(int *out, bool trap, int depth) {
  if (trap && blockIdx.x == 1 && threadIdx.x == 3) __trap();
  *out = descend(depth);
}

void test() {
  const int threads = 6 * 5 * 4 * 7 * 3 * 2;
  int *visits = managed<int>(threads);
  CHECK(cudaMemset(visits, 0, threads * sizeof(int)));
  if (damaged("empty-grid")) RUN(shape(0, 1), count_visits, visits);
  if (damaged("tall-grid")) RUN(shape(dim3(1, 65536), 1), count_visits, visits);
  if (damaged("large-block")) RUN(shape(1, dim3(33, 32)), count_visits, visits);
  if (damaged("deep-block")) RUN(shape(1, dim3(1, 1, 65)), count_visits, visits);
  RUN(shape(dim3(6, 5, 4), dim3(7, 3, 2)), count_visits, visits);
  for (int i = 0; i < threads; i++) EXPECT(visits[i] == 1);

  cudaLaunchConfig_t empty = shape(0, 1);
  cudaError_t refusal = cudaLaunchKernelEx(&empty, count_visits, visits);
  EXPECT(refusal != cudaSuccess && cudaPeekAtLastError() == refusal && cudaGetLastError() == refusal);
  EXPECT(cudaGetLastError() == cudaSuccess && strcmp(cudaGetErrorString(cudaSuccess), "no error") == 0);

  unsigned *tickets = managed<unsigned>(1);
  int *total = managed<int>(1);
  *tickets = 0;
  for (int blocks = 2; blocks < 6; blocks++) {
    RUN(shape(blocks, 1), finish_last, managed<int>(blocks), tickets, total, blocks > 2 || !damaged("block-order"));
    EXPECT(*total == blocks * (blocks - 1) / 2 && *tickets == 0);
  }

  RUN(shape(2, 8), misbehave, total, damaged("trap"), damaged("recursion") ? 1 << 20 : 2);
  EXPECT(*total == 3);
}
