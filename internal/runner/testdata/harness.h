// Comes before each program here. Run bare, a program is right and prints "ok". Run with the name
// from one of its `// damage NAME: MESSAGE` lines, it makes that mistake and must fail with MESSAGE.
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *chosen_damage = "";
inline bool damaged(const char *name) { return strcmp(name, chosen_damage) == 0; }

#define CHECK(call)                                                            \
  do {                                                                         \
    if (cudaError_t error = (call)) {                                          \
      fprintf(stderr, "%s (%d)\n", cudaGetErrorName(error), int(error));       \
      exit(1);                                                                 \
    }                                                                          \
  } while (0)

#define EXPECT(condition)                                                      \
  do {                                                                         \
    if (!(condition)) {                                                        \
      fprintf(stderr, "wrong result at line %d: %s\n", __LINE__, #condition);  \
      exit(1);                                                                 \
    }                                                                          \
  } while (0)

inline cudaLaunchConfig_t shape(dim3 grid, dim3 block, size_t shared_bytes = 0) {
  cudaLaunchConfig_t config = {};
  config.gridDim = grid;
  config.blockDim = block;
  config.dynamicSmemBytes = shared_bytes;
  return config;
}

#define LAUNCH(launch_shape, ...)                       \
  do {                                                  \
    cudaLaunchConfig_t config = launch_shape;           \
    CHECK(cudaLaunchKernelEx(&config, __VA_ARGS__));    \
  } while (0)

#define RUN(launch_shape, ...)          \
  do {                                  \
    LAUNCH(launch_shape, __VA_ARGS__);  \
    CHECK(cudaDeviceSynchronize());     \
  } while (0)

template <class T> T *managed(size_t count) {
  T *data;
  CHECK(cudaMallocManaged(&data, count * sizeof(T)));
  return data;
}

void test();

int main(int argc, char **argv) {
  if (argc > 1) chosen_damage = argv[1];
  test();
  puts("ok");
}
