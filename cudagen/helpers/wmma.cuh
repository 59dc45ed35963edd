// What nvcuda::wmma leaves to its caller.
#pragma once
#include <mma.h>

// A load leaves the low bits of each float, which the tensor cores would cut off.
template <typename Fragment> __device__ void round_fragment_to_tf32(Fragment &fragment) {
#pragma unroll
  for (int i = 0; i < Fragment::num_elements; ++i) fragment.x[i] = nvcuda::wmma::__float_to_tf32(fragment.x[i]);
}
