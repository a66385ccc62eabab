// Build, in this folder: nvcc -I../../chapters/common channels.cu -lpng
//
// Two tools in which a texel is not one element: a mirror for RGBA images, and a lookup table.
#include <cstdio>
#include <vector>

#include "cuda_check.h"
#include "photograph.h"
#include "picture.h"

template <class T>
T* to_device(const std::vector<T>& values) {
  T* copy;
  CUDA_CHECK(cudaMalloc(&copy, values.size() * sizeof(T)));
  CUDA_CHECK(cudaMemcpy(copy, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice));
  return copy;
}

// Each texel is one float, so a row has four texels for each pixel.
__global__ void mirror_kernel(cudaTextureObject_t image, float* out, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  const int from = width - 1 - x;
  for (int channel = 0; channel < 4; ++channel)
    out[(y * width + x) * 4 + channel] = tex2D<float>(image, 4 * from + channel + 0.5f, y + 0.5f);
}

std::vector<float> mirror(std::vector<float> rgba, int width, int height) {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  const size_t row_bytes = 4 * width * sizeof(float);
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeArray;
  CUDA_CHECK(cudaMallocArray(&resource.res.array.array, &format, 4 * width, height));
  CUDA_CHECK(cudaMemcpy2DToArray(resource.res.array.array, 0, 0, rgba.data(), row_bytes, row_bytes,
                                 height, cudaMemcpyHostToDevice));
  const cudaTextureDesc sampling{};
  cudaTextureObject_t texture;
  CUDA_CHECK(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));

  float* out = to_device(rgba);
  mirror_kernel<<<dim3((width + 15) / 16, (height + 15) / 16), dim3(16, 16)>>>(texture, out, width,
                                                                               height);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpy(rgba.data(), out, height * row_bytes, cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaDestroyTextureObject(texture));
  CUDA_CHECK(cudaFreeArray(resource.res.array.array));
  CUDA_CHECK(cudaFree(out));
  return rgba;
}

// Each texel is an int4, so that the table can be four times as long as one of ints.
__global__ void look_up_kernel(cudaTextureObject_t table, int* indices, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;
  const int4 four = tex1Dfetch<int4>(table, indices[i] / 4);
  const int place = indices[i] % 4;
  indices[i] = place == 0 ? four.x : place == 1 ? four.y : place == 2 ? four.z : four.w;
}

std::vector<int> look_up(std::vector<int> table, std::vector<int> indices) {
  table.resize((table.size() + 3) / 4 * 4);
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear.devPtr = to_device(table);
  resource.res.linear.desc = cudaCreateChannelDesc<int4>();
  resource.res.linear.sizeInBytes = table.size() * sizeof(int);
  const cudaTextureDesc sampling{};
  cudaTextureObject_t texture;
  CUDA_CHECK(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));

  const int count = indices.size();
  int* data = to_device(indices);
  look_up_kernel<<<(count + 127) / 128, 128>>>(texture, data, count);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpy(indices.data(), data, count * sizeof(int), cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaDestroyTextureObject(texture));
  CUDA_CHECK(cudaFree(resource.res.linear.devPtr));
  CUDA_CHECK(cudaFree(data));
  return indices;
}

int main() try {
  std::printf("Entries 0 to 9 of the table 10, 11, ... 19:");
  for (const int entry :
       look_up({10, 11, 12, 13, 14, 15, 16, 17, 18, 19}, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}))
    std::printf(" %d", entry);
  std::printf("\n");

  std::vector<float> rgb = photograph(80, 60, 3), rgba(80 * 60 * 4, 1);
  for (size_t i = 0; i < rgb.size(); ++i) rgba[i / 3 * 4 + i % 3] = rgb[i];
  rgba = mirror(rgba, 80, 60);
  for (size_t i = 0; i < rgb.size(); ++i) rgb[i] = rgba[i / 3 * 4 + i % 3];
  write_png("mirrored.png", rgb, 80, 60, 3, 4);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
