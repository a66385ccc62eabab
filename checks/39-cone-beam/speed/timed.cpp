#include "timer.h"

void project(const float* volume, const Scanner& scanner, float* projections);

bench::Json bench::time_program(const Job& job, const float* in, float* out) {
  return times([&] { project(in, job.scanner, out); });
}
