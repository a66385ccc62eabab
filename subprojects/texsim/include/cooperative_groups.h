// The thread block and its tiles as groups, which is how many programs spell __syncthreads and the
// shuffles. No other group is covered.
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

template <unsigned lanes, class Parent = void>
struct thread_block_tile {
  static_assert(lanes <= warpSize, "texsim does not cover a tile that is larger than a warp");

  static constexpr unsigned size() { return lanes; }
  static constexpr unsigned num_threads() { return lanes; }
  static unsigned thread_rank() { return texsim::thread_rank() % lanes; }
  static unsigned meta_group_rank() { return texsim::thread_rank() / lanes; }
  static unsigned meta_group_size() { return (thread_block::size() + lanes - 1) / lanes; }
  static void sync() { __syncwarp(mask()); }
  static unsigned ballot(int vote) { return __ballot_sync(mask(), vote) >> first(); }
  static int any(int vote) { return __any_sync(mask(), vote); }
  static int all(int vote) { return __all_sync(mask(), vote); }
  template <class T>
  static T shfl(T value, int lane) {
    return __shfl_sync(mask(), value, lane, lanes);
  }
  template <class T>
  static T shfl_up(T value, unsigned delta) {
    return __shfl_up_sync(mask(), value, delta, lanes);
  }
  template <class T>
  static T shfl_down(T value, unsigned delta) {
    return __shfl_down_sync(mask(), value, delta, lanes);
  }
  template <class T>
  static T shfl_xor(T value, unsigned lane_mask) {
    return __shfl_xor_sync(mask(), value, lane_mask, lanes);
  }

 private:
  static unsigned first() { return texsim::lane() / lanes * lanes; }
  static unsigned mask() { return ~0U >> (warpSize - lanes) << first(); }
};

template <unsigned lanes>
thread_block_tile<lanes> tiled_partition(const thread_block&) {
  return {};
}

template <class Group>
void sync(const Group& group) {
  group.sync();
}

}  // namespace cooperative_groups

#ifdef __CUDA__
#pragma clang force_cuda_host_device end
#endif
