// The same for the driver API.
#pragma once

#include <cuda.h>

#include "fixtures.cuh"
#include "show.h"

inline void show(const char* what, CUresult status) {
  const char* name = "?";
  cuGetErrorName(status, &name);
  std::printf("%s: %s\n", what, name);
}

inline CUarray driver_array(size_t width, size_t height,
                            CUarray_format format = CU_AD_FORMAT_FLOAT) {
  const CUDA_ARRAY_DESCRIPTOR shape{width, height, format, 1};
  CUarray array = nullptr;
  cuArrayCreate(&array, &shape);
  return array;
}

inline CUDA_RESOURCE_DESC over(CUarray array) {
  CUDA_RESOURCE_DESC resource{};
  resource.resType = CU_RESOURCE_TYPE_ARRAY;
  resource.res.array.hArray = array;
  return resource;
}

inline CUDA_MEMCPY2D rows_into(CUarray array, const void* host, size_t width_bytes, size_t height) {
  CUDA_MEMCPY2D copy{};
  copy.srcMemoryType = CU_MEMORYTYPE_HOST;
  copy.srcHost = host;
  copy.srcPitch = copy.WidthInBytes = width_bytes;
  copy.dstMemoryType = CU_MEMORYTYPE_ARRAY;
  copy.dstArray = array;
  copy.Height = height;
  return copy;
}
