// CUDA's keywords, as plain C++.
#pragma once

#define __global__
#define __device__
#define __host__
#define __constant__
#define __forceinline__ inline
#define __align__(bytes) __attribute__((aligned(bytes)))

// Only an attribute can stand here, and this is the one that carries a number from a template to run
// time: as that many NOPs before the kernel, which the runtime counts. See ../../runtime/launch_api.cpp.
#if defined(__x86_64__) && defined(__ELF__) && !defined(__clang__)
#define IRLS_NOPS(threads, ...) patchable_function_entry((threads) + irls_emulation::spare_nops, (threads) + irls_emulation::spare_nops)
#define __launch_bounds__(...) __attribute__((IRLS_NOPS(__VA_ARGS__, 0)))
#else
#define __launch_bounds__(...)
#endif

// A host compiler would keep restricted data in registers across a barrier.
#define __restrict__

// thread_local is the one keyword that is static in a function and may also follow extern. It
// also gathers all shared variables in one place, where the runtime can fill them with garbage.
#define __shared__ thread_local

// Turns `extern __shared__ unsigned char shared_arena[]` into the declaration of a pointer, so that
// each launch can end its arena at a guard page. It must be declared in the global namespace, or
// in a function that is.
#define shared_arena (*irls_shared_arena)
