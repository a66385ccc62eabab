#include <algorithm>

#include "harness.h"

using namespace harness;

std::vector<uchar4> develop(const std::vector<float>& image, int width, int height, float exposure);

namespace {

void expect_developed(const std::string& what, Shape shape, float darkest, float exposure) {
  const auto image = random_values<float>(3 * shape.texels(), darkest, 1);
  const auto exact = [&](At at) {
    if (at.channel == 3) return 255.0;
    return 255 *
           std::clamp<double>(exposure * image[3 * shape.index({at.x, at.y}) + at.channel], 0, 1);
  };
  const double half_a_step = 0.501;
  expect_result(what, [&] { return develop(image, shape.width, shape.height, exposure); },
                {shape.width, shape.height, 1, 4}, exact, half_a_step,
                {{"truncated", "Your values are rounded down, not to the nearest.",
                  [&](At at) { return exact(at) - 0.5; }, half_a_step}});
}

}  // namespace

TEST_CASE("each value becomes the nearest byte") {
  for (const Shape shape : shapes_2d()) {
    expect_developed(fmt::format("develop() on a {} image", to_string(shape)), shape, 0,
                     random_real(0.7, 1));
  }
}

TEST_CASE("values beyond 0 and 1 saturate") {
  expect_developed("develop() on an overexposed 7x5 image", {7, 5}, 0, 3);
  expect_developed("develop() on a 7x5 image with negative values", {7, 5}, -1, 1);
  expect_developed("develop() on a 7x5 image at an exposure of 1e30", {7, 5}, -1, 1e30f);
}

// texsim refuses an array that lacks cudaArraySurfaceLoadStore.
TEST_CASE("the result is written through a proper surface, and all is released") {
  const auto image = random_values<float>(size_t{3} * 6 * 4, 0, 1);
  const auto call = [&](const auto& input) { return develop(input, 6, 4, 1); };
  for (const auto& [is_surface, array] :
       array_objects_of("develop()", [&] { return call(image); })) {
    if (is_surface && array.format.x != 8)
      fail("not-bytes", "develop() has to keep its array of 8-bit texels.");
  }
  expect_surface_use("develop()", image, call);
  expect_no_leaks("develop()", image, call);
}

TEST_CASE("large images") {
  require_earlier_checks();
  for (const Shape shape : wide_and_tall)
    expect_developed(fmt::format("develop() on a {} image", to_string(shape)), shape, 0, 1);
}
