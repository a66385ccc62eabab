// How an H100 fills a multiprocessor with a kernel's blocks.
#include <texsim/device/kernels.h>

#include <algorithm>

#include "arena.h"
#include "device.h"

namespace texsim {
namespace {

int thread_limit_of(const Kernel& kernel) {
  return kernel.max_threads != 0 ? static_cast<int>(kernel.max_threads)
                                 : properties().maxThreadsPerBlock;
}

int resident_blocks(const Kernel& kernel, int threads, size_t dynamic_bytes) {
  const cudaDeviceProp& p = properties();
  const size_t bytes = sum(kernel.static_shared_bytes, dynamic_bytes);
  if (threads > p.maxThreadsPerBlock || bytes > shared_limit(kernel)) return 0;
  return static_cast<int>(std::min<size_t>(
      {static_cast<size_t>(p.maxBlocksPerMultiProcessor),
       p.maxThreadsPerMultiProcessor / round_up(threads, p.warpSize),
       p.sharedMemPerMultiprocessor / round_up(bytes + p.reservedSharedMemPerBlock, 128)}));
}

}  // namespace

size_t shared_limit(const Kernel& kernel) {
  const auto own = device().dynamic_shared_limits.find(kernel.body);
  return own == device().dynamic_shared_limits.end() ? properties().sharedMemPerBlock
                                                     : kernel.static_shared_bytes + own->second;
}

cudaError_t set_attribute(const Kernel& kernel, cudaFuncAttribute attribute, int value) {
  return api([&] {
    if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout) return;
    const size_t most = properties().sharedMemPerBlockOptin - kernel.static_shared_bytes;
    TEXSIM_REQUIRE(static_cast<size_t>(value) <= most, unknown_value,
                   "it asks for %d bytes, and the limit is %zu", value, most);
    device().dynamic_shared_limits[kernel.body] = value;
  });
}

cudaError_t give_attributes(cudaFuncAttributes* attributes, const Kernel& kernel) {
  return api([&] {
    const cudaDeviceProp& p = properties();
    cudaFuncAttributes a{};
    a.sharedSizeBytes = kernel.static_shared_bytes;
    a.maxThreadsPerBlock = thread_limit_of(kernel);
    // Only NVIDIA's assembler knows the real count. This is the most that limits nothing.
    a.numRegs = p.regsPerMultiprocessor / p.maxThreadsPerMultiProcessor;
    a.ptxVersion = a.binaryVersion = 10 * p.major + p.minor;
    a.maxDynamicSharedSizeBytes = static_cast<int>(shared_limit(kernel) - a.sharedSizeBytes);
    a.preferredShmemCarveout = -1;
    give(attributes, a);
  });
}

cudaError_t give_occupancy(int* blocks, const Kernel& kernel, int threads, size_t shared_bytes,
                           unsigned flags) {
  return api([&] {
    TEXSIM_REQUIRE(threads > 0 && flags <= cudaOccupancyDisableCachingOverride, unknown_value,
                   "a block has %d threads, and the flags are %#x", threads, flags);
    give(blocks, resident_blocks(kernel, threads, shared_bytes));
  });
}

// The largest block of those that keep the most threads resident.
cudaError_t give_best_block(int* blocks, int* threads, const Kernel& kernel, int thread_limit,
                            unsigned flags, size_t (*shared_bytes)(void*, int), void* closure) {
  return api([&] {
    TEXSIM_REQUIRE(thread_limit >= 0 && flags <= cudaOccupancyDisableCachingOverride, unknown_value,
                   "the limit is %d threads, and the flags are %#x", thread_limit, flags);
    const int warp = properties().warpSize;
    int size = thread_limit_of(kernel);
    if (thread_limit != 0) size = std::min(size, thread_limit);
    int best_size = 0;
    int best_count = 0;
    for (; size > 0; size = (size - 1) / warp * warp) {
      const int count = resident_blocks(kernel, size, shared_bytes(closure, size));
      if (count * size <= best_count * best_size) continue;
      best_size = size;
      best_count = count;
    }
    give(blocks, best_count * properties().multiProcessorCount);
    give(threads, best_size);
  });
}

}  // namespace texsim

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes*, const void*) {
  return texsim::api([] { texsim::refuse("asking about a kernel kept in a void*"); });
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute, int) {
  return cudaFuncGetAttributes(nullptr, kernel);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int*, const void* kernel, int, size_t) {
  return cudaFuncGetAttributes(nullptr, kernel);
}
