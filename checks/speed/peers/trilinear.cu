// Chapter 28 with plain loads. The block's shape and the voxels per thread won a sweep on an H100.
#include "blend.h"
#include "plain_volume.h"

constexpr int run = 4;

__global__ void resample_voxels(Volume volume, Affine to_source, float* result) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  const int z = blockIdx.z * run;
  const int3 size = volume.size;
  float values[run];
#pragma unroll
  for (int n = 0; n < run; ++n) {
    const float3 p = to_source(x, y, z + n), low{floorf(p.x), floorf(p.y), floorf(p.z)};
    const int i = low.x, j = low.y, k = low.z;
    const auto row = [&](int dj, int dk) {
      return blend(volume.at(i, j + dj, k + dk), volume.at(i + 1, j + dj, k + dk), p.x - low.x);
    };
    values[n] = blend(blend(row(0, 0), row(1, 0), p.y - low.y),
                      blend(row(0, 1), row(1, 1), p.y - low.y), p.z - low.z);
  }
#pragma unroll
  for (int n = 0; n < run; ++n) {
    if (x < size.x && y < size.y && z + n < size.z)
      result[((z + n) * size.y + y) * size.x + x] = values[n];
  }
}

void resample(const Volume* volume, const Affine& to_source, float* result) {
  const int3 size = volume->size;
  const dim3 blocks((size.x + 15) / 16, (size.y + 7) / 8, (size.z + run - 1) / run);
  resample_voxels<<<blocks, dim3(16, 8)>>>(*volume, to_source, result);
  CUDA_CHECK(cudaGetLastError());
}
