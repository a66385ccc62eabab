#include "harness.h"
#include "volumes.h"

using namespace harness;

struct Volume;
Volume* create_volume(int3 size);
void upload(Volume* volume, const float* voxels);
void resample(const Volume* volume, const Affine& to_source, float* result);
void destroy_volume(Volume* volume);

namespace {

double cubic(const Grid& voxels, Point point) {
  return spline([&](At at) { return voxels.at(at); }, voxels.shape, 3, point);
}

const Resampler<Volume> resampler{create_volume, upload, resample, destroy_volume, cubic};

}  // namespace

TEST_CASE("nothing is read that may be gone, or that lies past the input") {
  resampler.expect_no_hazards();
}

TEST_CASE("the volume is rotated") { resampler.expect_rotations(); }

TEST_CASE("the spline reaches past the faces") { resampler.expect_shifts(); }

TEST_CASE("a fetch does the work of eight" * doctest::skip(!simulated)) {
  resampler.expect_fetches_per_voxel(8);
}

TEST_CASE("the warps are busy" * doctest::skip(!simulated)) { resampler.expect_busy(); }

TEST_CASE("long volumes") {
  require_earlier_checks();
  resampler.expect_long_volumes();
}
