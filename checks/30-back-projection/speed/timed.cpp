#include <cuda_fp16.h>

#include "timer.h"

void back_project_floats(const float* sinograms, float* slices, int side, int angles, int count);
void back_project_halves(const __half* sinograms, float* slices, int side, int angles, int count);

bench::Json bench::time_program(const Job& job, const float* in, float* out) {
  const int side = job.input.width, angles = job.input.height, count = job.input.depth;
  if (!job.half) return times([&] { back_project_floats(in, out, side, angles, count); });
  const auto halves = repeated_noise<__half>(job.input.count());
  return times([&] { back_project_halves(halves.data(), out, side, angles, count); });
}
