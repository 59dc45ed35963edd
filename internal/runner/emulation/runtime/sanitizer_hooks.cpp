// The program is compiled with -fsanitize=alignment,bounds, whose checks call these. Supplying them
// here spares users the sanitizer's library, and lets the message name the thread. They are weak
// so that the library wins where it is linked statically.
#include "runtime.h"

namespace irls_emulation {

struct CheckedPlace {
  const char *file;
  uint32_t line, column;
};

struct AlignmentCheck {
  CheckedPlace place;
  const void *type;
  unsigned char log2_alignment;
};

extern "C" __attribute__((weak)) void __ubsan_handle_type_mismatch_v1_abort(void *data, void *address) {
  const AlignmentCheck &check = *(const AlignmentCheck *)data;
  size_t alignment = size_t(1) << check.log2_alignment;
  fail("misaligned access at %s:%u: the address is %zu bytes past a multiple of %zu", check.place.file,
       check.place.line, size_t(address) % alignment, alignment);
}

extern "C" __attribute__((weak)) void __ubsan_handle_out_of_bounds_abort(void *data, void *) {
  const CheckedPlace &place = *(const CheckedPlace *)data;
  fail("out of bounds: an array index at %s:%u", place.file, place.line);
}

} // namespace irls_emulation
