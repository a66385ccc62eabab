// Build, in this folder: nvcc -I../../chapters/common terrain.cu -lpng
//
// Finds the height and the slope of the ground from a coarse map, and shades the hills with them.
#include <cmath>
#include <cstdio>
#include <vector>

#include "cuda_check.h"
#include "picture.h"

__device__ float blend(float from, float to, float share) { return from + share * (to - from); }

__device__ float height_at(cudaTextureObject_t map, float x, float y) {
  const float left = floorf(x - 0.5f) + 0.5f, top = floorf(y - 0.5f) + 0.5f;
  const float upper =
      blend(tex2D<float>(map, left, top), tex2D<float>(map, left + 1, top), x - left);
  const float lower =
      blend(tex2D<float>(map, left, top + 1), tex2D<float>(map, left + 1, top + 1), x - left);
  return blend(upper, lower, y - top);
}

__global__ void survey_kernel(cudaTextureObject_t map, float2* points, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;
  const float x = points[i].x, y = points[i].y;
  // The ground is straight from one centre to the next, and a float holds both exactly.
  const float left = floorf(x - 0.5f) + 0.5f;
  const float slope = height_at(map, left + 1, y) - height_at(map, left, y);
  points[i] = make_float2(height_at(map, x, y), slope);
}

// For each point, in texture coordinates, returns the bilinear height in .x and its slope along x,
// per texel, in .y.
std::vector<float2> survey(const std::vector<float>& map, int width, int height,
                           const std::vector<float2>& points) {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  const size_t row_bytes = width * sizeof(float);
  cudaArray_t array;
  CUDA_CHECK(cudaMallocArray(&array, &format, width, height));
  CUDA_CHECK(cudaMemcpy2DToArray(array, 0, 0, map.data(), row_bytes, row_bytes, height,
                                 cudaMemcpyHostToDevice));

  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = array;
  cudaTextureDesc sampling{};
  sampling.addressMode[0] = sampling.addressMode[1] = cudaAddressModeClamp;
  sampling.filterMode = cudaFilterModePoint;
  cudaTextureObject_t texture;
  CUDA_CHECK(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));

  const int count = points.size();
  float2* out;
  CUDA_CHECK(cudaMalloc(&out, count * sizeof(float2)));
  CUDA_CHECK(cudaMemcpy(out, points.data(), count * sizeof(float2), cudaMemcpyHostToDevice));
  survey_kernel<<<(count + 127) / 128, 128>>>(texture, out, count);
  CUDA_CHECK(cudaGetLastError());
  std::vector<float2> result(count);
  CUDA_CHECK(cudaMemcpy(result.data(), out, count * sizeof(float2), cudaMemcpyDeviceToHost));

  CUDA_CHECK(cudaDestroyTextureObject(texture));
  CUDA_CHECK(cudaFree(out));
  CUDA_CHECK(cudaFreeArray(array));
  return result;
}

int main() try {
  std::printf("A ramp that rises by 100 in one texel:\n     x height  slope\n");
  std::vector<float2> points(6);
  for (int i = 0; i < 6; ++i) points[i] = {1 + i * 0.0013f, 0.5f};
  const std::vector<float2> ramp = survey({0, 100}, 2, 1, points);
  for (int i = 0; i < 6; ++i) std::printf("%.4f %6.2f %6.0f\n", points[i].x, ramp[i].x, ramp[i].y);

  std::vector<float> hills, shade;
  for (int y = 0; y < 19; ++y) {
    for (int x = 0; x < 25; ++x)
      hills.push_back(std::sin(0.5f * x + std::sin(0.4f * y)) * std::cos(0.25f * y - 0.1f * x));
  }
  points.clear();
  for (int y = 0; y < 90; ++y) {
    for (int x = 0; x < 120; ++x) points.push_back({0.6f + 0.197f * x, 0.6f + 0.197f * y});
  }
  for (const float2 ground : survey(hills, 25, 19, points)) shade.push_back(0.5f + 0.8f * ground.y);
  write_png("hills.png", shade, 120, 90, 1, 3);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
