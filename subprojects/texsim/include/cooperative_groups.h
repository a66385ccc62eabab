// The thread block as a group, which is how many programs spell __syncthreads. No other group is
// covered.
#pragma once

#include "cuda_runtime.h"

#ifdef __CUDA__  // For texsim/front_end.h.
#pragma clang force_cuda_host_device begin
#endif

namespace cooperative_groups {

struct thread_block {
  static void sync() { __syncthreads(); }
  static dim3 group_index() { return blockIdx; }
  static dim3 thread_index() { return threadIdx; }
  static dim3 group_dim() { return blockDim; }
  static dim3 dim_threads() { return blockDim; }
  static unsigned num_threads() { return blockDim.x * blockDim.y * blockDim.z; }
  static unsigned size() { return num_threads(); }
  static unsigned thread_rank() { return texsim::thread_rank(); }
};

inline thread_block this_thread_block() { return {}; }
inline void sync(const thread_block&) { __syncthreads(); }

}  // namespace cooperative_groups

#ifdef __CUDA__
#pragma clang force_cuda_host_device end
#endif
