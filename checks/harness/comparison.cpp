#include "comparison.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "diagnosis.h"

namespace harness {
namespace {

constexpr int window_width = 8, window_height = 5;
constexpr size_t line_width = 74;

std::string number(double value, int digits) {
  // An exponent would make 23324.7 hard to hold against 23324.
  const bool whole = std::abs(value) < 1e10 &&
                     (value == std::floor(value) || std::abs(value) >= std::pow(10, digits));
  return whole ? fmt::format("{:.0f}", value) : fmt::format("{:.{}g}", value, digits);
}

// Enough digits to tell the two apart.
int digits_for(double a, double b) {
  int digits = 4;
  while (digits < 17 && number(a, digits - 1) == number(b, digits - 1)) ++digits;
  return digits;
}

std::string coordinate(Shape shape, At at) {
  std::string text = shape.rank() == 1   ? fmt::format("index {}", at.x)
                     : shape.rank() == 2 ? fmt::format("({}, {})", at.x, at.y)
                                         : fmt::format("({}, {}, {})", at.x, at.y, at.z);
  if (shape.channels > 1) text += fmt::format(", channel {}", at.channel);
  return text;
}

std::string grids(const Comparison& comparison, At centre, int digits) {
  const Shape shape = comparison.actual.shape;
  const int columns = std::min(shape.width, window_width);
  const int rows = std::min(shape.height, window_height);
  At corner = centre;
  corner.x = std::clamp(centre.x - columns / 2, 0, shape.width - columns);
  corner.y = std::clamp(centre.y - rows / 2, 0, shape.height - rows);

  const auto print = [&](const Grid& grid, bool mark) {
    const auto at = [&](int i) {
      return At{corner.x + i % columns, corner.y + i / columns, corner.z, corner.channel};
    };
    size_t cell_width = 0;
    for (int i = 0; i < columns * rows; ++i) {
      cell_width = std::max(cell_width, number(grid.at(at(i)), digits).size());
    }
    std::vector<std::string> lines(rows, " ");
    for (int i = 0; i < columns * rows; ++i) {
      const bool last = i % columns == columns - 1;
      const char* flag = mark && comparison.is_wrong(at(i)) ? "*" : last ? "" : " ";
      lines[i / columns] +=
          fmt::format(" {:>{}}{}", number(grid.at(at(i)), digits), cell_width, flag);
    }
    return lines;
  };
  const bool whole = shape.count() == size_t{1} * columns * rows;
  auto left = print(comparison.expected, false), right = print(comparison.actual, true);
  left.insert(left.begin(),
              whole ? "Expected:" : "Expected, from " + coordinate(shape, corner) + ":");
  right.insert(right.begin(), "Yours (* is wrong):");
  const size_t width = std::max(left[0].size(), left[1].size()) + 3;
  if (width + std::max(right[0].size(), right[1].size() + 1) > line_width) {
    return fmt::format("{}\n{}", fmt::join(left, "\n"), fmt::join(right, "\n"));
  }
  for (size_t i = 0; i < left.size(); ++i)
    left[i] = fmt::format("{:{}}{}", left[i], width, right[i]);
  return fmt::format("{}", fmt::join(left, "\n"));
}

}  // namespace

Comparison::Comparison(Grid actual, Reference reference, double tolerance,
                       std::vector<Suspect> suspects)
    : actual(std::move(actual)),
      reference(std::move(reference)),
      expected(this->actual.shape, this->reference),
      tolerance(tolerance),
      suspects(std::move(suspects)) {
  for (size_t i = 0; i < expected.shape.count(); ++i) {
    if (!close(this->actual[i], expected[i])) wrong.push_back(i);
  }
}

bool Comparison::close(double a, double b) const { return a == b || std::abs(a - b) <= tolerance; }

At Comparison::example() const {
  const Shape shape = actual.shape;
  return shape.position(*std::ranges::max_element(
      wrong, {}, [&](size_t i) { return distance_to_edge(shape, shape.position(i)); }));
}

std::string describe(const Comparison& comparison, const Patterns& patterns) {
  const Shape shape = comparison.actual.shape;
  const At at = comparison.example();
  const double expected = comparison.expected.at(at);
  const double actual = comparison.actual.at(at);
  const int digits = digits_for(expected, actual);
  const std::string values = fmt::format(
      "expected {}{}, got {}.", number(expected, digits),
      comparison.tolerance > 0 ? fmt::format(" (within {:.2g})", comparison.tolerance) : "",
      number(actual, digits));
  std::string pattern;
  for (const Pattern& each : patterns) pattern += "\n" + each.sentence;
  if (shape.count() == 1) return values + pattern;
  return fmt::format("{} of {} values {}.\nAt {}: {}{}\n\n{}", comparison.wrong.size(),
                     shape.count(), comparison.wrong.size() == 1 ? "differs" : "differ",
                     coordinate(shape, at), values, pattern, grids(comparison, at, digits));
}

bool needs_picture(Shape shape) {
  return shape.width > window_width || shape.height > window_height;
}

}  // namespace harness
