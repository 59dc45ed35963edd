// Knows the C ABI only by its byte offsets, and links with three_ways.mlir and fields.mlir.
#include <assert.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef union { int64_t integer; double real; void *pointer; } Value;
typedef struct { _Alignas(8) unsigned char bytes[48]; } Tensor;
typedef int Packed(Value *, int *, int, Value *, int *, void *);

Packed sum_scaled, describe, pun, __tvm_main__;
int three_ways(double *, double *, double *, void *workspace, void *stream);
int checked_init(int32_t *, void *workspace, void *stream);
int irls_register_packed(const char *, Packed *);
const char *TVMGetLastError(void);

#define AT(type, tensor, offset) (((struct __attribute__((may_alias)) { type member; } *)&(tensor).bytes[offset])->member)

static int device_status;
int init_device(void) { return device_status; }

static Value seen[11];
static int seen_codes[11];

static int fields(Value *args, int *codes, int count, Value *ret, int *ret_code, void *resource) {
  assert(count == 11 && ret && *ret_code == 4 && !resource);
  memcpy(seen, args, sizeof seen);
  memcpy(seen_codes, codes, sizeof seen_codes);
  return 0;
}

#ifdef IRLS_USE_TVM_RUNTIME
// A runtime of our own, which knows only one name.
static _Thread_local const char *last_error = "";
static int lookups;
void TVMAPISetLastError(const char *text) { last_error = text; }
const char *TVMGetLastError(void) { return last_error; }
int TVMBackendGetFuncFromEnv(void *module, const char *name, void **function) {
  *function = &lookups;
  return ++lookups == 1 && strcmp(name, "fields") == 0 ? 0 : -1;
}
int TVMFuncCall(void *function, Value *args, int *codes, int count, Value *ret, int *ret_code) {
  return function == &lookups ? fields(args, codes, count, ret, ret_code, NULL) : -1;
}
#else
static int stale(Value *args, int *codes, int count, Value *ret, int *ret_code, void *resource) { return 0; }
#endif

static void *sees_an_error(void *unused) { return *TVMGetLastError() ? &seen : NULL; }

int main(void) {
  Tensor tensors[2] = {0};
  Value args[] = {{.pointer = tensors}}, ret;
  int codes[] = {7}, ret_code = 4;
  assert(describe(args, codes, 1, &ret, &ret_code, &ret) == 0);
  assert(AT(void *, tensors[1], 0) == args && AT(void *, tensors[1], 24) == codes && AT(void *, tensors[1], 32) == &ret);
  assert(AT(int32_t, tensors[1], 8) == 10 && AT(int32_t, tensors[1], 12) == 9 && AT(int32_t, tensors[1], 16) == -4);
  assert(AT(uint8_t, tensors[1], 20) == 205 && AT(uint8_t, tensors[1], 21) == 206 && AT(uint16_t, tensors[1], 22) == 60007);
  assert(AT(int64_t, tensors[1], 40) == -8);

  float data[] = {1, 2, 4};
  int64_t size = 3;
  AT(void *, tensors[0], 0) = data;
  AT(void *, tensors[0], 24) = &size;
#ifndef IRLS_USE_TVM_RUNTIME
  assert(__tvm_main__(args, codes, 1, &ret, &ret_code, NULL) == -1 && strstr(TVMGetLastError(), "fields"));
  irls_register_packed("fields", stale);
#endif
  assert(__tvm_main__(args, codes, 1, &ret, &ret_code, NULL) == 0 && ret.real == 14);
#ifndef IRLS_USE_TVM_RUNTIME
  irls_register_packed("fields", fields);
#endif
  assert(__tvm_main__(args, codes, 1, &ret, &ret_code, NULL) == 0);
  const int64_t want[] = {(intptr_t)&tensors[1], (intptr_t)args, (intptr_t)codes, (intptr_t)&ret, -4, 205, 206 - 256, 60007, -8, 9, 10};
  for (int i = 0; i < 11; ++i) assert(seen[i].integer == want[i] && seen_codes[i] == (i == 0 ? 7 : i < 4 ? 3 : 0));

  assert(sum_scaled(args, codes, 1, &ret, &ret_code, NULL) == -1 && strcmp(TVMGetLastError(), "sum_scaled takes 2 arguments") == 0);
  pthread_t other;
  void *saw;
  assert(pthread_create(&other, NULL, sees_an_error, NULL) == 0 && pthread_join(other, &saw) == 0 && !saw);

  assert(pun(NULL, NULL, 1, &ret, NULL, NULL) == 0x20002);

  double ways[3];
  assert(three_ways(&ways[0], &ways[1], &ways[2], NULL, NULL) == 0 && ways[0] == 5 && ways[1] == 5 && ways[2] == 5);
  int32_t status;
  assert(checked_init(&status, NULL, NULL) == 0 && status == 0);
  device_status = 3;
  assert(checked_init(&status, NULL, NULL) == 0 && status == -1);
  puts("ok");
}
