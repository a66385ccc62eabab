#include "reference.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace harness {
namespace {

Mistake current_mistake;

constexpr int outside = -1;

int address(int64_t index, int size, Address mode) {
  if (index >= 0 && index < size) return static_cast<int>(index);
  const auto modulo = [index](int period) {
    return static_cast<int>((index % period + period) % period);
  };
  switch (mode) {
    case Address::wrap:
      return modulo(size);
    case Address::mirror:
      return std::min(modulo(2 * size), 2 * size - 1 - modulo(2 * size));
    case Address::border:
      return outside;
    case Address::clamp:
      break;
  }
  return index < 0 ? 0 : size - 1;
}

struct Tap {
  int index;
  double weight;
};

std::array<Tap, 2> taps(double coordinate, int size, Filter filter, Address mode) {
  if (filter == Filter::linear) coordinate -= 0.5;
  const auto first = static_cast<int64_t>(std::floor(coordinate));
  double fraction = filter == Filter::linear ? coordinate - first : 0;
  if (current_mistake.eight_bit_weights) fraction = std::round(fraction * 256) / 256;
  return {{{address(first, size, mode), 1 - fraction}, {address(first + 1, size, mode), fraction}}};
}

std::array<double, 2> range_of(const Grid& texels, std::optional<double> border) {
  const auto [low, high] = texels.range();
  return {std::min(low, border.value_or(low)), std::max(high, border.value_or(high))};
}

}  // namespace

double sample(const Grid& texels, Sampling sampling, Point point, int channel) {
  const auto along = [&](int axis, double coordinate, int size) {
    return taps(coordinate + current_mistake.shift[axis], size,
                current_mistake.filter.value_or(sampling.filter),
                current_mistake.address.value_or(sampling.address[axis]));
  };
  const auto columns = along(0, point.x, texels.shape.width);
  const auto rows = along(1, point.y, texels.shape.height);
  double sum = 0;
  for (const Tap z : along(2, point.z, texels.shape.depth)) {
    for (const Tap y : rows) {
      for (const Tap x : columns) {
        const double weight = x.weight * y.weight * z.weight;
        if (weight == 0) continue;
        const bool inside = x.index != outside && y.index != outside && z.index != outside;
        sum +=
            weight * (inside ? texels.at({x.index, y.index, z.index, channel}) : sampling.border);
      }
    }
  }
  return sum;
}

double filter_tolerance(const Grid& texels, std::optional<double> border) {
  const auto [low, high] = range_of(texels, border);
  const int longest = std::max({texels.shape.width, texels.shape.height, texels.shape.depth});
  const int axes = std::max(texels.shape.rank(), border ? 2 : 1);
  const double float_rounding = 1e-6 * std::max(std::abs(low), std::abs(high));
  return axes * (high - low) / 256 + coordinate_tolerance(texels, longest, border) + float_rounding;
}

double coordinate_tolerance(const Grid& texels, double reach, std::optional<double> border) {
  const auto [low, high] = range_of(texels, border);
  return (high - low) * std::abs(reach) * 0x1p-20;
}

double evaluate_with(const Mistake& mistake, const Reference& reference, At at) {
  current_mistake = mistake;
  const double value = reference(at);
  current_mistake = {};
  return value;
}

}  // namespace harness
