// Calls the packed function in saxpy.mlir, by its symbol and by its name:
//
//   irls emit saxpy.mlir -o saxpy.cu --header saxpy.h
//   nvcc -arch=sm_80 saxpy.cu main.c -o saxpy && ./saxpy
#include <stdio.h>

#include "saxpy.h"

static DLTensor on_gpu(const float *values, int64_t *size) {
  DLTensor tensor = {NULL, {kDLCUDA, 0}, 1, {kDLFloat, 32, 1}, size, NULL, 0};
  cudaMalloc(&tensor.data, *size * sizeof(float));
  cudaMemcpy(tensor.data, values, *size * sizeof(float), cudaMemcpyHostToDevice);
  return tensor;
}

int main(void) {
  int64_t size = 4;
  float x_values[] = {1, 2, 3, 4}, y_values[] = {10, 20, 30, 40};
  DLTensor x = on_gpu(x_values, &size), y = on_gpu(y_values, &size);

  TVMValue args[3], ret;
  int codes[] = {kTVMArgFloat, kTVMDLTensorHandle, kTVMDLTensorHandle}, ret_code = kTVMNullptr;
  args[0].v_float64 = 0.5;
  args[1].v_handle = &x;
  args[2].v_handle = &y;
  if (saxpy(args, codes, 3, &ret, &ret_code, NULL) != 0) {
    fprintf(stderr, "%s\n", TVMGetLastError());
    return 1;
  }
  cudaMemcpy(y_values, y.data, sizeof y_values, cudaMemcpyDeviceToHost);
  printf("%d elements: %g %g %g %g\n", (int)ret.v_int64, y_values[0], y_values[1], y_values[2], y_values[3]);

  // The name table has it too. This call breaks one of its rules.
  void *by_name;
  y.dtype.bits = 64;
  if (TVMBackendGetFuncFromEnv(NULL, "saxpy", &by_name) != 0 || TVMFuncCall(by_name, args, codes, 3, &ret, &ret_code) != 0)
    printf("failed: %s\n", TVMGetLastError());

  cudaFree(x.data);
  cudaFree(y.data);
  return 0;
}
