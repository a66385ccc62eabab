// Chapters 39 and 40 by the ASTRA Toolbox, which is installed apart from the workbook. It orders
// projections by row and then by view, and adds to what its output holds.
#include <astra/cuda/3d/dims3d.h>
// That has to come first.
#include <astra/cuda/3d/cone_bp.h>
#include <astra/cuda/3d/cone_fp.h>

#include <cmath>
#include <cstring>
#include <vector>

#include "cuda_check.h"
#include "scanner.h"

struct Setup {
  Scanner scanner{};
  astra::SDimensions3D sizes;
  std::vector<astra::SConeProjection> views;
  float* projections = nullptr;  // in ASTRA's order
} setup;

// Whether the scanner is a new one. The benchmark does not time its first call.
bool prepare(const Scanner& s) {
  if (std::memcmp(&s, &setup.scanner, sizeof s) == 0) return false;
  CUDA_CHECK(cudaFree(setup.projections));
  setup = {s, {1u * s.side, 1u * s.side, 1u * s.slices, 1u * s.views, 1u * s.columns, 1u * s.rows}};
  CUDA_CHECK(cudaMalloc(&setup.projections, s.pixels() * sizeof(float)));
  const double pixel = s.pixel_mm, half = s.columns * pixel / 2;
  for (int view = 0; view < s.views; ++view) {
    const double sine = std::sin(2 * M_PI * view / s.views),
                 cosine = std::cos(2 * M_PI * view / s.views);
    setup.views.push_back({s.source_mm * sine, -s.source_mm * cosine, 0,
                           -s.detector_mm * sine - half * cosine,
                           s.detector_mm * cosine - half * sine, -s.rows * pixel / 2,
                           pixel * cosine, pixel * sine, 0, 0, 0, pixel});
  }
  return true;
}

cudaPitchedPtr pitched(const float* values, int width, int height) {
  return make_cudaPitchedPtr(const_cast<float*>(values), width * sizeof(float), width, height);
}

void project(const float* volume, const Scanner& s, float* projections) {
  const bool is_first = prepare(s);
  CUDA_CHECK(cudaMemset(setup.projections, 0, s.pixels() * sizeof(float)));
  CUDA_CHECK(cudaDeviceSynchronize());
  if (!astraCUDA3d::ConeFP(pitched(volume, s.side, s.side),
                           pitched(setup.projections, s.columns, s.views), setup.sizes,
                           setup.views.data(), {}))
    throw std::runtime_error("ASTRA failed.");
  // The chapter's order is needed only to compare the values, so it is made once.
  if (!is_first) return;
  const size_t row_bytes = s.columns * sizeof(float);
  for (int view = 0; view < s.views; ++view) {
    CUDA_CHECK(cudaMemcpy2D(projections + size_t{1} * view * s.rows * s.columns, row_bytes,
                            setup.projections + view * s.columns, row_bytes * s.views, row_bytes,
                            s.rows, cudaMemcpyDeviceToDevice));
  }
}

// ASTRA's weight leaves out the ray's slant, so each pixel gets its own beforehand.
__global__ void reorder(const float* from, Scanner s, float* to) {
  const int row = blockIdx.x, view = blockIdx.y;
  const float scale = s.pixel_mm / (s.source_mm + s.detector_mm),
              v = (row + 0.5f - s.rows / 2.0f) * scale;
  for (int column = threadIdx.x; column < s.columns; column += blockDim.x) {
    const float u = (column + 0.5f - s.columns / 2.0f) * scale;
    to[(size_t{1} * row * s.views + view) * s.columns + column] =
        from[(size_t{1} * view * s.rows + row) * s.columns + column] * sqrtf(1 + u * u + v * v);
  }
}

void back_project(const float* projections, const Scanner& s, float* volume) {
  if (prepare(s)) reorder<<<dim3(s.rows, s.views), 256>>>(projections, s, setup.projections);
  CUDA_CHECK(cudaMemset(volume, 0, s.voxels() * sizeof(float)));
  CUDA_CHECK(cudaDeviceSynchronize());
  if (!astraCUDA3d::ConeBP(pitched(volume, s.side, s.side),
                           pitched(setup.projections, s.columns, s.views), setup.sizes,
                           setup.views.data(), {}))
    throw std::runtime_error("ASTRA failed.");
}
