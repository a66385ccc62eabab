// The cone-beam transform and its adjoint, in double precision.
#pragma once

#include <cmath>
#include <numbers>

#include "reference.h"
#include "scanner.h"

namespace harness {

inline Shape volume_of(const Scanner& s) { return {s.side, s.side, s.slices}; }
inline Shape projections_of(const Scanner& s) { return {s.columns, s.rows, s.views}; }

// With 0 outside.
inline Sampler interpolated(const Grid& grid) {
  return [&grid](Point point) {
    return sample(grid, {.address = {Address::border, Address::border, Address::border}}, point);
  };
}

// Along the ray to one pixel, in steps of a sixth of a voxel.
inline double line_integral(const Sampler& volume, const Scanner& s, At pixel) {
  const double angle = 2 * std::numbers::pi * pixel.z / s.views, sine = std::sin(angle),
               cosine = std::cos(angle);
  const double distance = s.source_mm + s.detector_mm;
  const double u = (pixel.x + 0.5 - s.columns / 2.0) * s.pixel_mm / distance;
  const double v = (pixel.y + 0.5 - s.rows / 2.0) * s.pixel_mm / distance;
  const int steps = 6 * (s.side + 2);
  double sum = 0;
  for (int k = -steps; k <= steps; ++k) {
    const double along = k / 6.0, depth = s.source_mm / s.voxel_mm + along, across = u * depth;
    if (depth < 0) continue;
    sum += volume({s.side / 2.0 + across * cosine - along * sine,
                   s.side / 2.0 + across * sine + along * cosine, s.slices / 2.0 + v * depth});
  }
  return sum * s.voxel_mm / 6 * std::hypot(1, u, v);
}

// The sum over the views, and the sum of its weights.
inline std::pair<double, double> back_projection(const Sampler& projections, const Scanner& s,
                                                 At voxel) {
  const double x = (voxel.x + 0.5 - s.side / 2.0) * s.voxel_mm,
               y = (voxel.y + 0.5 - s.side / 2.0) * s.voxel_mm;
  const double z = (voxel.z + 0.5 - s.slices / 2.0) * s.voxel_mm;
  double sum = 0, weights = 0;
  for (int view = 0; view < s.views; ++view) {
    const double angle = 2 * std::numbers::pi * view / s.views, sine = std::sin(angle),
                 cosine = std::cos(angle);
    const double depth = s.source_mm - x * sine + y * cosine, across = x * cosine + y * sine;
    const double zoom = (s.source_mm + s.detector_mm) / depth / s.pixel_mm;
    const double weight =
        std::pow(s.voxel_mm, 3) * zoom * zoom * std::hypot(depth, across, z) / depth;
    sum += weight *
           projections({s.columns / 2.0 + across * zoom, s.rows / 2.0 + z * zoom, view + 0.5});
    weights += weight;
  }
  return {sum, weights};
}

}  // namespace harness
