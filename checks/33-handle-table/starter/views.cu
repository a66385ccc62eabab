// Build, in this folder: nvcc -I../../chapters/common views.cu -lpng
//
// Lays the views of several cameras side by side, each stretched to a square. Their sizes differ,
// so each is a texture of its own, and the kernel finds it in a table.
#include <cstdio>
#include <vector>

#include "cuda_check.h"
#include "photograph.h"
#include "picture.h"

// A camera that took no picture has a width or a height of 0.
struct View {
  int width, height;
  std::vector<float> pixels;
};

__global__ void draw(const cudaTextureObject_t* table, int side, float* out, int sheet_width) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= sheet_width || y >= side) return;
  const cudaTextureObject_t view = table[x / side];
  const float u = (x % side + 0.5f) / side, v = (y + 0.5f) / side;
  out[y * sheet_width + x] = tex2D<float>(view, u, v);
}

cudaTextureObject_t create_texture(const View& view, cudaArray_t& array) {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  const size_t row_bytes = view.width * sizeof(float);
  CUDA_CHECK(cudaMallocArray(&array, &format, view.width, view.height));
  CUDA_CHECK(cudaMemcpy2DToArray(array, 0, 0, view.pixels.data(), row_bytes, row_bytes, view.height,
                                 cudaMemcpyHostToDevice));
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = array;
  cudaTextureDesc sampling{};
  sampling.addressMode[0] = sampling.addressMode[1] = cudaAddressModeClamp;
  sampling.filterMode = cudaFilterModeLinear;
  sampling.normalizedCoords = 1;
  cudaTextureObject_t texture;
  CUDA_CHECK(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
  return texture;
}

// A view that has no pixels is drawn in grey, 0.5.
std::vector<float> contact_sheet(const std::vector<View>& views, int side) {
  const int count = views.size();
  std::vector<cudaArray_t> arrays(count);
  std::vector<cudaTextureObject_t> textures(count);
  const size_t table_bytes = count * sizeof(cudaTextureObject_t);
  cudaTextureObject_t* table;
  CUDA_CHECK(cudaMalloc(&table, table_bytes));
  CUDA_CHECK(cudaMemcpy(table, textures.data(), table_bytes, cudaMemcpyHostToDevice));
  for (int i = 0; i < count; ++i) textures[i] = create_texture(views[i], arrays[i]);

  const int sheet_width = count * side;
  std::vector<float> sheet(sheet_width * side);
  float* out;
  CUDA_CHECK(cudaMalloc(&out, sheet.size() * sizeof(float)));
  const dim3 threads(16, 16), blocks((sheet_width + 15) / 16, (side + 15) / 16);
  draw<<<blocks, threads>>>(table, side, out, sheet_width);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpy(sheet.data(), out, sheet.size() * sizeof(float), cudaMemcpyDeviceToHost));

  for (int i = 0; i < count; ++i) {
    CUDA_CHECK(cudaDestroyTextureObject(textures[i]));
    CUDA_CHECK(cudaFreeArray(arrays[i]));
  }
  CUDA_CHECK(cudaFree(table));
  CUDA_CHECK(cudaFree(out));
  return sheet;
}

int main() try {
  const int side = 96;
  std::vector<View> views{
      {80, 60, photograph(80, 60)}, {32, 24, photograph(32, 24)}, {12, 9, photograph(12, 9)}};
  const auto show = [&](const char* title) {
    const std::vector<float> sheet = contact_sheet(views, side);
    std::printf("%s, the top left corner of each:", title);
    for (size_t i = 0; i < views.size(); ++i) std::printf(" %.1f", sheet[i * side]);
    std::printf("\n");
    return sheet;
  };
  write_png("sheet.png", show("Three views"), 3 * side, side);
  std::fflush(stdout);
  views[1] = {};
  show("With one missing");
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
