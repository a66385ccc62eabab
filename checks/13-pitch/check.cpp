#include <algorithm>

#include "harness.h"
#include "on_device.h"

using namespace harness;

std::vector<float> magnify(float* pixels, size_t pitch_bytes, int width, int height);

namespace {

// Random pixels, with no gap between rows.
struct Frame {
  Shape shape;
  std::vector<float> values = random_values<float>(shape.count(), 0, 100);

  Work magnifying(At corner, Shape part) const {
    return [this, corner, part] {
      const OnDevice<float> pixels(values);
      return magnify(pixels.data() + shape.index(corner), shape.width * sizeof(float), part.width,
                     part.height);
    };
  }
};

void expect_magnified(const std::string& what, const Frame& frame, At corner, Shape part) {
  const Grid pixels(part, [&](At at) {
    return frame.values[frame.shape.index({corner.x + at.x, corner.y + at.y})];
  });
  expect_result(
      what, frame.magnifying(corner, part), {2 * part.width, 2 * part.height},
      [&](At at) { return sample(pixels, {}, {(at.x + 0.5) / 2, (at.y + 0.5) / 2}); },
      filter_tolerance(pixels));
}

void expect_part_magnified(const Frame& frame, At corner) {
  const Field column("column", corner.x);
  expect_magnified(fmt::format("magnify() on the 7x5 part from column {}, row {} of a {} frame",
                               corner.x, corner.y, to_string(frame.shape)),
                   frame, corner, {7, 5});
}

void expect_in_place(const Frame& frame, int column, int width) {
  const bool in_place = observe([&] {
    const OnDevice<float> pixels(frame.values);
    float* first = pixels.data() + column;
    const Work work = [&] {
      return magnify(first, frame.shape.width * sizeof(float), width, frame.shape.height);
    };
    return std::ranges::any_of(calls_of("magnify()", work), [&](const Call& call) {
      return call.kind == CallKind::create && call.resource.resType == cudaResourceTypePitch2D &&
             call.resource.res.pitch2D.devPtr == first;
    });
  });
  if (!in_place) {
    fail("needless-copy", fmt::format("magnify() on {} columns from column {} of a {} frame does "
                                      "not read them where they lie.\n"
                                      "They meet the card's rules, so a copy is wasted time.",
                                      width, column, to_string(frame.shape)));
  }
  pass();
}

}  // namespace

TEST_CASE("packed images of any width") {
  for (const Shape shape : shapes_2d()) {
    expect_magnified(fmt::format("magnify() on a packed {} image", to_string(shape)), Frame{shape},
                     {}, shape);
  }
}

TEST_CASE("parts of a larger frame, which show nothing of what surrounds them") {
  for (const int width : {128, 40, 45}) {
    const Frame frame{{width, 12}};
    for (const At corner : {At{3, 0}, At{8, 0}, At{0, 1}, At{0, 0}, At{width - 7, 7}}) {
      expect_part_magnified(frame, corner);
    }
  }
  // 256 bytes in: as aligned as cudaMalloc promises to be, which is not enough for a texture.
  expect_part_magnified(Frame{{128, 12}}, {64, 0});
}

TEST_CASE("an aligned image is not copied") {
  const int pitch_step = card().texturePitchAlignment / sizeof(float);
  const int base_step = card().textureAlignment / sizeof(float);
  expect_in_place(Frame{{3 * pitch_step, 5}}, 0, 3 * pitch_step);
  expect_in_place(Frame{{base_step + 3 * pitch_step, 5}}, base_step, 7);
}

TEST_CASE("the result is read through a texture, and all is released") {
  const Frame frame{{13, 6}};
  const auto call = [&](const auto& input) {
    return Frame{frame.shape, input}.magnifying({1, 1}, {9, 4})();
  };
  expect_texture_use("magnify()", frame.values, call);
  expect_no_leaks("magnify()", frame.values, call);
}

TEST_CASE("large images, and parts far into a wide frame") {
  require_earlier_checks();
  for (const Shape shape : {Shape{past_16_bits, 1}, Shape{1, past_12_bits}})
    expect_magnified(fmt::format("magnify() on a packed {} image", to_string(shape)), Frame{shape},
                     {}, shape);
  const Frame wide{{65'536 + 128, 5}};
  for (const int column : {65'536, 65'537}) expect_part_magnified(wide, {column, 0});
}
