// What the wrappers of the runtime and of the driver share: each kind of call, on its way to the
// interceptors. `real` makes the call.
#pragma once

#include "calls.h"

namespace harness::wrap {

using Stream = cudaStream_t;

inline cudaError_t watch(CallKind kind, const char* name, const Proceed& real,
                         Stream stream = nullptr, cudaEvent_t event = nullptr) {
  Call call{.kind = kind, .name = name, .stream = stream, .event = event};
  return Interceptor::dispatch(call, real);
}

// `result` says what was allocated, and is asked only after success.
inline cudaError_t allocate(const char* name, const Proceed& real,
                            const std::function<Memory()>& result, Stream stream = nullptr) {
  Call call{.kind = CallKind::allocate, .name = name, .stream = stream};
  return Interceptor::dispatch(call, [&] {
    const cudaError_t status = real();
    if (status == cudaSuccess) call.memory = result();
    return status;
  });
}

inline cudaError_t release(const char* name, const Proceed& real, Memory memory,
                           Stream stream = nullptr) {
  Call call{.kind = CallKind::release, .name = name, .stream = stream, .memory = memory};
  return Interceptor::dispatch(call, real);
}

inline cudaError_t copy(const char* name, const Proceed& real, const void* destination,
                        const void* source, Stream stream = nullptr) {
  Call call{.kind = CallKind::copy, .name = name, .stream = stream};
  call.destination = destination;
  call.source = source;
  return Interceptor::dispatch(call, real);
}

inline cudaError_t set_bytes(const char* name, const Proceed& real, const void* destination,
                             Stream stream = nullptr) {
  Call call{.kind = CallKind::memset, .name = name, .stream = stream, .destination = destination};
  return Interceptor::dispatch(call, real);
}

inline cudaError_t destroy(const char* name, const Proceed& real, unsigned long long handle,
                           bool is_surface) {
  Call call{.kind = CallKind::destroy, .name = name, .handle = handle, .is_surface = is_surface};
  return Interceptor::dispatch(call, real);
}

}  // namespace harness::wrap
