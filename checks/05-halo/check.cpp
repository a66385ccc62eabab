#include "harness.h"

using namespace harness;

std::vector<int> add_halo(const std::vector<int>& block, int width, int height, int fill);

TEST_CASE("the block lands in the middle of its halo") {
  for (const Shape shape : {Shape{4, 3}, Shape{1, 1}, Shape{6, 6}, shapes_2d().back()}) {
    const auto block = random_values<int>(shape.count(), 100, 999);
    const int fill = random_integer(1, 9);
    expect_result(
        fmt::format("add_halo() on a {} block", to_string(shape)),
        [&] { return add_halo(block, shape.width, shape.height, fill); },
        {shape.width + 2, shape.height + 2},
        [&](At at) {
          const bool inside = at.x >= 1 && at.x <= shape.width && at.y >= 1 && at.y <= shape.height;
          return inside ? block[shape.index({at.x - 1, at.y - 1})] : fill;
        });
  }
}

TEST_CASE("any integer can fill the halo") {
  const int fill = random_integer(-2'000'000'000, -1000);
  expect_result(
      fmt::format("add_halo() with a fill of {}", fill), [&] { return add_halo({7}, 1, 1, fill); },
      {3, 3}, [&](At at) { return at.x == 1 && at.y == 1 ? 7 : fill; });
}

TEST_CASE("the result is read through a texture, and all is released") {
  const auto block = random_values<int>(6 * 4, 100, 999);
  const auto call = [&](const auto& input) { return add_halo(input, 6, 4, 5); };
  expect_texture_use("add_halo()", block, call);
  expect_no_leaks("add_halo()", block, call);
}
