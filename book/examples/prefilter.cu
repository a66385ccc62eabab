// Turns samples into the coefficients of the cubic B-spline that passes through them.
#include <cstdio>

#include "cuda_check.h"

constexpr int longest = 1024;

// ANCHOR: kernel
// A thread solves (c[i - 1] + 4 c[i] + c[i + 1]) / 6 = sample[i] along one line, in place, with c =
// 0 outside. A line's values are `step` apart, and `step` lines start side by side.
__global__ void prefilter(float* values, int lines, int length, int step) {
  const int line = blockIdx.x * blockDim.x + threadIdx.x;
  if (line >= lines) return;
  float* c = values + size_t{1} * (line / step) * step * length + line % step;
  float share[longest];
  for (int i = 0; i < length; ++i) {
    share[i] = 1 / (4 - (i > 0 ? share[i - 1] : 0));
    c[i * step] = (6 * c[i * step] - (i > 0 ? c[(i - 1) * step] : 0)) * share[i];
  }
  for (int i = length - 2; i >= 0; --i) c[i * step] -= share[i] * c[(i + 1) * step];
}
// ANCHOR_END: kernel

// ANCHOR: axes
void prefilter_volume(float* voxels, int3 size) {
  int step = 1;
  for (const int length : {size.x, size.y, size.z}) {
    const int lines = size.x * size.y * size.z / length;
    prefilter<<<(lines + 127) / 128, 128>>>(voxels, lines, length, step);
    step *= length;
  }
  CUDA_CHECK(cudaGetLastError());
}
// ANCHOR_END: axes

// The spline at the centres of the middle row of a 7 x 3 x 3 volume.
void print_spline(const char* name, const float* c) {
  std::printf("%-18s", name);
  for (int x = 0; x < 7; ++x) {
    float sum = 0;
    for (int n = 0; n < 27; ++n) {
      const int i = x + n % 3 - 1, j = n / 3 % 3, k = n / 9;
      const float weight = (i == x ? 4 : 1) * (j == 1 ? 4 : 1) * (k == 1 ? 4 : 1) / 216.0f;
      if (i >= 0 && i < 7) sum += weight * c[(k * 3 + j) * 7 + i];
    }
    std::printf(" %5.1f", sum);
  }
  std::printf("\n");
}

int main() {
  float* voxels;
  CUDA_CHECK(cudaMallocManaged(&voxels, 63 * sizeof(float)));
  for (int i = 0; i < 63; ++i) voxels[i] = i % 7 == 3 ? 90 : 30;
  std::printf("%-18s", "the samples");
  for (int x = 0; x < 7; ++x) std::printf(" %5.1f", voxels[x]);
  std::printf("\n");
  print_spline("with no prefilter", voxels);
  prefilter_volume(voxels, {7, 3, 3});
  CUDA_CHECK(cudaDeviceSynchronize());
  print_spline("with it", voxels);
  CUDA_CHECK(cudaFree(voxels));
}
