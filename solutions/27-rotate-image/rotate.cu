// Build, in this folder: nvcc -I../../chapters/common rotate.cu
//
// Rotates an image about its centre, with bilinear interpolation and zero outside the image. The
// argument is the image's side.
#include <cmath>
#include <string>

#include "cuda_check.h"
#include "speed/stopwatch.h"

// Where in the source the result's pixel (x, y) comes from. The centre of pixel i is at i.
__device__ float2 source_of(float x, float y, int width, int height, float cosine, float sine) {
  const float centre_x = (width - 1) * 0.5f, centre_y = (height - 1) * 0.5f;
  const float dx = x - centre_x, dy = y - centre_y;
  return {centre_x + cosine * dx - sine * dy, centre_y + sine * dx + cosine * dy};
}

__device__ float blend(float a, float b, float t) { return a + t * (b - a); }

__global__ void rotate(const float* __restrict__ image, float* result, int width, int height,
                       float cosine, float sine) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  const float2 from = source_of(x, y, width, height, cosine, sine);
  const int s = floorf(from.x), t = floorf(from.y);
  const auto pixel = [&](int i, int j) {
    return i >= 0 && i < width && j >= 0 && j < height ? image[size_t{1} * j * width + i] : 0;
  };
  result[size_t{1} * y * width + x] =
      blend(blend(pixel(s, t), pixel(s + 1, t), from.x - s),
            blend(pixel(s, t + 1), pixel(s + 1, t + 1), from.x - s), from.y - t);
}

// Both pointers are to device memory, with no padding between the rows.
void rotate_image(const float* image, float* result, int width, int height, float radians) {
  const dim3 threads(16, 16), blocks((width + 15) / 16, (height + 15) / 16);
  rotate<<<blocks, threads>>>(image, result, width, height, std::cos(radians), std::sin(radians));
  CUDA_CHECK(cudaGetLastError());
}

int main(int argc, char** argv) try {
  const int side = argc > 1 ? std::stoi(argv[1]) : 100;
  const DeviceNoise image(size_t{1} * side * side), result(size_t{1} * side * side);
  print_time("rotate_image()",
             [&] { rotate_image(image.data(), result.data(), side, side, 0.5f); });
  print_copy_time(image, result);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
