#include <algorithm>
#include <cmath>

#include "harness.h"

using namespace harness;

std::vector<float> even_out(const std::vector<float>& video, int width, int height);

namespace {

// Each frame is far brighter than the last, so that none can pass for another, until the 41st is
// dark again. Of three frames, one has its peak in the last pixel and one in the first.
std::vector<float> random_video(Shape shape) {
  auto video = random_values<float>(shape.count(), 1, 2);
  const int pixels = shape.width * shape.height;
  for (int z = 0; z < shape.depth; ++z) {
    if (z % 3 < 2) video[z * pixels + (z % 3 == 0 ? pixels - 1 : 0)] = 3;
    const float brightness = std::ldexp(1.0f, z % 40 * 2 - 10);
    for (int i = 0; i < pixels; ++i) video[z * pixels + i] *= brightness;
  }
  return video;
}

Work four_frames() {
  return [video = random_video({5, 3, 4})] { return even_out(video, 5, 3); };
}

void expect_evened_out(Shape shape) {
  const auto video = random_video(shape);
  std::vector<double> peaks(shape.depth);
  for (size_t i = 0; i < video.size(); ++i) {
    double& peak = peaks[shape.position(i).z];
    peak = std::max<double>(peak, video[i]);
  }
  expect_result(
      fmt::format("even_out() on a {}x{} video, {} long", shape.width, shape.height, shape.depth),
      [&] { return even_out(video, shape.width, shape.height); }, shape,
      [&](At at) { return video[shape.index(at)] / peaks[at.z]; }, 1e-6);
}

}  // namespace

TEST_CASE("the streams may overlap, and share nothing that either writes") {
  const std::string what = "even_out() on 4 frames";
  expect_no_stream_races(what, four_frames());
  expect_safe_lifetimes(what, four_frames());
  expect_overlap(what, four_frames());
}

TEST_CASE("each frame is divided by its own peak") {
  for (const Shape shape : {Shape{4, 3, 2}, Shape{1, 1, 1}, Shape{3, 18, 3}, Shape{35, 9, 7}})
    expect_evened_out(shape);
}

TEST_CASE("the frames are read through textures, and all is released") {
  expect_texture_use("even_out()", random_video({5, 3, 3}),
                     [&](const auto& input) { return even_out(input, 5, 3); });
  expect_no_leaks("even_out()", four_frames());
}

TEST_CASE("a long video, and large frames") {
  require_earlier_checks();
  expect_evened_out({2, 1, 1031});
  for (const Shape shape : wide_and_tall) expect_evened_out(shape);
}
