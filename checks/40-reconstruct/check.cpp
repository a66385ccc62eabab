#include "cone_beam.h"
#include "harness.h"
#include "on_device.h"

using namespace harness;

void back_project(const float* projections, const Scanner& scanner, float* volume);
double adjoint_ratio(const std::vector<float>& x, const std::vector<float>& y,
                     const Scanner& scanner);

namespace {

Values smeared(const std::vector<float>& pixels, const Scanner& scanner) {
  const OnDevice<float> projections(pixels);
  return written_by(scanner.voxels(),
                    [&](float* out) { back_project(projections.data(), scanner, out); });
}

void expect_smeared(const Scanner& scanner) {
  const auto pixels = random_values<float>(scanner.pixels(), 1, 9);
  const Grid projections(projections_of(scanner), pixels);
  const Grid weights(volume_of(scanner), [&](At at) {
    return back_projection(interpolated(projections), scanner, at).second;
  });
  expect_result(
      fmt::format("back_project() of {}x{} pixels into {} voxels, with views = {}", scanner.columns,
                  scanner.rows, to_string(weights.shape), scanner.views),
      [&] { return smeared(pixels, scanner); }, weights.shape,
      [&](At at) { return back_projection(interpolated(projections), scanner, at).first; },
      weights.range()[1] * filter_tolerance(projections, 0));
}

}  // namespace

TEST_CASE("a distant source smears one view straight back") {
  expect_smeared({5, 3, 7, 5, 1, 1, 1, 5000, 5});
}

TEST_CASE("a near source magnifies, and weighs what is nearer more") {
  expect_smeared({5, 7, 11, 13, 1, 2, 3, 14, 10});
}

TEST_CASE("the views add up, and beyond the detector there is 0") {
  expect_smeared({5, 3, 9, 7, 4, 1, 1.25f, 20, 10});
  expect_smeared({19, 5, 12, 3, 7, 0.5f, 1, 30, 12});
}

TEST_CASE("the dot-product test compares the two directions") {
  // With one ray for every three voxels the two are far from adjoint, so 1 is not the answer.
  for (const Scanner& scanner :
       {Scanner{8, 6, 16, 14, 5, 1, 1.25f, 30, 15}, Scanner{6, 6, 1, 1, 4, 1, 12, 30, 15}}) {
    const std::vector<float> x(scanner.voxels(), 2),
        y = random_values<float>(scanner.pixels(), 1, 9);
    const Grid volume(volume_of(scanner), x), projections(projections_of(scanner), y);
    double forwards = 0, backwards = 0;
    for (size_t i = 0; i < y.size(); ++i)
      forwards +=
          y[i] * line_integral(interpolated(volume), scanner, projections.shape.position(i));
    for (size_t i = 0; i < x.size(); ++i)
      backwards +=
          x[i] *
          back_projection(interpolated(projections), scanner, volume.shape.position(i)).first;
    const double ratio = forwards / backwards;
    expect_result(
        "adjoint_ratio()", [&] { return adjoint_ratio(x, y, scanner); }, {1},
        [&](At) { return ratio; }, 0.04 * ratio);
  }
}

TEST_CASE("it reads a texture at any size, and releases all") {
  require_earlier_checks();
  const auto pixels = random_values<float>(5 * 4 * 3, 1, 9);
  const auto smearing = [](const auto& input) {
    return smeared(input, {4, 3, 5, 4, 3, 1, 1.25f, 20, 10});
  };
  expect_texture_use("back_project()", pixels, smearing);
  expect_no_leaks("back_project()", pixels, smearing);
  expect_smeared({2, 1, 3, 2, 1024, 1, 1, 20, 10});
  expect_smeared({1, 1024, 2, 1024, 2, 1, 1.25f, 2000, 1000});
  expect_smeared({131, 1, 1024, 1, 1, 1, 0.25f, 400, 200});
}
