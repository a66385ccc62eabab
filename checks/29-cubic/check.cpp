#include "harness.h"
#include "volumes.h"

using namespace harness;

struct Volume;
Volume* create_volume(int3 size);
void upload(Volume* volume, const float* voxels);
void resample(const Volume* volume, const Affine& to_source, float* result);
void destroy_volume(Volume* volume);

namespace {

const Resampler<Volume> resampler{create_volume, upload, resample, destroy_volume};

double cubic(const Grid& voxels, Point point) {
  return spline([&](At at) { return voxels.at(at); }, voxels.shape, 3, point);
}

}  // namespace

TEST_CASE("nothing is read that may be gone, or that lies past the input") {
  resampler.expect_no_hazards();
}

TEST_CASE("the volume is rotated") { resampler.expect_rotations(cubic); }

// Bright voxels, so that the spline's faint tail is above the tolerance.
TEST_CASE("the spline reaches past the faces") {
  const Shape shape{5, 4, 4};
  const Grid voxels(shape, random_values<float>(shape.count(), 0.9f, 1));
  for (const float shift : {-1.05f, 1.05f}) {
    const Affine to_source{{{1, 0, 0, shift}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    expect_result(
        fmt::format("resample() with a shift of {} in x", shift), resampler.on(voxels, to_source),
        shape, [&](At at) { return cubic(voxels, mapped(to_source, at)); }, 3.0 / 256);
  }
}

TEST_CASE("a fetch does the work of eight" * doctest::skip(!simulated)) {
  const Shape shape{6, 5, 4};
  expect_few_fetches("resample()", resampler.on(random_volume(shape), small_shift), shape.count(),
                     "voxel", 8);
}

TEST_CASE("the warps are busy" * doctest::skip(!simulated)) { resampler.expect_busy(); }
