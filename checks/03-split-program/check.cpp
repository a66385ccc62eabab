#include "harness.h"

using namespace harness;

std::vector<float> interpolate(const float* table, int size, std::vector<float> positions);

TEST_CASE("the table is interpolated, and repeats") {
  for (const int size : lengths()) {
    const auto table = random_values<float>(size, 100, 2000);
    const Grid texels({size}, table);
    const int count = size < 10 ? 8 : 300;
    const auto positions = random_values<float>(count, -1, 2);
    const Sampling repeating{.address = {Address::wrap}};
    expect_result(
        fmt::format("interpolate() in a table of {}", size),
        [&] { return interpolate(table.data(), size, positions); }, {count},
        [&](At at) { return sample(texels, repeating, {double{positions[at.x]} * size}); },
        filter_tolerance(texels));
  }
}

TEST_CASE("the table is read through a texture, and all is released") {
  const auto table = random_values<float>(12, 100, 2000);
  const auto call = [&](const auto& input) {
    return interpolate(input.data(), 12, {0.1f, 0.5f, 0.77f});
  };
  expect_texture_use("interpolate()", table, call);
  expect_no_leaks("interpolate()", table, call);
}
