#include "harness.h"

using namespace harness;

struct Region {
  int x, y, width, height;
};
std::vector<int> steps_in(const std::vector<unsigned short>& picture, int picture_width,
                          Region region);

namespace {

using Depths = std::vector<unsigned short>;

Values steps_of(const Depths& picture, int width, Region region) {
  cudaSetDevice(0);
  return steps_in(picture, width, region);
}

void expect_steps(Shape shape, Region region) {
  const Depths picture = random_values<unsigned short>(shape.count(), 1, 65'535);
  const auto steps = [&](int left, bool as_floats) {
    return [&, left, as_floats](At at) {
      const auto depth = [&](int x) -> int {
        const unsigned short value =
            picture[shape.index({left + std::min(x, region.width - 1), region.y + at.y})];
        return as_floats ? __builtin_bit_cast(unsigned, value / 65'535.0f) & 0xffff : value;
      };
      return depth(at.x + 1) - depth(at.x);
    };
  };
  // The last column has a fault of its own, which must not hide the others.
  const Shape inner{region.width - 1, region.height}, whole{region.width, region.height};
  const std::string what =
      fmt::format("steps_in() on {} pixels at ({}, {})", to_string(whole), region.x, region.y);
  const Work work = [&] { return steps_of(picture, shape.width, region); };
  if (region.width > 1) {
    const Work without_last_column = [&] {
      Values all = work();
      size_t index = 0;
      std::erase_if(all.numbers, [&](double) { return ++index % region.width == 0; });
      return all;
    };
    const char* floats = "Your depths are the low 16 bits of floats between 0 and 1.";
    expect_result(what + ", without the last column", without_last_column, inner,
                  steps(region.x, false), 0,
                  {{"float-bits", floats, steps(region.x, true), 0},
                   {"float-bits", floats, steps(region.x / 2, true), 0},
                   {"half-as-far",
                    "Your region starts half as far from the picture's left edge as it should.",
                    steps(region.x / 2, false), 0}});
  }
  expect_result(what, work, whole, steps(region.x, false));
}

}  // namespace

TEST_CASE("the steps are in millimetres, and come from the region") {
  expect_steps({16, 7}, {6, 2, 7, 4});
  expect_steps({5, 3}, {0, 0, 5, 3});
}

TEST_CASE("any region of any picture") {
  expect_steps({1, 1}, {0, 0, 1, 1});
  expect_steps({83, 41}, {7, 3, 70, 19});
  expect_steps({21, 50}, {20, 9, 1, 41});
}

TEST_CASE("the driver makes a texture, the depths pass through it, and all is released") {
  const Depths picture = random_values<unsigned short>(6 * 4, 1, 65'535);
  const auto stepping = [](const Depths& input) { return steps_of(input, 6, {0, 0, 6, 4}); };
  for (const Call& call : calls_of("steps_in()", [&] { return stepping(picture); })) {
    if (call.kind == CallKind::create && call.name != "cuTexObjectCreate")
      fail("not-the-driver",
           "steps_in() calls " + call.name + ".\nThe task is to keep to the driver API.");
  }
  expect_texture_use("steps_in()", picture, stepping);
  expect_no_leaks("steps_in()", picture, stepping);
}

TEST_CASE("large pictures") {
  require_earlier_checks();
  expect_steps({16'384, 2}, {3, 1, 16'381, 1});
  expect_steps({3, 16'384}, {1, 5, 2, 16'379});
}
