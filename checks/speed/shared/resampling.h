// What the speed chapters compute, in double precision, for their checks and for the benchmark.
#pragma once

#include <cmath>
#include <functional>
#include <numbers>

#include "reference.h"
#include "speed/affine.h"

namespace harness {

inline constexpr Sampling zero_outside{
    .address = {Address::border, Address::border, Address::border}};

// The B-spline of order 1, which is linear interpolation, or 3, with zero outside the shape.
inline double spline(const Reference& texel, Shape shape, int order, Point point) {
  const auto weight = [order](int index, double place) {
    const double d = std::abs(index + 0.5 - place);
    const auto cube = [](double x) { return x > 0 ? x * x * x : 0; };
    return order == 1 ? std::max(1 - d, 0.0) : (cube(2 - d) - 4 * cube(1 - d)) / 6;
  };
  const auto first = [](double place) { return std::max(static_cast<int>(place) - 2, 0); };
  const auto end = [](double place, int size) { return std::min(place + 2, 1.0 * size); };
  double sum = 0;
  for (int z = first(point.z); z < end(point.z, shape.depth); ++z) {
    const double wz = weight(z, point.z);
    for (int y = first(point.y); wz > 0 && y < end(point.y, shape.height); ++y) {
      const double wy = wz * weight(y, point.y);
      for (int x = first(point.x); wy > 0 && x < end(point.x, shape.width); ++x) {
        sum += wy * weight(x, point.x) * texel({x, y, z});
      }
    }
  }
  return sum;
}

// Where a pixel of a straightened frame comes from. `lens` gives channel 0 or 1 of the lens map.
inline Point through_lens(const std::function<double(Point, int)>& lens, int lens_side, Shape frame,
                          At at) {
  const double x = at.x + 0.5, y = at.y + 0.5;
  const Point on_map{x * lens_side / frame.width, y * lens_side / frame.height};
  return {x + lens(on_map, 0), y + lens(on_map, 1), at.z + 0.5};
}

inline Point rotated(Shape image, double radians, At at) {
  const double x = at.x + 0.5 - image.width / 2.0, y = at.y + 0.5 - image.height / 2.0;
  return {image.width / 2.0 + std::cos(radians) * x - std::sin(radians) * y,
          image.height / 2.0 + std::sin(radians) * x + std::cos(radians) * y};
}

inline Point mapped(const Affine& affine, At at) {
  const auto along = [&](const float* row) {
    return 1.0 * row[0] * at.x + 1.0 * row[1] * at.y + 1.0 * row[2] * at.z + row[3] + 0.5;
  };
  return {along(affine.rows[0]), along(affine.rows[1]), along(affine.rows[2])};
}

// The stack of sinograms is detectors x angles x slices.
inline double back_projected(const Sampler& sinograms, Shape stack, At at) {
  const double centre = stack.width / 2.0, x = at.x + 0.5 - centre, y = at.y + 0.5 - centre;
  double sum = 0;
  for (int angle = 0; angle < stack.height; ++angle) {
    const double radians = std::numbers::pi * angle / stack.height;
    sum += sinograms(
        {centre + x * std::cos(radians) + y * std::sin(radians), angle + 0.5, at.z + 0.5});
  }
  return sum / stack.height;
}

}  // namespace harness
