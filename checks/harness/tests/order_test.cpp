#include "order.h"

#include <doctest/doctest.h>

#include "cuda_check.h"

using namespace harness;

namespace {

// Tells an Order of calls that are never made. Only the streams and the memory are real.
class Program {
 public:
  Program() {
    for (cudaStream_t* stream : {&blocking, &also_blocking}) CUDA_CHECK(cudaStreamCreate(stream));
    for (cudaStream_t* stream : {&free, &also_free}) {
      CUDA_CHECK(cudaStreamCreateWithFlags(stream, cudaStreamNonBlocking));
    }
    CUDA_CHECK(cudaEventCreate(&event));
    CUDA_CHECK(cudaMalloc(&device, 4));
    CUDA_CHECK(cudaMallocHost(&pinned, 4));
  }
  ~Program() {
    for (cudaStream_t stream : {blocking, also_blocking, free, also_free})
      cudaStreamDestroy(stream);
    cudaEventDestroy(event);
    cudaFree(device);
    cudaFreeHost(pinned);
  }
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

 protected:
  size_t add(const Call& call) {
    follows_.push_back(order_.add(follows_.size(), call));
    return follows_.size() - 1;
  }
  size_t launch(cudaStream_t stream) { return add({CallKind::launch, "a kernel launch", stream}); }
  void call(const char* name, cudaStream_t stream = nullptr) {
    add({.kind = CallKind::order, .name = name, .stream = stream, .event = event});
  }
  size_t copy(const char* name, const void* to, const void* from) {
    return add({.kind = CallKind::copy, .name = name, .destination = to, .source = from});
  }

  // Whether a launch into this stream would now have to wait for the step.
  bool holds_up(size_t step, cudaStream_t stream) const {
    Order trial = order_;
    return trial.add(follows_.size(), {CallKind::launch, "a kernel launch", stream}).contains(step);
  }
  // No stream is tied to this one, so it waits for a step only if the host did.
  bool is_over(size_t step) const { return holds_up(step, also_free); }

  cudaStream_t blocking{}, also_blocking{}, free{}, also_free{};
  cudaEvent_t event{};
  void *device{}, *pinned{};
  int pageable = 0;

 private:
  Order order_;
  std::vector<Order::Steps> follows_;
};

}  // namespace

TEST_CASE_FIXTURE(Program, "the default stream holds up blocking streams, and no others") {
  const size_t step = launch(nullptr);
  CHECK(holds_up(step, nullptr));
  CHECK(holds_up(step, cudaStreamLegacy));  // NOLINT(performance-no-int-to-ptr)
  CHECK(holds_up(step, blocking));
  CHECK_FALSE(holds_up(step, free));
}

TEST_CASE_FIXTURE(Program, "a blocking stream holds up another only through the default stream") {
  const size_t step = launch(blocking);
  CHECK(holds_up(step, nullptr));
  CHECK_FALSE(holds_up(step, also_blocking));
  launch(nullptr);
  CHECK(holds_up(step, also_blocking));
}

TEST_CASE_FIXTURE(Program, "a non-blocking stream holds up itself alone") {
  const size_t step = launch(free);
  CHECK(holds_up(step, free));
  CHECK_FALSE(holds_up(step, nullptr));
  CHECK_FALSE(holds_up(step, blocking));
}

TEST_CASE_FIXTURE(Program, "an event stands for the work before its record") {
  const size_t before = launch(free);
  call("cudaEventRecord", free);
  const size_t after = launch(free);
  call("cudaStreamWaitEvent", blocking);
  CHECK(holds_up(before, blocking));
  CHECK_FALSE(holds_up(after, blocking));
  CHECK_FALSE(is_over(before));
  call("cudaEventSynchronize");
  CHECK(is_over(before));
  CHECK_FALSE(is_over(after));
}

TEST_CASE_FIXTURE(Program, "a wait that comes before the record waits for nothing") {
  const size_t step = launch(free);
  call("cudaStreamWaitEvent", blocking);
  call("cudaEventRecord", free);
  CHECK_FALSE(holds_up(step, blocking));
}

TEST_CASE_FIXTURE(Program, "the host waits for one stream, or for the device") {
  const size_t one = launch(blocking), other = launch(free);
  call("cudaStreamSynchronize", blocking);
  CHECK(is_over(one));
  CHECK_FALSE(is_over(other));
  call("cudaDeviceSynchronize");
  CHECK(is_over(other));
}

TEST_CASE_FIXTURE(Program, "freeing waits for the device, and destroying does not") {
  const size_t step = launch(free);
  add({CallKind::destroy, "cudaDestroyTextureObject"});
  add({CallKind::release, "cudaFreeAsync", blocking});
  call("cudaStreamDestroy", free);
  CHECK_FALSE(is_over(step));
  add({CallKind::release, "cudaFree"});
  CHECK(is_over(step));
}

TEST_CASE_FIXTURE(Program, "a memset and a host function are work in a stream") {
  for (const CallKind kind : {CallKind::memset, CallKind::host_function}) {
    const size_t step = add({.kind = kind, .name = "cudaMemset", .destination = device});
    CHECK(holds_up(step, blocking));
    CHECK_FALSE(is_over(step));
  }
}

TEST_CASE_FIXTURE(Program, "what a copy waits for depends on its memory, not only on its name") {
  const auto expect = [&](const char* name, const void* to, const void* from, bool earlier_work,
                          bool itself) {
    const size_t earlier = launch(nullptr), step = copy(name, to, from);
    CAPTURE(step);
    CHECK(is_over(earlier) == earlier_work);
    CHECK(is_over(step) == itself);
  };
  expect("cudaMemcpy", &pageable, device, true, true);
  expect("cudaMemcpy", device, pinned, true, true);
  expect("cudaMemcpy", device, &pageable, true, false);
  expect("cudaMemcpy", device, device, false, false);
  expect("cudaMemcpyAsync", pinned, device, false, false);
  expect("cudaMemcpyAsync", &pageable, device, true, true);
}
