// The rule about streams and host threads.
#include <unistd.h>

#include <mutex>
#include <thread>

#include "../fixtures.cuh"
#include "scenario.h"

// Some macros must stay on one line, which is where their finding is.
// clang-format off

static __global__ void set(float* to, float value) { *to = value; }
static __global__ void copy(float* to, const float* from) { *to = *from; }
static __global__ void count(float* total) { atomicAdd(total, 1); }
static __global__ void fetch(float* to, cudaTextureObject_t texture, float x) { *to = tex1D<float>(texture, x); }

static cudaStream_t new_stream(unsigned flags = cudaStreamNonBlocking) {
  cudaStream_t stream = nullptr;
  cudaStreamCreateWithFlags(&stream, flags);
  return stream;
}

#define RACES(...) FINDS("stream-race", __VA_ARGS__, cudaDeviceSynchronize())

CASE(two_streams) {
  float* p = upload(tens(4));
  cudaStream_t a = new_stream(), b = new_stream();
  RACES(set<<<1, 1, 0, a>>>(p, 1), set<<<1, 1, 0, b>>>(p, 2));
  RACES(set<<<1, 1, 0, a>>>(p, 1), copy<<<1, 1, 0, b>>>(p + 1, p));
  RACES(copy<<<1, 1, 0, a>>>(p + 1, p), cudaMemset(p, 0, 4));
  RACES(cudaMemcpy(p, p + 1, 4, cudaMemcpyDeviceToDevice), set<<<1, 1, 0, a>>>(p, 1));
  // The first has run by the time that the host waits for it, and still nothing ordered the two.
  RACES(set<<<1, 1, 0, a>>>(p, 1), set<<<1, 1, 0, b>>>(p, 2), cudaStreamSynchronize(a));
  RACES(set<<<1, 1, 0, a>>>(p, 1), cudaStreamSynchronize(b), set<<<1, 1, 0, b>>>(p, 2));
}

CASE(streams_in_order_or_apart) {
  float* p = upload(tens(4));
  cudaStream_t a = new_stream(), b = new_stream(), blocking = new_stream(0);
  cudaEvent_t event = nullptr;
  cudaEventCreate(&event);
  for (cudaStream_t stream : {a, b}) count<<<1, 1, 0, stream>>>(p + 3);
  copy<<<1, 1, 0, a>>>(p, p + 2);
  copy<<<1, 1, 0, b>>>(p + 1, p + 2);
  cudaEventRecordWithFlags(event, a, cudaEventRecordDefault);
  cudaStreamWaitEvent(b, event);
  set<<<1, 1, 0, b>>>(p, 2);
  cudaStreamSynchronize(b);
  set<<<1, 1, 0, blocking>>>(p, 3);
  cudaMemset(p, 0, 16);
  set<<<1, 1, 0, blocking>>>(p, 4);
  EXPECT(download(p, 1)[0] == 4);
}

CASE(a_long_queue_hides_nothing) {
  float* p = upload(tens(2));
  cudaStream_t a = new_stream(), b = new_stream();
  set<<<1, 1, 0, a>>>(p, 1);
  for (int i = 0; i < 1000; ++i) set<<<1, 1, 0, a>>>(p + 1, 1);
  RACES(set<<<1, 1, 0, b>>>(p, 2));
}

static __constant__ float setting;
static __global__ void read_setting(float* out) { *out = setting; }

CASE(one_variable_for_two_streams) {
  float* out = upload(tens(2));
  cudaStream_t streams[] = {new_stream(0), new_stream(0)};
  for (int i = 0; i < 2; ++i) {
    const float value = i;
    cudaMemcpyToSymbolAsync(setting, &value, 4, 0, cudaMemcpyHostToDevice, streams[i]);
    read_setting<<<1, 1, 0, streams[i]>>>(out + i);
  }
  cudaStreamSynchronize(streams[0]);
  EXPECT(download(out, 2) == std::vector<float>{1, 1});
  EXPECT(take_findings("the device variable setting") > 0);
}

CASE(an_upload_beside_a_fetch) {
  float* out = upload(tens(1));
  cudaArray_t array = array_of_tens({4, 0, 0});
  const auto texture = texture_of(over(array));
  cudaStream_t stream = new_stream();
  const float texel = 7;
  cudaMemcpy2DToArrayAsync(array, 4, 0, &texel, 4, 4, 1, cudaMemcpyDefault, stream);
  fetch<<<1, 1>>>(out, texture, 0.5F);
  RACES(fetch<<<1, 1>>>(out, texture, 1.5F));
  fetch<<<1, 1>>>(out, texture, 1.5F);
  RACES(cudaMemcpy2DToArrayAsync(array, 4, 0, &texel, 4, 4, 1, cudaMemcpyDefault, stream));
}

CASE(the_host_under_queued_work) {
  float* p = upload(tens(2));
  float* pinned = nullptr;
  float* managed = nullptr;
  cudaMallocHost(&pinned, 8);
  cudaMallocManaged(&managed, 8);
  cudaStream_t stream = new_stream();
  cudaMemcpyAsync(p, pinned, 4, cudaMemcpyDefault, stream);
  pinned[1] = pinned[0];
  RACES(pinned[0] = 1);
  set<<<1, 1>>>(managed, 7);
  RACES(pinned[0] = managed[0]);
  set<<<1, 1, 0, stream>>>(managed, 8);
  cudaLaunchHostFunc(stream, [](void* value) { *static_cast<float*>(value) += 1; }, managed);
  cudaStreamSynchronize(stream);
  EXPECT(managed[0] == 9);
}

// The first thread is over before the second starts its work, and nothing tells the second so.
static void one_after_the_other(float* p, bool with_a_lock) {
  std::mutex mutex;
  int ends[2];
  EXPECT(pipe(ends) == 0);
  const auto work = [&] {
    if (with_a_lock) mutex.lock();
    set<<<1, 1, 0, cudaStreamPerThread>>>(p, 1);
    cudaStreamSynchronize(cudaStreamPerThread);
    if (with_a_lock) mutex.unlock();
  };
  char byte = 0;
  std::thread second([&] { if (read(ends[0], &byte, 1) == 1) work(); });
  std::thread first([&] { work(); if (write(ends[1], "x", 1) != 1) std::abort(); });
  first.join();
  second.join();
  for (const int end : ends) close(end);
  set<<<1, 1>>>(p, 2);
  cudaDeviceSynchronize();
}

CASE(two_host_threads) {
  float* p = upload(tens(1));
  one_after_the_other(p, true);
  EXPECT(take_findings("[stream-race]") == 0);
  one_after_the_other(p, false);
  EXPECT(take_findings("[stream-race]") == 1);
}
