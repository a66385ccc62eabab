#include "timer.h"

void back_project(const float* projections, const Scanner& scanner, float* volume);

bench::Json bench::time_program(const Job& job, const float* in, float* out) {
  return times([&] { back_project(in, job.scanner, out); });
}
