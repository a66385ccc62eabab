#include "expected.h"

#include <limits>
#include <optional>
#include <random>

#include "resampling.h"

namespace bench {
namespace {

using namespace harness;

double lens_shift(Point point, int channel) {
  const Shape map{lens_side, lens_side, 1, 2};
  const auto clamped = [](double place) { return std::clamp(place, 0.5, lens_side - 0.5); };
  return spline([&](At at) { return noise()[map.index(at) + channel]; }, map, 1,
                {clamped(point.x), clamped(point.y)});
}

std::optional<double> value_inside(const Job& job, At at) {
  const Shape in = job.input;
  const int order = job.task == Task::cubic ? 3 : 1;
  const Sampler input = [&](Point point) {
    return spline([&](At texel) { return noise()[in.index(texel) % noise_count]; }, in, order,
                  point);
  };
  if (job.task == Task::back_project) return back_projected(input, in, at);

  if (job.task == Task::cone_project) return line_integral(input, job.scanner, at);
  if (job.task == Task::cone_back_project) return back_projection(input, job.scanner, at).first;
  const bool flat = job.task == Task::straighten || job.task == Task::rotate;
  const Point point = job.task == Task::straighten ? through_lens(lens_shift, lens_side, in, at)
                      : flat                       ? rotated(in, job.radians, at)
                                                   : mapped(job.to_source, at);
  const auto within = [](double place, int size) { return place > 2 && place < size - 2; };
  if (within(point.x, in.width) && within(point.y, in.height) &&
      (flat || within(point.z, in.depth))) {
    return input(point);
  }
  return std::nullopt;
}

}  // namespace

Expected::Expected(const Job& job) {
  const size_t tries = job.is_cone_beam() ? 128 : 1024;
  std::mt19937_64 engine(job.result.count());
  for (size_t i = 0; i < tries; ++i) {
    const size_t index = engine() % job.result.count();
    if (const auto value = value_inside(job, job.result.position(index))) {
      indices.push_back(index);
      values.push_back(*value);
    }
  }
  if (job.is_cone_beam()) unit = std::ranges::max(values);
}

double Expected::largest_error(const Json& measured) const {
  constexpr double unknown = std::numeric_limits<double>::infinity();
  if (values.empty() || measured.size() != values.size()) return unknown;
  double largest = 0;
  for (size_t i = 0; i < values.size(); ++i) {
    if (!measured[i].is_number()) return unknown;
    largest = std::max(largest, std::abs(measured[i].get<double>() - values[i]));
  }
  return largest / unit;
}

double bilinear_fetches(const Job& job) {
  const double count = job.result.count();
  switch (job.task) {
    case Task::straighten:
      return 2 * count;
    case Task::rotate:
    case Task::cone_project:
    case Task::cone_back_project:
      return 0;
    case Task::trilinear:
      return 2 * count;
    case Task::cubic:
      return 16 * count;
    case Task::back_project:
      break;
  }
  return count * job.input.height / (job.half ? 4 : 2);
}

}  // namespace bench
