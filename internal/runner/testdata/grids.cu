// damage ordinary-launch: only a cooperative launch runs its blocks together
// damage absent-block: endless wait: this thread sleeps at line
// damage too-large: cudaErrorCooperativeLaunchTooLarge (720)
// damage one-barrier: wrong result

// The counter only grows, so each barrier waits for a higher count.
__device__ void meet(unsigned *counter, unsigned &expected) {
  expected += gridDim.x;
  __threadfence();
  __syncthreads();
  if (threadIdx.x == 0) {
    atomicInc(counter, ~0u);
    while (*(volatile unsigned *)counter < expected) __nanosleep(20);
    __threadfence();
  }
  __syncthreads();
}

// Each block hands its number on to the next, three times, and keeps a copy in both kinds of shared memory.
__global__ void hand_on(int *slots, int *out, unsigned *counter, bool absent, bool second_barrier) {
  extern __shared__ __align__(16) unsigned char shared_arena[];
  __shared__ int fixed;
  int &dynamic = *reinterpret_cast<int *>(shared_arena);
  if (absent && blockIdx.x == 1) return;
  unsigned expected = 0;
  int held = blockIdx.x;
  if (threadIdx.x == 1) fixed = dynamic = held;
  for (int step = 0; step < 3; step++) {
    if (threadIdx.x == 0) slots[(blockIdx.x + 1) % gridDim.x] = held;
    meet(counter, expected);
    held = __ldcg(&slots[blockIdx.x]);
    if (second_barrier) meet(counter, expected);
  }
  if (threadIdx.x == 2) out[blockIdx.x] = held + 1000 * (fixed + dynamic);
}

// One lane sleeps while the rest of its warp waits at a shuffle, until another warp raises the flag.
__global__ void await_warp(volatile int *flag, int *out) {
  int seen = 0;
  if (threadIdx.x == 40) {
    __nanosleep(100);
    flag[blockIdx.x] = 7;
  }
  if (threadIdx.x == 3)
    while (!(seen = flag[blockIdx.x])) __nanosleep(20);
  seen = __shfl_sync(~0u, seen, 3);
  if (threadIdx.x == 9) out[blockIdx.x] = seen;
}

void test() {
  int device, multiprocessors, resident;
  CHECK(cudaGetDevice(&device));
  CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device));
  CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, hand_on, 40, 4));
  const int blocks = multiprocessors * resident + damaged("too-large");
  EXPECT(blocks > 3);

  int *slots = managed<int>(blocks), *out = managed<int>(blocks);
  unsigned *counter = managed<unsigned>(1);
  *counter = 0;
  cudaLaunchAttribute cooperative = {};
  cooperative.id = cudaLaunchAttributeCooperative;
  cooperative.val.cooperative = !damaged("ordinary-launch");
  cudaLaunchConfig_t together = shape(blocks, 40, 4);
  together.attrs = &cooperative;
  together.numAttrs = 1;
  RUN(together, hand_on, slots, out, counter, damaged("absent-block"), !damaged("one-barrier"));
  for (int i = 0; i < blocks; i++) EXPECT(out[i] == (i + blocks - 3) % blocks + 2000 * i);

  slots[0] = slots[1] = 0;
  RUN(shape(2, 64), await_warp, slots, out);
  EXPECT(out[0] == 7 && out[1] == 7);
}
