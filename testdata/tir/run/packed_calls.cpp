
double __tvm_param__bias[] = {0.5, 0.75};

static void show_floats(const DLTensor &t, int axis, int64_t at, int64_t compact_stride) {
  if (axis == t.ndim) {
    printf(" %g", reinterpret_cast<const float *>(static_cast<const char *>(t.data) + t.byte_offset)[at]);
    return;
  }
  compact_stride /= t.shape[axis];
  for (int64_t i = 0; i < t.shape[axis]; ++i) show_floats(t, axis + 1, at + i * (t.strides ? t.strides[axis] : compact_stride), compact_stride);
}

static void show_tensor(const DLTensor &t) {
  printf(" %d %d, %d %d %d,", t.device.device_type, t.device.device_id, t.dtype.code, t.dtype.bits, t.dtype.lanes);
  int64_t elements = 1;
  for (int i = 0; i < t.ndim; ++i) printf(" %d", int(t.shape[i])), elements *= t.shape[i];
  for (int i = 0; t.strides && i < t.ndim; ++i) printf(" %d", int(t.strides[i]));
  printf(", %d,", int(t.byte_offset));
  if (t.device.device_type != 2 && t.dtype.code == 2) show_floats(t, 0, 0, elements);
}

extern "C" int show(TVMValue *args, int *codes, int count, TVMValue *, int *, void *resource) {
  for (int i = 0; i < count; ++i) {
    printf(" %d:", codes[i]);
    if (codes[i] == 0 || codes[i] == 3) printf("%lld", (long long)args[i].v_int64);
    if (codes[i] == 2) printf("%g", args[i].v_float64);
    if (codes[i] == 7) show_tensor(*static_cast<DLTensor *>(args[i].v_handle));
    if (codes[i] == 11) printf("%d", int(strlen(args[i].v_str)));
  }
  puts(resource ? " resource 1" : "");
  return 0;
}

extern "C" int echo(TVMValue *args, int *codes, int count, TVMValue *ret, int *ret_code, void *) {
  if (count > 0) *ret = args[0], *ret_code = codes[0];
  return 0;
}

// No function of the source could have this name.
extern "C" int __tvm_seven(TVMValue *, int *, int, TVMValue *, int *ret_code, void *) {
  *ret_code = 7;
  return 0;
}

static int next_context(TVMValue *, int *, int, TVMValue *ret, int *ret_code, void *) {
  static int calls;
  ret->v_int64 = ++calls, *ret_code = 3;
  return 0;
}

static __global__ void negate(float *x) { x[threadIdx.x] = -x[threadIdx.x]; }

extern "C" int negate_later(TVMValue *args, int *, int, TVMValue *, int *, void *) {
  const DLTensor &t = *static_cast<DLTensor *>(args[0].v_handle);
  return launch(negate, {1}, {t.shape[0] * t.shape[1]}, nullptr, static_cast<float *>(t.data)) == cudaSuccess ? 0 : -1;
}

[[maybe_unused]] static const int registered =
    irls_register_packed("show", show) + irls_register_packed("show \"all\"\n*/", show) + irls_register_packed("next_context", next_context);
