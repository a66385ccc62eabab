#include "harness.h"

using namespace harness;

std::vector<float2> survey(const std::vector<float>& map, int width, int height,
                           const std::vector<float2>& points);

namespace {

constexpr float highest = 100;

// Within the texture, and clear of the lines through texel centres, where the slope jumps.
float random_coordinate(int size) {
  return random_integer(0, size - 1) +
         (random_integer(0, 1) == 0 ? random_real(0, 0.478) : random_real(0.522, 1));
}

enum class Layout { along_a_row, all_over };

void expect_survey(Layout layout, Shape shape, const std::vector<float2>& points) {
  const auto map = random_values<float>(shape.count(), 0, highest);
  const Grid texels(shape, map);
  const auto measured = [&](float float2::* part) {
    return [&, part] {
      std::vector<float> values;
      for (const float2& result : survey(map, shape.width, shape.height, points))
        values.push_back(result.*part);
      return values;
    };
  };
  const auto height = [&](At at, double offset = 0) {
    return sample(texels, {}, {points[at.x].x + offset, points[at.x].y});
  };
  const std::string input = fmt::format("from survey() {} a {}x{} map",
                                        layout == Layout::all_over ? "all over" : "along a row of",
                                        shape.width, shape.height);
  const Shape list{static_cast<int>(points.size())};

  // Off a row's centre the hardware rounds products of weights too, which sample() cannot replay.
  std::vector<Suspect> suspects;
  if (layout == Layout::all_over) {
    suspects.push_back(
        {"some-weight-rounded",
         "Your errors are as small as those of the filter: some weight is still rounded to 1/256.",
         height, filter_tolerance(texels)});
  }
  expect_result("The heights " + input, measured(&float2::x), list, height, highest * 1e-5,
                suspects);
  const Field part("part", "slopes");
  expect_result(
      "The slopes " + input, measured(&float2::y), list,
      [&](At at) { return (height(at, 0.001) - height(at, -0.001)) / 0.002; }, highest * 0.01);
}

void expect_survey_all_over(Shape shape, int count) {
  std::vector<float2> points(count);
  for (float2& point : points)
    point = {random_coordinate(shape.width), random_coordinate(shape.height)};
  expect_survey(Layout::all_over, shape, points);
}

}  // namespace

TEST_CASE("along a row") {
  // Each point is a quarter of a weight's step from one that the filter can reach.
  std::vector<float2> points(12);
  for (int i = 0; i < 12; ++i) points[i] = {0.625f + 0.5f * i + 1.0f / 1024, 2.5f};
  expect_survey(Layout::along_a_row, {7, 5}, points);
}

TEST_CASE("anywhere on a small map") {
  for (const Shape shape : shapes_2d()) expect_survey_all_over(shape, random_integer(100, 300));
}

TEST_CASE("the map is read through a texture, and all is released") {
  const auto map = random_values<float>(6 * 4, 0, highest);
  const auto call = [&](const auto& input) {
    return survey(input, 6, 4, {{1.3f, 2.1f}, {4.8f, 0.9f}});
  };
  expect_texture_use("survey()", map, call);
  expect_no_leaks("survey()", map, call);
}

TEST_CASE("far from the origin, where a float coordinate is coarse") {
  require_earlier_checks();
  expect_survey_all_over({32'768, 2}, past_16_bits);
  expect_survey_all_over({2, 32'768}, 300);
}
