#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "harness.h"
#include "volumes.h"

using namespace harness;

struct Volume;
Volume* create_volume(int3 size);
void upload(Volume* volume, const float* voxels);
void resample(const Volume* volume, const Affine& to_source, float* result);
void destroy_volume(Volume* volume);

namespace {

double trilinear(const Grid& voxels, Point point) { return sample(voxels, zero_outside, point); }

const Resampler<Volume> resampler{create_volume, upload, resample, destroy_volume, trilinear};

}  // namespace

TEST_CASE("nothing is read that may be gone, or that lies past the input") {
  resampler.expect_no_hazards();
}

TEST_CASE("the volume is rotated") { resampler.expect_rotations(); }

TEST_CASE("the texture unit does the blending" * doctest::skip(!simulated)) {
  resampler.expect_fetches_per_voxel(1);
}

// Counted from the fetches and not from the launch, as a kernel may place its threads as it likes.
TEST_CASE("the threads of a block share what they read" * doctest::skip(!simulated)) {
  const Shape shape{256, 8, 4};
  const auto fetches = fetches_of("resample()", resampler.on(random_volume(shape), small_shift));
  const bool normalized = std::ranges::max(fetches, {}, &Fetch::x).x < 2;
  const Shape scale = normalized ? shape : Shape{};
  std::unordered_set<uint64_t> reads;  // a block and a voxel, in 16 bits for each number
  for (const Fetch& fetch : fetches) {
    for (int corner = 0; corner < 8; ++corner) {
      uint64_t key = fetch.block;
      int axis = 0;
      for (const float place :
           {fetch.x * scale.width, fetch.y * scale.height, fetch.z * scale.depth}) {
        key = key << 16 | (std::lround(place) + (corner >> axis++ & 1)) % 65536;
      }
      reads.insert(key);
    }
  }
  const double each = static_cast<double>(reads.size()) / fetches.size();
  if (each <= 3) return pass();
  fail("little-sharing",
       fmt::format(
           "resample() is right, but a block reads {:g} voxels of the source for each that it "
           "writes.\nThe limit is 3: its threads could share more of what they read.",
           std::ceil(each * 100) / 100),
       {{"values", "right"}});
}

TEST_CASE("the warps are busy" * doctest::skip(!simulated)) { resampler.expect_busy(); }

TEST_CASE("shifts past each face, and long volumes") {
  require_earlier_checks();
  resampler.expect_shifts();
  resampler.expect_long_volumes();
}
