#include <climits>

#include "harness.h"

using namespace harness;

std::vector<int> add_halo(const std::vector<int>& block, int width, int height, int fill);

namespace {

void expect_halo(Shape shape, int fill, int low = 100, int high = 999) {
  const auto block = random_values<int>(shape.count(), low, high);
  expect_result(
      fmt::format("add_halo() on a {} block with a fill of {}", to_string(shape), fill),
      [&] { return add_halo(block, shape.width, shape.height, fill); },
      {shape.width + 2, shape.height + 2},
      [&](At at) {
        const bool inside = at.x >= 1 && at.x <= shape.width && at.y >= 1 && at.y <= shape.height;
        return inside ? block[shape.index({at.x - 1, at.y - 1})] : fill;
      });
}

}  // namespace

TEST_CASE("the block lands in the middle of its halo") {
  for (const Shape shape : {Shape{4, 3}, Shape{1, 1}, Shape{6, 6}, shapes_2d().back()})
    expect_halo(shape, random_integer(1, 9));
}

TEST_CASE("any integer can fill the halo, or the block") {
  expect_halo({1, 1}, random_integer(-2'000'000'000, -1000));
  for (const int fill : {0, -1, 256, INT_MAX, INT_MIN}) {
    expect_halo({3, 2}, fill, INT_MIN, INT_MAX);
    expect_halo({5, 4}, fill, -1, 1);
  }
}

TEST_CASE("the result is read through a texture, and all is released") {
  const auto block = random_values<int>(6 * 4, 100, 999);
  const auto call = [&](const auto& input) { return add_halo(input, 6, 4, 5); };
  expect_texture_use("add_halo()", block, call);
  expect_no_leaks("add_halo()", block, call);
}

TEST_CASE("large blocks") {
  require_earlier_checks();
  for (const Shape shape : wide_and_tall) expect_halo(shape, 5);
}
