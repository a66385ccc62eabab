// Build, in this folder: nvcc -I../../chapters/common depth.cu -lcuda
//
// Finds the steps in one region of a depth camera's picture. The texture is made with the driver
// API.
#include <cuda.h>

#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

#include "cuda_check.h"

void check_driver(CUresult result, const char* call) {
  if (result == CUDA_SUCCESS) return;
  const char* name = "an unknown error";
  cuGetErrorName(result, &name);
  throw std::runtime_error(std::string(call) + " failed with " + name);
}
#define CU_CHECK(call) check_driver(call, #call)

using Depth = unsigned short;  // in millimetres

struct Region {
  int x, y, width, height;  // in pixels
};

__global__ void find_steps(CUtexObject depths, int* steps, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  steps[y * width + x] =
      tex2D<Depth>(depths, x + 1.5f, y + 0.5f) - tex2D<Depth>(depths, x + 0.5f, y + 0.5f);
}

// For each pixel of the region, how much deeper its right-hand neighbour is. The region's last
// column has no neighbour, and gets 0.
std::vector<int> steps_in(const std::vector<Depth>& picture, int picture_width, Region region) {
  const size_t row_bytes = region.width * sizeof(Depth);
  CUDA_ARRAY_DESCRIPTOR shape{};
  shape.Format = CU_AD_FORMAT_UNSIGNED_INT16;
  shape.NumChannels = 1;
  shape.Width = region.width;
  shape.Height = region.height;
  CUarray array;
  CU_CHECK(cuArrayCreate(&array, &shape));

  CUDA_MEMCPY2D copy{};
  copy.srcMemoryType = CU_MEMORYTYPE_HOST;
  copy.srcHost = picture.data();
  copy.srcPitch = picture_width * sizeof(Depth);
  copy.srcXInBytes = region.x * sizeof(Depth);
  copy.srcY = region.y;
  copy.dstMemoryType = CU_MEMORYTYPE_ARRAY;
  copy.dstArray = array;
  copy.WidthInBytes = row_bytes;
  copy.Height = region.height;
  CU_CHECK(cuMemcpy2D(&copy));

  CUDA_RESOURCE_DESC resource{};
  resource.resType = CU_RESOURCE_TYPE_ARRAY;
  resource.res.array.hArray = array;
  CUDA_TEXTURE_DESC sampling{};
  sampling.addressMode[0] = sampling.addressMode[1] = CU_TR_ADDRESS_MODE_CLAMP;
  sampling.filterMode = CU_TR_FILTER_MODE_POINT;
  sampling.flags = CU_TRSF_READ_AS_INTEGER;
  CUtexObject texture;
  CU_CHECK(cuTexObjectCreate(&texture, &resource, &sampling, nullptr));

  std::vector<int> steps(region.width * region.height);
  CUdeviceptr out;
  CU_CHECK(cuMemAlloc(&out, steps.size() * sizeof(int)));
  const dim3 threads(16, 16), blocks((region.width + 15) / 16, (region.height + 15) / 16);
  find_steps<<<blocks, threads>>>(texture, reinterpret_cast<int*>(out), region.width,
                                  region.height);
  CUDA_CHECK(cudaGetLastError());
  CU_CHECK(cuMemcpyDtoH(steps.data(), out, steps.size() * sizeof(int)));

  CU_CHECK(cuTexObjectDestroy(texture));
  CU_CHECK(cuArrayDestroy(array));
  CU_CHECK(cuMemFree(out));
  return steps;
}

int main() try {
  CUDA_CHECK(cudaSetDevice(0));  // This starts the driver too, and gives the thread a context.
  // A wall 3 m away, and a box in front of it that covers columns 10 to 12.
  const int width = 16, height = 4;
  std::vector<Depth> picture(width * height);
  for (int i = 0; i < width * height; ++i)
    picture[i] = i % width >= 10 && i % width <= 12 ? 2500 : 3000;
  const std::vector<int> steps = steps_in(picture, width, {8, 1, 8, 2});
  for (int x = 0; x < 6; ++x) std::printf("column %2d: %d mm\n", 8 + x, steps[x]);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
