#include "harness.h"

using namespace harness;

std::vector<float> correct_scan(const std::vector<unsigned char>& pixels,
                                const std::vector<float>& column_gains, int width, int height,
                                float zoom);

namespace {

Work random_correction() {
  return
      [pixels = random_values<unsigned char>(7 * 5, 1, 255),
       gains = random_values<float>(7, 1, 2)] { return correct_scan(pixels, gains, 7, 5, 0.8f); };
}

void expect_corrected(Shape shape, float zoom) {
  const Field field("zoom", fmt::format("{}", zoom));
  const auto pixels = random_values<unsigned char>(shape.count(), 0, 255);
  const auto gains = random_values<float>(shape.width, 1, 2);
  const Grid scan(shape, [&](At at) { return pixels[shape.index(at)] / 255.0; });
  const auto scaled = [&](int i, int size) { return (i + 0.5 - size / 2.0) / zoom + size / 2.0; };
  expect_result(
      fmt::format("correct_scan() on a {} scan at zoom {}", to_string(shape), zoom),
      [&] { return correct_scan(pixels, gains, shape.width, shape.height, zoom); }, shape,
      [&](At at) {
        return gains[at.x] *
               sample(scan, {}, {scaled(at.x, shape.width), scaled(at.y, shape.height)});
      },
      2 * filter_tolerance(scan) + 1e-4);
}

}  // namespace

TEST_CASE("each object lives until its kernel is over") {
  expect_safe_lifetimes("correct_scan()", random_correction());
}

TEST_CASE("the port samples as the references did") {
  for (const float zoom : {1.7f, 0.6f}) {
    for (const Shape shape : shapes_2d()) expect_corrected(shape, zoom);
  }
}

TEST_CASE("the scan is read through a texture, and all is released") {
  const auto gains = random_values<float>(7, 1, 2);
  expect_texture_use("correct_scan()", random_values<unsigned char>(7 * 5, 1, 255),
                     [&](const auto& input) { return correct_scan(input, gains, 7, 5, 0.8f); });
  expect_no_leaks("correct_scan()", random_correction());
}

TEST_CASE("extreme zooms, and large scans") {
  require_earlier_checks();
  for (const float zoom : {1e-6f, 0.1f, 1e6f, -1.0f}) expect_corrected({8, 6}, zoom);
  for (const Shape shape : wide_and_tall) expect_corrected(shape, 1.25f);
}
