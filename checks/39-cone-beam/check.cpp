#include "cone_beam.h"
#include "harness.h"
#include "on_device.h"

using namespace harness;

void project(const float* volume, const Scanner& scanner, float* projections);

namespace {

Values projected(const std::vector<float>& voxels, const Scanner& scanner) {
  const OnDevice<float> volume(voxels);
  return written_by(scanner.pixels(), [&](float* out) { project(volume.data(), scanner, out); });
}

// Sound methods differ on noise, and agree on what is smooth. This is a soft lump in each of three
// places, of which one is in a corner, and it fades to nothing at the faces.
std::vector<float> lumps(Shape shape) {
  const Point places[] = {{random_real(0.3, 0.4), random_real(0.5, 0.6), 0.35},
                          {0.65, random_real(0.3, 0.4), 0.6},
                          {0.85, 0.85, 0.5}};
  std::vector<float> voxels(shape.count());
  for (size_t i = 0; i < voxels.size(); ++i) {
    const At at = shape.position(i);
    const Point p{(at.x + 0.5) / shape.width, (at.y + 0.5) / shape.height,
                  (at.z + 0.5) / shape.depth};
    double value = 0;
    for (const Point place : places)
      value +=
          std::exp(-std::pow(std::hypot(p.x - place.x, p.y - place.y, p.z - place.z) / 0.2, 2));
    for (const double along : {p.x, p.y, p.z})
      value *= std::min(1.0, 2 * std::sin(std::numbers::pi * along));
    voxels[i] = static_cast<float>(value);
  }
  return voxels;
}

void expect_projected(const Scanner& scanner) {
  const std::vector<float> voxels = lumps(volume_of(scanner));
  const Grid volume(volume_of(scanner), voxels);
  const Grid expected(projections_of(scanner),
                      [&](At at) { return line_integral(interpolated(volume), scanner, at); });
  const double tolerance = 0.02 * expected.range()[1];
  const auto other_way = [&](At at) {
    return expected.at({at.x, at.y, (scanner.views - at.z) % scanner.views});
  };
  expect_result(
      fmt::format("project() of {} voxels onto {}x{} pixels, with views = {}",
                  to_string(volume.shape), scanner.columns, scanner.rows, scanner.views),
      [&] { return projected(voxels, scanner); }, expected.shape,
      [&](At at) { return expected.at(at); }, tolerance,
      {{"other-way", "Your scanner turns the other way.", other_way, tolerance},
       {"in-voxels", "Your lengths count voxels, and not millimetres.",
        [&](At at) { return expected.at(at) / scanner.voxel_mm; }, tolerance / scanner.voxel_mm}});
}

}  // namespace

TEST_CASE("a distant source casts a shadow") {
  expect_projected({16, 12, 7, 5, 1, 1, 2, 1000, 20});
}

TEST_CASE("a near source magnifies, and lengths are in millimetres") {
  expect_projected({16, 12, 7, 5, 1, 2.5f, 14, 36, 30});
}

TEST_CASE("the scanner turns") {
  expect_projected({16, 12, 7, 5, 4, 1, 4, 40, 25});
  expect_projected({15, 17, 19, 10, 7, 0.5f, 1, 12, 9});
}

TEST_CASE("it reads a texture at any size, and releases all") {
  require_earlier_checks();
  const auto voxels = random_values<float>(4 * 4 * 3, 1, 9);
  const auto projecting = [](const auto& input) {
    return projected(input, {4, 3, 8, 6, 3, 1, 1, 20, 10});
  };
  expect_texture_use("project()", voxels, projecting);
  expect_no_leaks("project()", voxels, projecting);
  expect_projected({24, 4, 1, 1, 1024, 0.5f, 1, 40, 20});
  expect_projected({12, 12, 1024, 1, 1, 1, 0.02f, 40, 20});
  expect_projected({12, 1024, 1, 1024, 1, 1, 1.5f, 2000, 1000});
}
