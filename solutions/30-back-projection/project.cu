// Build, in this folder: nvcc -I../../chapters/common project.cu
//
// Back-projects a stack of sinograms, the costly step of parallel-beam tomography. A sinogram has a
// row for each angle, spread evenly over 180 degrees, and a column for each detector. A pixel is
// the mean of the rays through it. The argument is the slices' side.
#include <cuda_fp16.h>

#include <string>

#include "cuda_check.h"
#include "speed/stopwatch.h"

// The detector that sees pixel (x, y) at this angle. The centre of detector i is at i.
__device__ float detector(int x, int y, int side, float radians) {
  const float centre = (side - 1) * 0.5f;
  return centre + (x - centre) * __cosf(radians) + (y - centre) * __sinf(radians);
}

// Eight bytes are the widest texel that is filtered at the full rate: two floats or four halves.
template <class T>
constexpr int channels = 8 / sizeof(T);
template <class T>
struct alignas(8) Texel {
  T slice[channels<T>];
};

template <class T>
__global__ void interleave(const T* sinograms, int count, int side, int angles, Texel<T>* rows,
                           int pitch_texels) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x, angle = blockIdx.y;
  if (i >= side) return;
  Texel<T> texel{};
  for (int c = 0; c < channels<T>; ++c) {
    if (c < count) texel.slice[c] = sinograms[(size_t{1} * c * angles + angle) * side + i];
  }
  rows[angle * pitch_texels + i] = texel;
}

template <class T>
__device__ void add_fetched(cudaTextureObject_t texture, float place, int angle, float* sums) {
  if constexpr (channels<T> == 2) {
    const float2 ray = tex2D<float2>(texture, place + 0.5f, angle + 0.5f);
    sums[0] += ray.x, sums[1] += ray.y;
  } else {
    const float4 ray = tex2D<float4>(texture, place + 0.5f, angle + 0.5f);
    sums[0] += ray.x, sums[1] += ray.y, sums[2] += ray.z, sums[3] += ray.w;
  }
}

template <class T>
__global__ void sum_rays(cudaTextureObject_t texture, float* slices, int count, int side,
                         int angles) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= side || y >= side) return;
  const float step = 3.14159265f / angles;
  float sums[channels<T>] = {};
  for (int angle = 0; angle < angles; ++angle) {
    add_fetched<T>(texture, detector(x, y, side, angle * step), angle, sums);
  }
  for (int c = 0; c < channels<T>; ++c) {
    if (c < count) slices[(size_t{1} * c * side + y) * side + x] = sums[c] / angles;
  }
}

template <class T>
void back_project(const T* sinograms, float* slices, int side, int angles, int slice_count) {
  Texel<T>* rows;
  size_t pitch;
  CUDA_CHECK(cudaMallocPitch(&rows, &pitch, side * sizeof(Texel<T>), angles));
  constexpr int bits = 8 * sizeof(T), more_bits = channels<T> == 4 ? bits : 0;
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypePitch2D;
  resource.res.pitch2D.devPtr = rows;
  resource.res.pitch2D.desc =
      cudaCreateChannelDesc(bits, bits, more_bits, more_bits, cudaChannelFormatKindFloat);
  resource.res.pitch2D.width = side;
  resource.res.pitch2D.height = angles;
  resource.res.pitch2D.pitchInBytes = pitch;
  cudaTextureDesc sampling{};
  sampling.addressMode[0] = sampling.addressMode[1] = cudaAddressModeBorder;
  sampling.filterMode = cudaFilterModeLinear;
  cudaTextureObject_t texture;
  CUDA_CHECK(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));

  const dim3 threads(16, 16);
  const dim3 blocks((side + threads.x - 1) / threads.x, (side + threads.y - 1) / threads.y);
  const int pitch_texels = pitch / sizeof(Texel<T>);
  for (int i = 0; i < slice_count; i += channels<T>) {
    const int left = slice_count - i;
    interleave<<<dim3((side + 255) / 256, angles), 256>>>(sinograms + size_t{1} * i * angles * side,
                                                          left, side, angles, rows, pitch_texels);
    sum_rays<T>
        <<<blocks, threads>>>(texture, slices + size_t{1} * i * side * side, left, side, angles);
    CUDA_CHECK(cudaGetLastError());
  }
  CUDA_CHECK(cudaDeviceSynchronize());
  CUDA_CHECK(cudaDestroyTextureObject(texture));
  CUDA_CHECK(cudaFree(rows));
}

// All pointers are to device memory. Sinograms and slices lie one after another, with no padding.
void back_project_floats(const float* sinograms, float* slices, int side, int angles, int count) {
  back_project(sinograms, slices, side, angles, count);
}
void back_project_halves(const __half* sinograms, float* slices, int side, int angles, int count) {
  back_project(sinograms, slices, side, angles, count);
}

int main(int argc, char** argv) try {
  const int side = argc > 1 ? std::stoi(argv[1]) : 24, angles = (side + 1) / 2, count = 4;
  const DeviceNoise sinograms(size_t{1} * side * angles * count);
  const DeviceNoise slices(size_t{1} * side * side * count);
  print_time("one slice",
             [&] { back_project_floats(sinograms.data(), slices.data(), side, angles, 1); });
  print_time("four slices",
             [&] { back_project_floats(sinograms.data(), slices.data(), side, angles, count); });
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
