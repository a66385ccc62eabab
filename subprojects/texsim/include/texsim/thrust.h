// Comes before any header of the toolkit's Thrust, and sets its own C++ back end to work on
// texsim's device memory. Algorithms then run on the host, one element after another.
#pragma once

#include <cuda_runtime.h>

#ifndef THRUST_DEVICE_SYSTEM
#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_CPP
#endif

namespace texsim {

// While one lives, the default stream's work is done and this thread may use device memory.
struct ThrustCall {
  ThrustCall();
  ThrustCall(const ThrustCall&) = delete;
  ThrustCall& operator=(const ThrustCall&) = delete;
  ~ThrustCall();
};

}  // namespace texsim

// Every algorithm passes its policy through this on the way to the back end, so a temporary here
// lives as long as the algorithm runs.
#include <thrust/detail/execution_policy.h>
#define derived_cast(...) derived_cast((::texsim::ThrustCall(), __VA_ARGS__))

#include <thrust/execution_policy.h>

#include <new>

THRUST_NAMESPACE_BEGIN
namespace cuda {

struct on_texsim : thrust::detail::device_t {
  on_texsim on(cudaStream_t stream) const {
    cudaStreamSynchronize(stream);
    return *this;
  }
};
static const on_texsim par{}, par_nosync{};

}  // namespace cuda
THRUST_NAMESPACE_END
