// Results and references as plain numbers with a shape, whatever their texel type.
#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <functional>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

namespace harness {

// The byte that the checks put into every fresh allocation, so that unwritten memory shows.
inline constexpr unsigned char poison_byte = 0xCD;

struct At {
  int x = 0, y = 0, z = 0, channel = 0;
};

// Channels are interleaved; x runs fastest, then y, then z.
struct Shape {
  int width = 1, height = 1, depth = 1, channels = 1;

  size_t texels() const { return size_t{1} * width * height * depth; }
  size_t count() const { return texels() * channels; }
  size_t index(At at) const {
    return ((size_t{1} * at.z * height + at.y) * width + at.x) * channels + at.channel;
  }
  At position(size_t index) const;
  int rank() const { return depth > 1 ? 3 : height > 1 ? 2 : 1; }
};

// "7x5" or "7x5x3".
std::string to_string(Shape shape);

// What a learner's function returned: a number, or a vector of numbers or of CUDA vector types.
struct Values {
  std::vector<double> numbers;
  int element_bytes = sizeof(double);
  bool floating = true;

  Values() = default;
  auto members() { return std::tie(numbers, element_bytes, floating); }

  template <class T>
    requires std::is_arithmetic_v<T>
  Values(T number) : Values(std::vector<T>{number}) {}

  template <class T>
  Values(const std::vector<T>& elements) {
    if constexpr (std::is_arithmetic_v<T>) {
      numbers.assign(elements.begin(), elements.end());
      element_bytes = sizeof(T);
      floating = std::is_floating_point_v<T>;
    } else {
      std::vector<decltype(T::x)> channels(elements.size() * (sizeof(T) / sizeof(T::x)));
      if (!elements.empty()) {
        std::memcpy(channels.data(), elements.data(), elements.size() * sizeof(T));
      }
      *this = Values(channels);
    }
  }
};

// The right value at each position of a result.
using Reference = std::function<double(At)>;

// What explains a wrong result: a code for the judge, and a sentence for the learner.
struct Pattern {
  std::string code, sentence;
};
using Patterns = std::vector<Pattern>;

// A mistake that a check foresees, and the result that it would give.
struct Suspect {
  std::string code, sentence;
  std::function<std::optional<double>(At)> result;  // nothing where it could be anything
  double tolerance = 0;
};

struct Grid {
  Shape shape;
  Values values;

  Grid(Shape shape, Values values);
  Grid(Shape shape, const Reference& value_at);

  double operator[](size_t index) const { return values.numbers[index]; }
  double at(At at) const { return values.numbers[shape.index(at)]; }
  // The smallest and the largest value.
  std::array<double, 2> range() const;
};

}  // namespace harness
