#include "diagnosis.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <climits>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <tuple>

#include "reference.h"

namespace harness {
namespace {

Patterns found(std::string code, std::string sentence) {
  return {{std::move(code), std::move(sentence)}};
}

// What a theory predicts at a position, or nothing where it makes no prediction.
using Theory = std::function<std::optional<double>(At)>;

// A theory holds when every prediction comes true, and enough of them are of wrong values that
// chance is no explanation.
bool holds_within(const Comparison& c, const Theory& theory, double tolerance) {
  size_t explained = 0;
  for (size_t i = 0; i < c.actual.shape.count(); ++i) {
    const At at = c.actual.shape.position(i);
    const auto predicted = theory(at);
    if (!predicted) continue;
    const double slack = tolerance + (c.actual.values.floating ? 1e-6 : 0) * std::abs(*predicted);
    if (!(std::abs(c.actual[i] - *predicted) <= slack)) return false;
    explained += c.is_wrong(at);
  }
  return explained >= 4;
}

bool holds(const Comparison& c, const Theory& theory, double tolerance_scale = 1) {
  return holds_within(c, theory, c.tolerance * tolerance_scale);
}

bool holds_with(const Comparison& c, const Mistake& mistake) {
  return holds(c, [&](At at) { return evaluate_with(mistake, c.reference, at); });
}

Patterns zeros(const Comparison& c) {
  const auto zero = [](double value) { return value == 0; };
  if (std::ranges::all_of(c.actual.values.numbers, zero))
    return found("all-zero", "Your result is all zero.");
  const bool each = std::ranges::all_of(c.wrong, [&](size_t i) { return zero(c.actual[i]); });
  return each && c.wrong.size() >= 4 ? found("zeros", "Every wrong value is zero.") : Patterns{};
}

// The byte that fills all of the value's storage, if one does.
std::optional<unsigned> repeated_byte(const Values& values, double value) {
  const uint64_t mask = ~uint64_t{0} >> (64 - 8 * values.element_bytes);
  const uint64_t bits = !values.floating ? static_cast<uint64_t>(static_cast<int64_t>(value)) & mask
                        : values.element_bytes == 4
                            ? std::bit_cast<uint32_t>(static_cast<float>(value))
                            : std::bit_cast<uint64_t>(value);
  const unsigned byte = bits & 0xFF;
  // 0 and -1 are everyday values.
  if (byte == 0 || byte == 0xFF || bits != (byte * 0x0101010101010101 & mask)) return {};
  return byte;
}

Patterns one_byte_repeated(const Comparison& c) {
  std::array<size_t, 256> counts{};
  for (const size_t i : c.wrong) {
    if (const auto byte = repeated_byte(c.actual.values, c.actual[i])) ++counts[*byte];
  }
  const int bytes = c.actual.values.element_bytes;
  const auto byte = static_cast<unsigned>(std::ranges::max_element(counts) - counts.begin());
  const size_t count = counts[byte];
  if (count < (bytes >= 4 ? 1 : 4) || count * 4 < c.wrong.size()) return {};
  const std::string subject = count == c.wrong.size() ? "Every wrong value is"
                              : count == 1 ? "One of the wrong values is"
                                           : fmt::format("{} of the wrong values are", count);
  if (byte == poison_byte) {
    return found("unwritten",
                 subject + " memory that nothing wrote: the checks fill fresh memory with 0xCD.");
  }
  if (bytes == 1) return {};
  return found("repeated-byte", fmt::format("{} one byte repeated: 0x{:02X}.", subject,
                                            fmt::join(std::vector<unsigned>(bytes, byte), "")));
}

Patterns scaled(const Comparison& c) {
  for (const double factor : {255.0, 65535.0, 127.0, 32767.0, 2.0}) {
    if (holds(c, [&](At at) { return c.expected.at(at) * factor; }, factor)) {
      return found(fmt::format("scaled-{:g}", factor),
                   fmt::format("Your result is the expected one scaled by {:g}.", factor));
    }
    if (holds(c, [&](At at) { return c.expected.at(at) / factor; }, 1 / factor)) {
      return found(fmt::format("scaled-1/{:g}", factor),
                   fmt::format("Your result is the expected one scaled by 1/{:g}.", factor));
    }
  }
  return {};
}

Patterns channels_reordered(const Comparison& c) {
  const int channels = c.actual.shape.channels;
  if (channels > 4) return {};
  std::vector<int> order(channels);
  std::iota(order.begin(), order.end(), 0);
  while (std::next_permutation(order.begin(), order.end())) {
    if (!holds(c, [&](At at) { return c.expected.at({at.x, at.y, at.z, order[at.channel]}); })) {
      continue;
    }
    bool rotated = true;
    for (int i = 0; i < channels; ++i) rotated &= order[i] == (order[0] + i) % channels;
    return found(rotated ? "channels-rotated" : "channels-reordered",
                 fmt::format("Your channels are {}: they hold the expected channels {}.",
                             rotated ? "rotated" : "out of order", fmt::join(order, ", ")));
  }
  return {};
}

Patterns transposed_or_flipped(const Comparison& c) {
  const Shape shape = c.actual.shape;
  const Theory swapped_coordinates = [&](At at) -> std::optional<double> {
    if (at.y >= shape.width || at.x >= shape.height) return {};
    return c.expected.at({at.y, at.x, at.z, at.channel});
  };
  const Theory stored_by_columns = [&](At at) {
    const int i = at.y * shape.width + at.x;
    return c.expected.at({i / shape.height, i % shape.height, at.z, at.channel});
  };
  if (holds(c, swapped_coordinates) || holds(c, stored_by_columns)) {
    return found("transposed", "Your result is transposed: x and y have changed places.");
  }
  const int right = shape.width - 1, bottom = shape.height - 1;
  if (holds(c, [&](At at) { return c.expected.at({right - at.x, at.y, at.z, at.channel}); })) {
    return found("flipped-x", "Your result is flipped left to right.");
  }
  if (holds(c, [&](At at) { return c.expected.at({at.x, bottom - at.y, at.z, at.channel}); })) {
    return found("flipped-y", "Your result is flipped upside down.");
  }
  return {};
}

Patterns shifted(const Comparison& c) {
  const Shape shape = c.actual.shape;
  constexpr std::tuple<unsigned, const char*, const char*> axis_sets[] = {{1, "x", "x"},
                                                                          {2, "y", "y"},
                                                                          {4, "z", "z"},
                                                                          {3, "xy", "x and in y"},
                                                                          {7, "xyz", "x, y and z"}};
  for (const double step : {-0.5, 0.5, -1.0, 1.0}) {
    for (const auto& [axes, letters, names] : axis_sets) {
      const std::array<double, 3> by{axes & 1 ? step : 0, axes & 2 ? step : 0, axes & 4 ? step : 0};
      // For references that do not call sample(), the result itself is taken as the image.
      const Theory of_result = [&](At at) -> std::optional<double> {
        if (distance_to_edge(shape, at) == 0) return {};
        return sample(c.expected, {}, {at.x + 0.5 + by[0], at.y + 0.5 + by[1], at.z + 0.5 + by[2]},
                      at.channel);
      };
      if (holds_with(c, {.shift = by}) || holds(c, of_result)) {
        return found(fmt::format("shifted-{:g}-{}", std::abs(step), letters),
                     fmt::format("Your result matches the data shifted by {} in {}.",
                                 std::abs(step) == 1 ? "one texel" : "half a texel", names));
      }
    }
  }
  return {};
}

Patterns sheared(const Comparison& c) {
  const Shape shape = c.actual.shape;
  const size_t row = size_t{1} * shape.width * shape.channels;
  if (shape.rank() == 1) return {};
  constexpr size_t most_padding = 512;  // what cudaMallocPitch adds to a row of bytes
  for (size_t pitch = row + 1; pitch <= row + most_padding; ++pitch) {
    const Theory padding_kept = [&](At at) -> std::optional<double> {
      const size_t i = shape.index(at);
      if (i % pitch >= row) return {};
      return c.expected[i / pitch * row + i % pitch];
    };
    const Theory padding_imagined = [&](At at) -> std::optional<double> {
      const size_t i = shape.index(at) / row * pitch + shape.index(at) % row;
      if (i >= shape.count()) return {};
      return c.expected[i];
    };
    if (holds(c, padding_kept) || holds(c, padding_imagined)) {
      return found(fmt::format("sheared-{}", pitch),
                   fmt::format("Your result is sheared by a pitch: one side takes rows to be {} "
                               "values apart, the other "
                               "{}.",
                               pitch, row));
    }
  }
  return {};
}

Patterns quantised(const Comparison& c) {
  const auto on_a_step = [&](size_t i) {
    return c.actual[i] * 256 == std::round(c.actual[i] * 256) &&
           std::abs(c.actual[i] - c.expected[i]) < 1.0 / 256;
  };
  const auto [low, high] = c.expected.range();
  // From 256 up, a float has so few fraction bits that it can land on a step by chance.
  if (std::max(-low, high) < 256 && c.wrong.size() >= 4 &&
      std::ranges::all_of(c.wrong, on_a_step)) {
    return found("quantised", "Your values are quantised to 1/256.");
  }
  return holds_with(c, {.eight_bit_weights = true})
             ? found("quantised-weights",
                     "Your result matches interpolation with weights quantised to 1/256.")
             : Patterns{};
}

Patterns other_filter(const Comparison& c) {
  if (holds_with(c, {.filter = Filter::point}))
    return found("nearest", "Your result is the nearest texel, unblended.");
  if (holds_with(c, {.filter = Filter::linear}))
    return found("blended", "Your result blends neighbouring texels.");
  return {};
}

Patterns edges_only(const Comparison& c) {
  constexpr std::tuple<Address, const char*, const char*> modes[] = {
      {Address::clamp, "edges-clamp", "repeats the edge texel"},
      {Address::wrap, "edges-wrap", "wraps around"},
      {Address::mirror, "edges-mirror", "is mirrored"},
      {Address::border, "edges-border", "is a constant"}};
  for (const auto& [mode, code, behaviour] : modes) {
    if (holds_with(c, {.address = mode})) {
      return found(
          code, fmt::format("Your result is wrong at the edges only: beyond them, your texture {}.",
                            behaviour));
    }
  }
  const Shape shape = c.actual.shape;
  const int reach = distance_to_edge(shape, c.example());
  size_t near_edge = 0;
  for (size_t i = 0; i < shape.count(); ++i) {
    near_edge += distance_to_edge(shape, shape.position(i)) <= reach;
  }
  const double by_chance = std::pow(static_cast<double>(near_edge) / shape.count(),
                                    static_cast<double>(c.wrong.size()) / shape.channels);
  return reach <= 2 && by_chance < 1e-4 ? found("edges", "Your result is wrong at the edges only.")
                                        : Patterns{};
}

}  // namespace

int distance_to_edge(Shape shape, At at) {
  const auto along = [](int i, int size) { return size > 1 ? std::min(i, size - 1 - i) : INT_MAX; };
  return std::min({along(at.x, shape.width), along(at.y, shape.height), along(at.z, shape.depth)});
}

Patterns diagnose(const Comparison& comparison) {
  for (const Suspect& suspect : comparison.suspects) {
    if (holds_within(comparison, suspect.result, suspect.tolerance))
      return found(suspect.code, suspect.sentence);
  }
  // From the patterns that explain the most to those that explain the least.
  for (const auto pattern : {scaled, channels_reordered, transposed_or_flipped, quantised, shifted,
                             sheared, other_filter}) {
    if (comparison.actual.range() == std::array{0.0, 0.0}) break;
    if (Patterns seen = pattern(comparison); !seen.empty()) return seen;
  }
  Patterns seen = one_byte_repeated(comparison);
  if (seen.empty()) seen = zeros(comparison);
  for (Pattern& edges : edges_only(comparison)) seen.push_back(std::move(edges));
  return seen;
}

}  // namespace harness
