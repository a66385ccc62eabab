#include "harness.h"
#include "on_device.h"

using namespace harness;

std::vector<float3> to_yuv(const unsigned char* frame, size_t pitch_bytes, int width, int height);

namespace {

using Bytes8 = std::vector<unsigned char>;

// One of the frames in a decoder's pool.
struct Frame {
  int width, height, pitch, number = 0, count = 2;
  Bytes8 pool = random_values<unsigned char>(size_t{1} * count * bytes(), 1, 255);

  int bytes() const { return pitch * height * 3 / 2; }

  Values operator()() const {
    const OnDevice<unsigned char> device(pool);
    return to_yuv(device.data() + number * bytes(), pitch, width, height);
  }

  Grid plane(Shape shape, int first_row) const {
    return {shape, [&](At at) {
              const size_t row = (first_row + at.y) * pitch + number * bytes();
              return pool[(row + at.x * shape.channels + at.channel) % pool.size()] / 255.0;
            }};
  }
};

void expect_converted(const Frame& frame) {
  const Shape half{frame.width / 2, frame.height / 2, 1, 2};
  const Grid luma = frame.plane({frame.width, frame.height}, 0);
  const Grid chroma = frame.plane(half, frame.height), far = frame.plane(half, 2 * frame.height);
  const auto reading = [&](const Grid& pairs, double first_x) {
    return [&, first_x](At at) {
      if (at.channel == 0) return luma.at({at.x, at.y});
      return sample(pairs, {}, {first_x + at.x / 2.0, (at.y + 0.5) / 2}, at.channel - 1);
    };
  };
  const double tolerance = filter_tolerance(luma, 0);
  const char* twice = "Your U and V come from twice as far into the frame as they should.";
  expect_result(fmt::format("to_yuv() on frame {} of a {}x{} video with a pitch of {}",
                            frame.number, frame.width, frame.height, frame.pitch),
                frame, {frame.width, frame.height, 1, 3}, reading(chroma, 0.5), tolerance,
                {{"twice-as-far", twice, reading(far, 0.25), tolerance},
                 {"twice-as-far", twice, reading(far, 0.5), tolerance},
                 {"chroma-centred",
                  "Your U and V lie midway between two columns of pixels, and not on the even one.",
                  reading(chroma, 0.25), tolerance}});
}

}  // namespace

TEST_CASE("each pixel gets the colour that lies over it") {
  expect_converted({8, 4, 128});
  expect_converted({34, 18, 256});
}

TEST_CASE("any frame of the pool, at any size") {
  for (const Frame& frame : {Frame{8, 6, 32}, Frame{2, 2, 32, 1}, Frame{70, 22, 96, 2, 3}})
    expect_converted(frame);
}

TEST_CASE("the planes are read through textures, and all is released") {
  const Frame frame{32, 4, 32, 0, 1};
  const auto converting = [](const Bytes8& input) { return Frame{32, 4, 32, 0, 1, input}(); };
  expect_texture_use("to_yuv()", frame.pool, converting);
  expect_no_leaks("to_yuv()", frame.pool, converting);
}

TEST_CASE("large frames") {
  require_earlier_checks();
  expect_converted({8194, 2, 8224, 1});
  expect_converted({2, 8194, 32, 1});
}
