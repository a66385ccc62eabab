#include "timer.h"

void rotate_image(const float* image, float* result, int width, int height, float radians);

bench::Json bench::time_program(const Job& job, const float* in, float* out) {
  return times([&] { rotate_image(in, out, job.input.width, job.input.height, job.radians); });
}
