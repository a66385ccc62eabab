#include <algorithm>
#include <cmath>
#include <optional>

#include "harness.h"

using namespace harness;

std::vector<float> draw_floor(const std::vector<float>& tile, int size, int width, int height);

namespace {

std::vector<Grid> pyramid(const std::vector<float>& tile, int size) {
  std::vector<Grid> levels{Grid({size, size}, tile)};
  for (int side = size / 2; side >= 1; side /= 2) {
    // A linear sample where four texels meet is their mean.
    Grid half({side, side},
              [&](At at) { return sample(levels.back(), {}, {2.0 * at.x + 1, 2.0 * at.y + 1}); });
    levels.push_back(std::move(half));
  }
  return levels;
}

// From the texels of level 0 that a pixel spans, to the level that is read.
using LevelRule = double (*)(double);

double floor_at(const std::vector<Grid>& levels, Shape picture, At at, LevelRule rule) {
  const double tiles_per_pixel = 1.0 / (at.y + 2);
  const double u = (at.x + 0.5 - 0.5 * picture.width) * tiles_per_pixel;
  const double v = 0.5 * picture.height * tiles_per_pixel;
  const double texels_per_pixel = levels[0].shape.width * tiles_per_pixel * std::max(1.0, v);
  const double level = std::clamp<double>(rule(texels_per_pixel), 0, levels.size() - 1);
  const auto read = [&](double whole) {
    const Grid& texels = levels[static_cast<size_t>(whole)];
    return sample(texels, {.address = {Address::wrap, Address::wrap, Address::clamp}},
                  {u * texels.shape.width, v * texels.shape.height});
  };
  return std::lerp(read(std::floor(level)), read(std::ceil(level)), level - std::floor(level));
}

void expect_floor(int size, Shape shape) {
  // Brighter to the right, so that the coarsest levels differ too.
  std::vector<float> tile(size * size);
  for (int i = 0; i < size * size; ++i)
    tile[i] = random_real(0, 70) + (i % size * 2 >= size ? 30 : 0);
  const std::vector<Grid> levels = pyramid(tile, size);
  // NVIDIA does not say how exact a level is. This allows a sixty-fourth of one.
  const auto [low, high] = levels[0].range();
  const double tolerance = filter_tolerance(levels[0]) + (high - low) / 64;
  const auto by = [&](LevelRule rule) {
    return [&, rule](At at) { return floor_at(levels, shape, at, rule); };
  };
  expect_result(
      fmt::format("draw_floor() of a {} picture from {}x{} texels", to_string(shape), size, size),
      [&] { return draw_floor(tile, size, shape.width, shape.height); }, shape,
      by([](double span) { return std::log2(span); }), tolerance,
      {{"level-0", "Every pixel was read from level 0.", by([](double) { return 0.0; }), tolerance},
       {"too-coarse", "Your levels are too coarse, and the more so the further away.",
        by([](double span) { return span; }), tolerance},
       {"nearest-level", "Each pixel was read from the nearest level alone.",
        by([](double span) { return std::round(std::log2(span)); }), tolerance}});
}

// The coarsest level that the function lets a mipmap give, if it makes one.
std::optional<float> level_clamp(int size) {
  const Work work = [=] { return draw_floor(std::vector<float>(size * size, 1), size, 3, 8); };
  for (const Call& call : calls_of("draw_floor()", work)) {
    if (call.kind == CallKind::create && call.resource.resType == cudaResourceTypeMipmappedArray)
      return call.texture.maxMipmapLevelClamp;
  }
  return {};
}

}  // namespace

TEST_CASE("each pixel blends the two levels nearest to its size") {
  expect_floor(8, {7, 8});
  expect_floor(1, {3, 2});
  expect_floor(4, {2, 9});
  expect_floor(32, {41, 70});
  expect_floor(64, shapes_2d().back());
}

TEST_CASE("the result is read through a texture, and all is released") {
  const auto tile = random_values<float>(size_t{8} * 8, 0, 100);
  const auto call = [&](const auto& input) { return draw_floor(input, 8, 9, 12); };
  expect_texture_use("draw_floor()", tile, call);
  expect_no_leaks("draw_floor()", tile, call);
}

TEST_CASE("a large tile, and large pictures") {
  require_earlier_checks();
  expect_floor(1024, {3, 1100});
  expect_floor(8, {past_12_bits, 3});
}

// The largest tile has a billion texels, which is too many to try.
TEST_CASE("the largest tile could reach its last level") {
  require_earlier_checks();
  const int largest = card().maxTexture2DMipmap[0];
  const std::optional<float> clamp = level_clamp(1);
  if (!clamp || *clamp >= std::ilogb(largest) || clamp != level_clamp(1024)) return pass();
  fail("fixed-clamp",
       fmt::format("draw_floor() reads no level above {:g}, whatever the tile's size.\nA tile may "
                   "have {} texels a side, and then its last level is {}.",
                   *clamp, largest, std::ilogb(largest)));
}
