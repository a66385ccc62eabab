// Build, in this folder: nvcc -I../../chapters/common reconstruct.cu -lpng
//
// Reconstructs a slice from X-ray pictures. To scan a volume of your own: a.out VOLUME.npy
#include <cmath>
#include <cstdio>
#include <numeric>
#include <vector>

#include "cuda_check.h"
#include "laboratory.h"
#include "picture.h"
#include "scan.h"
#include "scanner.h"

// Both are packed floats in device memory. Each voxel gets the sum, over the views, of the
// projection where the ray through its centre lands, times voxel_mm^3 * zoom^2 * distance / depth:
//   distance is from the source to the voxel, and depth is the part of that along d;
//   zoom = (source_mm + detector_mm) / (depth * pixel_mm), the pixels that a millimetre covers.
void back_project(const float* projections, const Scanner& scanner, float* volume) {
  CUDA_CHECK(cudaMemset(volume, 0, scanner.voxels() * sizeof(float)));
}

std::vector<float> back_projected(const std::vector<float>& projections, const Scanner& scanner) {
  std::vector<float> volume(scanner.voxels());
  float *in, *out;
  CUDA_CHECK(cudaMalloc(&in, projections.size() * sizeof(float)));
  CUDA_CHECK(cudaMalloc(&out, volume.size() * sizeof(float)));
  CUDA_CHECK(cudaMemcpy(in, projections.data(), projections.size() * sizeof(float),
                        cudaMemcpyHostToDevice));
  back_project(in, scanner, out);
  CUDA_CHECK(cudaMemcpy(volume.data(), out, volume.size() * sizeof(float), cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(in));
  CUDA_CHECK(cudaFree(out));
  return volume;
}

// The dot-product test: (P x) . y over x . (B y), where P is project_on_host and B back_projected.
double adjoint_ratio(const std::vector<float>& x, const std::vector<float>& y,
                     const Scanner& scanner) {
  return 0;
}

int main(int argc, char** argv) try {
  const Scan scan = argc > 1 ? read_npy(argv[1]) : phantom(48, 48, 48);
  if (scan.width != scan.height || scan.width > 256)
    throw std::runtime_error("The slices have to be square, and at most 256 wide.");
  // The middle slice alone, as the scanner here is simulated on the CPU.
  const int side = scan.width;
  const auto start = scan.voxels.begin() + scan.depth / 2 * side * side;
  const std::vector<float> slice(start, start + side * side);
  const Scanner scanner{side, 1,  3 * side / 2 | 1, 1, 3 * side / 2, 200.0f / side, 300.0f / side,
                        600,  300};
  const std::vector<float> projections = project_on_host(slice, scanner);
  std::printf("The dot-product test gives %.2f\n", adjoint_ratio(slice, projections, scanner));

  const std::vector<float> result = back_projected(sharpened(projections, scanner), scanner);
  std::vector<float> both;
  for (int y = 0; y < side; ++y) {
    for (const auto* image : {&slice, &result})
      both.insert(both.end(), image->begin() + y * side, image->begin() + (y + 1) * side);
  }
  write_png("slice.png", both, 2 * side, side, 1, side > 64 ? 1 : 3);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
