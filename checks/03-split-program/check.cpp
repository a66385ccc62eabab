#include "harness.h"

using namespace harness;

std::vector<float> interpolate(const float* table, int size, std::vector<float> positions);

namespace {

void expect_interpolated(const std::vector<float>& table, int count, float first, float last) {
  const int size = table.size();
  const Grid texels({size}, table);
  const auto positions = random_values<float>(count, first, last);
  const Sampling repeating{.address = {Address::wrap}};
  expect_result(
      fmt::format("interpolate() from {} to {} in a table of {}", first, last, size),
      [&] { return interpolate(table.data(), size, positions); }, {count},
      [&](At at) { return sample(texels, repeating, {double{positions[at.x]} * size}); },
      filter_tolerance(texels) + coordinate_tolerance(texels, last * size));
}

}  // namespace

TEST_CASE("the table is interpolated, and repeats") {
  for (const int size : lengths())
    expect_interpolated(random_values<float>(size, 100, 2000), size < 10 ? 8 : 300, -1, 2);
}

TEST_CASE("the table is read through a texture, and all is released") {
  const auto table = random_values<float>(12, 100, 2000);
  const auto call = [&](const auto& input) {
    return interpolate(input.data(), 12, {0.1f, 0.5f, 0.77f});
  };
  expect_texture_use("interpolate()", table, call);
  expect_no_leaks("interpolate()", table, call);
}

TEST_CASE("distant positions, many of them, and a long table") {
  require_earlier_checks();
  expect_interpolated(random_values<float>(7, -1e9, 1e9), 300, -10'000, 10'000);
  expect_interpolated(random_values<float>(past_16_bits, -1e-9, 1e-9), past_16_bits, 0, 1);
}
