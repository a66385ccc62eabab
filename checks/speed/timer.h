// What the timer and a chapter's speed/timed.cpp offer each other.
#pragma once

#include <algorithm>
#include <functional>

#include "job.h"
#include "on_device.h"

namespace bench {

using Action = std::function<void()>;

// The chapter defines this. It calls the program's functions within times().
Json time_program(const Job& job, const float* in, float* out);

// "call_ms" is the time of `whole`, and "kernel_ms" that of the kernels of `without_upload`.
Json times(const Action& whole, const Action& without_upload);
inline Json times(const Action& call) { return times(call, call); }

// The data that every input is made of, as `in` has it.
template <class T>
harness::OnDevice<T> repeated_noise(size_t count) {
  const size_t period = std::min(count, noise_count);
  const harness::OnDevice<T> once({noise().begin(), noise().begin() + period});
  harness::OnDevice<T> values(count);
  for (size_t at = 0; at < count; at += period) {
    CUDA_CHECK(cudaMemcpy(values.data() + at, once.data(), std::min(period, count - at) * sizeof(T),
                          cudaMemcpyDeviceToDevice));
  }
  return values;
}

}  // namespace bench
