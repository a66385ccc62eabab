#include <algorithm>

#include "counts.h"
#include "harness.h"
#include "on_device.h"
#include "resampling.h"

using namespace harness;

void straighten_video(const float* frames, float* results, int width, int height, int frame_count,
                      const float2* lens_map, int lens_side);

namespace {

struct Video {
  Shape shape;  // its depth counts the frames
  int lens_side = 3;
  std::vector<float> frames = random_values<float>(shape.count(), 0, 1);
  std::vector<float> lens_map = random_values<float>(2 * lens_side * lens_side, 0.5f, 1.5f);

  Values operator()() const {
    const OnDevice<float> source(frames), lens(lens_map);
    return written_by(shape.count(), [&](float* results) {
      straighten_video(source.data(), results, shape.width, shape.height, shape.depth,
                       reinterpret_cast<const float2*>(lens.data()), lens_side);
    });
  }
};

std::string counted(double count, const char* one, const char* many) {
  return fmt::format("{:.3g} {}", count, count == 1 ? one : many);
}

void expect_straightened(const Video& video) {
  const Grid frames(video.shape, video.frames);
  const Grid lens({video.lens_side, video.lens_side, 1, 2}, video.lens_map);
  const auto shift = [&](Point point, int channel) { return sample(lens, {}, point, channel); };
  expect_result(
      fmt::format("straighten_video() on a {}-frame video of {}x{}", video.shape.depth,
                  video.shape.width, video.shape.height),
      video, video.shape,
      [&](At at) {
        return sample(frames, {}, through_lens(shift, video.lens_side, video.shape, at));
      },
      filter_tolerance(frames) + 2 * filter_tolerance(lens));
}

}  // namespace

TEST_CASE("nothing is read that may be gone, or that lies past the input") {
  Video video{{6, 4, 3}};
  expect_safe_lifetimes("straighten_video()", video);
  expect_no_stream_races("straighten_video()", video);
  expect_no_reads_past_end("straighten_video()", std::vector(video.frames),
                           [&](const auto& frames) {
                             video.frames = frames;
                             return video;
                           });
}

TEST_CASE("every frame is straightened") {
  for (const Video& video :
       {Video{{7, 5, 3}}, Video{{1, 1, 2}, 1}, Video{{37, 18, 4}, 5}, Video{{9, 20, 1}, 4}})
    expect_straightened(video);
  for (const float shift : {-2.5f, -1000.0f, 1000.0f}) {
    Video video{{7, 5, 2}};
    for (float& value : video.lens_map) value += shift;
    expect_straightened(video);
  }
}

TEST_CASE("the frames are read through a texture, and all is released") {
  const Video video{{6, 4, 2}};
  expect_texture_use("straighten_video()", video.frames, [&](const auto& input) {
    return Video{video.shape, video.lens_side, input, video.lens_map}();
  });
  expect_no_leaks("straighten_video()", video);
}

TEST_CASE("a further frame costs one copy, and no set-up") {
  const auto few = calls_of("straighten_video() on 4 frames", Video{{6, 4, 4}});
  const auto many = calls_of("straighten_video() on 12 frames", Video{{6, 4, 12}});
  const auto per_frame = [&](CallKind kind) {
    const auto in = [&](const auto& calls) { return std::ranges::count(calls, kind, &Call::kind); };
    return (in(many)-in(few)) / 8.0;
  };
  std::string excess;
  Fields fields{{"values", "right"}};
  const auto allow = [&](CallKind kind, double most, const char* key, const char* one,
                         const char* several) {
    if (per_frame(kind) <= most) return;
    fields.emplace(key, fmt::format("{:.3g}", per_frame(kind)));
    excess += fmt::format("\n  {} for every frame", counted(per_frame(kind), one, several));
  };
  allow(CallKind::allocate, 0, "allocations", "allocation", "allocations");
  allow(CallKind::create, 0, "objects", "texture object", "texture objects");
  allow(CallKind::copy, 1, "copies", "copy", "copies");
  allow(CallKind::memset, 0, "memsets", "memset", "memsets");
  // A kernel may take the copy's place.
  allow(CallKind::launch, std::max(1.0, 2 - per_frame(CallKind::copy)), "launches", "launch",
        "launches");
  if (excess.empty()) return pass();
  fail("cost-per-frame",
       "straighten_video() is right, but it makes" + excess +
           ".\nA further frame should cost one copy and one launch.",
       fields);
}

TEST_CASE("the warps are busy" * doctest::skip(!simulated)) {
  show_counts("8 frames of 32x16", Video{{32, 16, 8}});
  expect_busy_warps("straighten_video()", Video{{64, 32, 1}});
}

TEST_CASE("a long video, large frames and a fine lens map") {
  require_earlier_checks();
  for (const Video& video : {Video{{2, 1, 2048}}, Video{{8192, 1, 2}, 67}, Video{{1, 8192, 1}}})
    expect_straightened(video);
}
