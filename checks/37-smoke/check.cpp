#include <algorithm>

#include "harness.h"

using namespace harness;

std::vector<float> advect(std::vector<float> density, const std::vector<float2>& wind, int width,
                          int height, int steps);

namespace {

struct Smoke {
  Shape shape;
  int steps;
  std::vector<float2> wind;
  std::vector<float> density = random_values<float>(shape.count(), 10, 99);

  std::vector<float> operator()() const {
    return advect(density, wind, shape.width, shape.height, steps);
  }
};

Smoke steady(Shape shape, int steps, float2 speed) {
  return {shape, steps, std::vector<float2>(shape.count(), speed)};
}

Smoke gusty(Shape shape, int steps) {
  Smoke smoke = steady(shape, steps, {});
  for (float2& speed : smoke.wind)
    speed = {static_cast<float>(random_real(-1.5, 1.5)),
             static_cast<float>(random_real(-1.5, 1.5))};
  return smoke;
}

Grid after_steps(const Smoke& smoke, double direction) {
  Grid density(smoke.shape, smoke.density);
  for (int step = 0; step < smoke.steps; ++step) {
    density = Grid(smoke.shape, [&](At at) {
      const float2 speed = smoke.wind[smoke.shape.index(at)];
      return sample(density, {.address = {Address::border, Address::border, Address::clamp}},
                    {at.x + 0.5 - direction * speed.x, at.y + 0.5 - direction * speed.y});
    });
  }
  return density;
}

// A blend never magnifies an earlier error, so the errors of the steps at most add up.
void expect_blown(const Smoke& smoke, int blending_steps) {
  const Grid backwards = after_steps(smoke, -1);
  const double tolerance = blending_steps * filter_tolerance(Grid(smoke.shape, smoke.density), 0);
  const Grid expected = after_steps(smoke, 1);
  // One step is worked out afresh, so that the diagnosis can try other ways to sample.
  const auto reference = [&](At at) {
    return smoke.steps == 1 && smoke.shape.count() < 100 ? after_steps(smoke, 1).at(at)
                                                         : expected.at(at);
  };
  expect_result(
      fmt::format("advect() on {} cells with steps = {}", to_string(smoke.shape), smoke.steps),
      smoke, smoke.shape, reference, tolerance,
      {{"upwind", "Your smoke moves against the wind.", [&](At at) { return backwards.at(at); },
        tolerance}});
}

}  // namespace

TEST_CASE("still air changes nothing") {
  for (const int steps : {1, 0}) expect_blown(steady({7, 5}, steps, {}), 1);
}

TEST_CASE("a wind carries the smoke, and clear air follows") {
  expect_blown(steady({7, 5}, 1, {2, -1}), 1);
  for (const Shape shape : shapes_2d()) expect_blown(gusty(shape, 1), 1);
}

TEST_CASE("each step starts from the one before") {
  expect_no_fetch_of_own_writes("advect() for 3 steps", gusty({19, 18}, 3));
  for (const int steps : {2, 3}) expect_blown(gusty({7, 5}, steps), steps);
  expect_blown(steady({130, 2}, 101, {1, 0}), 1);
}

TEST_CASE("the steps go from a texture to a surface, with no copies") {
  const Smoke smoke = gusty({6, 4}, 2);
  const auto blowing = [&](const auto& input) { return advect(input, smoke.wind, 6, 4, 2); };
  expect_texture_use("advect()", smoke.density, blowing);
  expect_surface_use("advect()", smoke.density, blowing);
  const auto copies = [](int steps) {
    return std::ranges::count(calls_of("advect()", gusty({6, 4}, steps)), CallKind::copy,
                              &Call::kind);
  };
  if (copies(3) < copies(9))
    fail("copies-each-step", "advect() is right, but it makes more copies for more steps.");
}

TEST_CASE("it works at any size, and releases all") {
  require_earlier_checks();
  expect_no_leaks("advect()", gusty({6, 4}, 3));
  for (const Shape shape : {Shape{8192, 2}, Shape{2, 8192}}) expect_blown(gusty(shape, 1), 1);
}
