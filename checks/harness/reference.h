// Texture sampling in double precision, from the formulas in NVIDIA's programming guide. It shares
// no code with texsim, and its tolerance holds on any card.
#pragma once

#include <array>
#include <optional>

#include "grid.h"

namespace harness {

enum class Filter { point, linear };
enum class Address { clamp, wrap, mirror, border };

struct Sampling {
  Filter filter = Filter::linear;
  std::array<Address, 3> address{Address::clamp, Address::clamp, Address::clamp};
  double border = 0;
};

// In texels, as unnormalized coordinates are: the centre of texel i is at i + 0.5. Leave out the
// axes that the texture does not have.
struct Point {
  double x = 0.5, y = 0.5, z = 0.5;
};

// A value at any point.
using Sampler = std::function<double(Point)>;

double sample(const Grid& texels, Sampling sampling, Point point, int channel = 0);

// The most that a linear fetch may differ from sample(). The guide gives weights 8 fraction bits,
// so each axis may be off by 1/256 of the step between two texels. `texels` are what is blended:
// pass the border colour too if it lies outside their range. It includes coordinate_tolerance() for
// any point within the texture.
double filter_tolerance(const Grid& texels, std::optional<double> border = {});

// What it costs that a coordinate is a float, up to `reach` texels from 0. This trusts 20 of its 24
// bits, which leaves room for the kernel's arithmetic and for normalizing.
double coordinate_tolerance(const Grid& texels, double reach, std::optional<double> border = {});

// A way of sampling wrongly. To explain a wrong result, the diagnosis evaluates a check's reference
// again while sample() makes one such mistake.
struct Mistake {
  std::array<double, 3> shift{};
  bool eight_bit_weights = false;
  std::optional<Filter> filter{};
  std::optional<Address> address{};
};

double evaluate_with(const Mistake& mistake, const Reference& reference, At at);

}  // namespace harness
