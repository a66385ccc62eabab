// The driver API, alone and on the runtime's objects.
#include "../driver_fixtures.cuh"
#include "parts.h"

static CUtexObject texture_of(const CUDA_RESOURCE_DESC& resource, unsigned flags = 0,
                              CUfilter_mode filter = CU_TR_FILTER_MODE_POINT) {
  CUDA_TEXTURE_DESC settings{};
  for (auto& axis : settings.addressMode) axis = CU_TR_ADDRESS_MODE_CLAMP;
  settings.flags = flags;
  settings.filterMode = filter;
  settings.maxMipmapLevelClamp = 9;
  CUtexObject texture = 0;
  cuTexObjectCreate(&texture, &resource, &settings, nullptr);
  return texture;
}

static void images() {
  CUarray image = driver_array(4, 4);
  const std::vector<float> values = tens(16);
  CUDA_MEMCPY2D copy = rows_into(image, values.data(), 16, 4);
  cuMemcpy2D(&copy);
  copy.srcXInBytes = copy.WidthInBytes = 8;
  copy.srcY = copy.Height = 2;
  copy.dstXInBytes = 4;
  cuMemcpy2DAsync(&copy, nullptr);
  std::vector<float> back(16);
  cudaMemcpy2DFromArray(back.data(), 16, reinterpret_cast<cudaArray_t>(image), 0, 0, 16, 4,
                        cudaMemcpyDeviceToHost);
  show_all("a patch in a driver's array", back);
  const CUtexObject smooth =
      texture_of(over(image), CU_TRSF_NORMALIZED_COORDINATES, CU_TR_FILTER_MODE_LINEAR);
  show("normalized and filtered", ON_DEVICE(tex2D<float>(smooth, 0.3F, 0.6F)));
  cudaTextureDesc settings{};
  cudaGetTextureObjectTextureDesc(&settings, smooth);
  std::printf("to the runtime: %d %d %d\n", settings.normalizedCoords, settings.filterMode,
              settings.readMode);

  CUarray bytes = driver_array(4, 0, CU_AD_FORMAT_UNSIGNED_INT8);
  cuMemcpyHtoA(bytes, 0, "\x10\x20\x33\x40", 4);
  const CUtexObject scaled = texture_of(over(bytes));
  const CUtexObject whole = texture_of(over(bytes), CU_TRSF_READ_AS_INTEGER);
  show("bytes by default", ON_DEVICE(tex1D<float>(scaled, 2)));
  show("bytes as integers", ON_DEVICE(tex1D<unsigned char>(whole, 2)));
  CUarray ints = driver_array(1, 0, CU_AD_FORMAT_SIGNED_INT32);
  cuMemcpyHtoA(ints, 0, "\x07\x01\x00", 4);
  const CUtexObject wide = texture_of(over(ints));
  show("ints by default", ON_DEVICE(tex1D<int>(wide, 0)));
}

static void runtime_objects() {
  const auto stack = reinterpret_cast<CUarray>(
      array_of_tens({4, 2, 3}, cudaArrayLayered | cudaArraySurfaceLoadStore));
  CUDA_ARRAY3D_DESCRIPTOR d{};
  cuArray3DGetDescriptor(&d, stack);
  std::printf("a runtime's array: %zu %zu %zu %d %u %u\n", d.Width, d.Height, d.Depth, d.Format,
              d.NumChannels, d.Flags);
  const CUDA_RESOURCE_DESC resource = over(stack);
  CUsurfObject surface = 0;
  cuSurfObjectCreate(&surface, &resource);
  ON_DEVICE((surf2DLayeredwrite(7.0F, surface, 8, 1, 2), 0));
  std::vector<float> back(8);
  CUDA_MEMCPY3D copy{};
  copy.srcMemoryType = CU_MEMORYTYPE_ARRAY;
  copy.srcArray = stack;
  copy.srcXInBytes = copy.WidthInBytes = copy.dstPitch = 8;
  copy.srcZ = 1;
  copy.dstMemoryType = CU_MEMORYTYPE_HOST;
  copy.dstHost = back.data();
  copy.Height = copy.dstHeight = copy.Depth = 2;
  cuMemcpy3D(&copy);
  show_all("a box of it", back);

  const cudaTextureDesc filtered = sampling(cudaAddressModeBorder, cudaFilterModeLinear);
  for (const auto texture : {texture_of(over(upload(tens(16)), 4, 2, 32), filtered),
                             texture_of(over(upload(std::vector<short2>(8)), 32))}) {
    CUDA_RESOURCE_DESC r{};
    CUDA_TEXTURE_DESC t{};
    cuTexObjectGetResourceDesc(&r, texture);
    cuTexObjectGetTextureDesc(&t, texture);
    std::printf("to the driver: %d %d %u %zu, %d %d %u\n", r.resType, r.res.linear.format,
                r.res.linear.numChannels, r.res.linear.sizeInBytes, t.addressMode[0], t.filterMode,
                t.flags);
    show("destroyed by the driver", cuTexObjectDestroy(texture));
  }
}

static void linear_memory() {
  CUdeviceptr memory = 0;
  size_t pitch_bytes = 0;
  cuMemAllocPitch(&memory, &pitch_bytes, 16, 2, 4);
  show("pitch", pitch_bytes);
  cuMemsetD8(memory, 1, 2 * pitch_bytes);
  cuMemsetD2D16(memory + 4, pitch_bytes, 0x0302, 3, 2);
  cuMemsetD32(memory + pitch_bytes + 8, 0x07060504, 2);
  cuMemcpyDtoD(memory + 16, memory + pitch_bytes, 16);
  std::vector<unsigned> words(8);
  cuMemcpyDtoH(words.data(), memory, 32);
  show_all("memsets", words);
  CUarray row = driver_array(8, 0, CU_AD_FORMAT_UNSIGNED_INT32);
  cuMemcpyDtoA(row, 0, memory, 32);
  cuMemcpyAtoA(row, 0, row, 24, 8);
  cuMemcpyAtoD(memory, row, 4, 28);
  cuMemcpy(reinterpret_cast<CUdeviceptr>(words.data()), memory, 32);
  show_all("through an array", words);
  show("freed by the driver", cuMemFree(memory));
}

static void mipmap() {
  const CUDA_ARRAY3D_DESCRIPTOR shape{4, 4, 0, CU_AD_FORMAT_FLOAT, 1, 0};
  CUDA_RESOURCE_DESC resource{};
  resource.resType = CU_RESOURCE_TYPE_MIPMAPPED_ARRAY;
  cuMipmappedArrayCreate(&resource.res.mipmap.hMipmappedArray, &shape, 2);
  for (unsigned level = 0; level < 2; ++level) {
    CUarray array = nullptr;
    cuMipmappedArrayGetLevel(&array, resource.res.mipmap.hMipmappedArray, level);
    fill_with_tens(reinterpret_cast<cudaArray_t>(array));
  }
  const CUtexObject texture = texture_of(resource, CU_TRSF_NORMALIZED_COORDINATES);
  show("level 1", ON_DEVICE(tex2DLod<float>(texture, 0.9F, 0.9F, 1)));
}

void driver() {
  cudaFree(nullptr);
  images();
  runtime_objects();
  linear_memory();
  mipmap();
  int width = 0;
  cuDeviceGetAttribute(&width, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH, 0);
  show("a limit", width);
  void* entry = nullptr;
  cudaDriverEntryPointQueryResult found{};
  show("looking a call up", cudaGetDriverEntryPointByVersion("cuCtxSynchronize", &entry, 12000,
                                                             cudaEnableDefault, &found));
  show("calling it", reinterpret_cast<CUresult (*)()>(entry)());
  show("looking up none",
       cudaGetDriverEntryPointByVersion("cuNoSuchCall", &entry, 12000, cudaEnableDefault, &found));
  std::printf("it gives: %d %d\n", found, entry != nullptr);
}
