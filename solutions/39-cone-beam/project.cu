// Build, in this folder: nvcc -I../../chapters/common project.cu -lpng
//
// Takes X-ray pictures of a volume. To try one of your own, with square slices: a.out VOLUME.npy
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

#include "cuda_check.h"
#include "picture.h"
#include "scan.h"
#include "scanner.h"

// A ray is followed by its depth: the distance from the source along d, in voxels.
__global__ void project_kernel(cudaTextureObject_t volume, Scanner s, float* projections) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y, view = blockIdx.z;
  if (column >= s.columns || row >= s.rows) return;
  const float angle = 6.2831853f * view / s.views, sine = sinf(angle), cosine = cosf(angle);
  const float scale = s.pixel_mm / (s.source_mm + s.detector_mm);
  const float u = (column + 0.5f - s.columns / 2.0f) * scale,
              v = (row + 0.5f - s.rows / 2.0f) * scale;
  const float slant = sqrtf(1 + u * u + v * v), step = 0.5f / slant;
  // As far from the axis as a corner's blend with the border reaches.
  const float reach = 0.71f * (s.side + 1);
  float sum = 0;
  for (int k = 0; k * step < 2 * reach; ++k) {
    const float along = k * step - reach, depth = s.source_mm / s.voxel_mm + along;
    sum += tex3D<float>(volume, s.side / 2.0f + u * depth * cosine - along * sine,
                        s.side / 2.0f + u * depth * sine + along * cosine,
                        s.slices / 2.0f + v * depth);
  }
  projections[(static_cast<size_t>(view) * s.rows + row) * s.columns + column] =
      sum * 0.5f * s.voxel_mm;
}

// Both are packed floats in device memory. A column runs fastest, then a row, then a view.
void project(const float* volume, const Scanner& scanner, float* projections) {
  const cudaExtent extent = make_cudaExtent(scanner.side, scanner.side, scanner.slices);
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t array;
  CUDA_CHECK(cudaMalloc3DArray(&array, &format, extent));
  cudaMemcpy3DParms copy{};
  copy.srcPtr = make_cudaPitchedPtr(const_cast<float*>(volume), extent.width * sizeof(float),
                                    extent.width, extent.height);
  copy.dstArray = array;
  copy.extent = extent;
  copy.kind = cudaMemcpyDeviceToDevice;
  CUDA_CHECK(cudaMemcpy3D(&copy));
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = array;
  cudaTextureDesc sampling{};
  sampling.addressMode[0] = sampling.addressMode[1] = sampling.addressMode[2] =
      cudaAddressModeBorder;
  sampling.filterMode = cudaFilterModeLinear;
  cudaTextureObject_t texture;
  CUDA_CHECK(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));

  const dim3 threads(16, 8),
      blocks((scanner.columns + 15) / 16, (scanner.rows + 7) / 8, scanner.views);
  project_kernel<<<blocks, threads>>>(texture, scanner, projections);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
  CUDA_CHECK(cudaDestroyTextureObject(texture));
  CUDA_CHECK(cudaFreeArray(array));
}

int main(int argc, char** argv) try {
  const Scan scan = argc > 1 ? read_npy(argv[1]) : phantom(32, 32, 32);
  if (scan.width != scan.height) throw std::runtime_error("The slices have to be square.");
  const int side = argc > 1 ? 192 : 40, views = 3;
  const float voxel_mm = 200.0f / std::max(scan.width, scan.depth);
  const Scanner scanner{scan.width, scan.depth,    side, side, views,
                        voxel_mm,   320.0f / side, 600,  300};
  std::vector<float> projections(scanner.pixels()), picture(scanner.pixels());
  float *volume, *out;
  CUDA_CHECK(cudaMalloc(&volume, scanner.voxels() * sizeof(float)));
  CUDA_CHECK(cudaMalloc(&out, scanner.pixels() * sizeof(float)));
  CUDA_CHECK(cudaMemcpy(volume, scan.voxels.data(), scanner.voxels() * sizeof(float),
                        cudaMemcpyHostToDevice));
  project(volume, scanner, out);
  CUDA_CHECK(cudaMemcpy(projections.data(), out, scanner.pixels() * sizeof(float),
                        cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(volume));
  CUDA_CHECK(cudaFree(out));

  const float brightest =
      std::max(1e-9f, *std::max_element(projections.begin(), projections.end()));
  for (int i = 0; i < side * side * views; ++i)
    picture[(i / side % side * views + i / side / side) * side + i % side] =
        projections[i] / brightest;
  write_png("x-rays.png", picture, views * side, side, 1, argc > 1 ? 1 : 3);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
