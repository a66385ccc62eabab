// The device has an H100's limits, and part of the host's memory.
#include <unistd.h>

#include <algorithm>

#include "device.h"

namespace texsim {

const cudaDeviceProp& properties() {
  static const cudaDeviceProp h100 = {
      .name = "texsim",
      .major = 9,
      .minor = 0,
      .multiProcessorCount = 132,
      .warpSize = 32,
      .totalGlobalMem = std::min<size_t>(platform::most_device_bytes,
                                         sysconf(_SC_PHYS_PAGES) / 2 * sysconf(_SC_PAGESIZE)),
      .totalConstMem = 65536,
      .memPitch = 2147483647,
      .sharedMemPerBlock = 49152,
      .sharedMemPerMultiprocessor = 233472,
      .regsPerBlock = 65536,
      .regsPerMultiprocessor = 65536,
      .maxThreadsPerBlock = 1024,
      .maxThreadsPerMultiProcessor = 2048,
      .maxBlocksPerMultiProcessor = 32,
      .maxThreadsDim = {1024, 1024, 64},
      .maxGridSize = {2147483647, 65535, 65535},
      .textureAlignment = 512,
      .texturePitchAlignment = 32,
      .surfaceAlignment = 512,
      .maxTexture1D = 131072,
      .maxTexture1DMipmap = 32768,
      .maxTexture1DLayered = {32768, 2048},
      .maxTexture2D = {131072, 65536},
      .maxTexture2DMipmap = {32768, 32768},
      .maxTexture2DLinear = {131072, 65000, 2097120},
      .maxTexture2DGather = {32768, 32768},
      .maxTexture2DLayered = {32768, 32768, 2048},
      .maxTexture3D = {16384, 16384, 16384},
      .maxTexture3DAlt = {8192, 8192, 32768},
      .maxTextureCubemap = 32768,
      .maxTextureCubemapLayered = {32768, 2046},
      .maxSurface1D = 32768,
      .maxSurface1DLayered = {32768, 2048},
      .maxSurface2D = {131072, 65536},
      .maxSurface2DLayered = {32768, 32768, 2048},
      .maxSurface3D = {16384, 16384, 16384},
      .maxSurfaceCubemap = 32768,
      .maxSurfaceCubemapLayered = {32768, 2046},
      .memoryBusWidth = 5120,
      .l2CacheSize = 50 << 20,
      .asyncEngineCount = 3,
      .concurrentKernels = 1,
      .integrated = 0,
      .ECCEnabled = 1,
      .canMapHostMemory = 1,
      .unifiedAddressing = 1,
      .managedMemory = 1,
      .concurrentManagedAccess = 1,
      .pageableMemoryAccess = 0,
      .cooperativeLaunch = 1,
      .pciBusID = 0,
      .pciDeviceID = 6,
      .pciDomainID = 0,
      .sharedMemPerBlockOptin = 232448,
      .reservedSharedMemPerBlock = 1024,
      .tccDriver = 0,
      .persistingL2CacheMaxSize = 32768000,
      .streamPrioritiesSupported = 1,
      .globalL1CacheSupported = 1,
      .localL1CacheSupported = 1,
      .isMultiGpuBoard = 0,
      .multiGpuBoardGroupID = 0,
      .hostNativeAtomicSupported = 0,
      .computePreemptionSupported = 1,
      .canUseHostPointerForRegisteredMem = 1,
      .pageableMemoryAccessUsesHostPageTables = 0,
      .directManagedMemAccessFromHost = 0,
      .accessPolicyMaxWindowSize = 134217728,
      .hostRegisterSupported = 1,
      .sparseCudaArraySupported = 1,
      .hostRegisterReadOnlySupported = 1,
      .timelineSemaphoreInteropSupported = 1,
      .memoryPoolsSupported = 1,
      .gpuDirectRDMASupported = 1,
      .gpuDirectRDMAWritesOrdering = 100,
      .deferredMappingCudaArraySupported = 1,
      .ipcEventSupported = 1,
      .clusterLaunch = 1,
      .unifiedFunctionPointers = 1,
      .deviceNumaConfig = 0,
      .deviceNumaId = -1,
      .mpsEnabled = 0,
      .hostNumaId = 0,
      .hostNumaMultinodeIpcSupported = 0,
      .luidDeviceNodeMask = 0,
      .gpuDirectRDMAFlushWritesOptions = 1,
      .memoryPoolSupportedHandleTypes = 9,
      .gpuPciDeviceID = 590352606,
      .gpuPciSubsystemID = 381751518,
      .uuid = {},
      .luid = {},
  };
  return h100;
}

void require_device(int number) {
  TEXSIM_REQUIRE(number == 0, no_such_device, "it names device %d", number);
}

namespace {

size_t& limit_of(cudaLimit limit) {
  if (limit >= device().limits.size()) refuse("this cudaLimit");
  return device().limits[limit];
}

int attribute_value(cudaDeviceAttr attribute) {
#define TEXSIM_ANSWER(name, value, answer) {name, answer},
  static constexpr std::pair<cudaDeviceAttr, int> answers[] = {TEXSIM_ATTRIBUTES(TEXSIM_ANSWER)};
  for (const auto& [known, answer] : answers) {
    if (known == attribute) return answer;
  }
  deny(refusal::unknown_value, format("the attribute is %d", attribute));
}

}  // namespace
}  // namespace texsim

using namespace texsim;

// Even after a fault.
cudaError_t cudaGetDeviceCount(int* count) {
  if (!count) return api([&] { give(count, 1); });
  *count = 1;
  return cudaSuccess;
}
cudaError_t cudaGetDevice(int* number) {
  return api([&] { give(number, 0); });
}
cudaError_t cudaSetDevice(int number) {
  return api([&] { require_device(number); });
}
cudaError_t cudaDriverGetVersion(int* version) {
  return api([&] { give(version, CUDART_VERSION); });
}
cudaError_t cudaRuntimeGetVersion(int* version) { return cudaDriverGetVersion(version); }

cudaError_t cudaChooseDevice(int* number, const cudaDeviceProp*) { return cudaGetDevice(number); }
cudaError_t cudaInitDevice(int number, unsigned, unsigned) { return cudaSetDevice(number); }

cudaError_t cudaDeviceGetLimit(size_t* bytes, cudaLimit limit) {
  return api([&] { give(bytes, limit_of(limit)); });
}
cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t bytes) {
  return api([&] { limit_of(limit) = bytes; });
}

cudaError_t cudaDeviceCanAccessPeer(int* answer, int number, int peer) {
  return api([&] {
    require_device(number);
    require_device(peer);
    give(answer, 0);
  });
}
cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned) {
  return api([&] {
    require_device(peer);
    deny(refusal::own_peer, "the peer is the current device");
  });
}

// These tune speed, and change no result.
cudaError_t cudaSetDeviceFlags(unsigned) {
  return api([] {});
}
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache) { return cudaSetDeviceFlags(0); }
cudaError_t cudaFuncSetCacheConfig(const void*, cudaFuncCache) { return cudaSetDeviceFlags(0); }
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig) { return cudaSetDeviceFlags(0); }

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* result, int number) {
  return api([&] {
    require_device(number);
    give(result, properties());
  });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int number) {
  return api([&] {
    require_device(number);
    give(value, attribute_value(attribute));
  });
}

cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(size_t* texels,
                                                 const cudaChannelFormatDesc* channels,
                                                 int number) {
  return api([&] {
    require_device(number);
    TEXSIM_GIVEN(channels, "the format");
    give(texels, max_linear_texels(format_of(*channels)));
  });
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  return api([&] {
    if (least) *least = 0;
    if (greatest) *greatest = -5;
  });
}
