// The limits are some ten times what is needed, and far below what a system call per thread, or a
// visit to every allocation at each sync, would take.
#include <time.h>

__global__ void increment(int *x, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) x[i]++;
}

static double seconds_since(clock_t start) { return double(clock() - start) / CLOCKS_PER_SEC; }

void test() {
  const int million = 1 << 20;
  int *x = managed<int>(million);
  CHECK(cudaMemsetAsync(x, 0, million * sizeof(int)));
  clock_t start = clock();
  RUN(shape(million / 256, 256), increment, x, million);
  EXPECT(seconds_since(start) < 0.5);
  for (int i = 0; i < million; i++) EXPECT(x[i] == 1);

  const int live = 10000; // more than may be accessible at once
  static int *counters[live];
  start = clock();
  for (int i = 0; i < live; i++) *(counters[i] = managed<int>(1)) = i;
  for (int i = 0; i < live; i++) {
    RUN(shape(1, 32), increment, counters[i], 1);
    EXPECT(*counters[i] == i + 1);
  }
  EXPECT(seconds_since(start) < 10);
}
