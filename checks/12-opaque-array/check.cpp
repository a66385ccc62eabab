#include <fmt/ranges.h>

#include <cstdint>
#include <cstring>

#include "harness.h"

using namespace harness;

std::vector<float> laplacian(const std::vector<float>& image, int width, int height);

namespace {

// Whether the field starts with a pattern that GCC or Clang puts into an uninitialised local.
bool never_set(const void* field) {
  uint32_t word = 0;
  std::memcpy(&word, field, sizeof word);
  return word == 0xFEFEFEFE || word == 0xAAAAAAAA || word == 0xFFFFFFFF;
}

// A template, because older toolkits have no `flags`.
template <class Resource>
std::vector<std::string> unset_fields(const Resource& resource, const cudaTextureDesc& texture) {
  std::vector<std::pair<std::string, const void*>> fields{
      {"sRGB", &texture.sRGB},
      {"borderColor", &texture.borderColor},
      {"normalizedCoords", &texture.normalizedCoords},
      {"maxAnisotropy", &texture.maxAnisotropy},
      {"mipmapFilterMode", &texture.mipmapFilterMode},
      {"mipmapLevelBias", &texture.mipmapLevelBias},
      {"minMipmapLevelClamp", &texture.minMipmapLevelClamp},
      {"maxMipmapLevelClamp", &texture.maxMipmapLevelClamp},
      {"disableTrilinearOptimization", &texture.disableTrilinearOptimization},
      {"seamlessCubemap", &texture.seamlessCubemap}};
  if constexpr (requires { resource.flags; }) fields.emplace_back("flags", &resource.flags);
  std::vector<std::string> names;
  for (const auto& [name, field] : fields) {
    if (never_set(field)) names.push_back(name);
  }
  return names;
}

void expect_laplacian(Shape shape, int low = 10, int high = 99, float unit = 1) {
  // Whole numbers of a unit, so that the sum is exact in any order.
  const auto levels = random_values<int>(shape.count(), low, high);
  std::vector<float> image(levels.begin(), levels.end());
  for (float& value : image) value *= unit;
  const Grid texels(shape, image);
  expect_result(
      fmt::format("laplacian() of a {}x{} image", shape.width, shape.height),
      [&] { return laplacian(image, shape.width, shape.height); }, shape,
      [&](At at) {
        const auto pixel = [&](int dx, int dy) {
          return sample(texels, {Filter::point}, {at.x + dx + 0.5, at.y + dy + 0.5});
        };
        return pixel(-1, 0) + pixel(1, 0) + pixel(0, -1) + pixel(0, 1) - 4 * pixel(0, 0);
      });
}

}  // namespace

// The driver accepts some garbage and refuses some, so the checks look for themselves.
TEST_CASE("the descriptors hold no garbage") {
  std::vector<std::string> unset;
  {
    const Interceptor inspect([&](Call& call, const Proceed& proceed) {
      if (call.kind == CallKind::create && !call.is_surface && unset.empty())
        unset = unset_fields(call.resource, call.texture);
      return proceed();
    });
    throws("laplacian()", [] { return laplacian({1, 2, 3, 4, 5, 6}, 3, 2); });
  }
  unset = observe([&] { return unset; });
  if (unset.empty()) return pass();
  Fields fields;
  for (const std::string& name : unset) fields.emplace("field", name);
  fail("unset-fields",
       fmt::format("laplacian() hands cudaCreateTextureObject fields that it never set: {}.\nThey "
                   "hold whatever was on the stack.",
                   fmt::join(unset, ", ")),
       fields);
}

TEST_CASE("the whole image reaches the kernel") {
  for (const Shape shape : shapes_2d()) expect_laplacian(shape);
}

TEST_CASE("the image is read through a texture, a failed copy is reported, and all is released") {
  const auto image = random_values<float>(6 * 4, 10, 99);
  const auto call = [&](const auto& input) { return laplacian(input, 6, 4); };
  expect_texture_use("laplacian()", image, call);
  expect_no_leaks("laplacian()", image, call);
  expect_failures_reported("laplacian()", [&] { return call(image); }, CallKind::copy);
}

TEST_CASE("large images, with large, negative and fractional values") {
  require_earlier_checks();
  for (const Shape shape : wide_and_tall) expect_laplacian(shape, -1'000'000, 1'000'000, 0.125f);
}
