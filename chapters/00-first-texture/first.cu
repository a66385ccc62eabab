// Build, in this folder: nvcc -I../../chapters/common first.cu -lpng
//
// Moves a picture by any distance, even a fraction of a pixel. Three steps are yours to write.
#include <cstdio>
#include <vector>

#include "cuda_check.h"
#include "photograph.h"
#include "picture.h"

// Step 1. Allocate a CUDA array of width x height floats, and copy the image into it.
cudaArray_t upload(const std::vector<float>& image, int width, int height) {
  throw std::logic_error("upload() is not written yet");
}

// Step 2. Return what the texture holds at the centre of pixel (x, y), plus the offset.
__device__ float fetch(cudaTextureObject_t texture, int x, int y, float2 offset) { return 0; }

// Step 3. Make a fetch blend between texels, and read 0 beyond all four edges.
cudaTextureDesc how_to_read() {
  cudaTextureDesc sampling{};
  return sampling;
}

// All that follows is complete.

std::vector<float> there_and_back(const std::vector<float>& image, int width, int height) {
  const cudaArray_t array = upload(image, width, height);
  const size_t row_bytes = width * sizeof(float);
  std::vector<float> result(image.size());
  CUDA_CHECK(cudaMemcpy2DFromArray(result.data(), row_bytes, array, 0, 0, row_bytes, height,
                                   cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFreeArray(array));
  return result;
}

__global__ void fetch_all(cudaTextureObject_t texture, float2 offset, float* out, int width,
                          int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  out[y * width + x] = fetch(texture, x, y, offset);
}

std::vector<float> look(const std::vector<float>& image, int width, int height, float2 offset) {
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = upload(image, width, height);
  const cudaTextureDesc sampling = how_to_read();
  cudaTextureObject_t texture;
  CUDA_CHECK(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));

  std::vector<float> result(image.size());
  float* out;
  CUDA_CHECK(cudaMalloc(&out, result.size() * sizeof(float)));
  const dim3 threads(16, 16), blocks((width + 15) / 16, (height + 15) / 16);
  fetch_all<<<blocks, threads>>>(texture, offset, out, width, height);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpy(result.data(), out, result.size() * sizeof(float), cudaMemcpyDeviceToHost));

  CUDA_CHECK(cudaDestroyTextureObject(texture));
  CUDA_CHECK(cudaFree(out));
  CUDA_CHECK(cudaFreeArray(resource.res.array.array));
  return result;
}

int main() try {
  for (const float offset : {0.0f, 0.5f}) {
    std::printf("10 20 40 80, read %.1f to the right:", offset);
    for (const float value : look({10, 20, 40, 80}, 4, 1, {offset, 0})) std::printf(" %g", value);
    std::printf("\n");
  }
  write_png("moved.png", look(photograph(80, 60), 80, 60, {-12.5f, -6.5f}), 80, 60, 1, 4);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
