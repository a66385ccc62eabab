// The driver's functions that calls.txt marks as watched. The interceptors see them in the
// runtime's terms: the two number their errors alike, and share their memory, arrays and objects.
#include <cuda.h>

#include "device_memory.h"
#include "simulator.h"
#include "wrap.h"

// cuda.h renames some to NAME_v2. Each is weak, as only a program that uses the driver links it.
#define WRAPPER_OF(name) __wrap_##name
#define WRAP_DRIVER(name, ...)                  \
  extern "C" [[gnu::weak]] decltype(name) name; \
  extern "C" cudaError_t WRAPPER_OF(name)(__VA_ARGS__)
#define DRIVER(name, ...) #name, [&] { return static_cast<cudaError_t>(name(__VA_ARGS__)); }

using namespace harness;
using namespace harness::wrap;

namespace {

void* pointer_to(CUdeviceptr address) {
  return reinterpret_cast<void*>(address);  // NOLINT(performance-no-int-to-ptr)
}

const void* side_of_copy(CUmemorytype type, const void* host, CUdeviceptr device) {
  return type == CU_MEMORYTYPE_ARRAY  ? nullptr
         : type == CU_MEMORYTYPE_HOST ? host
                                      : pointer_to(device);
}

template <class Copy>
cudaError_t copy_box(const char* name, const Proceed& real, const Copy* box) {
  if (box == nullptr) return real();
  return copy(name, real, side_of_copy(box->dstMemoryType, box->dstHost, box->dstDevice),
              side_of_copy(box->srcMemoryType, box->srcHost, box->srcDevice));
}

}  // namespace

WRAP_DRIVER(cuMemAlloc, CUdeviceptr* p, size_t bytes) {
  return allocate(DRIVER(cuMemAlloc, p, bytes),
                  [&] { return Memory{MemoryKind::device, pointer_to(*p), bytes}; });
}
WRAP_DRIVER(cuMemAllocPitch, CUdeviceptr* p, size_t* pitch, size_t width, size_t height,
            unsigned unit) {
  return allocate(DRIVER(cuMemAllocPitch, p, pitch, width, height, unit),
                  [&] { return Memory{MemoryKind::device, pointer_to(*p), *pitch * height}; });
}
WRAP_DRIVER(cuArrayCreate, CUarray* p, const CUDA_ARRAY_DESCRIPTOR* shape) {
  return allocate(DRIVER(cuArrayCreate, p, shape), [&] { return Memory{MemoryKind::array, *p}; });
}
WRAP_DRIVER(cuArray3DCreate, CUarray* p, const CUDA_ARRAY3D_DESCRIPTOR* shape) {
  return allocate(DRIVER(cuArray3DCreate, p, shape), [&] { return Memory{MemoryKind::array, *p}; });
}
WRAP_DRIVER(cuMemFree, CUdeviceptr p) {
  return release(DRIVER(cuMemFree, p), {MemoryKind::device, pointer_to(p)});
}
WRAP_DRIVER(cuArrayDestroy, CUarray p) {
  return release(DRIVER(cuArrayDestroy, p), {MemoryKind::array, p});
}

WRAP_DRIVER(cuMemcpyHtoD, CUdeviceptr to, const void* from, size_t bytes) {
  return copy(DRIVER(cuMemcpyHtoD, to, from, bytes), pointer_to(to), from);
}
WRAP_DRIVER(cuMemcpyDtoH, void* to, CUdeviceptr from, size_t bytes) {
  return copy(DRIVER(cuMemcpyDtoH, to, from, bytes), to, pointer_to(from));
}
WRAP_DRIVER(cuMemcpy2D, const CUDA_MEMCPY2D* box) { return copy_box(DRIVER(cuMemcpy2D, box), box); }
WRAP_DRIVER(cuMemcpy2DUnaligned, const CUDA_MEMCPY2D* box) {
  return copy_box(DRIVER(cuMemcpy2DUnaligned, box), box);
}
WRAP_DRIVER(cuMemcpy3D, const CUDA_MEMCPY3D* box) { return copy_box(DRIVER(cuMemcpy3D, box), box); }

WRAP_DRIVER(cuTexObjectCreate, CUtexObject* handle, const CUDA_RESOURCE_DESC* resource,
            const CUDA_TEXTURE_DESC* texture, const CUDA_RESOURCE_VIEW_DESC* view) {
  const auto create = [&](const CUDA_RESOURCE_DESC* over) {
    return static_cast<cudaError_t>(cuTexObjectCreate(handle, over, texture, view));
  };
  Call call{.kind = CallKind::create, .name = "cuTexObjectCreate"};
  // The runtime translates the descriptors, from an object that is made for the purpose.
  const bool is_valid = [&] {
    const simulator::Muted muted;
    if (create(resource) != cudaSuccess) return false;
    cudaGetTextureObjectResourceDesc(&call.resource, *handle);
    cudaGetTextureObjectTextureDesc(&call.texture, *handle);
    return cudaDestroyTextureObject(*handle) == cudaSuccess;
  }();
  return Interceptor::dispatch(call, [&] {
    if (!is_valid) return create(resource);
    // An interceptor may have put other memory under it.
    void* address = texels_of(call.resource).memory.address;
    CUDA_RESOURCE_DESC own = *resource;
    if (own.resType == CU_RESOURCE_TYPE_ARRAY) own.res.array.hArray = static_cast<CUarray>(address);
    if (own.resType == CU_RESOURCE_TYPE_MIPMAPPED_ARRAY)
      own.res.mipmap.hMipmappedArray = static_cast<CUmipmappedArray>(address);
    if (own.resType == CU_RESOURCE_TYPE_LINEAR)
      own.res.linear.devPtr = reinterpret_cast<CUdeviceptr>(address);
    if (own.resType == CU_RESOURCE_TYPE_PITCH2D)
      own.res.pitch2D.devPtr = reinterpret_cast<CUdeviceptr>(address);
    const cudaError_t status = create(&own);
    if (status == cudaSuccess) call.handle = *handle;
    return status;
  });
}
WRAP_DRIVER(cuTexObjectDestroy, CUtexObject handle) {
  return destroy(DRIVER(cuTexObjectDestroy, handle), handle, false);
}
WRAP_DRIVER(cuCtxSynchronize, void) {
  return watch(CallKind::synchronize, DRIVER(cuCtxSynchronize));
}
