#include "harness.h"
#include "on_device.h"

using namespace harness;

std::vector<float> sharpen(std::vector<float> pixels, int width, int height);

// From the probe in facts.toml.
bool texture_can_be_copied();
bool texture_moves_as_bytes();
void move_textures(float* pixels, size_t pitch_bytes);

namespace {

Work random_sharpening() {
  return [pixels = random_values<float>(7 * 5, 1, 9)] { return sharpen(pixels, 7, 5); };
}

void expect_sharpened(Shape shape) {
  const auto pixels = random_values<float>(shape.count(), 1, 9);
  const Grid image(shape, pixels);
  expect_result(
      fmt::format("sharpen() on a {} image", to_string(shape)),
      [&] { return sharpen(pixels, shape.width, shape.height); }, shape,
      [&](At at) {
        double sum = 0;
        for (int dy = -2; dy <= 2; ++dy) {
          for (int dx = -2; dx <= 2; ++dx) {
            sum += sample(image, {Filter::point}, {at.x + dx + 0.5, at.y + dy + 0.5});
          }
        }
        return 2 * image.at(at) - sum / 25;
      },
      1e-4);
}

}  // namespace

TEST_CASE("each texture object lives as long as it is used, and ends once") {
  expect_safe_lifetimes("sharpen()", random_sharpening());
}

TEST_CASE("each pixel moves away from the mean of the 5x5 around it") {
  for (const Shape shape : {Shape{7, 5}, Shape{1, 1}, Shape{2, 19}, Shape{35, 17}})
    expect_sharpened(shape);
}

TEST_CASE("the image is read through textures, and all is released") {
  expect_texture_use("sharpen()", random_values<float>(7 * 5, 1, 9),
                     [&](const auto& input) { return sharpen(input, 7, 5); });
  expect_no_leaks("sharpen()", random_sharpening());
}

TEST_CASE("a Texture cannot be copied" * doctest::skip(!simulated)) {
  if constexpr (simulated) {
    if (!observe(texture_can_be_copied)) return pass();
    fail("copyable",
         "The values are right. But code that copies a Texture would still compile.\nMake both "
         "ways to copy one a compile error: construction and assignment.");
  }
}

TEST_CASE("a Texture that is moved still has one owner" * doctest::skip(!simulated)) {
  if constexpr (simulated) {
    const Field part("part", "moves");
    const Work moving = [] {
      const OnDevice<float> pixels(512);
      move_textures(pixels.data(), 128 * sizeof(float));
      return 0;
    };
    expect_safe_lifetimes("Moving a Texture", moving);
    expect_no_leaks("Moving a Texture", moving);
    if (observe(texture_moves_as_bytes)) {
      fail("double-release",
           "Moving a Texture copies its handle, and then both destructors release it.");
    }
  }
}

TEST_CASE("large images") {
  require_earlier_checks();
  for (const Shape shape : {Shape{past_16_bits, 1}, Shape{1, past_12_bits}})
    expect_sharpened(shape);
}
