// Stands for Thrust's <thrust/mr/device_memory_resource.h>, so that its vectors are on the device.
#pragma once

#include <thrust/system/cpp/memory_resource.h>

namespace texsim {

template <class Pointer, bool is_managed>
struct ThrustMemory final : thrust::mr::memory_resource<Pointer> {
  Pointer do_allocate(size_t bytes, size_t = THRUST_MR_DEFAULT_ALIGNMENT) override {
    void* memory = nullptr;
    if ((is_managed ? cudaMallocManaged(&memory, bytes) : cudaMalloc(&memory, bytes)) !=
        cudaSuccess)
      throw std::bad_alloc();
    return Pointer(memory);
  }
  void do_deallocate(Pointer memory, size_t, size_t) override { cudaFree(memory.get()); }
};

}  // namespace texsim

THRUST_NAMESPACE_BEGIN
using device_memory_resource = texsim::ThrustMemory<cpp::pointer<void>, false>;
using universal_memory_resource = texsim::ThrustMemory<cpp::universal_pointer<void>, true>;
using universal_host_pinned_memory_resource = universal_memory_resource;
THRUST_NAMESPACE_END
