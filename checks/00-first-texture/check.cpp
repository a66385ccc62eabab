#include "harness.h"

using namespace harness;

std::vector<float> there_and_back(const std::vector<float>& image, int width, int height);
std::vector<float> look(const std::vector<float>& image, int width, int height, float2 offset);

namespace {

void expect_moved(Shape shape, float2 offset) {
  const auto image = random_values<float>(shape.count(), 10, 99);
  const Grid texels(shape, image);
  const Sampling sampling{.address = {Address::border, Address::border, Address::clamp}};
  expect_result(
      fmt::format("look() at a {} image, with an offset of ({}, {})", to_string(shape), offset.x,
                  offset.y),
      [&] { return look(image, shape.width, shape.height, offset); }, shape,
      [&](At at) {
        return sample(texels, sampling, {at.x + 0.5 + offset.x, at.y + 0.5 + offset.y});
      },
      filter_tolerance(texels, 0));
}

}  // namespace

TEST_CASE("step 1: the image goes into an array") {
  for (const Shape shape : shapes_2d()) {
    const auto image = random_values<float>(shape.count(), 10, 99);
    const Work work = [&] { return there_and_back(image, shape.width, shape.height); };
    expect_result(fmt::format("upload() of a {} image", to_string(shape)), work, shape,
                  [&](At at) { return image[shape.index(at)]; });
    expect_no_leaks("upload()", work);
  }
}

TEST_CASE("step 2: each pixel fetches its own texel") {
  for (const Shape shape : shapes_2d()) expect_moved(shape, {0, 0});
}

TEST_CASE("step 3: a fetch blends, and reads 0 outside") {
  for (const float2 offset : {float2{0.25f, 0}, {0, -0.75f}, {-2.5f, 1.25f}, {1e6f, 0}})
    expect_moved({7, 5}, offset);
}

TEST_CASE("it works at any size, and releases all") {
  require_earlier_checks();
  const auto image = random_values<float>(6 * 4, 10, 99);
  const auto looking = [](const auto& input) { return look(input, 6, 4, {0.25f, 0.5f}); };
  expect_texture_use("look()", image, looking);
  expect_no_leaks("look()", image, looking);
  for (const Shape shape : wide_and_tall) expect_moved(shape, {0.5f, 0.25f});
}
