#include "harness.h"

using namespace harness;

std::vector<float> cross_fade(const std::vector<float>& left, const std::vector<float>& right,
                              int width, int height);

namespace {

Work random_fade() {
  return [left = random_values<float>(7 * 5, 1, 9), right = random_values<float>(7 * 5, 1, 9)] {
    return cross_fade(left, right, 7, 5);
  };
}

void expect_fade(Shape shape) {
  const auto left = random_values<float>(shape.count(), 1, 9);
  const auto right = random_values<float>(shape.count(), 1, 9);
  expect_result(
      fmt::format("cross_fade() on {} pictures", to_string(shape)),
      [&] { return cross_fade(left, right, shape.width, shape.height); }, shape,
      [&](At at) {
        const double share = (at.x + 0.5) / shape.width;
        return (1 - share) * left[shape.index(at)] + share * right[shape.index(at)];
      },
      1e-5);
}

}  // namespace

TEST_CASE("everything lives as long as it is used") {
  expect_safe_lifetimes("cross_fade()", random_fade());
}

TEST_CASE("the left picture fades into the right one") {
  for (const Shape shape : shapes_2d()) expect_fade(shape);
}

TEST_CASE("the pictures are read through textures, and all is released") {
  const auto other = random_values<float>(7 * 5, 1, 9), picture = random_values<float>(7 * 5, 1, 9);
  expect_texture_use("cross_fade()", picture,
                     [&](const auto& left) { return cross_fade(left, other, 7, 5); });
  expect_texture_use("cross_fade()", picture,
                     [&](const auto& right) { return cross_fade(other, right, 7, 5); });
  expect_no_leaks("cross_fade()", random_fade());
}

TEST_CASE("large pictures") {
  require_earlier_checks();
  for (const Shape shape : wide_and_tall) expect_fade(shape);
}
