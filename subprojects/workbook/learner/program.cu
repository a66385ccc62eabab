// Enlarges a small image through a texture. It needs no header but CUDA's.
#include <cuda_runtime.h>

#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

#define CUDA_CHECK(...) check((__VA_ARGS__), #__VA_ARGS__, __LINE__)

void check(cudaError_t status, const char* call, int line) {
  if (status == cudaSuccess) return;
  throw std::runtime_error("line " + std::to_string(line) + ": " + call + " returned " +
                           cudaGetErrorName(status));
}

__global__ void enlarge(cudaTextureObject_t image, int zoom, float* out, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  // The centre of a pixel, as of a texel, is half a unit from its corner.
  out[y * width + x] = tex2D<float>(image, (x + 0.5f) / zoom, (y + 0.5f) / zoom);
}

int main() try {
  const int width = 3, height = 2, zoom = 2;
  const std::vector<float> image{0, 16, 32, 64, 80, 96};

  // An array's size counts texels, and a copy's width counts bytes.
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  const size_t row_bytes = width * sizeof(float);
  cudaArray_t array;
  CUDA_CHECK(cudaMallocArray(&array, &format, width, height));
  CUDA_CHECK(cudaMemcpy2DToArray(array, 0, 0, image.data(), row_bytes, row_bytes, height,
                                 cudaMemcpyHostToDevice));

  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = array;
  cudaTextureDesc sampling{};
  sampling.addressMode[0] = sampling.addressMode[1] = cudaAddressModeClamp;
  sampling.filterMode = cudaFilterModeLinear;
  cudaTextureObject_t texture;
  CUDA_CHECK(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));

  const int new_width = width * zoom, new_height = height * zoom;
  std::vector<float> result(new_width * new_height);
  float* out;
  CUDA_CHECK(cudaMalloc(&out, result.size() * sizeof(float)));
  const dim3 threads(16, 16), blocks((new_width + 15) / 16, (new_height + 15) / 16);
  enlarge<<<blocks, threads>>>(texture, zoom, out, new_width, new_height);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpy(result.data(), out, result.size() * sizeof(float), cudaMemcpyDeviceToHost));
  for (size_t i = 0; i < result.size(); ++i)
    std::printf("%3g%c", result[i], (i + 1) % new_width == 0 ? '\n' : ' ');

  CUDA_CHECK(cudaDestroyTextureObject(texture));
  CUDA_CHECK(cudaFreeArray(array));
  CUDA_CHECK(cudaFree(out));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
