// Chapter 29 with 64 plain loads, summed one axis at a time. The block's shape won a sweep on an
// H100.
#include "plain_volume.h"

struct Axis {
  int first;
  float weight[4];

  __device__ explicit Axis(float place) : first(static_cast<int>(floorf(place)) - 1) {
    const float t = place - floorf(place), s = 1 - t;
    weight[0] = s * s * s * (1.0f / 6);
    weight[1] = 2.0f / 3 - 0.5f * t * t * (2 - t);
    weight[3] = t * t * t * (1.0f / 6);
    weight[2] = 1 - weight[0] - weight[1] - weight[3];
  }

  __device__ bool reaches(int size) const { return first > -4 && first < size; }

  template <class Value>
  __device__ float sum(const Value& value) const {
    float total = 0;
#pragma unroll
    for (int n = 0; n < 4; ++n) total += weight[n] * value(first + n);
    return total;
  }
};

__global__ void resample_voxels(Volume volume, Affine to_source, float* result) {
  const int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 4 + threadIdx.y;
  const int z = blockIdx.z * 4 + threadIdx.z;
  const int3 size = volume.size;
  if (x >= size.x || y >= size.y || z >= size.z) return;
  const float3 p = to_source(x, y, z);
  const Axis across(p.x), down(p.y), deep(p.z);
  const auto plane = [&](int k) {
    return down.sum([&](int j) { return across.sum([&](int i) { return volume.at(i, j, k); }); });
  };
  const bool inside = across.reaches(size.x) && down.reaches(size.y) && deep.reaches(size.z);
  result[(z * size.y + y) * size.x + x] = inside ? deep.sum(plane) : 0;
}

void resample(const Volume* volume, const Affine& to_source, float* result) {
  const int3 size = volume->size;
  const dim3 blocks((size.x + 15) / 16, (size.y + 3) / 4, (size.z + 3) / 4);
  resample_voxels<<<blocks, dim3(16, 4, 4)>>>(*volume, to_source, result);
  CUDA_CHECK(cudaGetLastError());
}
