#include <bit>
#include <cmath>

#include "harness.h"

using namespace harness;

std::vector<float> preview(const std::vector<unsigned short>& halves, int width, int height);
std::vector<double> elapsed(const std::vector<double>& times);

namespace {

// For positive halves: 5 bits of exponent, then 10 of fraction. The smallest have no leading 1.
double half_value(int bits) {
  return bits < 1024 ? std::ldexp(bits, -24) : std::ldexp(1024 + bits % 1024, bits / 1024 - 25);
}

// The frame spans three doublings of brightness from 2^exponent, so that no pixel is lost in the
// tolerance of the brightest.
void expect_preview(Shape shape, int exponent) {
  const Shape full{2 * shape.width, 2 * shape.height};
  const int dimmest = (exponent + 15) * 1024;
  const auto halves = random_values<unsigned short>(full.count(), dimmest, dimmest + 3 * 1024 - 1);
  const Grid bits(full, halves);
  const Grid light(full, [&](At at) { return half_value(bits.at(at)); });
  const auto mean = [](const Grid& texels, At at) {
    return sample(texels, {}, {2 * at.x + 1.0, 2 * at.y + 1.0});
  };
  // Weights of a quarter are exact, but the blend may be rounded to a half.
  const double tolerance = light.range()[1] / 1024;
  expect_result(
      fmt::format("preview() of a {} frame", to_string(full)),
      [&] { return preview(halves, full.width, full.height); }, shape,
      [&](At at) { return mean(light, at); }, tolerance,
      {{"scaled-bits",
        "Your values are the halves' bit patterns, read as integers and scaled by 1/65535.",
        [&](At at) { return mean(bits, at) / 65535; }, 1.0 / 65535},
       {"bits", "Your values are the halves' bit patterns, read as integers.",
        [&](At at) { return mean(bits, at); }, 1}});
}

std::vector<double> random_times(int count) {
  std::vector<double> times{random_real(1.6e9, 1.8e9)};
  while (std::ssize(times) < count) times.push_back(times.back() + random_real(0.03, 0.05));
  return times;
}

void expect_elapsed(const std::vector<double>& times) {
  const auto as_float = [&](int i) -> double { return static_cast<float>(times[i]); };
  const auto swapped = [&](int i) {
    return std::bit_cast<double>(std::rotl(std::bit_cast<uint64_t>(times[i]), 32));
  };
  const auto swapped_difference = [&](At at) -> std::optional<double> {
    const double difference = swapped(at.x) - swapped(0);
    if (!std::isfinite(difference)) return {};
    return difference;
  };
  expect_result(
      fmt::format("elapsed() of {} times", times.size()), [&] { return elapsed(times); },
      {static_cast<int>(times.size())}, [&](At at) { return times[at.x] - times[0]; }, 0,
      {{"rounded-to-float",
        "Your result is what is left when each time is rounded to a float: steps of 128 seconds.",
        [&](At at) { return as_float(at.x) - as_float(0); }},
       {"words-swapped",
        "Your result matches doubles whose high and low words have changed places.",
        swapped_difference}});
}

}  // namespace

TEST_CASE("a preview has the frame's brightness") {
  expect_preview({5, 3}, 1);
  for (const Shape shape : shapes_2d()) expect_preview(shape, random_integer(-10, 12));
}

TEST_CASE("times keep every bit") {
  for (const int count : lengths()) expect_elapsed(random_times(count));
}

TEST_CASE("both read a texture, and release all") {
  const auto halves = random_values<unsigned short>(6 * 4, 0x3000, 0x4000);
  const auto times = random_times(5);
  const auto previewing = [&](const auto& input) { return preview(input, 6, 4); };
  const auto timing = [&](const auto& input) { return elapsed(input); };
  expect_texture_use("preview()", halves, previewing);
  expect_texture_use("elapsed()", times, timing);
  expect_no_leaks("preview()", halves, previewing);
  expect_no_leaks("elapsed()", times, timing);
}

TEST_CASE("the darkest and the brightest frames, large ones, and a long clip") {
  require_earlier_checks();
  for (const int exponent : {-15, 13}) expect_preview({5, 3}, exponent);
  expect_preview({past_16_bits / 2, 1}, 0);
  expect_preview({1, past_12_bits}, 0);
  expect_elapsed(random_values<double>(7, -1e100, 1e100));
  expect_elapsed(random_times(past_16_bits));
}
