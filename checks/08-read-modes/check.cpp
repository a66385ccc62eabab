#include <limits>

#include "harness.h"

using namespace harness;

std::vector<float> photo_profile(const std::vector<unsigned char>& photo, int width, int height,
                                 float2 from, float2 to, int count);
std::vector<float> scan_profile(const std::vector<short>& scan, int width, int height, float2 from,
                                float2 to, int count);

namespace {

// The ways to get the unit wrong that the general diagnosis does not know.
std::vector<Suspect> wrong_units(const Reference& expected, int largest, double tolerance) {
  std::vector<Suspect> suspects{
      {"integer-bits", "Your values are tiny: they are the bits of an integer, taken for a float.",
       [](At) { return 0.0; }, 1e-30}};
  for (const int scale : {255, 256, 32767, 32768, 65535, 65536}) {
    if (scale == largest) continue;
    const double factor = 1.0 * scale / largest;
    suspects.push_back(
        {fmt::format("scaled-{}/{}", scale, largest),
         fmt::format("Your result is the expected one scaled by {}/{}.", scale, largest),
         [=](At at) { return expected(at) * factor; }, tolerance * factor});
  }
  return suspects;
}

template <class Texel>
struct Profile {
  std::string name;
  std::vector<float> (*profile)(const std::vector<Texel>&, int, int, float2, float2, int);
  static constexpr Texel largest = std::numeric_limits<Texel>::max();
  static constexpr Texel smallest = std::is_signed_v<Texel> ? -largest : 0;

  void expect_line(Shape shape, float2 from, float2 to, int count, bool on_centres = false) const {
    const auto image = random_values<Texel>(shape.count(), smallest, largest);
    const Grid texels(shape, image);
    const Reference expected = [&](At at) {
      const double along = at.x / (count - 1.0);
      return sample(
          texels, {},
          {from.x + along * (to.x - from.x) + 0.5, from.y + along * (to.y - from.y) + 0.5});
    };
    // On a texel's centre no weight is rounded, so a scale that is off by one shows. A blend may
    // also be rounded to 16 bits.
    const double tolerance =
        on_centres ? largest * 1e-6 : filter_tolerance(texels) + largest / 32767.0;
    expect_result(
        fmt::format("{} of a {}x{} image, from ({:g}, {:g}) to ({:g}, {:g})", name, shape.width,
                    shape.height, from.x, from.y, to.x, to.y),
        [&] { return profile(image, shape.width, shape.height, from, to, count); }, {count},
        expected, tolerance, wrong_units(expected, largest, tolerance));
  }

  void expect_profiles() const {
    expect_line({9, 5}, {0, 2}, {8, 2}, 9, true);
    expect_line({9, 5}, {7, 4}, {2, 1}, 2, true);
    expect_line({9, 5}, {11, -3}, {-2, 7}, 30);
    for (const Shape shape : shapes_2d()) {
      const auto eighths = [](int size) { return random_integer(0, 8 * (size - 1)) / 8.0f; };
      expect_line(shape, {0, eighths(shape.height)}, {shape.width - 1.0f, eighths(shape.height)},
                  random_integer(20, 300));
    }

    const auto image = random_values<Texel>(6 * 4, 10, largest);
    const auto call = [&](const auto& input) { return profile(input, 6, 4, {0, 0}, {5, 3}, 8); };
    expect_texture_use(name, image, call);
    expect_no_leaks(name, image, call);
  }
};

const Profile<unsigned char> photo{"photo_profile()", photo_profile};
const Profile<short> scan{"scan_profile()", scan_profile};

}  // namespace

TEST_CASE("a photograph's profile is in grey levels") { photo.expect_profiles(); }

TEST_CASE("a scan's profile is in the scan's units") { scan.expect_profiles(); }

TEST_CASE("long lines across large images") {
  require_earlier_checks();
  photo.expect_line({past_16_bits, 1}, {0, 0}, {past_16_bits - 1, 0}, past_12_bits);
  scan.expect_line({3, past_12_bits}, {0, 0}, {2, past_12_bits - 1}, past_16_bits);
}
