#include "harness.h"

using namespace harness;

std::vector<float> zoom(const std::vector<unsigned char>& rgb, int width, int height, float factor);

namespace {

void expect_zoomed(int width, int height, float factor) {
  const Shape shape{width, height, 1, 3};
  const auto rgb = random_values<unsigned char>(shape.count(), 0, 255);
  const Grid texels(shape, [&](At at) { return rgb[shape.index(at)] / 255.0; });
  const auto source = [&](int i, int size) { return size / 2.0 + (i + 0.5 - size / 2.0) / factor; };
  // A blend may also be rounded to 16 bits.
  const double tolerance = filter_tolerance(texels) + 1.0 / 65535;

  // What a zoom of 1 gives if each texel takes four bytes, from rows that start `pitch` apart.
  const auto four_at_a_time = [&](int pitch) {
    return [&, pitch](At at) -> std::optional<double> {
      const int in_row = 4 * at.x + at.channel;
      const size_t i = at.y * pitch + in_row;
      if (in_row >= pitch || i >= rgb.size()) return {};
      return texels[i];
    };
  };
  const Grid bytes({3 * width, height}, texels.values);
  const auto across_channels = [&](At at) {
    return sample(bytes, {}, {3 * source(at.x, width) - 1 + at.channel, source(at.y, height)});
  };
  expect_result(
      fmt::format("zoom() of a {}x{} frame, at a zoom of {}", width, height, factor),
      [&] { return zoom(rgb, width, height, factor); }, shape,
      [&](At at) {
        return sample(texels, {}, {source(at.x, width), source(at.y, height)}, at.channel);
      },
      tolerance,
      {{"four-bytes-by-row",
        "Your pixels take each row's bytes four at a time, so the channels slip by one at every "
        "pixel.",
        four_at_a_time(3 * width), tolerance},
       {"four-bytes-in-one-run",
        "Your pixels take the frame's bytes four at a time, as one run, so both the channels and "
        "the rows slip.",
        four_at_a_time(4 * width), tolerance},
       {"across-channels",
        "Your result blends neighbouring bytes, which belong to different channels.",
        across_channels, tolerance}});
}

}  // namespace

TEST_CASE("a zoom of 1 changes nothing") { expect_zoomed(7, 5, 1); }

TEST_CASE("each channel is blended on its own") {
  expect_zoomed(7, 5, 2);
  for (const Shape shape : shapes_2d())
    expect_zoomed(shape.width, shape.height, random_integer(9, 40) / 8.0);
}

TEST_CASE("the frame is read through a texture, and all is released") {
  const auto rgb = random_values<unsigned char>(6 * 4 * 3, 1, 255);
  const auto call = [&](const auto& input) { return zoom(input, 6, 4, 1.5f); };
  expect_texture_use("zoom()", rgb, call);
  expect_no_leaks("zoom()", rgb, call);
}

TEST_CASE("strong zooms and large frames") {
  require_earlier_checks();
  for (const float factor : {100.0f, 1e6f}) expect_zoomed(8, 6, factor);
  expect_zoomed(32'768, 1, 1.25f);
  expect_zoomed(3, past_12_bits, 1.25f);
}
