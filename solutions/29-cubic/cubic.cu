// Build, in this folder: nvcc -I../../chapters/common cubic.cu
//
// Rotates a volume with a cubic B-spline, which is smooth where trilinear interpolation has kinks.
// The voxels serve as its coefficients, and are zero outside. The argument is the volume's side.
#include <string>

#include "cuda_check.h"
#include "speed/affine.h"
#include "speed/stopwatch.h"

struct Volume {
  int3 size;
  cudaArray_t array;
  cudaTextureObject_t texture;
};

Volume* create_volume(int3 size) {
  Volume volume{};
  volume.size = size;
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  CUDA_CHECK(cudaMalloc3DArray(&volume.array, &format, make_cudaExtent(size.x, size.y, size.z)));
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = volume.array;
  cudaTextureDesc sampling{};
  for (cudaTextureAddressMode& mode : sampling.addressMode) mode = cudaAddressModeBorder;
  sampling.filterMode = cudaFilterModeLinear;
  CUDA_CHECK(cudaCreateTextureObject(&volume.texture, &resource, &sampling, nullptr));
  return new Volume(volume);
}

void destroy_volume(Volume* volume) {
  CUDA_CHECK(cudaDeviceSynchronize());
  CUDA_CHECK(cudaDestroyTextureObject(volume->texture));
  CUDA_CHECK(cudaFreeArray(volume->array));
  delete volume;
}

// From device memory, with no padding.
void upload(Volume* volume, const float* voxels) {
  const int3 size = volume->size;
  cudaMemcpy3DParms copy{};
  copy.srcPtr =
      make_cudaPitchedPtr(const_cast<float*>(voxels), size.x * sizeof(float), size.x, size.y);
  copy.dstArray = volume->array;
  copy.extent = make_cudaExtent(size.x, size.y, size.z);
  copy.kind = cudaMemcpyDeviceToDevice;
  CUDA_CHECK(cudaMemcpy3D(&copy));
}

// The weights of voxels i - 1, i, i + 1 and i + 2 at the place i + t.
__device__ float4 weights(float t) {
  constexpr float sixth = 1.0f / 6;
  const float s = 1 - t;
  return {sixth * s * s * s, sixth * (4 - 3 * t * t * (2 - t)), sixth * (4 - 3 * s * s * (2 - s)),
          sixth * t * t * t};
}

// Where to fetch along one axis, and how much each fetch counts.
constexpr int tap_count = 2;
struct Taps {
  float at[tap_count], weight[tap_count];
};

__device__ Taps taps_around(float place) {
  const float i = floorf(place);
  const float4 w = weights(place - i);
  // A linear fetch blends two neighbours in any ratio. Neither sum is ever below 1/6.
  const float low = w.x + w.y, high = w.z + w.w;
  return {{i - 0.5f + __fdividef(w.y, low), i + 1.5f + __fdividef(w.w, high)}, {low, high}};
}

__device__ float cubic(cudaTextureObject_t texture, float3 p) {
  const Taps x = taps_around(p.x), y = taps_around(p.y), z = taps_around(p.z);
  float sum = 0;
  for (int k = 0; k < tap_count; ++k) {
    for (int j = 0; j < tap_count; ++j) {
      for (int i = 0; i < tap_count; ++i) {
        const float weight = x.weight[i] * y.weight[j] * z.weight[k];
        sum += weight * tex3D<float>(texture, x.at[i], y.at[j], z.at[k]);
      }
    }
  }
  return sum;
}

__global__ void resample_voxels(cudaTextureObject_t texture, int3 size, Affine to_source,
                                float* result) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const int z = blockIdx.z * blockDim.z + threadIdx.z;
  if (x >= size.x || y >= size.y || z >= size.z) return;
  const float3 p = to_source(x, y, z);
  result[(size_t{1} * z * size.y + y) * size.x + x] = cubic(texture, p);
}

// Into device memory, at the volume's own size.
void resample(const Volume* volume, const Affine& to_source, float* result) {
  const int3 size = volume->size;
  const dim3 threads(16, 4, 4);
  const dim3 blocks((size.x + threads.x - 1) / threads.x, (size.y + threads.y - 1) / threads.y,
                    (size.z + threads.z - 1) / threads.z);
  resample_voxels<<<blocks, threads>>>(volume->texture, size, to_source, result);
  CUDA_CHECK(cudaGetLastError());
}

int main(int argc, char** argv) try {
  const int side = argc > 1 ? std::stoi(argv[1]) : 12;
  const int3 size{side, side, side};
  const DeviceNoise voxels(size_t{1} * side * side * side), result(size_t{1} * side * side * side);
  Volume* volume = create_volume(size);
  print_time("upload()", [&] { upload(volume, voxels.data()); });
  print_time("resample()",
             [&] { resample(volume, rotation(size, {1, 2, 3}, 0.5), result.data()); });
  destroy_volume(volume);
  print_copy_time(voxels, result);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
