// Where a thread is in its grid, and how it meets the others.
#pragma once

#include "../cuda/errors.h"
#include "../cuda/vectors.h"
#include "storage.h"

#if !defined(TEXSIM_PER_THREAD) && defined(__wasm__)
#define TEXSIM_PER_THREAD __attribute__((section("texsim_tls")))
#elif !defined(TEXSIM_PER_THREAD)
#define TEXSIM_PER_THREAD __thread __attribute__((tls_model("initial-exec")))
#endif

// Only the runtime changes them, and the compiler does not instrument the loads of a constant.
#ifdef __CUDACC__
extern const TEXSIM_PER_THREAD uint3 threadIdx, blockIdx, blockDim, gridDim;
#else
extern TEXSIM_PER_THREAD uint3 threadIdx, blockIdx, blockDim, gridDim;
#endif
inline constexpr int warpSize = 32;

namespace texsim {

inline unsigned thread_rank() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
inline int lane() { return static_cast<int>(thread_rank() % warpSize); }

struct Votes {
  int yes, no;
};

struct Warp {
  unsigned present;
  unsigned long long values[warpSize];
};

// A thread arrives at a barrier, and pauses until the others have. wasm/driver/pauses.cpp counts on
// the call of pause() being alone in its branch.
bool arrive_in_block(bool vote);
bool arrive_in_warp(unsigned mask, unsigned long long value);
void pause() noexcept;
Votes votes_of_block();
const Warp& values_of_warp();

// Waits for every thread of the block that has not yet returned.
inline Votes meet_block(bool vote) {
  if (arrive_in_block(vote)) pause();
  return votes_of_block();
}

// Waits for the lanes in `mask`, and tells what each of them brought.
inline const Warp& meet_warp(unsigned mask, unsigned long long value) {
  if (arrive_in_warp(mask, value)) pause();
  return values_of_warp();
}

void note_fence();

// Ends the kernel.
[[noreturn]] void fault(cudaError_t error);

template <class T>
TEXSIM_UNCHECKED T shuffle(unsigned mask, const T& value, int source, int width) {
  static_assert(sizeof(T) <= sizeof(unsigned long long));
  unsigned long long bits = 0;
  __builtin_memcpy(&bits, &value, sizeof value);
  const Warp& warp = meet_warp(mask, bits);
  const int first = lane() & -width;
  if (source < 0 || source >= first + width || (warp.present >> source & 1) == 0) return value;
  bits = warp.values[source];
  return *reinterpret_cast<const T*>(&bits);
}

}  // namespace texsim

inline void __syncthreads() { texsim::meet_block(false); }
inline int __syncthreads_count(int vote) { return texsim::meet_block(vote != 0).yes; }
inline int __syncthreads_or(int vote) { return texsim::meet_block(vote != 0).yes != 0; }
inline int __syncthreads_and(int vote) { return texsim::meet_block(vote != 0).no == 0; }
inline void __syncwarp(unsigned mask = ~0U) { texsim::meet_warp(mask, 0); }
inline void __threadfence() { texsim::note_fence(); }
inline void __threadfence_block() { __threadfence(); }
inline void __threadfence_system() { __threadfence(); }
[[noreturn]] inline void __trap() { texsim::fault(cudaErrorLaunchFailure); }

TEXSIM_UNCHECKED inline unsigned __ballot_sync(unsigned mask, int vote) {
  const texsim::Warp& warp = texsim::meet_warp(mask, vote != 0);
  unsigned ballot = 0;
  for (int lane = 0; lane < warpSize; ++lane) ballot |= (warp.values[lane] & 1) << lane;
  return ballot & warp.present;
}
inline int __any_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote) != 0; }
inline int __all_sync(unsigned mask, int vote) { return __ballot_sync(mask, !vote) == 0; }

template <class T>
T __shfl_sync(unsigned mask, T value, int lane, int width = warpSize) {
  return texsim::shuffle(mask, value, (texsim::lane() & -width) + (lane & (width - 1)), width);
}
template <class T>
T __shfl_up_sync(unsigned mask, T value, unsigned delta, int width = warpSize) {
  const int lane = texsim::lane();
  return texsim::shuffle(mask, value,
                         static_cast<unsigned>(lane % width) < delta ? -1 : lane - delta, width);
}
template <class T>
T __shfl_down_sync(unsigned mask, T value, unsigned delta, int width = warpSize) {
  return texsim::shuffle(mask, value, texsim::lane() + delta, width);
}
template <class T>
T __shfl_xor_sync(unsigned mask, T value, int lane_mask, int width = warpSize) {
  return texsim::shuffle(mask, value, texsim::lane() ^ lane_mask, width);
}
