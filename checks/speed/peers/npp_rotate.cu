// Chapter 27 by NPP. It leaves the pixels that come from outside the image unwritten, which saves
// it some time.
#include <npp.h>

#include <cmath>

#include "cuda_check.h"

NppStreamContext default_stream() {
  cudaDeviceProp device{};
  CUDA_CHECK(cudaGetDeviceProperties(&device, 0));
  NppStreamContext context{};
  context.nMultiProcessorCount = device.multiProcessorCount;
  context.nMaxThreadsPerMultiProcessor = device.maxThreadsPerMultiProcessor;
  context.nMaxThreadsPerBlock = device.maxThreadsPerBlock;
  context.nSharedMemPerBlock = device.sharedMemPerBlock;
  context.nCudaDevAttrComputeCapabilityMajor = device.major;
  context.nCudaDevAttrComputeCapabilityMinor = device.minor;
  return context;
}

void rotate_image(const float* image, float* result, int width, int height, float radians) {
  static const NppStreamContext context = default_stream();
  const double c = std::cos(double{radians}), s = std::sin(double{radians});
  const double x = (width - 1) / 2.0, y = (height - 1) / 2.0;
  const double to_result[2][3] = {{c, s, x - c * x - s * y}, {-s, c, y + s * x - c * y}};
  const NppiRect all{0, 0, width, height};
  const int row_bytes = width * sizeof(float);
  const NppStatus status =
      nppiWarpAffine_32f_C1R_Ctx(image, {width, height}, row_bytes, all, result, row_bytes, all,
                                 to_result, NPPI_INTER_LINEAR, context);
  if (status < NPP_SUCCESS) throw std::runtime_error("NPP returned " + std::to_string(status));
}
