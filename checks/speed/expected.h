// The right values at some places of a result.
#pragma once

#include "job.h"

namespace bench {

// Random places of the result. Libraries differ in what they do at the edge of the source, so only
// places that read no value outside it are taken.
struct Expected {
  std::vector<size_t> indices;
  std::vector<double> values;
  double unit = 1;  // of an error; the largest value, where values are sums

  explicit Expected(const Job& job);

  // Infinite if a value is missing or not a number.
  double largest_error(const Json& measured) const;
};

// Twice what 8-bit weights can cost. Random data puts any other function far beyond it.
inline constexpr double largest_agreeing_error = 6.0 / 256;

// How many bilinear fetches the solution makes. A trilinear one takes as long as two.
double bilinear_fetches(const Job& job);

}  // namespace bench
