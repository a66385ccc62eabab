// Checks for functions that resample a volume.
#pragma once

#include <fmt/format.h>

#include <algorithm>

#include "counts.h"
#include "hazards.h"
#include "inputs.h"
#include "objects.h"
#include "on_device.h"
#include "provenance.h"
#include "resampling.h"

namespace harness {

// A quarter of a voxel along each axis, so that every place has all its neighbours in use.
inline constexpr Affine small_shift{{{1, 0, 0, 0.25f}, {0, 1, 0, 0.25f}, {0, 0, 1, 0.25f}}};

inline Grid random_volume(Shape shape) {
  return {shape, random_values<float>(shape.count(), 0, 1)};
}

template <class Volume>
struct Resampler {
  Volume* (*create)(int3);
  void (*upload)(Volume*, const float*);
  void (*resample)(const Volume*, const Affine&, float*);
  void (*destroy)(Volume*);
  double (*interpolate)(const Grid&, Point);  // the reference

  // Uploads other voxels first, so that a volume which keeps its first upload shows.
  Work on(Shape shape, const std::vector<float>& voxels, const Affine& to_source) const {
    return [=, *this] {
      std::vector<float> reversed = voxels;
      std::reverse(reversed.data(), reversed.data() + shape.count());
      const OnDevice<float> earlier(reversed), source(voxels);
      return written_by(shape.count(), [&](float* result) {
        Volume* volume = create({shape.width, shape.height, shape.depth});
        upload(volume, earlier.data());
        upload(volume, source.data());
        resample(volume, to_source, result);
        destroy(volume);
      });
    };
  }

  Work on(const Grid& voxels, const Affine& to_source) const {
    const std::vector<double>& numbers = voxels.values.numbers;
    return on(voxels.shape, {numbers.begin(), numbers.end()}, to_source);
  }

  void expect_no_hazards() const {
    const Shape shape{5, 3, 3};
    const auto voxels = random_values<float>(shape.count(), 0.5f, 1);
    const auto work_on = [&](const auto& input) { return on(shape, input, small_shift); };
    expect_safe_lifetimes("The volume", work_on(voxels));
    expect_no_reads_past_end(fmt::format("upload() of a {} volume", to_string(shape)), voxels,
                             work_on);
  }

  void expect_resampled(const std::string& how, const Grid& voxels, const Affine& to_source) const {
    const Shape shape = voxels.shape;
    const int longest = std::max({shape.width, shape.height, shape.depth});
    expect_result(
        fmt::format("resample() on a {} volume, {}", to_string(shape), how), on(voxels, to_source),
        shape, [&](At at) { return interpolate(voxels, mapped(to_source, at)); },
        3.0 / 256 + coordinate_tolerance(voxels, longest, 0));
  }

  void expect_rotations() const {
    for (const Shape shape : {Shape{6, 5, 4}, Shape{1, 1, 1}, Shape{19, 6, 11}, Shape{5, 18, 3}}) {
      const Grid voxels = random_volume(shape);
      const float3 axis{1, static_cast<float>(random_real(-2, 2)), 2};
      const Affine to_source =
          rotation({shape.width, shape.height, shape.depth}, axis, random_real(0.4, 1.2));
      expect_resampled("turned", voxels, to_source);
    }
    const auto voxels = random_values<float>(4 * 3 * 2, 0, 1);
    const auto call = [&](const auto& input) { return on({4, 3, 2}, input, small_shift)(); };
    expect_texture_use("resample()", voxels, call);
    expect_no_leaks("The volume", voxels, call);
  }

  // Bright voxels, so that a faint tail past a face is above the tolerance.
  void expect_shifts() const {
    const Shape shape{5, 4, 3};
    const Grid voxels(shape, random_values<float>(shape.count(), 0.9f, 1));
    for (int axis = 0; axis < 3; ++axis) {
      for (const float shift : {-1.05f, 1.05f, -0.9f, 0.9f, -65'536.0f, 65'536.0f}) {
        Affine to_source{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
        to_source.rows[axis][3] = shift;
        expect_resampled(fmt::format("shifted by {} in {}", shift, "xyz"[axis]), voxels, to_source);
      }
    }
  }

  // One corner is magnified, so that a spare thread's fetch falls within the volume and is made.
  void expect_fetches_per_voxel(int most) const {
    const Affine magnified{{{0.5f, 0, 0, 0.25f}, {0, 0.5f, 0, 0.25f}, {0, 0, 0.5f, 0.25f}}};
    for (const Shape shape : {Shape{6, 5, 4}, Shape{7, 4, 3}})
      expect_few_fetches("resample()", on(random_volume(shape), magnified), shape.count(), "voxel",
                         most);
  }

  void expect_long_volumes() const {
    const cudaDeviceProp limits = card();
    const int* most = limits.maxTexture3D;
    for (const Shape shape : {Shape{most[0], 1, 1}, Shape{1, most[1], 1}, Shape{1, 1, most[2]}})
      expect_resampled("shifted a little", random_volume(shape), small_shift);
  }

  void expect_busy() const {
    show_counts("two uploads and one turn of a 16x12x8 volume",
                on(random_volume({16, 12, 8}), rotation({16, 12, 8}, {1, 2, 3}, 0.5)));
    expect_busy_warps("resample()", on(random_volume({32, 8, 8}), small_shift));
  }
};

}  // namespace harness
