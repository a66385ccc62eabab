#include "harness.h"

using namespace harness;

struct Lens {
  float2 centre;
  float focal_length, k1, k2;
};

std::vector<float> undistort(const std::vector<unsigned char>& rgb, int width, int height,
                             Lens lens);

namespace {

void expect_corrected(Shape shape, Lens lens) {
  shape.channels = 3;
  const auto rgb = random_values<unsigned char>(shape.count(), 20, 255);
  const Grid picture(shape, [&](At at) { return rgb[shape.index(at)] / 255.0; });
  const auto corrected = [&](At at) {
    const double dx = at.x + 0.5 - lens.centre.x, dy = at.y + 0.5 - lens.centre.y;
    const double r2 = (dx * dx + dy * dy) / lens.focal_length / lens.focal_length;
    const double scale = 1 + lens.k1 * r2 + lens.k2 * r2 * r2;
    return sample(picture, {.address = {Address::border, Address::border, Address::clamp}},
                  {lens.centre.x + dx * scale, lens.centre.y + dy * scale}, at.channel);
  };
  expect_result(
      fmt::format("undistort() of a {}x{} picture, with k1 = {} and k2 = {}", shape.width,
                  shape.height, lens.k1, lens.k2),
      [&] { return undistort(rgb, shape.width, shape.height, lens); }, shape, corrected,
      filter_tolerance(picture, 0));
}

}  // namespace

TEST_CASE("a perfect lens changes nothing") {
  for (const Shape shape : shapes_2d()) expect_corrected(shape, {{1, 2}, 9, 0, 0});
}

TEST_CASE("k1 pulls the picture outwards") {
  expect_corrected({7, 5}, {{3.5f, 2.5f}, 5, -0.25f, 0});
}

TEST_CASE("k2 counts too, and the centre can be anywhere") {
  expect_corrected({7, 5}, {{2.25f, 3}, 6, -0.125f, -0.25f});
  expect_corrected({19, 37}, {{12, 9.5f}, 40, -0.25f, -0.125f});
}

TEST_CASE("beyond its edges the picture is black") {
  expect_corrected({7, 5}, {{3.5f, 2.5f}, 4, 0.5f, 0});
  expect_corrected({35, 18}, {{-4, 30}, 50, 0.125f, 0.25f});
}

TEST_CASE("it reads a texture at any size, and releases all") {
  require_earlier_checks();
  const auto rgb = random_values<unsigned char>(6 * 4 * 3, 20, 255);
  const auto correcting = [](const auto& input) {
    return undistort(input, 6, 4, {{3, 2}, 5, -0.25f, 0});
  };
  expect_texture_use("undistort()", rgb, correcting);
  expect_no_leaks("undistort()", rgb, correcting);
  expect_corrected({8192, 2}, {{4000, 1}, 8000, -0.25f, 0.125f});
  expect_corrected({2, 8192}, {{1, 4000}, 8000, -0.25f, 0.125f});
}
