// damage stale-static: wrong result
// damage stale-template: wrong result
// damage stale-dynamic: wrong result
// damage past-array: out of bounds: an array index at program.cu:
// damage past-arena: an access past the 65536 bytes of dynamic shared memory
// damage no-opt-in: with 65536 bytes of dynamic shared memory: its limit is 49152
// damage over-limit: 204800 bytes of shared memory is over the limit of 166912 on sm_80

// Each kernel counts its threads in shared memory, then clears the count. A block that does not
// clear it first would get by on what the last block left.
__device__ __forceinline__ void count_threads(float &count, float *out, bool clear_first) {
  if (threadIdx.x == 0 && clear_first) count = 0;
  __syncthreads();
  atomicAdd(&count, 1.0f);
  __syncthreads();
  if (threadIdx.x == 0) {
    out[blockIdx.x] = count;
    count = 0;
  }
}

static __global__ void in_array(float *out, int slot, bool clear) {
  __shared__ float counts[8];
  if (threadIdx.x == 0 && slot > 7) counts[slot] = 0;
  count_threads(counts[slot], out, clear || blockIdx.x != 0);
}

template <class T, int N> __global__ void in_template(float *out, bool clear) {
  __shared__ __align__(16) T counts[N];
  count_threads(counts[N - 1], out, clear || blockIdx.x != 0);
}

template <class T> static __global__ void in_arena(float *out, int slot, bool clear) {
  extern __shared__ __align__(16) unsigned char shared_arena[];
  count_threads(reinterpret_cast<T *>(shared_arena + 16)[slot], out, clear || blockIdx.x != 0);
}

void test() {
  float *out = managed<float>(4);
  RUN(shape(4, 48), in_array, out, 7 + damaged("past-array"), !damaged("stale-static"));
  for (int i = 0; i < 4; i++) EXPECT(out[i] == 48);
  RUN(shape(4, 49), in_template<float, 100>, out, !damaged("stale-template"));
  for (int i = 0; i < 4; i++) EXPECT(out[i] == 49);

  if (!damaged("no-opt-in"))
    CHECK(cudaFuncSetAttribute(in_arena<float>, cudaFuncAttributeMaxDynamicSharedMemorySize,
                               damaged("over-limit") ? 204800 : 65536));
  RUN(shape(4, 50, 65536), in_arena<float>, out, 16379 + damaged("past-arena"), !damaged("stale-dynamic"));
  for (int i = 0; i < 4; i++) EXPECT(out[i] == 50);
}
