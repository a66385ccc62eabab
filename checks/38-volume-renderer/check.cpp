#include <cmath>

#include "harness.h"
#include "scan.h"

using namespace harness;

struct Camera {
  float angle, reach_mm;
  int side, samples;
};

std::vector<float> render(const Scan& scan, float3 voxel_mm, const std::vector<float4>& transfer,
                          Camera camera);

namespace {

const std::vector<float4> opaque_grey{{0, 0, 0, 1}, {1, 1, 1, 1}};
const std::vector<float4> mist{{0.1f, 0.9f, 0.2f, 0}, {1, 0.5f, 0.1f, 0.3f}, {0.2f, 0.1f, 1, 0.6f}};

void expect_rendered(Shape shape, float3 voxel_mm, const std::vector<float4>& transfer,
                     Camera camera, float largest = 1) {
  const Scan scan{shape.width, shape.height, shape.depth,
                  random_values<float>(shape.count(), 0, largest)};
  const Grid voxels(shape, scan.voxels),
      table({static_cast<int>(transfer.size()), 1, 1, 4}, transfer);
  const auto part = [&](int i, int count) { return ((2 * i + 1.0) / count - 1) * camera.reach_mm; };
  const auto ray = [&](At at, bool from_behind) {
    const double u = part(at.x, camera.side), v = part(at.y, camera.side);
    const double sine = std::sin(camera.angle), cosine = std::cos(camera.angle);
    double colour = 0, clear = 1;
    for (int k = 0; k < camera.samples; ++k) {
      const double t = part(k, camera.samples) * (from_behind ? -1 : 1);
      const double value =
          sample(voxels, {.address = {Address::border, Address::border, Address::border}},
                 {shape.width / 2.0 + (u * cosine - t * sine) / voxel_mm.x,
                  shape.height / 2.0 + (u * sine + t * cosine) / voxel_mm.y,
                  shape.depth / 2.0 + v / voxel_mm.z});
      const Point entry{value * (table.shape.width - 1) + 0.5};
      const double weight = clear * sample(table, {}, entry, 3);
      colour += weight * sample(table, {}, entry, at.channel);
      clear -= weight;
    }
    return colour;
  };
  // An error in a value moves its colour by up to twice as much, and the weights add up to 1 at
  // most.
  const double tolerance = 2 * filter_tolerance(voxels, 0) + filter_tolerance(table);
  expect_result(
      fmt::format("render() of a {} scan at an angle of {}, with samples = {}", to_string(shape),
                  camera.angle, camera.samples),
      [&] { return render(scan, voxel_mm, transfer, camera); }, {camera.side, camera.side, 1, 3},
      [&](At at) { return ray(at, false); }, tolerance,
      {{"from-behind", "Your rays meet the far side first.", [&](At at) { return ray(at, true); },
        tolerance}});
}

}  // namespace

TEST_CASE("one opaque sample shows a slice through the middle") {
  expect_rendered({5, 3, 5}, {1, 1, 1}, opaque_grey, {0, 2.5f, 5, 1});
  expect_rendered({5, 4, 3}, {1, 1, 1}, opaque_grey, {0, 3.5f, 6, 1});
}

TEST_CASE("voxels need not be cubes, and the camera turns") {
  for (const float angle : {0.0f, 0.5f, -2.25f})
    expect_rendered({7, 5, 3}, {0.5f, 1.25f, 2}, opaque_grey, {angle, 3, 7, 1});
}

TEST_CASE("the transfer function gives colour and opacity") {
  expect_rendered({5, 4, 6}, {1, 1, 1}, {{1, 0, 0, 0.5f}, {0, 1, 0.5f, 1}, {0.5f, 0, 1, 0.25f}},
                  {0, 2.5f, 7, 1});
  expect_rendered({5, 3, 5}, {1, 1, 1}, mist, {0, 2.5f, 5, 1}, 2);
}

TEST_CASE("what is nearer hides what is further") {
  expect_rendered({5, 4, 3}, {1, 1, 2}, mist, {0, 2, 5, 4});
  for (const Shape shape : shapes_3d())
    expect_rendered(shape, {9.0f / shape.width, 7.0f / shape.height, 8.0f / shape.depth}, mist,
                    {0.75f, 5, 19, 9});
}

TEST_CASE("it reads a texture at any size, and releases all") {
  require_earlier_checks();
  const auto voxels = random_values<float>(4 * 3 * 3, 0, 1);
  const auto rendering = [](const auto& input) {
    return render({4, 3, 3, input}, {1, 1, 1}, mist, {0.5f, 2, 6, 5});
  };
  expect_texture_use("render()", voxels, rendering);
  expect_no_leaks("render()", voxels, rendering);
  expect_rendered({1024, 2, 2}, {0.01f, 3, 4}, mist, {0.25f, 5, 67, 2});
  expect_rendered({2, 2, 1024}, {4, 3, 0.01f}, {{0, 0, 0, 0}, {1, 0.5f, 0, 0.01f}},
                  {0, 2, 2, 1100});
}
