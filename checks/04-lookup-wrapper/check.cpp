#include "harness.h"

using namespace harness;

std::vector<float> look_up(const std::vector<float>& entries, const std::vector<float>& positions);

namespace {

void expect_lookups(int size, int count, float first, float last, float low = 100,
                    float high = 900) {
  const auto entries = random_values<float>(size, low, high);
  const Grid texels({size}, entries);
  std::vector<float> positions(count);
  for (int i = 0; i < count; ++i) positions[i] = first + (last - first) * (i + 0.5f) / count;
  expect_result(
      fmt::format("look_up() of {} positions from {} to {} in a table of {}", count, first, last,
                  size),
      [&] { return look_up(entries, positions); }, {count},
      [&](At at) { return sample(texels, {.address = {Address::wrap}}, {positions[at.x] + 0.5}); },
      filter_tolerance(texels) + coordinate_tolerance(texels, last));
}

}  // namespace

TEST_CASE("positions within the table") {
  expect_lookups(22, 22, 0, 21);
  expect_lookups(22, 30, 0, 21);
}

TEST_CASE("positions beyond its ends") {
  expect_lookups(22, 30, -4, 26);
  for (const int size : lengths()) expect_lookups(size, random_integer(1, 300), -size, 2 * size);
}

TEST_CASE("the table is read through a texture, and a failed copy is reported") {
  const auto entries = random_values<float>(22, 100, 900);
  const auto call = [&](const auto& input) { return look_up(input, {1.5f, 8, 20.25f}); };
  expect_texture_use("look_up()", entries, call);
  expect_no_leaks("look_up()", entries, call);
  expect_failures_reported("look_up()", [&] { return call(entries); }, CallKind::copy);
}

TEST_CASE("distant positions, many of them, and a long table") {
  require_earlier_checks();
  expect_lookups(22, 301, -1000, 1000);
  expect_lookups(23, 301, -100'000, 100'000, -1e9, 1e9);
  expect_lookups(past_16_bits, past_16_bits, -1000, 70'000);
}
