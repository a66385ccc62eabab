#include "harness.h"

using namespace harness;

std::vector<float> resize(const std::vector<float>& image, int width, int height, int new_width,
                          int new_height);
std::vector<float> apply_curve(const std::vector<float>& table, float low, float high,
                               const std::vector<float>& values);

namespace {

void expect_resized(Shape from, Shape to) {
  const auto image = random_values<float>(from.count(), 10, 99);
  const Grid texels(from, image);
  const double step_x = 1.0 * from.width / to.width, step_y = 1.0 * from.height / to.height;
  const double tolerance = filter_tolerance(texels);
  const Suspect centres_lined_up{
      "centres-lined-up",
      "Your result lines up the centres of the first pixels, and not the edges of the two images.",
      [&](At at) { return sample(texels, {}, {at.x * step_x + 0.5, at.y * step_y + 0.5}); },
      tolerance};
  expect_result(
      fmt::format("resize() from {}x{} to {}x{}", from.width, from.height, to.width, to.height),
      [&] { return resize(image, from.width, from.height, to.width, to.height); }, to,
      [&](At at) { return sample(texels, {}, {(at.x + 0.5) * step_x, (at.y + 0.5) * step_y}); },
      tolerance, {centres_lined_up});
}

// The values run one step past both ends, and `further`. There the curve stays level.
void expect_curve(const std::vector<float>& table, float low, float high, int count,
                  float further = 0) {
  const int size = table.size();
  const Grid texels({size}, table);
  std::vector<float> values(count);
  for (int i = 0; i < count; ++i) values[i] = low + (high - low) * (i - 1.0) / (count - 3);
  values.front() -= further;
  values.back() += further;
  const auto fraction = [&](int i) { return (double{values[i]} - low) / (high - low); };
  const auto read_with = [&](double span, double start) {
    return [&, span, start](At at) { return sample(texels, {}, {start + span * fraction(at.x)}); };
  };
  const double tolerance = filter_tolerance(texels);
  expect_result(
      fmt::format("apply_curve() with {} entries from {} to {}", size, low, high),
      [&] { return apply_curve(table, low, high, values); }, {count}, read_with(size - 1, 0.5),
      tolerance,
      {{"stretched",
        "Your curve is stretched by half a texel at each end: `low` and `high` fall on the outer "
        "edges of the table.",
        read_with(size, 0), tolerance},
       {"one-entry-past",
        "Your curve starts in the right place, but `high` falls one entry past the last.",
        read_with(size, 0.5), tolerance},
       {"starts-at-edge",
        "Your curve starts at the table's outer edge, half a texel before the first entry.",
        read_with(size - 1, 0), tolerance}});
}

}  // namespace

TEST_CASE("resizing to the same size changes nothing") { expect_resized({7, 5}, {7, 5}); }

TEST_CASE("resizing keeps the scene in place") {
  expect_resized({4, 3}, {8, 6});
  for (const Shape shape : shapes_2d()) {
    expect_resized(
        shape, {static_cast<int>(random_integer(1, 40)), static_cast<int>(random_integer(1, 40))});
  }
}

TEST_CASE("a curve passes through its entries") {
  expect_curve({10, 40, 60, 90}, 0, 100, 13);
  for (const int size : lengths()) {
    const float low = random_integer(-50, 50);
    expect_curve(random_values<float>(size, 10, 99), low, low + random_integer(20, 200),
                 random_integer(50, 300));
  }
}

TEST_CASE("both read a texture, and release all") {
  const auto data = random_values<float>(6 * 4, 10, 99);
  const auto resizing = [&](const auto& input) { return resize(input, 6, 4, 9, 5); };
  const auto curve = [&](const auto& input) {
    return apply_curve(input, 0, 1, {0.1f, 0.5f, 0.8f});
  };
  expect_texture_use("resize()", data, resizing);
  expect_texture_use("apply_curve()", data, curve);
  expect_no_leaks("resize()", data, resizing);
  expect_no_leaks("apply_curve()", data, curve);
}

TEST_CASE("large sizes, and values far beyond the curve") {
  require_earlier_checks();
  expect_resized({past_16_bits, 1}, {past_16_bits + 462, 1});
  expect_resized({3, past_12_bits}, {5, 7});
  expect_resized({5, 7}, {3, past_12_bits});
  expect_curve(random_values<float>(7, -1e9, 1e9), -1e-3f, 1e-3f, 13, 1e9);
  expect_curve(random_values<float>(past_16_bits, 10, 99), 0, 1e6, past_12_bits);
}
