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

// Both are packed floats in device memory. A column runs fastest, then a row, then a view.
void project(const float* volume, const Scanner& scanner, float* projections) {
  CUDA_CHECK(cudaMemset(projections, 0, scanner.pixels() * sizeof(float)));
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
