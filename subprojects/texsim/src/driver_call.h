// The frame round every call of the driver API, whose work the runtime's calls then do.
#pragma once

#include <cuda.h>

#include "device.h"

namespace texsim {

// What the calling thread has to do with the driver.
struct DriverThread {
  const char* call = nullptr;   // The driver's, while one is under way.
  CUcontext context = nullptr;  // Any runtime call sets one.
};
inline thread_local DriverThread driver_thread;
inline std::atomic<bool> driver_is_started = false;

// All contexts share the one device's memory and objects, so they differ only in their address.
CUcontext primary_context();

CUresult as_result(cudaError_t error);

enum class Needs { nothing, start, context };
CUresult run_driver_call(const char* name, Needs needs, const std::function<void()>& body);

inline CUresult driver_call(const std::function<void()>& body, Needs needs = Needs::context,
                            const char* name = __builtin_FUNCTION()) {
  return run_driver_call(name, needs, body);
}

// For a call inside a driver call.
inline void pass_on(cudaError_t status) {
  if (status != cudaSuccess) fail(status);
}

inline void pass_on(CUresult status) { pass_on(static_cast<cudaError_t>(status)); }

inline void* as_pointer(CUdeviceptr address) {
  return reinterpret_cast<void*>(address);  // NOLINT(performance-no-int-to-ptr)
}
inline cudaArray_t as_array(CUarray array) { return reinterpret_cast<cudaArray_t>(array); }

}  // namespace texsim
