// Build, in this folder: nvcc -I../../chapters/common undistort.cu -lpng
//
// Corrects a lens's distortion. To try a picture of your own: a.out PICTURE.png K1 [K2]
#include <cstdio>
#include <string>
#include <vector>

#include "cuda_check.h"
#include "photograph.h"
#include "picture.h"

// Lengths are in pixels, from the picture's top left corner. What belongs at the point p is found
// at centre + (p - centre) * (1 + k1 * r^2 + k2 * r^4), where r = |p - centre| / focal_length.
struct Lens {
  float2 centre;
  float focal_length, k1, k2;
};

__global__ void undistort_kernel(cudaTextureObject_t picture, Lens lens, float3* out, int width,
                                 int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  const float dx = x + 0.5f - lens.centre.x, dy = y + 0.5f - lens.centre.y;
  const float r2 = (dx * dx + dy * dy) / (lens.focal_length * lens.focal_length);
  const float scale = 1 + r2 * (lens.k1 + r2 * lens.k2);
  const float4 colour =
      tex2D<float4>(picture, lens.centre.x + dx * scale, lens.centre.y + dy * scale);
  out[y * width + x] = {colour.x, colour.y, colour.z};
}

// Takes three bytes a pixel, and returns three floats a pixel, from 0 to 1.
std::vector<float> undistort(const std::vector<unsigned char>& rgb, int width, int height,
                             Lens lens) {
  std::vector<uchar4> texels(rgb.size() / 3);
  for (size_t i = 0; i < texels.size(); ++i)
    texels[i] = {rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2], 0};
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<uchar4>();
  const size_t row_bytes = width * sizeof(uchar4);
  cudaArray_t array;
  CUDA_CHECK(cudaMallocArray(&array, &format, width, height));
  CUDA_CHECK(cudaMemcpy2DToArray(array, 0, 0, texels.data(), row_bytes, row_bytes, height,
                                 cudaMemcpyHostToDevice));
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = array;
  cudaTextureDesc sampling{};
  sampling.addressMode[0] = sampling.addressMode[1] = cudaAddressModeBorder;
  sampling.filterMode = cudaFilterModeLinear;
  sampling.readMode = cudaReadModeNormalizedFloat;
  cudaTextureObject_t texture;
  CUDA_CHECK(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));

  std::vector<float> result(rgb.size());
  float3* out;
  CUDA_CHECK(cudaMalloc(&out, result.size() * sizeof(float)));
  const dim3 threads(16, 16), blocks((width + 15) / 16, (height + 15) / 16);
  undistort_kernel<<<blocks, threads>>>(texture, lens, out, width, height);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpy(result.data(), out, result.size() * sizeof(float), cudaMemcpyDeviceToHost));

  CUDA_CHECK(cudaDestroyTextureObject(texture));
  CUDA_CHECK(cudaFreeArray(array));
  CUDA_CHECK(cudaFree(out));
  return result;
}

// The test photograph, with a grid over it, as a wide lens with k1 = -0.2 would have taken it.
Picture through_a_wide_lens(int width, int height) {
  Picture picture{width, height, {}};
  for (int i = 0; i < width * height; ++i) {
    const int x = i % width, y = i / width;
    const float dx = (x + 0.5f) / width - 0.5f, dy = (y + 0.5f - height / 2.0f) / width;
    float grow = 1;
    for (int step = 0; step < 8; ++step)
      grow = 1 / (1 - 0.2f * (dx * dx + dy * dy) * grow * grow / 0.49f);
    const float u = 0.5f + dx * grow, v = 0.5f + dy * grow * width / height;
    const bool on_grid =
        static_cast<int>(u * 128 + 128) % 16 == 8 || static_cast<int>(v * 96 + 96) % 16 == 8;
    const Rgb colour = on_grid ? Rgb{0.1f, 0.1f, 0.1f} : photograph_at(u, v);
    for (const float value : {colour.red, colour.green, colour.blue})
      picture.rgb.push_back(value > 0 ? 255 * (value < 1 ? value : 1) : 0);
  }
  return picture;
}

float number_from(const char* word) {
  char* end;
  const float number = std::strtof(word, &end);
  if (end == word || *end != 0) throw std::runtime_error(std::string(word) + " is not a number");
  return number;
}

int main(int argc, char** argv) try {
  const auto [width, height, rgb] = argc > 1 ? read_png(argv[1]) : through_a_wide_lens(256, 192);
  Lens lens{{width / 2.0f, height / 2.0f}, 0.7f * width, -0.2f, 0};
  if (argc > 2) lens.k1 = number_from(argv[2]);
  if (argc > 3) lens.k2 = number_from(argv[3]);
  const std::vector<float> corrected = undistort(rgb, width, height, lens);

  std::vector<float> both;
  for (int y = 0; y < height; ++y) {
    for (int i = 0; i < 3 * width; ++i) both.push_back(rgb[3 * y * width + i] / 255.0f);
    both.insert(both.end(), corrected.begin() + 3 * y * width,
                corrected.begin() + 3 * (y + 1) * width);
  }
  write_png("corrected.png", both, 2 * width, height, 3);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
