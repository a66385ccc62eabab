#include <cmath>

#include "harness.h"

using namespace harness;

std::vector<float> heights_at(const std::vector<float>& posts, int columns, int rows,
                              const std::vector<float2>& points);

namespace {

// `layout` is how a verdict arranges the points.
void expect_heights(const std::string& where, Shape shape, const std::vector<float2>& points,
                    Shape layout) {
  const auto posts = random_values<float>(shape.count(), 100, 999);
  const Grid terrain(shape, posts);
  const double float_rounding = 0.002;
  const auto in_reading_order = [&](At at) {
    const float2 point = points[layout.index(at)];
    const double left = std::floor(point.x), top = std::floor(point.y), across = point.x - left;
    return std::lerp(sample(terrain, {}, {left + 0.5 + across, top + 1.5}),
                     sample(terrain, {}, {left + 1.5 - across, top + 0.5}), point.y - top);
  };
  expect_result(
      fmt::format("heights_at() {} of {} posts", where, to_string(shape)),
      [&] { return heights_at(posts, shape.width, shape.height, points); }, layout,
      [&](At at) {
        const float2 point = points[layout.index(at)];
        return sample(terrain, {}, {point.x + 0.5, point.y + 0.5});
      },
      float_rounding,
      {{"weights-swapped", "You blend the right four posts, each with the weight of another.",
        in_reading_order, float_rounding}});
}

void expect_heights_all_over(Shape shape, int count) {
  std::vector<float2> points(count);
  for (float2& point : points) {
    point.x = random_real(0, shape.width - 1);
    point.y = random_real(0, shape.height - 1);
  }
  expect_heights("at random points in a field", shape, points, {count});
}

}  // namespace

TEST_CASE("the four posts of a cell are told apart") {
  std::vector<float2> points;
  for (const float y : {0.0F, 0.25F, 0.5F, 0.75F}) {
    for (const float x : {0.0F, 0.25F, 0.5F, 0.75F}) points.push_back({x, y});
  }
  expect_heights("across the first cell", {3, 2}, points, {4, 4});
}

TEST_CASE("the weights belong to the posts that were fetched") {
  const std::vector<float2> points{{0.99F, 0.5F},      {0.999F, 0.5F}, {0.5F, 0.999F},
                                   {1.9999F, 1.9999F}, {2, 2},         {4, 3}};
  expect_heights("on and just short of a post, in a field", {5, 4}, points, {6});
}

TEST_CASE("any point of any terrain, to the precision of a float") {
  for (const Shape shape : shapes_2d()) expect_heights_all_over(shape, 300);
}

TEST_CASE("the result is read through a texture, and all is released") {
  const auto posts = random_values<float>(size_t{4} * 3, 100, 999);
  const auto call = [&](const auto& input) {
    return heights_at(input, 4, 3, {{0.3F, 1.2F}, {2.5F, 0.1F}});
  };
  expect_texture_use("heights_at()", posts, call);
  expect_no_leaks("heights_at()", posts, call);
}

TEST_CASE("as close to a post as a float can be, and large fields") {
  require_earlier_checks();
  std::vector<float2> points;
  for (const float post : {1.0F, 2.0F, 64.0F, 1024.0F, 4096.0F}) {
    for (const float towards : {0.0F, 1e9F})
      points.push_back({std::nextafter(post, towards), std::nextafter(1.0F, towards)});
  }
  expect_heights("right beside a post, in a field", {past_12_bits, 3}, points, {10});
  expect_heights_all_over({32'768, 2}, past_16_bits);
  expect_heights_all_over({2, 32'768}, 300);
}
