#include <algorithm>

#include "harness.h"

using namespace harness;

std::vector<float> refine(const std::vector<float>& scan, int3 size, size_t max_array_bytes);

namespace {

constexpr size_t plenty = std::min<uint64_t>(uint64_t{1} << 34, SIZE_MAX / 2);

struct Job {
  Shape shape;
  size_t max_array_bytes;
  std::vector<float> scan = random_values<float>(shape.count(), 0, 100);

  std::vector<float> operator()() const {
    return refine(scan, {shape.width, shape.height, shape.depth}, max_array_bytes);
  }
};

void expect_refined(const std::string& what, const Job& job) {
  const Grid voxels(job.shape, job.scan);
  expect_result(
      what, job, {job.shape.width, job.shape.height, 2 * job.shape.depth},
      [&](At at) { return sample(voxels, {}, {at.x + 0.5, at.y + 0.5, (at.z + 0.5) / 2}); },
      filter_tolerance(voxels));
}

// Thin, so that it is quick, and deeper than either of this card's limits.
Job too_deep() {
  const cudaDeviceProp limits = card();
  return {{1, 1, std::max(limits.maxTexture3D[2], limits.maxTexture3DAlt[2]) + 9}, plenty};
}

}  // namespace

// Its values are compared last, because a seam is easier to read in a small scan.
TEST_CASE("a very deep scan is accepted") {
  const Job job = too_deep();
  run(fmt::format("refine() on a {} scan", to_string(job.shape)), job);
  pass();
}

TEST_CASE("slabs join without a seam") {
  const Grid ramp({8}, std::vector<float>{0, 40, 80, 120, 160, 200, 240, 280});
  const Job job{
      {1, 1, 8}, 4 * sizeof(float), {ramp.values.numbers.begin(), ramp.values.numbers.end()}};
  expect_result(
      "refine() on a ramp of 8 one-voxel slices, in arrays of 4 slices", job, {16},
      [&](At at) { return sample(ramp, {}, {(at.x + 0.5) / 2}); }, filter_tolerance(ramp));
  // Few slabs in all, because each costs several waits on a card that others are using.
  for (const auto& [shape, slices] :
       {std::pair{Shape{5, 4, 3}, 3}, {{1, 1, 1}, 3}, {{2, 3, 9}, 5}, {shapes_3d().back(), 100}}) {
    expect_refined(
        fmt::format("refine() on a {} scan, in arrays of {} slices", to_string(shape), slices),
        {shape, slices * shape.width * shape.height * sizeof(float)});
  }
}

TEST_CASE("the arrays are within their allowance, are read as textures, and are released") {
  const Job job{{5, 3, 7}, 400};
  for (const ArrayObject& object : array_objects_of("refine()", job)) {
    if (object.array.bytes() <= job.max_array_bytes) continue;
    fail("array-too-large",
         fmt::format("refine() on a {} scan makes an array of {} bytes, and was allowed {}.",
                     to_string(job.shape), object.array.bytes(), job.max_array_bytes));
  }
  expect_texture_use("refine()", job.scan, [&](const auto& input) {
    return Job{job.shape, job.max_array_bytes, input}();
  });
  expect_no_leaks("refine()", job);
}

TEST_CASE("deep and wide scans have no seam either") {
  require_earlier_checks();
  for (const Job& job : {Job{{1, 1, past_16_bits}, plenty}, Job{{1, 1, 35}, 3 * sizeof(float)},
                         Job{{8192, 1, 2}, plenty}, Job{{1, 8192, 2}, plenty}})
    expect_refined(fmt::format("refine() on a {} scan, in arrays of {} bytes", to_string(job.shape),
                               job.max_array_bytes),
                   job);
}
