#include <stdio.h>

#define EXPECT(condition) \
  if (!(condition)) return printf("not so: %s\n", #condition), 0

extern "C" size_t supplied_workspace_size(float) { return 0; }

extern "C" cudaError_t supplied(float value, float *result, void *, cudaStream_t) {
  *result = value + 1;
  return cudaSuccess;
}

int main() {
  float host[32] = {0, 1, 2, 3, 4, 5, 6, 7, 8}, *device;
  void *workspace;
  cudaMalloc(&device, sizeof host);
  cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice);
  cudaMalloc(&workspace, centre_workspace_size(2, 4, 4));

  int64_t sizes[2], rows = 0;
  centre_result_sizes(2, 4, 4, sizes);
  EXPECT(sizes[0] == 2 && sizes[1] == 4);
  // Both tensors are one element off the alignment of a vector.
  EXPECT(centre(device + 1, 2, 4, device + 12, 4, device + 17, &rows, workspace, nullptr) == cudaSuccess);
  cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
  EXPECT(rows == 2 && host[16] == 0 && host[17] == -5 && host[24] == -4 && host[25] == 0);

  EXPECT(centre(nullptr, 0, 0, nullptr, 0, nullptr, &rows, nullptr, nullptr) == cudaSuccess);
  EXPECT(centre(device, -1, 4, device, 4, device + 16, &rows, workspace, nullptr) == cudaErrorInvalidValue);
  EXPECT(centre(device, 2, 4, device, 3, device + 16, &rows, workspace, nullptr) == cudaErrorInvalidValue);

  irls_memref_f32_1 view;
  EXPECT(column(device, 2, 5, 1, 41, true, __float2half_rn(0), &view, workspace, nullptr) == cudaSuccess);
  cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
  EXPECT(view.data == device && view.offset == 3 && view.sizes[0] == 2 && view.strides[0] == 5);
  EXPECT(host[3] == 42 && host[4] == 4 && host[8] == 42);

  cudaFree(workspace);
  cudaFree(device);
  printf("ok\n");
}
