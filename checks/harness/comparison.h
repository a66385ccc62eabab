// A result beside its reference, and how to show the difference.
#pragma once

#include <string>
#include <vector>

#include "grid.h"

namespace harness {

struct Comparison {
  Grid actual;
  Reference reference;
  Grid expected;
  double tolerance;
  std::vector<Suspect> suspects;
  std::vector<size_t> wrong;  // indices, rising

  Comparison(Grid actual, Reference reference, double tolerance,
             std::vector<Suspect> suspects = {});

  bool close(double a, double b) const;  // false for NaN
  bool is_wrong(At at) const { return !close(actual.at(at), expected.at(at)); }
  // The wrong value to quote: the first of those farthest from the edges.
  At example() const;
};

// The count, one example, the patterns, and both grids around the example.
std::string describe(const Comparison& comparison, const Patterns& patterns);

// Whether describe() prints only a part of the result, so that a picture helps.
bool needs_picture(Shape shape);

// A PNG of three panels: expected, actual, and the wrong values in red.
std::string draw(const Comparison& comparison);

}  // namespace harness
