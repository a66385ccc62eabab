#include <fmt/ranges.h>

#include <set>

#include "counts.h"
#include "harness.h"
#include "on_device.h"
#include "resampling.h"

using namespace harness;

void rotate_image(const float* image, float* result, int width, int height, float radians);

namespace {

Work rotating(const std::vector<float>& image, Shape shape, float radians) {
  return [=] {
    const OnDevice<float> source(image);
    return written_by(shape.count(), [&](float* result) {
      rotate_image(source.data(), result, shape.width, shape.height, radians);
    });
  };
}

void expect_rotation(Shape shape, float radians) {
  const auto image = random_values<float>(shape.count(), 0, 1);
  const Grid pixels(shape, image);
  expect_result(
      fmt::format("rotate_image() on an image of {}, by {:.3g} radians", to_string(shape), radians),
      rotating(image, shape, radians), shape,
      [&](At at) { return sample(pixels, zero_outside, rotated(shape, radians, at)); },
      filter_tolerance(pixels, 0) + 1e-4);
}

}  // namespace

TEST_CASE("the image is rotated where it lies") {
  // From the first call on, so that a buffer which is kept between calls shows too.
  std::set<std::string> extra_calls;
  const Interceptor watch([&](Call& call, const Proceed& proceed) {
    if (call.kind == CallKind::allocate || call.kind == CallKind::copy)
      extra_calls.insert(call.name);
    return proceed();
  });

  const auto image = random_values<float>(8 * 4, 0.5f, 1);
  const auto work_on = [](const auto& input) { return rotating(input, {8, 4}, 0.5f); };
  expect_safe_lifetimes("rotate_image()", work_on(image));
  expect_no_reads_past_end("rotate_image()", image, work_on);

  expect_rotation({8, 6}, random_real(0.3, 1.2));
  expect_rotation({7, 5}, random_real(-3, -2));
  expect_rotation({1, 1}, 1);
  expect_rotation({131, 70}, std::numbers::pi / 4);
  expect_rotation({33, 67}, std::numbers::pi / 2);
  extra_calls = observe([&] { return extra_calls; });
  if (extra_calls.empty()) return pass();
  Fields fields{{"values", "right"}};
  for (const std::string& name : extra_calls) fields.emplace("call", name);
  fail("not-in-place",
       fmt::format("rotate_image() is right, but it calls {}.\nA rotation reads each pixel about "
                   "once, so a copy beforehand at least doubles its cost.",
                   fmt::join(extra_calls, " and ")),
       fields);
}

TEST_CASE("a kernel computes the result, and all is released") {
  const Work work = rotating(random_values<float>(8 * 4, 0, 1), {8, 4}, 0.5f);
  expect_kernel_use("rotate_image()", work);
  expect_no_leaks("rotate_image()", work);
}

TEST_CASE("the warps are busy" * doctest::skip(!simulated)) {
  const auto image = random_values<float>(64 * 64, 0, 1);
  show_counts("a 64x64 image, turned by 0.5 radians", rotating(image, {64, 64}, 0.5f));
  expect_busy_warps("rotate_image()", rotating(image, {64, 64}, 0.1f));
}

TEST_CASE("any angle, and large images") {
  require_earlier_checks();
  for (const float radians : {0.0f, -1.0f, 2.2f, 1000.0f}) expect_rotation({9, 14}, radians);
  // Nearly a half turn and nearly none, so that most of a thin image stays in view.
  expect_rotation({8191, 3}, 3.1413f);
  expect_rotation({3, 8191}, 0.0003f);
}
