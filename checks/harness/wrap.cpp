// The runtime functions that calls.txt marks as watched.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"  // a learner may still call those

#include <map>
#include <mutex>

#include "wrap.h"

#define WRAP(name, ...) extern "C" cudaError_t __wrap_##name(__VA_ARGS__)
#define REAL(name, ...) #name, [&] { return name(__VA_ARGS__); }

using namespace harness;
using namespace harness::wrap;

namespace {

using Kind = cudaMemcpyKind;
using Format = const cudaChannelFormatDesc*;

// An interceptor may put another resource under a texture, and the program must not get to see it.
std::map<cudaTextureObject_t, cudaResourceDesc> given_resources;
std::mutex given_resources_mutex;

cudaError_t launch(const Proceed& real, dim3 grid, dim3 block, Stream stream) {
  Call call{.kind = CallKind::launch, .name = "a kernel launch", .stream = stream};
  call.grid = grid;
  call.block = block;
  return Interceptor::dispatch(call, real);
}

}  // namespace

WRAP(cudaMalloc, void** p, size_t bytes) {
  return allocate(REAL(cudaMalloc, p, bytes),
                  [&] { return Memory{MemoryKind::device, *p, bytes}; });
}
WRAP(cudaMallocAsync, void** p, size_t bytes, Stream stream) {
  return allocate(
      REAL(cudaMallocAsync, p, bytes, stream),
      [&] { return Memory{MemoryKind::device, *p, bytes}; }, stream);
}
WRAP(cudaMallocManaged, void** p, size_t bytes, unsigned flags) {
  return allocate(REAL(cudaMallocManaged, p, bytes, flags),
                  [&] { return Memory{MemoryKind::device, *p, bytes}; });
}
WRAP(cudaMallocPitch, void** p, size_t* pitch, size_t width, size_t height) {
  return allocate(REAL(cudaMallocPitch, p, pitch, width, height),
                  [&] { return Memory{MemoryKind::device, *p, *pitch * height}; });
}
WRAP(cudaMalloc3D, cudaPitchedPtr* p, cudaExtent extent) {
  return allocate(REAL(cudaMalloc3D, p, extent), [&] {
    return Memory{MemoryKind::device, p->ptr, p->pitch * extent.height * extent.depth};
  });
}
WRAP(cudaMallocHost, void** p, size_t bytes) {
  return allocate(REAL(cudaMallocHost, p, bytes),
                  [&] { return Memory{MemoryKind::host, *p, bytes}; });
}
WRAP(cudaHostAlloc, void** p, size_t bytes, unsigned flags) {
  return allocate(REAL(cudaHostAlloc, p, bytes, flags),
                  [&] { return Memory{MemoryKind::host, *p, bytes}; });
}
WRAP(cudaMallocArray, cudaArray_t* p, Format format, size_t width, size_t height, unsigned flags) {
  return allocate(REAL(cudaMallocArray, p, format, width, height, flags),
                  [&] { return Memory{MemoryKind::array, *p}; });
}
WRAP(cudaMalloc3DArray, cudaArray_t* p, Format format, cudaExtent extent, unsigned flags) {
  return allocate(REAL(cudaMalloc3DArray, p, format, extent, flags),
                  [&] { return Memory{MemoryKind::array, *p}; });
}
WRAP(cudaMallocMipmappedArray, cudaMipmappedArray_t* p, Format format, cudaExtent extent,
     unsigned levels, unsigned flags) {
  return allocate(REAL(cudaMallocMipmappedArray, p, format, extent, levels, flags),
                  [&] { return Memory{MemoryKind::mipmapped_array, *p}; });
}

WRAP(cudaFree, void* p) { return release(REAL(cudaFree, p), {MemoryKind::device, p}); }
WRAP(cudaFreeAsync, void* p, Stream stream) {
  return release(REAL(cudaFreeAsync, p, stream), {MemoryKind::device, p}, stream);
}
WRAP(cudaFreeHost, void* p) { return release(REAL(cudaFreeHost, p), {MemoryKind::host, p}); }
WRAP(cudaFreeArray, cudaArray_t p) {
  return release(REAL(cudaFreeArray, p), {MemoryKind::array, p});
}
WRAP(cudaFreeMipmappedArray, cudaMipmappedArray_t p) {
  return release(REAL(cudaFreeMipmappedArray, p), {MemoryKind::mipmapped_array, p});
}

WRAP(cudaMemcpy, void* to, const void* from, size_t bytes, Kind kind) {
  return copy(REAL(cudaMemcpy, to, from, bytes, kind), to, from);
}
WRAP(cudaMemcpyAsync, void* to, const void* from, size_t bytes, Kind kind, Stream stream) {
  return copy(REAL(cudaMemcpyAsync, to, from, bytes, kind, stream), to, from, stream);
}
WRAP(cudaMemcpy2D, void* to, size_t to_pitch, const void* from, size_t pitch, size_t width,
     size_t height, Kind kind) {
  return copy(REAL(cudaMemcpy2D, to, to_pitch, from, pitch, width, height, kind), to, from);
}
WRAP(cudaMemcpy2DAsync, void* to, size_t to_pitch, const void* from, size_t pitch, size_t width,
     size_t height, Kind kind, Stream stream) {
  return copy(REAL(cudaMemcpy2DAsync, to, to_pitch, from, pitch, width, height, kind, stream), to,
              from, stream);
}
WRAP(cudaMemcpy2DToArray, cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch,
     size_t width, size_t height, Kind kind) {
  return copy(REAL(cudaMemcpy2DToArray, to, x, y, from, pitch, width, height, kind), nullptr, from);
}
WRAP(cudaMemcpy2DToArrayAsync, cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch,
     size_t width, size_t height, Kind kind, Stream stream) {
  return copy(REAL(cudaMemcpy2DToArrayAsync, to, x, y, from, pitch, width, height, kind, stream),
              nullptr, from, stream);
}
WRAP(cudaMemcpy2DFromArray, void* to, size_t pitch, cudaArray_const_t from, size_t x, size_t y,
     size_t width, size_t height, Kind kind) {
  return copy(REAL(cudaMemcpy2DFromArray, to, pitch, from, x, y, width, height, kind), to, nullptr);
}
WRAP(cudaMemcpy2DFromArrayAsync, void* to, size_t pitch, cudaArray_const_t from, size_t x, size_t y,
     size_t width, size_t height, Kind kind, Stream stream) {
  return copy(REAL(cudaMemcpy2DFromArrayAsync, to, pitch, from, x, y, width, height, kind, stream),
              to, nullptr, stream);
}
WRAP(cudaMemcpy2DArrayToArray, cudaArray_t to, size_t to_x, size_t to_y, cudaArray_const_t from,
     size_t x, size_t y, size_t width, size_t height, Kind kind) {
  return copy(REAL(cudaMemcpy2DArrayToArray, to, to_x, to_y, from, x, y, width, height, kind),
              nullptr, nullptr);
}
WRAP(cudaMemcpyToArray, cudaArray_t to, size_t x, size_t y, const void* from, size_t bytes,
     Kind kind) {
  return copy(REAL(cudaMemcpyToArray, to, x, y, from, bytes, kind), nullptr, from);
}
WRAP(cudaMemcpyToArrayAsync, cudaArray_t to, size_t x, size_t y, const void* from, size_t bytes,
     Kind kind, Stream stream) {
  return copy(REAL(cudaMemcpyToArrayAsync, to, x, y, from, bytes, kind, stream), nullptr, from,
              stream);
}
WRAP(cudaMemcpyFromArray, void* to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
     Kind kind) {
  return copy(REAL(cudaMemcpyFromArray, to, from, x, y, bytes, kind), to, nullptr);
}
WRAP(cudaMemcpyFromArrayAsync, void* to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
     Kind kind, Stream stream) {
  return copy(REAL(cudaMemcpyFromArrayAsync, to, from, x, y, bytes, kind, stream), to, nullptr,
              stream);
}
WRAP(cudaMemcpyArrayToArray, cudaArray_t to, size_t to_x, size_t to_y, cudaArray_const_t from,
     size_t x, size_t y, size_t bytes, Kind kind) {
  return copy(REAL(cudaMemcpyArrayToArray, to, to_x, to_y, from, x, y, bytes, kind), nullptr,
              nullptr);
}
WRAP(cudaMemcpy3D, const cudaMemcpy3DParms* p) {
  return copy(REAL(cudaMemcpy3D, p), p ? p->dstPtr.ptr : nullptr, p ? p->srcPtr.ptr : nullptr);
}
WRAP(cudaMemcpy3DAsync, const cudaMemcpy3DParms* p, Stream stream) {
  return copy(REAL(cudaMemcpy3DAsync, p, stream), p ? p->dstPtr.ptr : nullptr,
              p ? p->srcPtr.ptr : nullptr, stream);
}
WRAP(cudaMemcpyToSymbol, const void* to, const void* from, size_t bytes, size_t offset, Kind kind) {
  return copy(REAL(cudaMemcpyToSymbol, to, from, bytes, offset, kind), to, from);
}
WRAP(cudaMemcpyToSymbolAsync, const void* to, const void* from, size_t bytes, size_t offset,
     Kind kind, Stream stream) {
  return copy(REAL(cudaMemcpyToSymbolAsync, to, from, bytes, offset, kind, stream), to, from,
              stream);
}
WRAP(cudaMemcpyFromSymbol, void* to, const void* from, size_t bytes, size_t offset, Kind kind) {
  return copy(REAL(cudaMemcpyFromSymbol, to, from, bytes, offset, kind), to, nullptr);
}
WRAP(cudaMemcpyFromSymbolAsync, void* to, const void* from, size_t bytes, size_t offset, Kind kind,
     Stream stream) {
  return copy(REAL(cudaMemcpyFromSymbolAsync, to, from, bytes, offset, kind, stream), to, nullptr,
              stream);
}

WRAP(cudaMemset, void* to, int byte, size_t bytes) {
  return set_bytes(REAL(cudaMemset, to, byte, bytes), to);
}
WRAP(cudaMemsetAsync, void* to, int byte, size_t bytes, Stream stream) {
  return set_bytes(REAL(cudaMemsetAsync, to, byte, bytes, stream), to, stream);
}
WRAP(cudaMemset2D, void* to, size_t pitch, int byte, size_t width, size_t height) {
  return set_bytes(REAL(cudaMemset2D, to, pitch, byte, width, height), to);
}
WRAP(cudaMemset2DAsync, void* to, size_t pitch, int byte, size_t width, size_t height,
     Stream stream) {
  return set_bytes(REAL(cudaMemset2DAsync, to, pitch, byte, width, height, stream), to, stream);
}
WRAP(cudaMemset3D, cudaPitchedPtr to, int byte, cudaExtent extent) {
  return set_bytes(REAL(cudaMemset3D, to, byte, extent), to.ptr);
}
WRAP(cudaMemset3DAsync, cudaPitchedPtr to, int byte, cudaExtent extent, Stream stream) {
  return set_bytes(REAL(cudaMemset3DAsync, to, byte, extent, stream), to.ptr, stream);
}

WRAP(cudaCreateTextureObject, cudaTextureObject_t* handle, const cudaResourceDesc* resource,
     const cudaTextureDesc* texture, const cudaResourceViewDesc* view) {
  if (!resource || !texture) return cudaCreateTextureObject(handle, resource, texture, view);
  Call call{.kind = CallKind::create, .name = "cudaCreateTextureObject", .resource = *resource};
  call.texture = *texture;
  return Interceptor::dispatch(call, [&] {
    const cudaError_t status = cudaCreateTextureObject(handle, &call.resource, &call.texture, view);
    if (status != cudaSuccess) return status;
    call.handle = *handle;
    const std::scoped_lock lock(given_resources_mutex);
    given_resources[*handle] = *resource;
    return status;
  });
}
WRAP(cudaGetTextureObjectResourceDesc, cudaResourceDesc* resource, cudaTextureObject_t handle) {
  const cudaError_t status = cudaGetTextureObjectResourceDesc(resource, handle);
  const std::scoped_lock lock(given_resources_mutex);
  if (status == cudaSuccess && given_resources.contains(handle))
    *resource = given_resources[handle];
  return status;
}
WRAP(cudaCreateSurfaceObject, cudaSurfaceObject_t* handle, const cudaResourceDesc* resource) {
  if (!resource) return cudaCreateSurfaceObject(handle, resource);
  Call call{.kind = CallKind::create, .name = "cudaCreateSurfaceObject", .is_surface = true};
  call.resource = *resource;
  return Interceptor::dispatch(call, [&] {
    const cudaError_t status = cudaCreateSurfaceObject(handle, &call.resource);
    if (status == cudaSuccess) call.handle = *handle;
    return status;
  });
}
WRAP(cudaDestroyTextureObject, cudaTextureObject_t handle) {
  return destroy(REAL(cudaDestroyTextureObject, handle), handle, false);
}
WRAP(cudaDestroySurfaceObject, cudaSurfaceObject_t handle) {
  return destroy(REAL(cudaDestroySurfaceObject, handle), handle, true);
}

WRAP(cudaLaunchKernel, const void* kernel, dim3 grid, dim3 block, void** args, size_t shared,
     Stream stream) {
  return launch([&] { return cudaLaunchKernel(kernel, grid, block, args, shared, stream); }, grid,
                block, stream);
}
#if CUDART_VERSION >= 13000
// What <<<>>> calls since CUDA 13. Weak, because texsim has no need of it.
extern "C" [[gnu::weak]] cudaError_t __cudaLaunchKernel(void*, dim3, dim3, void**, size_t, Stream);
WRAP(__cudaLaunchKernel, void* kernel, dim3 grid, dim3 block, void** args, size_t shared,
     Stream stream) {
  return launch([&] { return __cudaLaunchKernel(kernel, grid, block, args, shared, stream); }, grid,
                block, stream);
}
#endif

WRAP(cudaLaunchHostFunc, Stream stream, cudaHostFn_t function, void* data) {
  return watch(CallKind::host_function, REAL(cudaLaunchHostFunc, stream, function, data), stream);
}
WRAP(cudaStreamAddCallback, Stream stream, cudaStreamCallback_t function, void* data,
     unsigned flags) {
  return watch(CallKind::host_function, REAL(cudaStreamAddCallback, stream, function, data, flags),
               stream);
}

WRAP(cudaDeviceSynchronize, void) {
  return watch(CallKind::synchronize, REAL(cudaDeviceSynchronize));
}
WRAP(cudaStreamSynchronize, Stream stream) {
  return watch(CallKind::synchronize, REAL(cudaStreamSynchronize, stream), stream);
}
WRAP(cudaEventSynchronize, cudaEvent_t event) {
  return watch(CallKind::synchronize, REAL(cudaEventSynchronize, event), nullptr, event);
}
WRAP(cudaStreamQuery, Stream stream) {
  return watch(CallKind::order, REAL(cudaStreamQuery, stream), stream);
}
WRAP(cudaEventQuery, cudaEvent_t event) {
  return watch(CallKind::order, REAL(cudaEventQuery, event), nullptr, event);
}
WRAP(cudaEventRecord, cudaEvent_t event, Stream stream) {
  return watch(CallKind::order, REAL(cudaEventRecord, event, stream), stream, event);
}
WRAP(cudaEventRecordWithFlags, cudaEvent_t event, Stream stream, unsigned flags) {
  return watch(CallKind::order, REAL(cudaEventRecordWithFlags, event, stream, flags), stream,
               event);
}
WRAP(cudaStreamWaitEvent, Stream stream, cudaEvent_t event, unsigned flags) {
  return watch(CallKind::order, REAL(cudaStreamWaitEvent, stream, event, flags), stream, event);
}
WRAP(cudaStreamDestroy, Stream stream) {
  return watch(CallKind::order, REAL(cudaStreamDestroy, stream), stream);
}
WRAP(cudaDeviceReset, void) { return watch(CallKind::reset, REAL(cudaDeviceReset)); }
WRAP(cudaGetLastError, void) { return watch(CallKind::last_error, REAL(cudaGetLastError)); }
WRAP(cudaPeekAtLastError, void) { return watch(CallKind::last_error, REAL(cudaPeekAtLastError)); }
