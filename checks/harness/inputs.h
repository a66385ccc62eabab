// Seeded inputs. One seed gives the same inputs with every compiler and on both back ends.
#pragma once

#include <cstdint>
#include <vector>

#include "grid.h"

namespace harness {

void seed_inputs(uint64_t seed);
// After rewind_inputs(), what has been drawn since mark_inputs() is drawn again.
void mark_inputs();
void rewind_inputs();

// From low to high, both included.
int64_t random_integer(int64_t low, int64_t high);
double random_real(double low, double high);

template <class T>
std::vector<T> random_values(size_t count, T low, T high) {
  std::vector<T> values(count);
  for (T& value : values) {
    if constexpr (std::is_integral_v<T>) {
      value = static_cast<T>(random_integer(low, high));
    } else {
      value = static_cast<T>(random_real(low, high));
    }
  }
  return values;
}

// Tiny, odd, non-square and random sizes. The first is small enough to read and large enough to
// show a pattern, because the first failure is the one that a learner sees.
std::vector<int> lengths();
std::vector<Shape> shapes_2d();
std::vector<Shape> shapes_3d();

// Odd sizes past those at which a block, a fixed buffer or a narrow index gives out. They are slow,
// so they belong in a last test case that begins with require_earlier_checks().
inline constexpr int past_12_bits = 4099, past_16_bits = 65'539;
inline constexpr Shape wide_and_tall[] = {{past_16_bits, 1}, {2, 32'771}};

}  // namespace harness
