// What a program may ask about a kernel: its attributes, and how many of its blocks fit on a
// multiprocessor.
#pragma once

#include "launch.h"

struct cudaFuncAttributes {
  size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
  int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, cacheModeCA;
  int maxDynamicSharedSizeBytes, preferredShmemCarveout;
  int clusterDimMustBeSet, requiredClusterWidth, requiredClusterHeight, requiredClusterDepth;
  int clusterSchedulingPolicyPreference, nonPortableClusterSizeAllowed;
};

enum cudaFuncAttribute {
  cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
  cudaFuncAttributePreferredSharedMemoryCarveout
};

#define cudaOccupancyDefault 0x00
#define cudaOccupancyDisableCachingOverride 0x01

// texsimcc drops a cast to void* in the call, and these refuse a kernel that was kept in one.
extern "C" {
cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value);
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel);
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel,
                                                          int threads, size_t shared_bytes);
}

namespace texsim {

cudaError_t set_attribute(const Kernel& kernel, cudaFuncAttribute attribute, int value);
cudaError_t give_attributes(cudaFuncAttributes* attributes, const Kernel& kernel);
cudaError_t give_occupancy(int* blocks, const Kernel& kernel, int threads, size_t shared_bytes,
                           unsigned flags);
cudaError_t give_best_block(int* blocks, int* threads, const Kernel& kernel, int thread_limit,
                            unsigned flags, size_t (*shared_bytes)(void* closure, int threads),
                            void* closure);

// A kernel tells of itself only when it is called, so it is called with zeros and not launched.
template <class... P>
Kernel kernel_at(void (*kernel)(P...)) {
  static_assert(
      (std::is_trivially_copyable<P>::value && ...),
      "texsim does not cover asking about a kernel whose parameter has a copy constructor");
  Configuration question({}, 0, 0);
  question.only_asks = true;
  [kernel](Bytes<P>&&... zeros) { kernel(*reinterpret_cast<P*>(zeros.bytes)...); }(Bytes<P>{}...);
  return question.answer;
}

}  // namespace texsim

template <class... P>
cudaError_t cudaFuncSetAttribute(void (*kernel)(P...), cudaFuncAttribute attribute, int value) {
  return texsim::set_attribute(texsim::kernel_at(kernel), attribute, value);
}

template <class... P>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, void (*kernel)(P...)) {
  return texsim::give_attributes(attributes, texsim::kernel_at(kernel));
}

template <class... P>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks,
                                                                   void (*kernel)(P...),
                                                                   int threads, size_t shared_bytes,
                                                                   unsigned flags) {
  return texsim::give_occupancy(blocks, texsim::kernel_at(kernel), threads, shared_bytes, flags);
}
template <class... P>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, void (*kernel)(P...),
                                                          int threads, size_t shared_bytes) {
  return texsim::give_occupancy(blocks, texsim::kernel_at(kernel), threads, shared_bytes, 0);
}

template <class Function, class... P>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(int* blocks, int* threads,
                                                                    void (*kernel)(P...),
                                                                    Function shared_bytes,
                                                                    int thread_limit = 0,
                                                                    unsigned flags = 0) {
  const auto call = [](void* function, int count) -> size_t {
    return (*static_cast<Function*>(function))(count);
  };
  return texsim::give_best_block(blocks, threads, texsim::kernel_at(kernel), thread_limit, flags,
                                 call, &shared_bytes);
}
template <class Function, class... P>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int* blocks, int* threads,
                                                           void (*kernel)(P...),
                                                           Function shared_bytes,
                                                           int thread_limit = 0) {
  return cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(blocks, threads, kernel,
                                                                 shared_bytes, thread_limit);
}
template <class... P>
cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(int* blocks, int* threads,
                                                        void (*kernel)(P...),
                                                        size_t shared_bytes = 0,
                                                        int thread_limit = 0, unsigned flags = 0) {
  return cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
      blocks, threads, kernel, [shared_bytes](int) { return shared_bytes; }, thread_limit, flags);
}
template <class... P>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* blocks, int* threads, void (*kernel)(P...),
                                               size_t shared_bytes = 0, int thread_limit = 0) {
  return cudaOccupancyMaxPotentialBlockSizeWithFlags(blocks, threads, kernel, shared_bytes,
                                                     thread_limit);
}
