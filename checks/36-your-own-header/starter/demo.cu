// Build, in this folder: nvcc -I../../chapters/common demo.cu -lpng
//
// Uses textures.h to cut a scan at a slant, and to colour the cut. There is nothing to write here.
// To try a volume of your own: a.out VOLUME.npy
#include <cstdio>
#include <vector>

#include "cuda_check.h"
#include "picture.h"
#include "scan.h"
#include "textures.h"

constexpr int side = 192;

__global__ void cut(View3D<float> scan, int3 size, View2D<float4> palette, float3* out) {
  const float u = (threadIdx.x + 0.5f) / side, v = (blockIdx.x + 0.5f) / side;
  const float value = scan(u * size.x, v * size.y, (0.55f - 0.2f * v) * size.z);
  const float4 colour = palette(0.5f + 3 * value, 0.5f);
  out[blockIdx.x * side + threadIdx.x] = {colour.x, colour.y, colour.z};
}

int main(int argc, char** argv) try {
  const auto [width, height, depth, voxels] = argc > 1 ? read_npy(argv[1]) : phantom(56, 56, 32);
  const float4 colours[] = {
      {0, 0, 0.1f, 0}, {0.7f, 0.2f, 0.3f, 0}, {1, 0.7f, 0.2f, 0}, {1, 1, 1, 0}};
  const Texture3D<float> scan(voxels.data(), width, height, depth, cudaFilterModeLinear,
                              cudaAddressModeBorder);
  const Texture2D<float4> palette(colours, 4, 1, cudaFilterModeLinear, cudaAddressModeClamp);

  std::vector<float> picture(3 * side * side);
  float3* out;
  CUDA_CHECK(cudaMalloc(&out, picture.size() * sizeof(float)));
  cut<<<side, side>>>(scan.view(), {width, height, depth}, palette.view(), out);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(
      cudaMemcpy(picture.data(), out, picture.size() * sizeof(float), cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(out));
  write_png("cut.png", picture, side, side, 3);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
