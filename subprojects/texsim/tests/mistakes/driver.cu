// Driver calls with doubtful arguments: which are refused, and with what code.
#include "../driver_fixtures.cuh"
#include "parts.h"

static void contexts() {
  int count = 0;
  CUdeviceptr memory = 0;
  show("before cuInit", cuDeviceGetCount(&count));
  show("allocating before cuInit", cuMemAlloc(&memory, 4));
  show("cuInit(1)", cuInit(1));
  cuInit(0);
  show("with no context", cuMemAlloc(&memory, 4));
  CUdevice device = 0;
  show("device 99", cuDeviceGet(&device, 99));
  CUcontext context = nullptr;
  cuDevicePrimaryCtxRetain(&context, 0);
  show("retained and not current", cuMemAlloc(&memory, 4));
  cuCtxPushCurrent(context);
  show("pushed", cuMemAlloc(&memory, 4));
  cuCtxPopCurrent(&context);
  show("popped", cuMemAlloc(&memory, 4));
  cuCtxCreate(&context, nullptr, 0, 0);
  show("created", cuMemAlloc(&memory, 4));
  cuCtxDestroy(context);
  show("destroyed", cuMemAlloc(&memory, 4));
  cudaFree(nullptr);
  show("after a runtime call", cuMemAlloc(&memory, 4));
  show("0 bytes", cuMemAlloc(&memory, 0));
  size_t pitch_bytes = 0;
  show("pitched, elements of 3 bytes", cuMemAllocPitch(&memory, &pitch_bytes, 12, 2, 3));
  show("freeing null", cuMemFree(0));
}

static void objects() {
  const auto allocate = [](CUDA_ARRAY3D_DESCRIPTOR shape) {
    CUarray array = nullptr;
    return cuArray3DCreate(&array, &shape);
  };
  show("three channels", allocate({4, 4, 0, CU_AD_FORMAT_FLOAT, 3, 0}));
  show("format 0", allocate({4, 4, 0, CUarray_format{}, 1, 0}));
  show("too wide", allocate({131073, 4, 0, CU_AD_FORMAT_FLOAT, 1, 0}));
  CUDA_ARRAY_DESCRIPTOR flat{};
  show("a volume as 2D",
       cuArrayGetDescriptor(&flat, reinterpret_cast<CUarray>(empty_array({4, 4, 4}))));
  show("destroying null", cuArrayDestroy(nullptr));
  const auto create = [](CUarray_format format, unsigned flags) {
    const CUDA_RESOURCE_DESC resource = over(driver_array(4, 4, format));
    CUDA_TEXTURE_DESC settings{};
    settings.filterMode = CU_TR_FILTER_MODE_LINEAR;
    settings.flags = flags;
    CUtexObject texture = 0;
    return cuTexObjectCreate(&texture, &resource, &settings, nullptr);
  };
  show("filtered integers", create(CU_AD_FORMAT_UNSIGNED_INT8, CU_TRSF_READ_AS_INTEGER));
  show("filtered ints", create(CU_AD_FORMAT_SIGNED_INT32, 0));
  show("floats as integers", create(CU_AD_FORMAT_FLOAT, CU_TRSF_READ_AS_INTEGER));
  show("unknown flags", create(CU_AD_FORMAT_FLOAT, 0x100));
}

static void copies() {
  const std::vector<float> values = tens(64);
  const CUDA_MEMCPY2D good = rows_into(driver_array(4, 4), values.data(), 16, 4);
  const auto changed = [&](auto change) {
    CUDA_MEMCPY2D copy = good;
    change(copy);
    return cuMemcpy2D(&copy);
  };
  show("no memory type", changed([](auto& copy) { copy.srcMemoryType = {}; }));
  show("pitch below width", changed([](auto& copy) { copy.srcPitch = 4; }));
  show("pitch 0", changed([](auto& copy) { copy.srcPitch = 0; }));
  show("one row, pitch below width", changed([](auto& copy) { copy.srcPitch = copy.Height = 1; }));
  show("offset past the pitch", changed([](auto& copy) { copy.srcXInBytes = 4; }));
  show("past the array", changed([](auto& copy) { copy.dstXInBytes = 4; }));
  show("part of a texel", changed([](auto& copy) { copy.WidthInBytes = 7; }));
  show("offset inside a texel",
       changed([](auto& copy) { copy.WidthInBytes = 8, copy.dstXInBytes = 1; }));
  show("height 0", changed([](auto& copy) { copy.Height = 0; }));
  show("null array", changed([](auto& copy) { copy.dstArray = nullptr; }));
  show("host as device", changed([](auto& copy) {
         copy.srcMemoryType = CU_MEMORYTYPE_DEVICE;
         copy.srcDevice = reinterpret_cast<CUdeviceptr>(copy.srcHost);
       }));
  CUDA_MEMCPY3D box{};
  box.srcMemoryType = CU_MEMORYTYPE_HOST;
  box.srcHost = values.data();
  box.dstMemoryType = CU_MEMORYTYPE_ARRAY;
  box.dstArray = reinterpret_cast<CUarray>(empty_array({4, 4, 4}));
  box.WidthInBytes = box.srcPitch = 16;
  box.Height = box.Depth = 4;
  show("3D, srcHeight 0", cuMemcpy3D(&box));
  box.srcHeight = 3;
  show("3D, srcHeight too low", cuMemcpy3D(&box));
  show("a run into a 2D array", cuMemcpyHtoA(good.dstArray, 0, values.data(), 64));
  show("a row into a 2D array", cuMemcpyHtoA(good.dstArray, 0, values.data(), 16));
  show("a misaligned memset", cuMemsetD32(reinterpret_cast<CUdeviceptr>(upload(values)) + 2, 0, 1));
  show("the runtime's last error", cudaGetLastError());
}

void refused_driver_calls() {
  contexts();
  objects();
  copies();
}
