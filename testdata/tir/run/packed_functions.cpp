
static void *noted[3];

static int note(TVMValue *args, int *, int count, TVMValue *, int *, void *) {
  for (int i = 0; i < count; ++i) noted[i] = static_cast<DLTensor *>(args[i].v_handle)->data;
  return 0;
}

struct Thrown : std::exception {
  const char *what() const noexcept override { return "thrown"; }
};

static int throws(TVMValue *, int *, int, TVMValue *, int *, void *) { throw Thrown(); }

[[maybe_unused]] static const int registered = irls_register_packed("note", note) + irls_register_packed("throws", throws);

// Only an allocation that is still there can be freed.
static void report(int status, const char *error) {
  int left = 0;
  for (void *memory : noted) left += cudaFree(memory) == cudaSuccess;
  printf("%d %d %d\n", status, strcmp(TVMGetLastError(), error) == 0, left);
}

extern "C" int drive(TVMValue *, int *, int, TVMValue *, int *, void *) {
  const char *errors[] = {"", "no packed function is registered as missing", "gave up",
                          "factorial returned a value with type code 0, and not a float", "thrown", ""};
  void *by_name;
  if (TVMBackendGetFuncFromEnv(nullptr, "fragile.packed", &by_name) != 0) return -1;
  for (int how = 0; how < 6; ++how) {
    TVMAPISetLastError("");
    report(TVMFuncCall(by_name, nullptr, nullptr, how, nullptr, nullptr), errors[how]);
  }
  int32_t result;
  TVMAPISetLastError("");
  try {
    report(fragile(1, &result, nullptr, nullptr), errors[1]);
  } catch (const std::runtime_error &thrown) {
    printf("throws ");
    report(strcmp(thrown.what(), errors[1]), errors[1]);
  }

  TVMValue kept;
  printf("%d\n", hand_over(nullptr, nullptr, 0, &kept, nullptr, nullptr));
  printf("%d\n", cudaFree(kept.v_handle));

  float values[] = {1, 2, 3, 4}, *on_device;
  printf("%d\n", count_up(nullptr, nullptr, 0, nullptr, nullptr, values));
  for (float value : values) printf("%g\n", value);
  const int refused = add_count(nullptr, nullptr, 4, nullptr, nullptr, values);
  printf("%d %d\n", refused, strstr(TVMGetLastError(), "a kernel needs data") != nullptr);

  cudaMalloc(&on_device, sizeof values);
  for (float &value : values) --value;
  cudaMemcpy(on_device, values, sizeof values, cudaMemcpyHostToDevice);
  printf("%d\n", count_up(nullptr, nullptr, 0, nullptr, nullptr, on_device));
  printf("%d\n", add_count(nullptr, nullptr, 4, nullptr, nullptr, on_device));
  cudaMemcpy(values, on_device, sizeof values, cudaMemcpyDeviceToHost);
  for (float value : values) printf("%g\n", value);
  return cudaFree(on_device);
}
