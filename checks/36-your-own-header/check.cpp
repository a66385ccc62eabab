#include "harness.h"

using namespace harness;

// From the probe in facts.toml. A depth of 0 asks for a Texture2D.
std::vector<float> fetch_from(const std::vector<float>& texels, int4 size, bool linear, bool border,
                              const std::vector<float3>& points, bool moved);
void only_construct(int depth);
bool can_be_copied();
bool can_be_moved();
bool views_are_bytes();

namespace {

// `size.w` counts the channels.
struct Trial {
  int4 size;
  bool linear = true, border = false, moved = false;
  Shape shape{size.x, size.y, std::max(size.z, 1), size.w};
  std::vector<float> texels = random_values<float>(shape.count(), 10, 99);
  std::vector<float3> points = scattered();

  // Within and around the texture, and clear of where the point filter changes texel.
  std::vector<float3> scattered() const {
    const auto along = [](int side) {
      return static_cast<float>(random_integer(-1, side) + random_real(0.1, 0.9));
    };
    std::vector<float3> all(40);
    for (float3& point : all)
      point = {along(size.x), along(size.y), size.z > 0 ? along(size.z) : 0.5f};
    return all;
  }

  std::string what() const {
    return fmt::format("Texture{}D<float{}> of {}", size.z > 0 ? 3 : 2,
                       size.w > 1 ? std::to_string(size.w) : "", to_string(shape));
  }

  std::vector<float> operator()() const {
    return fetch_from(texels, size, linear, border, points, moved);
  }
};

void expect_fetched(const Trial& trial) {
  const Grid texels(trial.shape, trial.texels);
  const Address address = trial.border ? Address::border : Address::clamp;
  const Sampling sampling{trial.linear ? Filter::linear : Filter::point,
                          {address, address, address}};
  const auto reference = [&](At at) {
    const float3 point = trial.points[at.x];
    return sample(texels, sampling, {point.x, point.y, point.z}, at.channel);
  };
  expect_result("A " + trial.what(), trial, {40, 1, 1, trial.size.w}, reference,
                1.5 * filter_tolerance(texels, 0));
}

void expect_all_settings(int4 size) {
  for (const int setting : {0, 1, 2, 3}) expect_fetched({size, setting % 2 == 1, setting >= 2});
}

}  // namespace

TEST_CASE("a Texture2D can be fetched from") {
  for (const int4 size : {int4{7, 5, 0, 1}, {1, 1, 0, 2}, {3, 9, 0, 4}, {past_16_bits, 1, 0, 1}})
    expect_all_settings(size);
}

TEST_CASE("so can a Texture3D") {
  for (const int4 size : {int4{5, 4, 3, 1}, {2, 3, 1, 2}, {2, 3, 9, 4}}) expect_all_settings(size);
}

TEST_CASE("owners can be moved, and not copied") {
  if (observe(can_be_copied))
    fail("copyable", "Code that copies a Texture2D or a Texture3D still compiles.");
  if (!observe(can_be_moved))
    fail("immovable",
         "A Texture2D or a Texture3D cannot be moved, by construction or by assignment.");
  if (!observe(views_are_bytes))
    fail("owning-view", "A view cannot be copied as bytes, as a kernel's argument is.");
  for (const int depth : {0, 3}) {
    const Trial trial{{4, 3, depth, 1}, true, false, true};
    expect_safe_lifetimes("Moving a " + trial.what(), trial);
    expect_fetched(trial);
  }
}

TEST_CASE("it is a texture, and all is released") {
  for (const int depth : {0, 2}) {
    const Trial trial{{3, 2, depth, 1}};
    const auto fetching = [&](const auto& input) {
      Trial other = trial;
      other.texels = input;
      return other();
    };
    expect_texture_use("A " + trial.what(), trial.texels, fetching);
    expect_no_leaks("A " + trial.what(), trial);
  }
}

TEST_CASE("a constructor that fails throws, and leaks nothing") {
  for (const int depth : {0, 2}) {
    const Work constructing = [&] { return only_construct(depth), Values(); };
    for (const CallKind kind : {CallKind::allocate, CallKind::copy, CallKind::create}) {
      expect_failures_reported("The constructor", constructing, kind);
      expect_no_leaks("The constructor, when one of its calls fails,", [&] {
        const Interceptor refuse([&](Call& call, const Proceed& proceed) {
          return call.kind == kind ? cudaErrorInvalidValue : proceed();
        });
        try {
          return constructing();
        } catch (const std::exception&) {
          return Values();
        }
      });
    }
  }
}
