// A slow scanner on the CPU, and the filter that a reconstruction needs. Nothing to write here.
#pragma once

#include <cmath>
#include <vector>

#include "scanner.h"

// Takes the voxel that each point of a ray lies in, at three points for each voxel of depth.
inline std::vector<float> project_on_host(const std::vector<float>& volume, const Scanner& s) {
  std::vector<float> projections;
  const double scale = s.pixel_mm / (s.source_mm + s.detector_mm);
  const float* voxels = volume.data();
  for (int ray = 0; ray < s.columns * s.rows * s.views; ++ray) {
    const int column = ray % s.columns, row = ray / s.columns % s.rows,
              view = ray / s.columns / s.rows;
    const double sine = std::sin(2 * M_PI * view / s.views),
                 cosine = std::cos(2 * M_PI * view / s.views);
    const double u = (column + 0.5 - s.columns / 2.0) * scale,
                 v = (row + 0.5 - s.rows / 2.0) * scale;
    double sum = 0;
    for (int k = -9 * s.side / 4; k < 9 * s.side / 4; ++k) {
      const double along = (k + 0.5) / 3, depth = s.source_mm / s.voxel_mm + along;
      const double x = s.side / 2.0 + u * depth * cosine - along * sine;
      const double y = s.side / 2.0 + u * depth * sine + along * cosine,
                   z = s.slices / 2.0 + v * depth;
      if (x < 0 || y < 0 || z < 0 || x >= s.side || y >= s.side || z >= s.slices) continue;
      sum += voxels[(static_cast<int>(z) * s.side + static_cast<int>(y)) * s.side +
                    static_cast<int>(x)];
    }
    projections.push_back(sum * s.voxel_mm / 3 * std::hypot(1, u, v));
  }
  return projections;
}

// The weights and the ramp filter of Feldkamp, Davis and Kress, scaled to suit back_project().
inline std::vector<float> sharpened(const std::vector<float>& projections, const Scanner& s) {
  const double distance = s.source_mm + s.detector_mm;
  const double spacing = s.pixel_mm * s.source_mm / distance;  // of the rays, at the axis
  std::vector<float> result(projections.size());
  std::vector<double> cosines(s.columns);
  for (int line = 0; line < s.rows * s.views; ++line) {
    const double v = (line % s.rows + 0.5 - s.rows / 2.0) * s.pixel_mm;
    for (int i = 0; i < s.columns; ++i)
      cosines[i] = distance / std::hypot(distance, (i + 0.5 - s.columns / 2.0) * s.pixel_mm, v);
    for (int i = 0; i < s.columns; ++i) {
      double sum = 0;
      for (int j = 0; j < s.columns; ++j) {
        const double ramp = 2 / (M_PI * M_PI * (1 - 4.0 * (i - j) * (i - j)));  // Shepp and Logan's
        sum += ramp * cosines[j] * projections[line * s.columns + j];
      }
      result[line * s.columns + i] =
          sum * cosines[i] * M_PI / s.views * spacing / std::pow(s.voxel_mm, 3);
    }
  }
  return result;
}
