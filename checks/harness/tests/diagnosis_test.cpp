#include "diagnosis.h"

#include <doctest/doctest.h>
#include <png.h>

#include <cmath>
#include <limits>

#include "inputs.h"
#include "reference.h"

using namespace harness;
using doctest::Contains;

namespace {

Grid noise(Shape shape) { return {shape, random_values<float>(shape.count(), 0.05f, 1)}; }

Comparison against(const Grid& expected, const Reference& actual, double tolerance = 1e-5) {
  return {Grid(expected.shape, actual), [&expected](At at) { return expected.at(at); }, tolerance};
}

doctest::String diagnosis(const Comparison& comparison) {
  REQUIRE(!comparison.wrong.empty());
  std::string text;
  for (const Pattern& pattern : diagnose(comparison))
    text += (text.empty() ? "" : "\n") + pattern.sentence;
  return text.c_str();
}

// Runs a test on several sizes, each with several sets of random values.
void for_images(const std::function<void(const Grid&)>& test, int channels = 1) {
  seed_inputs(7);
  for (const Shape shape : {Shape{7, 5}, Shape{12, 12}, Shape{9, 21}}) {
    for (int i = 0; i < 5; ++i) test(noise({shape.width, shape.height, 1, channels}));
  }
}

}  // namespace

TEST_CASE("half a texel") {
  for_images([](const Grid& image) {
    const Reference at_corners = [&](At at) { return sample(image, {}, {1.0 * at.x, 1.0 * at.y}); };
    CHECK(diagnosis(against(image, at_corners)) == Contains("half a texel in x and in y"));

    // In an enlargement, half a texel of the source is more than half a pixel of the result.
    const auto enlarged = [&](double offset) -> Reference {
      return [&, offset](At at) { return sample(image, {}, {at.x / 3.0 + offset, at.y / 3.0}); };
    };
    CHECK(diagnosis({Grid(image.shape, enlarged(0)), enlarged(0.5), filter_tolerance(image)}) ==
          Contains("half a texel in x."));
  });
}

TEST_CASE("transposed and flipped") {
  for_images([](const Grid& image) {
    const Reference swapped = [&](At at) { return sample(image, {}, {at.y + 0.5, at.x + 0.5}); };
    CHECK(diagnosis(against(image, swapped)) == Contains("transposed"));
    const Reference flipped = [&](At at) {
      return image.at({at.x, image.shape.height - 1 - at.y});
    };
    CHECK(diagnosis(against(image, flipped)) == Contains("upside down"));
  });
}

TEST_CASE("sheared by a pitch") {
  for_images([](const Grid& image) {
    const int width = image.shape.width, pitch = width + 3;
    const Reference padding_read = [&](At at) {
      const int i = at.y * width + at.x;
      return i % pitch < width ? image.at({i % pitch, i / pitch}) : -1;
    };
    const Reference rows_skipped = [&](At at) {
      const size_t i = at.y * pitch + at.x;
      return i < image.shape.count() ? image[i] : -1;
    };
    const std::string sentence =
        "sheared by a pitch: one side takes rows to be " + std::to_string(pitch);
    CHECK(diagnosis(against(image, padding_read)) == Contains(sentence.c_str()));
    CHECK(diagnosis(against(image, rows_skipped)) == Contains(sentence.c_str()));
  });
}

TEST_CASE("edges only") {
  for_images([](const Grid& image) {
    const auto blurred = [&](Address mode) -> Reference {
      return [&, mode](At at) {
        return sample(image, {.address = {mode, mode}}, {at.x + 0.2, at.y + 0.2});
      };
    };
    CHECK(diagnosis({Grid(image.shape, blurred(Address::wrap)), blurred(Address::clamp), 1e-5}) ==
          Contains("edges only: beyond them, your texture wraps"));
  });
  const Grid image = noise({20, 20});
  CHECK(diagnosis(against(image, [&](At at) { return image.at(at) + (at.x == 19); })) ==
        "Your result is wrong at the edges only.");
}

TEST_CASE("scaled, zero and quantised") {
  for_images([](const Grid& image) {
    const auto mapped = [&](double (*change)(double)) {
      return diagnosis(against(image, [&](At at) { return change(image.at(at)); }));
    };
    CHECK(mapped([](double v) { return v * 255; }) == Contains("scaled by 255"));
    CHECK(mapped([](double v) { return v / 255; }) == Contains("scaled by 1/255"));
    CHECK(mapped([](double) { return 0.0; }) == "Your result is all zero.");
    CHECK(mapped([](double v) { return std::round(v * 256) / 256; }) ==
          Contains("quantised to 1/256"));

    const Reference fine = [&](At at) { return sample(image, {}, {at.x * 0.713, at.y * 0.377}); };
    const Reference stepped = [&](At at) {
      return evaluate_with({.eight_bit_weights = true}, fine, at);
    };
    CHECK(diagnosis({Grid(image.shape, stepped), fine, 1e-6}) ==
          Contains("weights quantised to 1/256"));
  });
}

TEST_CASE("one byte repeated") {
  const auto filled = [](const Values& values) {
    return diagnosis({Grid({6}, values), [](At) { return 5; }, 0});
  };
  CHECK(filled(std::vector<int>(6, 84215045)) == Contains("one byte repeated: 0x05050505"));
  CHECK(filled(std::vector<float>(6, 2.3694278e-38f)) == Contains("one byte repeated: 0x01010101"));
  CHECK(filled(std::vector<float>(6, -431602080.0f)) == Contains("nothing wrote"));
  CHECK(filled(std::vector<unsigned char>(6, 9)) == "");
}

TEST_CASE("channels rotated") {
  for_images(
      [](const Grid& image) {
        const Reference rotated = [&](At at) {
          return image.at({at.x, at.y, 0, (at.channel + 1) % 4});
        };
        CHECK(diagnosis(against(image, rotated)) ==
              Contains("rotated: they hold the expected channels 1, 2, 3, 0"));
      },
      4);
}

TEST_CASE("noise is given no name") {
  seed_inputs(11);
  for (int round = 0; round < 40; ++round) {
    for (const Shape shape :
         {Shape{9}, Shape{7, 5}, Shape{2, 9}, Shape{14, 11}, Shape{5, 4, 3}, Shape{4, 4, 1, 3}}) {
      const Grid image = noise(shape);
      const double tolerance = filter_tolerance(image);
      CHECK(diagnosis(against(image, [](At) { return random_real(0, 1); }, tolerance)) == "");
      CHECK(diagnosis(against(
                image, [&](At at) { return image.at(at) + random_real(-0.1, 0.1); }, tolerance)) ==
            "");
      const size_t spot = random_integer(0, shape.count() - 1);
      CHECK(diagnosis(against(
                image, [&](At at) { return image.at(at) + (shape.index(at) == spot); })) == "");
    }
  }
}

TEST_CASE("the description gives the count, one value and both grids; NaN is never right") {
  const Grid expected({3, 2}, std::vector<int>{1, 2, 3, 4, 5, 6});
  const auto with_nan = [&](At at) {
    return at.x == 1 && at.y == 1 ? std::numeric_limits<double>::quiet_NaN() : expected.at(at);
  };
  CHECK(
      describe(against(expected, with_nan, 0), {}) ==
      "1 of 6 values differs.\nAt (1, 1): expected 5, got nan.\n\n"
      "Expected:   Yours (* is wrong):\n  1  2  3       1    2    3\n  4  5  6       4  nan*   6");
}

TEST_CASE("large values are printed without an exponent") {
  const Grid expected({1}, std::vector<float>{-23324});
  CHECK(
      describe(
          against(expected, [](At) { return -23324.7; }, 0), {}) == "expected -23324, got -23325.");
}

TEST_CASE("a check's suspects") {
  for_images([](const Grid& image) {
    const Reference right = [&](At at) { return image.at(at); };
    const Reference doubled = [&](At at) { return 2 * image.at(at); };
    const auto told = [&](const Reference& actual, const std::vector<Suspect>& suspects) {
      return diagnosis({Grid(image.shape, actual), right, 1e-5, suspects});
    };
    const Suspect doubles{"", "doubles", doubled},
        adds{"", "adds", [&](At at) { return right(at) + 1; }};

    // The first that fits is named, ahead of the general patterns, which remain if none does.
    CHECK(told(doubled, {adds, doubles, {"", "later", doubled}}) == "doubles");
    CHECK(told(doubled, {adds}) == Contains("scaled by 2"));

    // Every prediction has to hold, within the suspect's own tolerance.
    const Reference one_off = [&](At at) { return doubled(at) + (at.x + at.y == 0 ? 0.01 : 0); };
    CHECK(told(one_off, {doubles}) != "doubles");
    CHECK(told(one_off, {{"", "roughly", doubled, 0.02}}) == "roughly");

    // It may predict a part only, but has to explain four wrong values: right ones do not count.
    const auto knows_first = [](int count, const Reference& value) {
      return Suspect{"", "part", [count, value](At at) -> std::optional<double> {
                       if (at.y > 0 || at.x >= count) return {};
                       return value(at);
                     }};
    };
    CHECK(told(doubled, {knows_first(4, doubled)}) == "part");
    CHECK(told(doubled, {knows_first(3, doubled)}) != "part");
    const Reference first_row_right = [&](At at) { return at.y == 0 ? right(at) : doubled(at); };
    CHECK(told(first_row_right, {knows_first(4, right)}) != "part");
  });
}

TEST_CASE("the picture of a long row has the part that is wrong") {
  const Grid expected({70'000}, [](At at) { return at.x; });
  const std::string png = draw(against(expected, [](At at) { return at.x % 69'999; }));
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  REQUIRE(png_image_begin_read_from_memory(&image, png.data(), png.size()));
  std::vector<unsigned char> rgb(PNG_IMAGE_SIZE(image));
  REQUIRE(png_image_finish_read(&image, nullptr, rgb.data(), 0, nullptr));
  CHECK(image.width < 4000);
  CHECK(rgb.back() < 100);
}

TEST_CASE("the picture marks the wrong values") {
  const Grid expected({160, 40}, [](At at) { return at.x; });
  const std::string png =
      draw(against(expected, [](At at) { return at.y < 10 ? 159 - at.x : at.x; }));
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  REQUIRE(png_image_begin_read_from_memory(&image, png.data(), png.size()));
  std::vector<unsigned char> rgb(PNG_IMAGE_SIZE(image));
  REQUIRE(png_image_finish_read(&image, nullptr, rgb.data(), 0, nullptr));
  const auto green = [&](size_t panel, size_t y) {
    return int{rgb[(y * image.width + panel * 328) * 3 + 1]};
  };
  CHECK(green(0, 0) == 0);
  CHECK(green(1, 0) == 255);
  CHECK(green(2, 0) < 100);
  CHECK(green(2, 79) > 200);
}
