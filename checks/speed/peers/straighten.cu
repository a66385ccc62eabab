// Chapter 26 with plain loads: no set-up, no copy, and one launch, in which a thread works out its
// place once for eight frames.
#include "blend.h"
#include "cuda_check.h"

constexpr int run = 8;

// The four values around a place, clamped to the edges.
struct Square {
  int index[4];
  float across, down;

  __device__ Square(float u, float v, int width, int height) {
    u = fminf(fmaxf(u - 0.5f, 0), width - 1);
    v = fminf(fmaxf(v - 0.5f, 0), height - 1);
    const int x = u, y = v;
    across = u - x;
    down = v - y;
    for (int n = 0; n < 4; ++n)
      index[n] = min(y + n / 2, height - 1) * width + min(x + n % 2, width - 1);
  }

  __device__ float of(const float* values, int stride) const {
    const auto at = [&](int n) { return __ldg(values + index[n] * stride); };
    return blend(blend(at(0), at(1), across), blend(at(2), at(3), across), down);
  }
};

__global__ void straighten(const float* frames, float* results, int width, int height, int count,
                           const float* lens, int lens_side) {
  const int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 8 + threadIdx.y;
  if (x >= width || y >= height) return;
  const float u = x + 0.5f, v = y + 0.5f;
  const Square on_map(u * lens_side / width, v * lens_side / height, lens_side, lens_side);
  const Square source(u + on_map.of(lens, 2), v + on_map.of(lens + 1, 2), width, height);
  const int first = blockIdx.z * run;
  const size_t pixels = size_t{1} * width * height;
  float values[run];
  for (int n = 0; n < run; ++n)
    values[n] = source.of(frames + min(first + n, count - 1) * pixels, 1);
  for (int n = 0; n < run; ++n) {
    if (first + n < count) results[(first + n) * pixels + y * width + x] = values[n];
  }
}

void straighten_video(const float* frames, float* results, int width, int height, int frame_count,
                      const float2* lens_map, int lens_side) {
  const dim3 blocks((width + 31) / 32, (height + 7) / 8, (frame_count + run - 1) / run);
  straighten<<<blocks, dim3(32, 8)>>>(frames, results, width, height, frame_count, &lens_map->x,
                                      lens_side);
  CUDA_CHECK(cudaGetLastError());
}
