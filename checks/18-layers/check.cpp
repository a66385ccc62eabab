#include <algorithm>
#include <climits>

#include "harness.h"

using namespace harness;

std::vector<float> film_strip(const std::vector<float>& frames, int width, int height, int count,
                              const std::vector<int>& numbers, int side);

namespace {

struct Strip {
  Shape shape;
  std::vector<int> numbers;
  int side;
  std::vector<float> frames = random_values<float>(shape.count(), 0, 100);

  std::vector<float> operator()() const {
    return film_strip(frames, shape.width, shape.height, shape.depth, numbers, side);
  }
};

void expect_strip(const std::string& what, const Strip& strip) {
  const Shape shape = strip.shape;
  const int side = strip.side;
  const Grid stack(shape, strip.frames);
  const auto frame = [&](At at, double number) {
    return sample(stack, {.address = {Address::clamp, Address::clamp, Address::wrap}},
                  {(at.x % side + 0.5) / side * shape.width, (at.y + 0.5) / side * shape.height,
                   number + 0.5});
  };
  const auto asked = [&](At at) { return frame(at, strip.numbers[at.x / side]); };
  const auto ghosted = [&](At at) {
    return (asked(at) + frame(at, strip.numbers[at.x / side] - 1.0)) / 2;
  };
  const double tolerance = filter_tolerance(stack);
  expect_result(
      what, strip, {side * static_cast<int>(strip.numbers.size()), side}, asked, tolerance,
      {{"ghosted", "Your result is half this frame and half the one before.", ghosted, tolerance},
       {"last-frame", "Your result is the last frame.", [&](At at) { return frame(at, -1); },
        tolerance}});
}

void expect_strip(const Strip& strip) {
  const Shape shape = strip.shape;
  expect_strip(
      fmt::format("film_strip() on {} frames of {}x{}", shape.depth, shape.width, shape.height),
      strip);
}

}  // namespace

TEST_CASE("a frame shows nothing of its neighbours, and the animation loops") {
  for (const int number : {1, 0, 2, 3, 7, -1, -2, -6}) {
    const Field frame("frame", number);
    expect_strip(fmt::format("film_strip() of frame {} of 3", number), {{4, 3, 3}, {number}, 6});
  }
}

TEST_CASE("any frames of any animation") {
  for (const Shape shape : shapes_3d())
    expect_strip({shape, random_values<int>(5, -1000, 1000), 19});
}

TEST_CASE("the frames are layers of a texture, and all is released") {
  const Strip strip{{5, 4, 3}, {2, 0}, 8};
  const auto is_layered = [](const ArrayObject& object) {
    return (object.array.flags & cudaArrayLayered) != 0;
  };
  if (std::ranges::none_of(array_objects_of("film_strip()", strip), is_layered)) {
    fail("not-layered",
         "film_strip() gives the right values, but its frames are not in a layered array.\n"
         "The task asks for one, so that no coordinate can ever blend two frames.");
  }
  expect_texture_use("film_strip()", strip.frames, [&](const auto& input) {
    return Strip{strip.shape, strip.numbers, strip.side, input}();
  });
  expect_no_leaks("film_strip()", strip);
}

TEST_CASE("distant frame numbers, long animations and large frames") {
  require_earlier_checks();
  for (const int number : {16'777'217, -16'777'219, INT_MAX, INT_MIN})
    expect_strip(fmt::format("film_strip() of frame {} of 7", number), {{4, 3, 7}, {number}, 6});
  expect_strip({{2, 1, 2048}, random_values<int>(past_12_bits, INT_MIN, INT_MAX), 2});
  expect_strip({{32'768, 1, 2}, {1}, 67});
  expect_strip({{1, 32'768, 2}, {1}, 67});
}
