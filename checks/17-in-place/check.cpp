#include <algorithm>

#include "harness.h"

using namespace harness;

std::vector<float> diffuse(const std::vector<float>& start, int width, int height, int steps);

namespace {

Grid after_steps(Grid plate, int steps) {
  for (int step = 0; step < steps; ++step) {
    plate = Grid(plate.shape, [&](At at) {
      const auto near = [&](int dx, int dy) {
        return sample(plate, {Filter::point}, {at.x + dx + 0.5, at.y + dy + 0.5});
      };
      return (near(0, 0) + near(-1, 0) + near(1, 0) + near(0, -1) + near(0, 1)) / 5;
    });
  }
  return plate;
}

Work random_diffusion() {
  return [start = random_values<float>(35 * 18, 1, 9)] { return diffuse(start, 35, 18, 3); };
}

void expect_diffused(Shape shape, const std::vector<float>& start, int steps) {
  const Grid expected = after_steps(Grid(shape, start), steps);
  const double rounding_each_step = 4e-6;
  const Field count("steps", steps);
  expect_result(
      fmt::format("diffuse() on a {} plate with steps = {}", to_string(shape), steps),
      [&] { return diffuse(start, shape.width, shape.height, steps); }, shape,
      [&](At at) { return expected.at(at); }, 1e-4 + steps * rounding_each_step);
}

}  // namespace

TEST_CASE("no launch depends on its own writes") {
  expect_no_fetch_of_own_writes("diffuse() for 3 steps", random_diffusion());
}

TEST_CASE("any number of steps is right") {
  const std::pair<Shape, int> cases[] = {{{5, 4}, 1}, {{5, 4}, 2},  {{5, 4}, 0},
                                         {{1, 1}, 3}, {{3, 19}, 7}, {{37, 21}, 4}};
  for (const auto& [shape, steps] : cases)
    expect_diffused(shape, random_values<float>(shape.count(), 1, 9), steps);
}

TEST_CASE("the plate is read through a texture, and all is released") {
  expect_texture_use("diffuse()", random_values<float>(9 * 6, 1, 9),
                     [&](const auto& input) { return diffuse(input, 9, 6, 2); });
  expect_no_leaks("diffuse()", random_diffusion());
}

TEST_CASE("many steps, and large plates") {
  require_earlier_checks();
  // Hot at one end, so that it is still far from even after all those steps.
  std::vector<float> rod(32, 1);
  std::fill_n(rod.begin(), 16, 9);
  expect_diffused({32, 1}, rod, 1101);
  for (const Shape shape : wide_and_tall)
    expect_diffused(shape, random_values<float>(shape.count(), 1, 9), 1);
}
