// The part of TVM's C runtime that packed functions need. All the files of a program share one copy.
#pragma once
#include <atomic>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The types of DLPack and of TVM's C API, unless their own headers came first.
#ifndef IRLS_TVM_TYPES
#define IRLS_TVM_TYPES
#ifndef DLPACK_DLPACK_H_
enum { kDLCPU = 1, kDLCUDA = 2, kDLCUDAHost = 3, kDLCUDAManaged = 13 };
enum { kDLInt, kDLUInt, kDLFloat, kDLOpaqueHandle, kDLBfloat };
typedef int32_t DLDeviceType;
typedef struct { DLDeviceType device_type; int32_t device_id; } DLDevice;
typedef struct { uint8_t code, bits; uint16_t lanes; } DLDataType;
typedef struct DLTensor {
  void *data;
  DLDevice device;
  int32_t ndim;
  DLDataType dtype;
  int64_t *shape, *strides;  // null strides mean row-major without gaps
  uint64_t byte_offset;
} DLTensor;
#endif
#ifndef TVM_RUNTIME_C_RUNTIME_API_H_
enum {
  kTVMArgInt = 0, kTVMArgFloat = 2, kTVMOpaqueHandle, kTVMNullptr, kTVMDataType, kDLDevice, kTVMDLTensorHandle,
  kTVMObjectHandle, kTVMModuleHandle, kTVMPackedFuncHandle, kTVMStr, kTVMBytes, kTVMNDArrayHandle, kTVMObjectRValueRefArg
};
typedef union {
  int64_t v_int64;
  double v_float64;
  void *v_handle;
  const char *v_str;
  DLDataType v_type;
  DLDevice v_device;
} TVMValue;
#endif
typedef int (*irls_packed_function)(TVMValue *args, int *codes, int count, TVMValue *ret, int *ret_code, void *resource);
#endif

// Those that return an int give 0 on success. A program that defines IRLS_USE_TVM_RUNTIME brings its own last four.
#ifdef __cplusplus
extern "C" {
#endif
int irls_register_packed(const char *name, irls_packed_function function);
void TVMAPISetLastError(const char *text);
const char *TVMGetLastError(void);
int TVMBackendGetFuncFromEnv(void *module, const char *name, void **function);
int TVMFuncCall(void *function, TVMValue *args, int *codes, int count, TVMValue *ret, int *ret_code);
#ifdef __cplusplus
}
#endif

#ifdef _MSC_VER
#define IRLS_ONE_PER_PROGRAM(result) extern "C" inline result
#else
#define IRLS_ONE_PER_PROGRAM(result) extern "C" __attribute__((weak)) result
#endif

inline char *duplicate_text(const char *text) {
  void *copy = malloc(strlen(text) + 1);
  return static_cast<char *>(copy ? memcpy(copy, text, strlen(text) + 1) : nullptr);
}

#ifndef IRLS_USE_TVM_RUNTIME
struct LastError {
  char *text = nullptr;
  ~LastError() { free(text); }
  static LastError &of_this_thread() {
#ifdef IRLS_EMULATION  // which has one thread, and takes what is thread_local for shared memory
    static LastError error;
#else
    static thread_local LastError error;
#endif
    return error;
  }
};
IRLS_ONE_PER_PROGRAM(void) TVMAPISetLastError(const char *text) {
  char *copy = text ? duplicate_text(text) : nullptr;  // first, since text may be the old error
  free(LastError::of_this_thread().text);
  LastError::of_this_thread().text = copy;
}
IRLS_ONE_PER_PROGRAM(const char *) TVMGetLastError(void) {
  const char *text = LastError::of_this_thread().text;
  return text ? text : "";
}
#endif

template <typename... Args> void format_last_error(const char *format, Args... args) {
  char text[512];
  snprintf(text, sizeof text, format, args...);
  TVMAPISetLastError(text);
}

// The name table. An entry lasts for good, so a caller may keep it, and sees the function that replaces another.
struct PackedEntry {
  const char *name;
  std::atomic<irls_packed_function> function;
  PackedEntry *next;
  static std::atomic<PackedEntry *> &newest() {
    static std::atomic<PackedEntry *> entry{nullptr};
    return entry;
  }
  static PackedEntry *find(const char *name) {
    PackedEntry *entry = newest();
    while (entry && strcmp(entry->name, name) != 0) entry = entry->next;
    return entry;
  }
};

IRLS_ONE_PER_PROGRAM(int) irls_register_packed(const char *name, irls_packed_function function) {
  if (!name || !function) return -1;
  if (PackedEntry *entry = PackedEntry::find(name)) {
    entry->function = function;
    return 0;
  }
  const char *own_name = duplicate_text(name);
  if (!own_name) return -1;
  PackedEntry *entry = new PackedEntry{own_name, {function}, PackedEntry::newest()};
  while (!PackedEntry::newest().compare_exchange_weak(entry->next, entry)) {}
  return 0;
}

#ifndef IRLS_USE_TVM_RUNTIME
IRLS_ONE_PER_PROGRAM(int) TVMBackendGetFuncFromEnv(void *, const char *name, void **function) {
  *function = PackedEntry::find(name);
  if (*function) return 0;
  format_last_error("no packed function is registered as %s", name);
  return -1;
}
IRLS_ONE_PER_PROGRAM(int) TVMFuncCall(void *function, TVMValue *args, int *codes, int count, TVMValue *ret, int *ret_code) {
  return static_cast<PackedEntry *>(function)->function.load()(args, codes, count, ret, ret_code, nullptr);
}
#endif
