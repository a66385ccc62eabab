#include <climits>
#include <numeric>

#include "harness.h"

using namespace harness;

std::vector<float> mirror(std::vector<float> rgba, int width, int height);
std::vector<int> look_up(std::vector<int> table, std::vector<int> indices);

namespace {

void expect_mirrored(Shape shape) {
  shape.channels = 4;
  const auto rgba = random_values<float>(shape.count(), 10, 99);
  const auto unscaled = [&](At at) {
    return rgba[shape.index({0, at.y}) + shape.width - 1 - at.x + at.channel];
  };
  expect_result(
      fmt::format("mirror() of a {}x{} image", shape.width, shape.height),
      [&] { return mirror(rgba, shape.width, shape.height); }, shape,
      [&](At at) { return rgba[shape.index({shape.width - 1 - at.x, at.y, 0, at.channel})]; }, 0,
      {{"one-float-a-pixel",
        "Each of your pixels starts one float after the last, and not one pixel.", unscaled}});
}

std::vector<int> all_of(size_t size) {
  std::vector<int> indices(size);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

void expect_entries(const std::vector<int>& table, const std::vector<int>& indices) {
  const auto entry = [&](size_t index) { return index < table.size() / 4 * 4 ? table[index] : 0; };
  expect_result(
      fmt::format("look_up() in a table of {}", table.size()),
      [&] { return look_up(table, indices); }, {static_cast<int>(indices.size())},
      [&](At at) { return table[indices[at.x]]; }, 0,
      {{"every-fourth", "Your result is every fourth entry of the table.",
        [&](At at) { return entry(size_t{4} * indices[at.x]); }},
       {"last-texel", "The entries after the last whole group of four read as 0.",
        [&](At at) { return entry(indices[at.x]); }}});
}

}  // namespace

TEST_CASE("a mirror keeps each pixel's channels together") {
  for (const Shape shape : shapes_2d()) expect_mirrored(shape);
}

TEST_CASE("every entry of a table can be read") {
  for (const int size : {8, 9, 10, 11, 1, 259})
    expect_entries(random_values<int>(size, 10, 99), all_of(size));
}

TEST_CASE("both read a texture, and release all") {
  const auto rgba = random_values<float>(5 * 3 * 4, 10, 99);
  const auto table = random_values<int>(22, 10, 9999);
  const auto mirroring = [](const auto& input) { return mirror(input, 5, 3); };
  const auto looking = [](const auto& input) { return look_up(input, all_of(22)); };
  expect_texture_use("mirror()", rgba, mirroring);
  expect_texture_use("look_up()", table, looking);
  expect_no_leaks("mirror()", rgba, mirroring);
  expect_no_leaks("look_up()", table, looking);
}

TEST_CASE("large images, long tables and large entries") {
  require_earlier_checks();
  expect_mirrored({32'768, 1});
  expect_mirrored({1, past_12_bits});
  constexpr int size = 600'001;
  auto indices = random_values<int>(past_12_bits, 0, size - 1);
  indices.back() = size - 1;
  expect_entries(random_values<int>(size, INT_MIN, INT_MAX), indices);
}
