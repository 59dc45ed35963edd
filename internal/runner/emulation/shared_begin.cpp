// Linked first, to mark where the program's __shared__ variables start; see runtime/shared_memory.cpp.
namespace irls_emulation {
__thread char static_shared_begin;
}
