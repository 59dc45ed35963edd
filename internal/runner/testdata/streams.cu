// damage read-before-sync: host code touched managed memory (an allocation of 400 bytes) while GPU work was pending
// damage write-before-sync: a stream sync is missing
// damage copy-before-sync: wrong result
// damage read-device: host code touched device memory (an allocation of 400 bytes)
// damage host-argument: argument 1 of add, launched at line
// damage copy-direction: the destination of a copy of 400 bytes is host memory, but must be device memory
// damage copy-too-long: the source of a copy of 404 bytes is out of bounds
// damage no-memset: wrong result
// damage use-after-free: use after free: a kernel touched a freed allocation of 400 bytes
// damage double-free: cudaFree: the allocation was already freed
// damage free-inside: cudaFree: the pointer is not the start of an allocation
// damage too-large: cudaErrorMemoryAllocation (2)

__global__ void add(int *__restrict__ x, int amount) { x[threadIdx.x] += amount; }

void test() {
  cudaStream_t stream;
  CHECK(cudaStreamCreate(&stream));
  cudaLaunchConfig_t config = shape(1, 100);
  config.stream = stream;

  int *both = managed<int>(100);
  for (int i = 0; i < 100; i++) both[i] = i;
  for (int round = 1; round <= 3; round++) {
    CHECK(cudaLaunchKernelEx(&config, add, both, 1));
    if (round == 2 && damaged("write-before-sync")) both[0] = 0;
    if (round != 3 || !damaged("read-before-sync")) CHECK(cudaStreamSynchronize(stream));
    EXPECT(both[99] == 99 + round);
  }

  int *device, host[101] = {5};
  CHECK(cudaMallocAsync(&device, damaged("too-large") ? ~size_t(0) : 400, stream));
  if (!damaged("no-memset")) CHECK(cudaMemsetAsync(device, 0, 400, stream));
  CHECK(cudaMemcpyAsync(device, host, 4, cudaMemcpyHostToDevice, stream));
  host[0] = 1000; // The copy has already taken its value.
  CHECK(cudaLaunchKernelEx(&config, add, damaged("host-argument") ? host : device, 2));
  CHECK(cudaMemcpyAsync(host, device, damaged("copy-too-long") ? 404 : 400,
                        damaged("copy-direction") ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost, stream));
  if (!damaged("copy-before-sync")) CHECK(cudaStreamSynchronize(stream));
  EXPECT(host[0] == 7 && host[99] == 2);
  if (damaged("read-device")) EXPECT(device[0] == 7);

  CHECK(cudaLaunchKernelEx(&config, add, device, 1));
  CHECK(cudaMemcpy(host, device, 400, cudaMemcpyDefault));
  EXPECT(host[0] == 8);

  CHECK(cudaLaunchKernelEx(&config, add, device, 1));
  CHECK(cudaFreeAsync(device, stream));
  if (damaged("use-after-free")) CHECK(cudaLaunchKernelEx(&config, add, device, 1));
  CHECK(cudaFree(both + damaged("free-inside")));
  if (damaged("double-free")) CHECK(cudaFree(both));
  CHECK(cudaFree(nullptr));
  CHECK(cudaStreamDestroy(stream));
}
