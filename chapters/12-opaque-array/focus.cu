// Build, in this folder: nvcc -I../../chapters/common focus.cu
//
// A camera's autofocus. The sharper an image is, the more its pixels differ from their neighbours.
#include <cstdio>
#include <vector>

#include "cuda_check.h"
#include "photograph.h"

__global__ void laplacian_kernel(cudaTextureObject_t image, float* out, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  const float u = x + 0.5f, v = y + 0.5f;
  const float around = tex2D<float>(image, u - 1, v) + tex2D<float>(image, u + 1, v) +
                       tex2D<float>(image, u, v - 1) + tex2D<float>(image, u, v + 1);
  out[y * width + x] = around - 4 * tex2D<float>(image, u, v);
}

// For each pixel, the sum of its four neighbours less four times itself. Edge pixels repeat.
std::vector<float> laplacian(const std::vector<float>& image, int width, int height) {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  const size_t row_bytes = width * sizeof(float);
  cudaArray_t array;
  CUDA_CHECK(cudaMallocArray(&array, &format, width, height));
  CUDA_CHECK(
      cudaMemcpy2D(array, 0, image.data(), row_bytes, row_bytes, height, cudaMemcpyHostToDevice));

  cudaResourceDesc resource;
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = array;
  cudaTextureDesc sampling;
  sampling.addressMode[0] = sampling.addressMode[1] = cudaAddressModeClamp;
  sampling.filterMode = cudaFilterModePoint;
  sampling.readMode = cudaReadModeElementType;
  sampling.normalizedCoords = 0;
  cudaTextureObject_t texture;
  CUDA_CHECK(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));

  float* out;
  CUDA_CHECK(cudaMalloc(&out, row_bytes * height));
  const dim3 threads(16, 16), blocks((width + 15) / 16, (height + 15) / 16);
  laplacian_kernel<<<blocks, threads>>>(texture, out, width, height);
  CUDA_CHECK(cudaGetLastError());
  std::vector<float> result(image.size());
  CUDA_CHECK(cudaMemcpy(result.data(), out, row_bytes * height, cudaMemcpyDeviceToHost));

  CUDA_CHECK(cudaDestroyTextureObject(texture));
  CUDA_CHECK(cudaFree(out));
  CUDA_CHECK(cudaFreeArray(array));
  return result;
}

int main() try {
  const int width = 64, height = 48;
  std::vector<float> image = photograph(width, height);
  for (int blur = 0; blur < 4; ++blur) {
    const std::vector<float> detail = laplacian(image, width, height);
    double score = 0;
    for (size_t i = 0; i < image.size(); ++i) {
      score += detail[i] * detail[i];
      image[i] += detail[i] / 8;  // one step of diffusion, as if the lens had moved
    }
    std::printf("Blur %d: focus score %.1f\n", blur, score);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
