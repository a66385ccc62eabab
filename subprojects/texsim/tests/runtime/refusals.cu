// Each reason to refuse a call: its finding has the caller's line and the numbers.
#include <cstdlib>

#include "../driver_fixtures.cuh"
#include "scenario.h"

namespace {

constexpr cudaMemcpyKind up = cudaMemcpyHostToDevice;
const cudaChannelFormatDesc floats = {32, 0, 0, 0, cudaChannelFormatKindFloat};
cudaArray_t made;
cudaTextureObject_t handle;
void* memory;

}  // namespace

#define CREATE(resource, settings) \
  cudaCreateTextureObject(&handle, &(resource), &(settings), nullptr)

// clang-format off
CASE(refused_arrays) {
  const cudaChannelFormatDesc in_bytes{4, 0, 0, 0, cudaChannelFormatKindFloat};
  const auto mipmap = mipmap_of_tens().res.mipmap.mipmap;
  SAYS("array-shape", "cudaMallocArray fails with cudaErrorInvalidValue: the extent is 0 x 3 x 0", cudaMallocArray(&made, &floats, 0, 3));
  SAYS("array-shape", "square", cudaMalloc3DArray(&made, &floats, {4, 8, 6}, cudaArrayCubemap));
  SAYS("array-limit", "the limit 131072 x 65536", cudaMallocArray(&made, &floats, 4, 70000));
  SAYS("channel-format", "bits, not bytes", cudaMallocArray(&made, &in_bytes, 4));
  SAYS("mipmap-level", "level 3, and the array has 3", cudaGetMipmappedArrayLevel(&made, mipmap, 3));
  SAYS("out-of-memory", "negative", cudaMalloc(&memory, -8));
  SAYS("null-argument", "result", cudaMalloc(nullptr, 8));
  SAYS("wrong-memory", "cudaFreeArray", cudaFree(empty_array({4, 0, 0})));
  SAYS("wrong-memory", "8 bytes into", cudaFree(upload(tens(4)) + 2));
  SAYS("wrong-memory", "comes from cudaMalloc", cudaFreeHost(upload(tens(4))));
}

CASE(refused_copies) {
  std::vector<float> values = tens(256);
  float* host = values.data();
  float* device = upload(tens(16));
  cudaArray_t image = empty_array({8, 2, 0});
  SAYS("no-handle", "the array is null", cudaMemcpy2DToArray(nullptr, 0, 0, host, 4, 4, 1, up));
  cudaMemcpy3DParms box = copy_into(empty_array({32, 2, 2}), values, {32, 2, 2});
  box.extent.width = 128;
  SAYS("copy-leaves-array", "the copy is 128 texels wide and the array 32; with an array, the extent counts texels, not bytes", cudaMemcpy3D(&box));
  box.extent.width = box.srcPtr.pitch = 32;
  SAYS("copy-rows", "pitch is 32 bytes, and a row takes 128", cudaMemcpy3D(&box));
  box.srcArray = image;
  SAYS("copy-sides", "both", cudaMemcpy3D(&box));
  SAYS("copy-leaves-array", "swapped", cudaMemcpy2DToArray(image, 0, 0, host, 8, 8, 8, up));
  SAYS("copy-leaves-array", "3 rows high and the array 2; a copy has", cudaMemcpy2DToArray(image, 0, 0, host, 32, 32, 3, up));
  SAYS("copy-pitch", "not elements", cudaMemcpy2DToArray(image, 0, 0, host, 8, 32, 2, up));
  SAYS("copy-direction", "cudaMemcpyDeviceToHost", cudaMemcpy2DToArray(image, 0, 0, host, 32, 32, 2, cudaMemcpyDeviceToHost));
  SAYS("copy-leaves-memory", "takes 68 bytes from byte 0", cudaMemcpy(device, host, 68, up));
  SAYS("copy-leaves-memory", "starts at byte 256", cudaMemset(device + 64, 0, 4));
  SAYS("copy-pointer", "array's handle", cudaMemcpy(image, host, 4, up));
  SAYS("copy-pointer", "the destination is not device memory", cudaMemcpy(host, device, 4, up));
  SAYS("not-a-symbol", "not a variable", cudaMemcpyToSymbol(device, host, 4));
}

CASE(refused_objects) {
  float* device = upload(tens(1024));
  cudaTextureDesc plain = sampling(), normalized = plain, garbage = plain;
  const cudaTextureDesc filtered = sampling(cudaAddressModeClamp, cudaFilterModeLinear);
  normalized.readMode = cudaReadModeNormalizedFloat;
  garbage.mipmapFilterMode = static_cast<cudaTextureFilterMode>(0x5a);
  const cudaResourceDesc row = over(device, 64), shifted = over(device + 4, 64), packed = over(device, 5, 2, 20);
  const cudaResourceDesc tall = over(device, 4, 70000, 32), bytes = over(empty_array<unsigned char>({4, 4, 0}));
  SAYS("resource-address", "16 bytes past a multiple of 512", CREATE(shifted, plain));
  SAYS("resource-pitch", "cudaMallocPitch", CREATE(packed, plain));
  SAYS("resource-limit", "4 x 70000", CREATE(tall, plain));
  SAYS("resource-type", "surface needs an array", cudaCreateSurfaceObject(&handle, &row));
  SAYS("filtered-integers", "cudaReadModeNormalizedFloat", CREATE(bytes, filtered));
  SAYS("normalized-read", "32-bit float", CREATE(row, normalized));
  SAYS("unknown-value", "mipmapFilterMode is 0x5a", CREATE(row, garbage));
  SAYS("dead-object", "never created", cudaGetTextureObjectTextureDesc(&plain, 77));
}

CASE(refused_events_and_devices) {
  cudaEvent_t event = nullptr;
  cudaEventCreate(&event);
  float time = 0;
  static char buffer[8];
  SAYS("untimed-event", "never recorded", cudaEventElapsedTime(&time, event, event));
  cudaEventRecord(event);
  SAYS("unfinished-event", "cudaErrorNotReady", cudaEventElapsedTime(&time, event, event));
  FINDS("not-capturing", cudaEventRecordWithFlags(event, nullptr, cudaEventRecordExternal));
  SAYS("no-such-device", "device 1", cudaSetDevice(1));
  FINDS("own-peer", cudaDeviceEnablePeerAccess(0, 0));
  cudaHostRegister(buffer, 8, 0);
  FINDS("already-registered", cudaHostRegister(buffer + 4, 4, 0));
  cuCtxSetCurrent(nullptr);
  SAYS("no-context", "cuCtxSynchronize fails with CUDA_ERROR_INVALID_CONTEXT", cuCtxSynchronize());
}

CASE(a_refusal_is_the_only_finding) {
  cudaArray_t image = empty_array({4, 4, 0});
  FINDS("copy-pitch", cudaMemcpy2DToArray(image, 0, 0, tens(16).data(), 4, 16, 4, up));
  const auto unwritten = texture_of(over(image));
  ON_DEVICE(tex2D<float>(unwritten, 0, 0));
  FINDS("array-shape", cudaMallocArray(&made, &floats, 0));
  texture_of(over(made));
}

extern "C" __attribute__((weak)) void __asan_init();

CASE(a_copy_overruns_the_hosts_buffer) {
  if (__asan_init != nullptr) return;  // It would end the program at the overrun.
  float* device = upload(tens(256));
  void* block = std::malloc(256);
  SAYS("out-of-bounds", "2 rows, 244 bytes apart, span 260 bytes from byte 0 of a host buffer that has 256", cudaMemcpy2D(device, 16, block, 244, 16, 2, up));
  cudaMemcpy2D(device, 16, block, 240, 16, 2, up);
  std::free(block);
}
// clang-format on
