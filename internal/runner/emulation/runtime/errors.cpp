// Error codes, and the messages that say what a GPU would have done silently.
#include <stdarg.h>
#include <stdio.h>

#include "runtime.h"

namespace irls_emulation {

static cudaError_t last_error = cudaSuccess;

static void report(const char *format, va_list arguments) {
  fflush(stdout);
  fputs("irls emulation: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
}

int kernel_name_length(LaunchSite site) {
  int length = 0;
  for (int depth = 0; site.text[length] && (depth > 0 || site.text[length] != ','); length++) {
    char c = site.text[length];
    depth += (c == '<' || c == '(') - (c == '>' || c == ')');
  }
  return length;
}

void fail(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(format, arguments);
  va_end(arguments);
  if (thread_is_running())
    fprintf(stderr, "  in thread (%u,%u,%u) of block (%u,%u,%u)\n", threadIdx.x, threadIdx.y, threadIdx.z, blockIdx.x,
            blockIdx.y, blockIdx.z);
  if (const Launch *launch = running_launch())
    fprintf(stderr, "  in kernel %.*s, launched at line %d\n", kernel_name_length(launch->site), launch->site.text,
            launch->site.line);
  _Exit(EXIT_FAILURE);
}

cudaError_t refuse(cudaError_t error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(format, arguments);
  va_end(arguments);
  return last_error = error;
}

struct ErrorText {
  const char *name, *meaning;
};

static ErrorText describe(cudaError_t error) {
  switch (error) {
  case cudaSuccess: return {"cudaSuccess", "no error"};
  case cudaErrorInvalidValue: return {"cudaErrorInvalidValue", "invalid argument"};
  case cudaErrorMemoryAllocation: return {"cudaErrorMemoryAllocation", "out of memory"};
  case cudaErrorInvalidConfiguration: return {"cudaErrorInvalidConfiguration", "invalid launch shape"};
  case cudaErrorInsufficientDriver: return {"cudaErrorInsufficientDriver", "the driver is missing or too old"};
  case cudaErrorNoDevice: return {"cudaErrorNoDevice", "no GPU"};
  case cudaErrorInvalidDevice: return {"cudaErrorInvalidDevice", "no such GPU"};
  case cudaErrorIllegalAddress: return {"cudaErrorIllegalAddress", "a kernel touched an invalid address"};
  case cudaErrorLaunchOutOfResources: return {"cudaErrorLaunchOutOfResources", "the launch does not fit the GPU"};
  case cudaErrorAssert: return {"cudaErrorAssert", "an assertion failed in a kernel"};
  case cudaErrorLaunchFailure: return {"cudaErrorLaunchFailure", "a kernel failed"};
  case cudaErrorCooperativeLaunchTooLarge: return {"cudaErrorCooperativeLaunchTooLarge", "the blocks do not fit the GPU at once"};
  case cudaErrorNotSupported: return {"cudaErrorNotSupported", "not supported"};
  case cudaErrorUnknown: break;
  }
  return {"cudaErrorUnknown", "unknown error"};
}

} // namespace irls_emulation

using namespace irls_emulation;

cudaError_t cudaPeekAtLastError() { return last_error; }

cudaError_t cudaGetLastError() {
  cudaError_t error = last_error;
  last_error = cudaSuccess;
  return error;
}

const char *cudaGetErrorName(cudaError_t error) { return describe(error).name; }
const char *cudaGetErrorString(cudaError_t error) { return describe(error).meaning; }

[[noreturn]] void __trap(int line) { fail("trap at line %d", line); }
