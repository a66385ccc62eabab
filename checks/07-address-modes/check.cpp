#include "harness.h"

using namespace harness;

std::vector<float> pan(const std::vector<float>& panorama, int width, int height, float right,
                       float down);
std::vector<float> transmission(const std::vector<float>& table,
                                const std::vector<float>& positions);

namespace {

void expect_panned(Shape shape, float right, float down) {
  const auto panorama = random_values<float>(shape.count(), 10, 99);
  const Grid texels(shape, panorama);
  const auto read_with = [&](Address in_x, Address in_y, Point scale = {1, 1}) {
    return [&, in_x, in_y, scale](At at) {
      return sample(texels, {.address = {in_x, in_y}},
                    {(at.x + 0.5 + right) * scale.x, (at.y + 0.5 + down) * scale.y});
    };
  };
  using enum Address;
  const Point size{1.0 * shape.width, 1.0 * shape.height};
  const char* unscaled =
      "Your texture takes normalized coordinates, but yours are counted in texels.";
  const double tolerance = filter_tolerance(texels) + coordinate_tolerance(texels, right);
  expect_result(
      fmt::format("pan() of a {}x{} panorama, {} right and {} down", shape.width, shape.height,
                  right, down),
      [&] { return pan(panorama, shape.width, shape.height, right, down); }, shape,
      read_with(wrap, clamp), tolerance,
      {{"x-clamped",
        "Your result is wrong only beyond the left and right edges, where the edge texel repeats.",
        read_with(clamp, clamp), tolerance},
       {"y-wrapped",
        "Your result is wrong only beyond the top and bottom edges, where the rows wrap around.",
        read_with(wrap, wrap), tolerance},
       {"unscaled", unscaled, read_with(wrap, clamp, size), tolerance},
       {"unscaled", unscaled, read_with(wrap, wrap, size), tolerance}});
}

void expect_transmission(int size, const std::vector<float>& positions) {
  const auto table = random_values<float>(size, 10, 99);
  const Grid texels({size}, table);
  expect_result(
      fmt::format("transmission() with a table of {}", size),
      [&] { return transmission(table, positions); }, {static_cast<int>(positions.size())},
      [&](At at) {
        return sample(texels, {.address = {Address::border}}, {positions[at.x] + 0.5});
      },
      filter_tolerance(texels, 0));
}

}  // namespace

TEST_CASE("the left and right edges join") { expect_panned({7, 5}, 2, 0); }

TEST_CASE("the top and bottom edges do not") {
  expect_panned({7, 5}, 2, -2);
  for (const Shape shape : shapes_2d()) {
    for (const int turns : {-3, 2}) {
      expect_panned(shape, turns * shape.width + random_integer(-40, 40) / 8.0,
                    turns * random_integer(1, 12) / 8.0);
    }
  }
}

TEST_CASE("the filter's curve has its full height, and is 0 outside") {
  expect_transmission(4, {-2, -1, 0, 1, 2, 3, 4, 5});
  for (const int size : lengths()) {
    auto positions = random_values<float>(150, -3, size + 2);
    positions.insert(positions.end(), {-0.5f, size - 0.5f});
    expect_transmission(size, positions);
  }
}

TEST_CASE("both read a texture, and release all") {
  const auto data = random_values<float>(6 * 4, 10, 99);
  const auto panning = [&](const auto& input) { return pan(input, 6, 4, 1.5f, -1); };
  const auto curve = [&](const auto& input) { return transmission(input, {0.25f, 7, 20.5f}); };
  expect_texture_use("pan()", data, panning);
  expect_texture_use("transmission()", data, curve);
  expect_no_leaks("pan()", data, panning);
  expect_no_leaks("transmission()", data, curve);
}

TEST_CASE("long turns, distant positions and large sizes") {
  require_earlier_checks();
  for (const float turn : {1000.25f, -99'999.5f, 100'000.0f}) expect_panned({7, 5}, turn, -turn);
  for (const Shape shape : wide_and_tall) expect_panned(shape, 1234.5f, 2.25f);
  expect_transmission(4, {-1e10, -65'535, 2, 65'537, 1e10});
  expect_transmission(past_16_bits, random_values<float>(past_12_bits, -1000, 67'000));
}
