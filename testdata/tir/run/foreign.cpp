
extern "C" int64_t widen(uint8_t x) { return x; }

extern "C" float maximum(float a, float b) { return a + b; }

extern "C" __host__ __device__ int32_t digits(int32_t a, int32_t b, int32_t c, int32_t d) { return 1000 * a + 100 * b + 10 * c + d; }

extern "C" int32_t sum_of_six(void *numbers) {
  int32_t sum = 0;
  for (int i = 0; i < 6; ++i) sum += static_cast<int32_t *>(numbers)[i];
  return sum;
}

extern "C" int32_t cudaAddOne(int32_t x) { return x + 1; }
extern "C" int32_t __add_one(int32_t x) { return x + 1; }
extern "C" int32_t stream(int32_t x) { return x + 1; }
