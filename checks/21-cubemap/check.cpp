#include <array>
#include <cmath>

#include "harness.h"

using namespace harness;

std::vector<float> light_along(const std::vector<float3>& rays,
                               const std::function<float(float3)>& sky, int size);

namespace {

// A smooth sky that slopes differently along each axis, so that no face or turn of one looks like
// another.
struct Sky {
  double x = random_real(25, 35), y = random_real(50, 60), z = random_real(75, 85);

  float operator()(float3 d) const {
    return 200 + (x * d.x + y * d.y + z * d.z) / std::hypot(d.x, d.y, d.z);
  }
};

// The ray with the component `along` on `axis`, and `next` and `last` on the axes that follow it.
float3 ray(int axis, float along, float next, float last) {
  std::array<float, 3> d{};
  d[axis] = along;
  d[(axis + 1) % 3] = next;
  d[(axis + 2) % 3] = last;
  return {d[0], d[1], d[2]};
}

std::vector<float3> random_rays(int count, double reach) {
  const auto component = [&] { return static_cast<float>(random_real(-reach, reach)); };
  std::vector<float3> rays(count);
  for (float3& d : rays) d = {component(), component(), component()};
  return rays;
}

// With 16 texels a side, this sky's curvature and the 8-bit weights together cost less than 1. A
// seam costs more than 2.
void expect_sky(const std::string& where, const std::vector<float3>& rays, Shape layout,
                int size = 16) {
  const Sky sky;
  const auto seen_through = [&](float3 signs) {
    return [&, signs](At at) {
      const float3 d = rays[layout.index(at)];
      return sky({signs.x * d.x, signs.y * d.y, signs.z * d.z});
    };
  };
  expect_result("light_along() " + where, [&] { return light_along(rays, sky, size); }, layout,
                seen_through({1, 1, 1}), 1,
                {{"mirrored-x", "Here your sky is mirrored in x.", seen_through({-1, 1, 1}), 1},
                 {"mirrored-y", "Here your sky is mirrored in y.", seen_through({1, -1, 1}), 1},
                 {"mirrored-z", "Here your sky is mirrored in z.", seen_through({1, 1, -1}), 1}});
}

}  // namespace

TEST_CASE("the faces are in order") {
  expect_sky("towards +x, -x, +y, -y, +z and -z",
             {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}, {6});
}

TEST_CASE("each face is the right way round") {
  for (int axis = 0; axis < 3; ++axis) {
    for (const float sign : {1.0F, -1.0F}) {
      std::vector<float3> rays;
      for (const float last : {-0.8F, 0.1F, 0.8F}) {
        for (const float next : {-0.8F, 0.1F, 0.8F}) rays.push_back(ray(axis, sign, next, last));
      }
      const std::string face{sign > 0 ? '+' : '-', "xyz"[axis]};
      const Field field("face", face);
      expect_sky("across the " + face + " face", rays, {3, 3});
    }
  }
}

TEST_CASE("the faces join without a seam") {
  std::vector<float3> rays;
  for (int axis = 0; axis < 3; ++axis) {
    for (const float next : {1.0F, -1.0F}) {
      for (const float last : {0.999F, -0.999F, 1.001F, -1.001F})
        rays.push_back(ray(axis, 0, next, last));
    }
  }
  expect_sky("on both sides of the twelve edges of the cube", rays, {8, 3});
}

TEST_CASE("rays of any length, in any direction") {
  expect_sky("on random rays", random_rays(300, 9), {300}, random_integer(65, 75));
  expect_sky("on very short rays", random_rays(30, 1e-12), {30}, 32);
  expect_sky("on very long rays", random_rays(30, 1e12), {30}, 32);
}

TEST_CASE("the result is read through a texture, and all is released") {
  std::vector<float3> rays(8);
  for (int i = 0; i < 8; ++i)
    rays[i] = {i & 1 ? 1.0F : -2.0F, i & 2 ? 3.0F : -1.0F, i & 4 ? 2.0F : -4.0F};
  // A sky with one brightness for each eighth.
  const auto call = [&](const std::vector<float>& eighths) {
    return light_along(
        rays,
        [&](float3 d) {
          return eighths[(d.x > 0) + 2 * (d.y > 0) + 4 * (d.z > 0)] +
                 d.x / std::hypot(d.x, d.y, d.z);
        },
        5);
  };
  const auto eighths = random_values<float>(8, 100, 300);
  expect_texture_use("light_along()", eighths, call);
  expect_no_leaks("light_along()", eighths, call);
}

TEST_CASE("many rays, and large faces") {
  require_earlier_checks();
  expect_sky("on many rays", random_rays(past_16_bits, 1), {past_16_bits}, 131);
}
