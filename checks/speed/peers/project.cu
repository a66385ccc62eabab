// Chapter 30 with no texture. A block keeps, in shared memory, the few detectors that its tile of
// 32 x 32 pixels needs: for 16 angles and four slices at a time.
#include <cuda_fp16.h>

#include "cuda_check.h"

constexpr int tile = 32, batch = 16, span = 48;  // span > tile * sqrt(2) + 2

template <class T>
__global__ void sum_rays(const T* __restrict__ sinograms, float* slices, int side, int angles,
                         int count) {
  __shared__ float4 rays[batch][span];
  __shared__ float4 geometry[batch];  // the cosine, the sine, and the tile's centre within the span
  const int lane = threadIdx.x % 16, line = threadIdx.x / 16, first_slice = blockIdx.z * 4;
  // Four neighbouring threads take a square of pixels, which spares shared memory a few reads.
  const int column = (lane >> 2 << 1 | (lane & 1)) + (line & 1) * 8,
            row = (line & ~1) | (lane >> 1 & 1);
  constexpr float middle = (tile - 1) * 0.5f;
  const float centre = (side - 1) * 0.5f;
  float4 sums[4] = {};

  for (int first_angle = 0; first_angle < angles; first_angle += batch) {
    const int angle = first_angle + line;
    const float radians = angle * (3.14159265f / angles), c = __cosf(radians), s = __sinf(radians);
    const float place = centre + (blockIdx.x * tile + middle - centre) * c +
                        (blockIdx.y * tile + middle - centre) * s;
    const int first = static_cast<int>(floorf(place)) - (span / 2 - 1);
    __syncthreads();
    if (lane == 0) geometry[line] = {c, s, place - first, 0};
#pragma unroll
    for (int n = 0; n < span; n += 16) {
      const int i = first + n + lane;
      const auto ray = [&](int slice) {
        const bool inside = i >= 0 && i < side && angle < angles && slice < count;
        return inside ? static_cast<float>(sinograms[(slice * angles + angle) * side + i]) : 0;
      };
      rays[line][n + lane] = {ray(first_slice), ray(first_slice + 1), ray(first_slice + 2),
                              ray(first_slice + 3)};
    }
    __syncthreads();
#pragma unroll 4
    for (int a = 0; a < batch; ++a) {
      const float4 g = geometry[a];
      for (int n = 0; n < 4; ++n) {
        const int x = column + (n & 1) * 16, y = row + (n >> 1) * 16;
        const float u = (x - middle) * g.x + (y - middle) * g.y + g.z;
        const int i = u;
        const float t = u - i;
        const float4 low = rays[a][i], high = rays[a][i + 1];
        const auto add = [&](float& sum, float l, float h) {
          sum = fmaf(t, h, fmaf(1 - t, l, sum));
        };
        add(sums[n].x, low.x, high.x);
        add(sums[n].y, low.y, high.y);
        add(sums[n].z, low.z, high.z);
        add(sums[n].w, low.w, high.w);
      }
    }
  }

  for (int n = 0; n < 4; ++n) {
    const int x = blockIdx.x * tile + column + (n & 1) * 16,
              y = blockIdx.y * tile + row + (n >> 1) * 16;
    const float values[4] = {sums[n].x, sums[n].y, sums[n].z, sums[n].w};
    for (int c = 0; c < 4; ++c) {
      if (x >= side || y >= side || first_slice + c >= count) continue;
      slices[((first_slice + c) * side + y) * side + x] = values[c] / angles;
    }
  }
}

template <class T>
void back_project(const T* sinograms, float* slices, int side, int angles, int count) {
  const int tiles = (side + tile - 1) / tile;
  sum_rays<<<dim3(tiles, tiles, (count + 3) / 4), 256>>>(sinograms, slices, side, angles, count);
  CUDA_CHECK(cudaGetLastError());
}

void back_project_floats(const float* sinograms, float* slices, int side, int angles, int count) {
  back_project(sinograms, slices, side, angles, count);
}
void back_project_halves(const __half* sinograms, float* slices, int side, int angles, int count) {
  back_project(sinograms, slices, side, angles, count);
}
