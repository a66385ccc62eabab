// The runtime calls on streams and events.
#include "streams.h"

#include "device.h"

namespace texsim {

CUstream_st& stream_of(cudaStream_t handle) {
  // NOLINTBEGIN(performance-no-int-to-ptr): CUDA's two named streams are numbers
  if (!handle || handle == cudaStreamLegacy) return device().legacy_stream;
  static thread_local const uint64_t this_thread = CUstream_st::made++;
  if (handle == cudaStreamPerThread) return device().per_thread_streams[this_thread];
  // NOLINTEND(performance-no-int-to-ptr)
  return look_up(device().streams, handle, "stream");
}

namespace {

CUevent_st& event_of(cudaEvent_t handle) { return look_up(device().events, handle, "event"); }

template <class T>
cudaError_t create(Handles<T>& handles, T** result, unsigned flags, unsigned known_flags) {
  return api([&] {
    TEXSIM_GIVEN(result, "the pointer for the handle");
    TEXSIM_REQUIRE((flags & ~known_flags) == 0, unknown_value, "the flags are %#x", flags);
    *result = handles.add(std::make_shared<T>());
    (*result)->flags = flags;
  });
}

}  // namespace
}  // namespace texsim

using namespace texsim;

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return create(device().streams, stream, flags, cudaStreamNonBlocking);
}
cudaError_t cudaStreamCreate(cudaStream_t* stream) { return cudaStreamCreateWithFlags(stream, 0); }
cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int) {
  return cudaStreamCreateWithFlags(stream, flags);
}
cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  return api([&] { give(flags, stream_of(stream).flags); });
}
cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return api([&] { device().streams.remove(&look_up(device().streams, stream, "stream")); });
}

cudaError_t cudaStreamSynchronize(cudaStream_t handle) {
  return api([&] {
    const CUstream_st& stream = stream_of(handle);
    finish(&stream == &device().legacy_stream ? enqueue(handle) : std::shared_ptr(stream.last));
  });
}

cudaError_t cudaDeviceSynchronize() {
  return api([] { finish_all(); });
}

// Nothing runs in the background, so a program that polls would wait for ever.
cudaError_t cudaStreamQuery(cudaStream_t stream) { return cudaStreamSynchronize(stream); }
cudaError_t cudaEventQuery(cudaEvent_t event) { return cudaEventSynchronize(event); }

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned) {
  return api([&] {
    const auto record = event_of(event).record;
    if (!record) return;
    const auto wait = enqueue(stream);
    wait->after.push_back(record);
    wait->clock.add(record->clock);
    if (wait->blocks_default_stream) device().blocking_work.add(record->clock);
  });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  return api([&] {
    TEXSIM_GIVEN(function, "the function");
    enqueue(stream, "host function", [=] { function(data); });
  });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data,
                                  unsigned) {
  return api([&] {
    TEXSIM_GIVEN(callback, "the function");
    enqueue(stream, "host function", [=] { callback(stream, cudaSuccess, data); });
  });
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return create(device().events, event, flags, cudaEventBlockingSync | cudaEventDisableTiming);
}
cudaError_t cudaEventCreate(cudaEvent_t* event) { return cudaEventCreateWithFlags(event, 0); }
cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return api([&] { device().events.remove(&event_of(event)); });
}
cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return api([&] { finish(event_of(event).record); });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return cudaEventRecordWithFlags(event, stream, cudaEventRecordDefault);
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t handle, cudaStream_t stream, unsigned flags) {
  return api([&] {
    CUevent_st& event = event_of(handle);
    TEXSIM_REQUIRE(flags <= cudaEventRecordExternal, unknown_value, "the flags are %#x", flags);
    TEXSIM_REQUIRE(flags == cudaEventRecordDefault, not_capturing,
                   "it has cudaEventRecordExternal");
    event.record = enqueue(stream);
  });
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start_handle,
                                 cudaEvent_t stop_handle) {
  return api([&] {
    const CUevent_st& start = event_of(start_handle);
    const CUevent_st& stop = event_of(stop_handle);
    TEXSIM_REQUIRE(start.record && stop.record, untimed_event, "the %s event was never recorded",
                   start.record ? "second" : "first");
    TEXSIM_REQUIRE(((start.flags | stop.flags) & cudaEventDisableTiming) == 0, untimed_event,
                   "an event has cudaEventDisableTiming");
    TEXSIM_REQUIRE(start.record->done && stop.record->done, unfinished_event,
                   "the %s event may not have happened yet",
                   start.record->done ? "second" : "first");
    give(milliseconds,
         std::chrono::duration<float, std::milli>(stop.record->done_at - start.record->done_at)
             .count());
  });
}
