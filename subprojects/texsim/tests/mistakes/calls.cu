// Runtime calls with doubtful arguments: which are refused, and with what code.
#include <cstring>

#include "../fixtures.cuh"
#include "../show.h"
#include "parts.h"

static __global__ void nothing() {}
static __global__ void __launch_bounds__(64) bounded() {}
static __constant__ float table[4];

static cudaError_t create(const cudaResourceDesc& resource,
                          const cudaTextureDesc& settings = sampling()) {
  cudaTextureObject_t texture = 0;
  return cudaCreateTextureObject(&texture, &resource, &settings, nullptr);
}

static cudaError_t allocate(cudaExtent extent, unsigned flags = 0,
                            cudaChannelFormatDesc format = cudaCreateChannelDesc<float>()) {
  cudaArray_t array = nullptr;
  return cudaMalloc3DArray(&array, &format, extent, flags);
}

static void launches() {
  nothing<<<1, 2048>>>();
  show("2,048 threads, synchronise", cudaDeviceSynchronize());
  show("2,048 threads, last error", cudaGetLastError());
  show("and again", cudaGetLastError());
  nothing<<<0, 1>>>();
  show("empty grid", cudaGetLastError());
  nothing<<<dim3(1, 65536), 1>>>();
  show("grid too tall", cudaGetLastError());
  nothing<<<1, dim3(1, 1, 65)>>>();
  show("block too deep", cudaGetLastError());
  nothing<<<1, 1, 49153>>>();
  show("too much shared memory", cudaGetLastError());
  bounded<<<1, 128>>>();
  show("above the launch bounds", cudaGetLastError());
}

static void textures() {
  const cudaTextureDesc filtered = sampling(cudaAddressModeClamp, cudaFilterModeLinear);
  cudaTextureDesc normalized = sampling();
  normalized.readMode = cudaReadModeNormalizedFloat;
  const cudaResourceDesc floats = over(empty_array({4, 4, 0}));
  const cudaResourceDesc ints = over(empty_array<int>({4, 4, 0}));
  show("filtered bytes", create(over(empty_array<unsigned char>({4, 4, 0})), filtered));
  show("filtered ints", create(ints, filtered));
  show("normalized ints", create(ints, normalized));
  cudaTextureDesc both = normalized;
  both.filterMode = cudaFilterModeLinear;
  show("filtered and normalized ints", create(ints, both));
  show("normalized floats", create(floats, normalized));
  float* memory = upload(tens(1024));
  show("normalized halves", create(
                                [&] {
                                  cudaResourceDesc halves = over(memory, 64);
                                  halves.res.linear.desc = cudaCreateChannelDescHalf();
                                  return halves;
                                }(),
                                normalized));
  show("filtered linear memory", create(over(memory, 64), filtered));
  show("filtered linear ints", create(over(reinterpret_cast<int*>(memory), 64), filtered));
  show("linear float3", create(over(reinterpret_cast<float3*>(memory), 48)));
  show("linear doubles", create(over(reinterpret_cast<double*>(memory), 48)));
  show("linear base off by 256 bytes", create(over(memory + 64, 64)));
  show("linear null", create(over<float>(nullptr, 64)));
  show("linear size 0", create(over(memory, 0)));
  show("linear past its allocation", create(over(memory, 8192)));
  show("linear 2^30 texels", create(over(memory, size_t{4} << 30)));
  show("linear one texel more", create(over(memory, (size_t{4} << 30) + 4)));
  show("linear float4 above 4 GiB",
       create(over(reinterpret_cast<float4*>(memory), (size_t{4} << 30) + 16)));
  show("pitched base off by 256 bytes", create(over(memory + 64, 4, 4, 32)));
  show("pitch 48", create(over(memory, 4, 4, 48)));
  show("pitch 0", create(over(memory, 4, 4, 0)));
  show("pitched height 0", create(over(memory, 4, 0, 32)));
  show("pitched height 65,001", create(over(memory, 4, 65001, 32)));
  show("pitched height 65,537", create(over(memory, 4, 65537, 32)));
  show("null array", create(over(nullptr)));
  cudaTextureDesc garbage;
  std::memset(&garbage, 0x5a, sizeof garbage);
  garbage.addressMode[0] = garbage.addressMode[1] = cudaAddressModeClamp;
  garbage.filterMode = cudaFilterModePoint;
  garbage.readMode = cudaReadModeElementType;
  garbage.normalizedCoords = 0;
  show("garbage in the texture descriptor", create(floats, garbage));
  for (size_t offset = 0; offset < sizeof garbage; offset += 4) {
    cudaTextureDesc settings = sampling();
    std::memset(reinterpret_cast<char*>(&settings) + offset, 0x5a, 4);
    std::printf("at byte %zu, ", offset);
    show("garbage", create(floats, settings));
  }
  cudaTextureDesc odd = sampling();
  odd.seamlessCubemap = 1;
  show("seamless without a cubemap", create(floats, odd));
  odd = sampling();
  std::memset(&odd.addressMode[1], 0x5a, 4);
  show("garbage y mode, 1D", create(over(empty_array({4, 0, 0})), odd));
  std::memset(&odd.addressMode[0], 0x5a, 4);
  show("garbage x mode, linear memory", create(over(memory, 64), odd));
  odd = sampling();
  std::memset(&odd.addressMode[2], 0x5a, 4);
  show("garbage z mode, 3D", create(over(empty_array({4, 4, 4})), odd));
  odd = sampling(cudaAddressModeClamp, cudaFilterModePoint);
  odd.mipmapFilterMode = cudaFilterModeLinear;
  show("ints, linear between levels", create(ints, odd));
  odd = sampling();
  odd.sRGB = 1;
  show("sRGB floats", create(floats, odd));
  show("describing a handle never created", cudaGetTextureObjectTextureDesc(&odd, 900));
  show("destroying a handle never created", cudaDestroyTextureObject(900));
  show("destroying a garbage handle", cudaDestroyTextureObject(0xfefefefefefefefe));
  cudaResourceDesc resource;
  std::memset(&resource, 0x5a, sizeof resource);
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = floats.res.array.array;
  show("garbage in the resource descriptor", create(resource));
  cudaSurfaceObject_t surface = 0;
  show("and for a surface", cudaCreateSurfaceObject(&surface, &resource));
  resource = over(memory, 64);
  show("surface on linear memory", cudaCreateSurfaceObject(&surface, &resource));
  resource = mipmap_of_tens();
  show("surface on a mipmap", cudaCreateSurfaceObject(&surface, &resource));
  cudaArray_t level = nullptr;
  show("level 3 of 3", cudaGetMipmappedArrayLevel(&level, resource.res.mipmap.mipmap, 3));
}

static void arrays() {
  show("three channels", allocate({4, 4, 0}, 0, {8, 8, 8, 0, cudaChannelFormatKindUnsigned}));
  show("doubles", allocate({4, 4, 0}, 0, {64, 0, 0, 0, cudaChannelFormatKindFloat}));
  show("8-bit floats", allocate({4, 4, 0}, 0, {8, 0, 0, 0, cudaChannelFormatKindFloat}));
  show("unequal channels", allocate({4, 4, 0}, 0, {8, 16, 0, 0, cudaChannelFormatKindSigned}));
  show("width 0", allocate({0, 0, 0}));
  show("depth without height", allocate({4, 0, 4}));
  show("1D too wide", allocate({131073, 0, 0}));
  show("2D too tall", allocate({4, 65537, 0}));
  show("3D too deep", allocate({4, 4, 16385}));
  show("3D too wide", allocate({16385, 4, 4}));
  show("too many layers", allocate({4, 4, 2049}, cudaArrayLayered));
  show("no layers", allocate({4, 4, 0}, cudaArrayLayered));
  show("layers too wide", allocate({32769, 4, 2}, cudaArrayLayered));
  show("cubemap not square", allocate({4, 8, 6}, cudaArrayCubemap));
  show("cubemap of 12 faces", allocate({4, 4, 12}, cudaArrayCubemap));
  show("gather in 3D", allocate({4, 4, 4}, cudaArrayTextureGather));
  show("3D beyond the deep limit", allocate({4, 4, 32769}));
  show("3D deep and wide", allocate({8193, 4, 16385}));
  show("1D surface too wide", allocate({32769, 0, 0}, cudaArraySurfaceLoadStore));
  show("no format", allocate({4, 4, 0}, 0, cudaCreateChannelDesc<float3>()));
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMipmappedArray_t mipmap = nullptr;
  cudaArray_t level = nullptr;
  show("too many levels", cudaMallocMipmappedArray(&mipmap, &format, {5, 4, 0}, 9));
  show("its level 2", cudaGetMipmappedArrayLevel(&level, mipmap, 2));
  show("freeing that level", cudaFreeArray(level));
  show("its level 3", cudaGetMipmappedArrayLevel(&level, mipmap, 3));
  show("no levels", cudaMallocMipmappedArray(&mipmap, &format, {4, 4, 0}, 0));
  show("huge array", allocate({16384, 16384, 16384}));
  void* memory = nullptr;
  show("huge allocation", cudaMalloc(&memory, size_t{1} << 50));
  float local = 0;
  show("freeing a host pointer", cudaFree(&local));
  memory = upload(tens(4));
  cudaFree(memory);
  show("freeing twice", cudaFree(memory));
}

static void copies() {
  const auto up = cudaMemcpyHostToDevice;
  const auto down = cudaMemcpyDeviceToHost;
  std::vector<float> values = tens(1024);
  float* host = values.data();
  float* device = upload(tens(64));
  cudaArray_t image = empty_array({4, 4, 0});
  show("2D pitch below width", cudaMemcpy2DToArray(image, 0, 0, host, 4, 16, 4, up));
  show("one row, pitch below width", cudaMemcpy2DToArray(image, 0, 0, host, 0, 16, 1, up));
  show("2D too wide", cudaMemcpy2DToArray(image, 0, 0, host, 64, 64, 4, up));
  show("2D too tall", cudaMemcpy2DToArray(image, 0, 0, host, 16, 16, 5, up));
  show("2D part of a texel", cudaMemcpy2DToArray(image, 0, 0, host, 16, 7, 4, up));
  show("2D offset inside a texel", cudaMemcpy2DToArray(image, 1, 0, host, 16, 4, 4, up));
  show("2D host as device",
       cudaMemcpy2DToArray(image, 0, 0, host, 16, 16, 4, cudaMemcpyDeviceToDevice));
  show("2D device as host", cudaMemcpy2DToArray(image, 0, 0, device, 16, 16, 4, up));
  show("2D device to host, into an array", cudaMemcpy2DToArray(image, 0, 0, host, 16, 16, 4, down));
  show("2D null array", cudaMemcpy2DToArray(nullptr, 0, 0, host, 16, 16, 4, up));
  show("2D linear pitch below width", cudaMemcpy2D(device, 8, host, 16, 16, 2, up));
  show("2D linear, one row, pitch below width", cudaMemcpy2D(device, 8, host, 16, 16, 1, up));
  show("2D linear past the end", cudaMemcpy2D(device, 128, host, 16, 16, 3, up));
  show("2D into a 3D array",
       cudaMemcpy2DToArray(empty_array({4, 4, 4}), 0, 0, host, 16, 16, 4, up));
  show("2D into a layered array",
       cudaMemcpy2DToArray(empty_array({4, 4, 4}, cudaArrayLayered), 0, 0, host, 16, 16, 4, up));
  show("2D height 0", cudaMemcpy2DToArray(image, 0, 0, host, 16, 16, 0, up));
  show("2D between formats",
       cudaMemcpy2DArrayToArray(image, 0, 0, empty_array<short>({8, 4, 0}), 0, 0, 16, 4));
  show("2D between arrays as an upload",
       cudaMemcpy2DArrayToArray(image, 0, 0, empty_array({4, 4, 0}), 0, 0, 16, 4, up));
  show("2D host to host, into an array",
       cudaMemcpy2DToArray(image, 0, 0, host, 16, 16, 4, cudaMemcpyHostToHost));
  show("2D source pitch past its allocation",
       cudaMemcpy2DToArray(image, 0, 0, device, 512, 16, 4, cudaMemcpyDeviceToDevice));
  show("run into a 3D array", cudaMemcpyToArray(empty_array({4, 4, 4}), 0, 0, host, 256, up));
  show("run past the array", cudaMemcpyToArray(image, 4, 0, host, 64, up));
  show("copy past the end", cudaMemcpy(device, host, 260, up));
  show("copy to an array's handle", cudaMemcpy(image, host, 64, up));
  show("copy to null", cudaMemcpy(nullptr, host, 64, up));
  show("copy from null", cudaMemcpy(device, nullptr, 64, up));
  show("copy with the kind reversed", cudaMemcpy(device, host, 64, down));
  show("copy back with the kind reversed", cudaMemcpy(host, device, 64, up));
  show("device to device as an upload", cudaMemcpy(device, device + 16, 64, up));
  show("device to device as a download", cudaMemcpy(device, device + 16, 64, down));
  show("upload as host to host", cudaMemcpy(device, host, 64, cudaMemcpyHostToHost));
  show("memset past the end", cudaMemset(device, 0, 260));
  show("memset on the host", cudaMemset(host, 0, 16));
  show("memset pitch below width", cudaMemset2D(device, 8, 0, 16, 2));
  show("symbol too long", cudaMemcpyToSymbol(table, host, 20));
  show("symbol unknown", cudaMemcpyToSymbol(values[0], host, 4));
  show("symbol, device to host", cudaMemcpyToSymbol(table, host, 4, 0, down));
  show("copy to a symbol's name", cudaMemcpy(table, host, 4, up));

  const cudaMemcpy3DParms good = copy_into(empty_array({4, 4, 4}), values, {4, 4, 4});
  const auto changed = [&](auto change) {
    cudaMemcpy3DParms copy = good;
    change(copy);
    return cudaMemcpy3D(&copy);
  };
  show("3D extent in bytes", changed([](auto& copy) { copy.extent.width = 16; }));
  show("3D pitch in elements", changed([](auto& copy) { copy.srcPtr.pitch = 4; }));
  show("3D pitch below even that", changed([](auto& copy) { copy.srcPtr.pitch = 3; }));
  show("3D ysize below the height", changed([](auto& copy) { copy.srcPtr.ysize = 3; }));
  show("3D one slice, ysize 0", changed([](auto& copy) {
         copy.srcPtr.ysize = 0;
         copy.extent.depth = 1;
       }));
  show("3D one row, pitch in elements", changed([](auto& copy) {
         copy.srcPtr.pitch = 4;
         copy.extent = {4, 1, 1};
       }));
  show("3D offset past the pitch",
       changed([](auto& copy) { copy.srcPtr.pitch = 16, copy.srcPos.x = 4; }));
  show("3D offset past ysize", changed([](auto& copy) { copy.srcPos.y = 1; }));
  show("3D xsize 0", changed([](auto& copy) { copy.srcPtr.xsize = 0; }));
  show("3D one row, pitch 0", changed([](auto& copy) {
         copy.srcPtr.pitch = 0;
         copy.extent = {4, 1, 1};
       }));
  show("3D one slice, offset past ysize", changed([](auto& copy) {
         copy.srcPos.y = 1;
         copy.extent.depth = 1;
       }));
  show("3D depth 0", changed([](auto& copy) { copy.extent.depth = 0; }));
  show("3D too deep", changed([](auto& copy) { copy.dstPos.z = 1; }));
  show("3D two destinations", changed([&](auto& copy) { copy.dstPtr.ptr = device; }));
  show("3D device to host", changed([&](auto& copy) { copy.kind = down; }));
  show("3D kind left 0", changed([](auto& copy) { copy.kind = cudaMemcpyHostToHost; }));
}

static void settings() {
  cudaEvent_t event = nullptr;
  cudaEventCreate(&event);
  for (const unsigned flags : {2, 1})
    show("record", cudaEventRecordWithFlags(event, nullptr, flags));
  size_t bytes = 0;
  for (const cudaLimit limit :
       {cudaLimitStackSize, cudaLimitPrintfFifoSize, cudaLimitMallocHeapSize}) {
    cudaDeviceGetLimit(&bytes, limit);
    show("a limit", bytes);
  }
  show("a larger stack", cudaDeviceSetLimit(cudaLimitStackSize, 4096));
  cudaDeviceGetLimit(&bytes, cudaLimitStackSize);
  show("it is now", bytes);
  int answer = -1;
  show("its own peer", cudaDeviceCanAccessPeer(&answer, 0, 0));
  show("the answer", answer);
  show("enabling that", cudaDeviceEnablePeerAccess(0, 0));
  show("dynamic shared memory",
       cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, 1024));
  show("too much of it",
       cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20));
  show("advice on device memory", cudaMemAdvise(upload(tens(4)), 16, cudaMemAdviseSetReadMostly,
                                                {cudaMemLocationTypeDevice, 0}));
}

void refused_calls() {
  launches();
  settings();
  textures();
  arrays();
  copies();
}

void accepted_calls() {
  void* memory = nullptr;
  size_t pitch_bytes = 0;
  cudaMallocPitch(&memory, &pitch_bytes, 513, 2);
  show("pitch for 513 bytes", pitch_bytes);
  show("3D at its limit", allocate({16384, 2, 2}));
  show("2D at its limit", allocate({131072, 2, 0}));
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  float milliseconds = 0;
  show("time between unrecorded events", cudaEventElapsedTime(&milliseconds, start, stop));

  cudaDeviceProp p{};
  cudaGetDeviceProperties(&p, 0);
  const auto limits = [](const char* name, const int* sizes, int count) {
    std::printf("%s:", name);
    for (int i = 0; i < count; ++i) std::printf(" %d", sizes[i]);
    std::puts("");
  };
#define LIMITS(field) limits(#field, reinterpret_cast<const int*>(&p.field), sizeof p.field / 4)
  LIMITS(maxTexture1D);
  LIMITS(maxTexture1DMipmap);
  LIMITS(maxTexture2D);
  LIMITS(maxTexture2DMipmap);
  LIMITS(maxTexture2DLinear);
  LIMITS(maxTexture2DGather);
  LIMITS(maxTexture3D);
  LIMITS(maxTexture3DAlt);
  LIMITS(maxTextureCubemap);
  LIMITS(maxTexture1DLayered);
  LIMITS(maxTexture2DLayered);
  LIMITS(maxTextureCubemapLayered);
  LIMITS(maxSurface1D);
  LIMITS(maxSurface2D);
  LIMITS(maxSurface3D);
  LIMITS(maxSurface1DLayered);
  LIMITS(maxSurface2DLayered);
  LIMITS(maxSurfaceCubemap);
  LIMITS(maxSurfaceCubemapLayered);

  const cudaResourceDesc resource = over(empty_array({4, 4, 0}));
  int objects = 0;
  while (create(resource) == cudaSuccess) ++objects;
  show("objects never destroyed", objects);
  show("the next", cudaGetLastError());
}
