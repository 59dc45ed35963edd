// Copies from global to shared memory. One spoils its target at once, and lands at the last moment.
#include <string.h>

#include "../runtime/block.h"
#include "emulation/ptx.h"

namespace irls_emulation {

struct AsyncCopy {
  char *target;
  const char *source;
  int bytes, source_bytes;
  uint64_t group;
};

static Thread &copying_thread(const char *instruction, int line) {
  require_architecture(80, instruction, line);
  return running_thread(instruction, line);
}

// Even a source that is not read must be a valid address.
static void check_source(const char *source, int bytes, int line) {
  if (is_shared(source, 1) || is_local(source)) fail("cp.async at line %d has a source that is not in global memory", line);
  const Allocation *allocation = allocation_near(source);
  if (allocation && (source < allocation->data || source + bytes > allocation->data + allocation->bytes))
    fail("out of bounds: cp.async at line %d reads %d bytes at byte %td of an allocation of %zu", line, bytes,
         source - allocation->data, allocation->bytes);
}

void cp_async(void *shared, const void *global, int bytes, int source_bytes, int line) {
  Thread &thread = copying_thread("cp.async", line);
  if ((bytes != 4 && bytes != 8 && bytes != 16) || source_bytes < 0 || source_bytes > bytes)
    fail("cp.async at line %d cannot copy %d of %d bytes", line, source_bytes, bytes);
  if (uintptr_t(shared) % bytes || uintptr_t(global) % bytes)
    fail("misaligned access: cp.async at line %d needs multiples of %d as its source and target", line, bytes);
  if (!is_shared(shared, bytes)) fail("cp.async at line %d has a target that is not in shared memory", line);
  check_source((const char *)global, source_bytes, line);
  fill_with_garbage((char *)shared, (char *)shared + bytes);
  thread.copies.push({(char *)shared, (const char *)global, bytes, source_bytes, thread.groups_committed});
}

void cp_async_commit(int line) { copying_thread("cp.async.commit_group", line).groups_committed++; }

void cp_async_wait(int keep, int line) {
  Thread &thread = copying_thread("cp.async.wait_group", line);
  if (keep < 0) fail("cp.async.wait_group at line %d cannot keep %d groups", line, keep);
  size_t kept = 0;
  for (const AsyncCopy &copy : thread.copies) {
    if (copy.group + keep >= thread.groups_committed) {
      thread.copies.items[kept++] = copy;
      continue;
    }
    memset(copy.target, 0, copy.bytes);
    if (copy.source_bytes) memcpy(copy.target, copy.source, copy.source_bytes);
  }
  thread.copies.size = kept;
}

} // namespace irls_emulation
