#include "timer.h"

void straighten_video(const float* frames, float* results, int width, int height, int frame_count,
                      const float2* lens_map, int lens_side);

bench::Json bench::time_program(const Job& job, const float* in, float* out) {
  const harness::Shape size = job.input;
  const auto lens = repeated_noise<float>(size_t{2} * lens_side * lens_side);
  const auto* lens_map = reinterpret_cast<const float2*>(lens.data());
  return times(
      [&] { straighten_video(in, out, size.width, size.height, size.depth, lens_map, lens_side); });
}
