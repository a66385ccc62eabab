#include "order.h"

#include "cuda_check.h"

namespace harness {
namespace {

void include(Order::Steps& steps, const Order::Steps& more) {
  steps.insert(more.begin(), more.end());
}

// The default stream and the blocking streams wait for each other.
bool is_blocking(cudaStream_t stream) {
  unsigned flags = 0;
  if (stream != nullptr) CUDA_CHECK(cudaStreamGetFlags(stream, &flags));
  return (flags & cudaStreamNonBlocking) == 0;
}

// Of one end of a copy.
cudaMemoryType type_of(const void* pointer) {
  if (pointer == nullptr) return cudaMemoryTypeDevice;
  cudaPointerAttributes attributes{};
  CUDA_CHECK(cudaPointerGetAttributes(&attributes, pointer));
  return attributes.type;
}

enum class Wait { for_nothing, for_earlier_work, for_the_copy };

// As "API synchronization behavior" in NVIDIA's reference has it. The name alone does not tell.
Wait host_wait_of(const Call& copy) {
  const cudaMemoryType to = copy.name.starts_with("cudaMemcpyToSymbol") ? cudaMemoryTypeDevice
                                                                        : type_of(copy.destination);
  if (to == cudaMemoryTypeUnregistered) return Wait::for_the_copy;
  if (copy.name.ends_with("Async")) return Wait::for_nothing;
  if (to != cudaMemoryTypeDevice) return Wait::for_the_copy;
  const cudaMemoryType from = type_of(copy.source);
  return from == cudaMemoryTypeDevice         ? Wait::for_nothing
         : from == cudaMemoryTypeUnregistered ? Wait::for_earlier_work
                                              : Wait::for_the_copy;
}

}  // namespace

Order::Steps Order::ahead_in(cudaStream_t stream) {
  Steps ahead = over_;
  include(ahead, streams_[stream]);
  if (is_blocking(stream)) include(ahead, stream == nullptr ? blocking_ : streams_[nullptr]);
  return ahead;
}

Order::Steps Order::enqueue(size_t step, cudaStream_t stream) {
  const Steps ahead = ahead_in(stream);
  Steps& queued = streams_[stream] = ahead;
  queued.insert(step);
  if (is_blocking(stream)) include(blocking_, queued);
  return ahead;
}

Order::Steps Order::add(size_t step, const Call& call) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): CUDA's named streams are numbers
  cudaStream_t stream = call.stream == cudaStreamLegacy ? nullptr : call.stream;
  issued_.insert(step);
  if (call.is_work() || call.name == "cudaFreeAsync") {
    const Steps ahead = enqueue(step, stream);
    const bool may_wait = call.kind == CallKind::copy || call.kind == CallKind::memset;
    const Wait wait = may_wait ? host_wait_of(call) : Wait::for_nothing;
    if (wait == Wait::for_earlier_work) over_ = ahead;
    if (wait == Wait::for_the_copy) over_ = streams_[stream];
    return ahead;
  }
  if (call.name.starts_with("cudaEventRecord")) {
    events_[call.event] = enqueue(step, stream);
  } else if (call.name == "cudaStreamWaitEvent") {
    include(streams_[stream], events_[call.event]);
    enqueue(step, stream);
  } else if (call.name == "cudaStreamDestroy") {
    streams_.erase(stream);  // its work goes on, and a new stream may get its handle
  } else if (call.name == "cudaEventSynchronize" || call.name == "cudaEventQuery") {
    include(over_, events_[call.event]);
  } else if (call.name == "cudaStreamSynchronize" || call.name == "cudaStreamQuery") {
    over_ = ahead_in(stream);
  } else if (call.name == "cudaDeviceSynchronize" || call.kind == CallKind::release) {
    over_ = issued_;  // freeing waits for the device; destroying an object does not
  }
  over_.insert(step);
  return over_;
}

}  // namespace harness
