#include "harness.h"

using namespace harness;

std::vector<float> flatten(const std::vector<float4>& image, int width, int height, float grey);

namespace {

std::vector<float4> random_image(Shape shape) {
  std::vector<float4> image(shape.texels());
  const auto channel = [] { return static_cast<float>(random_real(0.1, 1)); };
  for (float4& pixel : image) pixel = {channel(), channel(), channel(), channel()};
  return image;
}

void expect_flattened(Shape shape) {
  const auto image = random_image(shape);
  const float grey = random_integer(1, 9) / 10.0f;
  expect_result(
      fmt::format("flatten() on a {} image over grey {}", to_string(shape), grey),
      [&] { return flatten(image, shape.width, shape.height, grey); }, shape,
      [&](At at) {
        const auto [r, g, b, alpha] = image[shape.index(at)];
        return alpha * (double{r} + g + b) / 3 + (1.0 - alpha) * grey;
      },
      1e-6);
}

}  // namespace

TEST_CASE("every pixel is blended") {
  for (const Shape shape : shapes_2d()) expect_flattened(shape);
}

TEST_CASE("the image is read through a texture, and a refused launch is reported") {
  const auto image = random_image({9, 6});
  const auto call = [&](const auto& input) { return flatten(input, 9, 6, 0.5f); };
  expect_texture_use("flatten()", image, call);
  expect_no_leaks("flatten()", image, call);
  expect_failures_reported("flatten()", [&] { return call(image); }, CallKind::launch);
}

TEST_CASE("large images") {
  require_earlier_checks();
  for (const Shape shape : wide_and_tall) expect_flattened(shape);
}
