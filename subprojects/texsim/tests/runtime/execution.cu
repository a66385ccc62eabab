// What texsim promises beyond the hardware: faults that stay faults, and a repeatable order.
#include <cstdint>
#include <cstdio>
#include <thread>

#include "../../include/texsim/control.h"
#include "../fixtures.cuh"
#include "scenario.h"

template <class Launch>
static cudaError_t outcome_of(Launch launch) {
  texsim::set_findings_enabled(false);
  launch();
  const cudaError_t status = cudaDeviceSynchronize();
  texsim::set_findings_enabled(true);
  texsim::restart_device();
  return status;
}
#define OUTCOME(...) outcome_of([&] { __VA_ARGS__; })

static __global__ void store_at(float* base, int64_t index) {
  __syncthreads();
  if (blockIdx.x + 1 == gridDim.x) base[index] = 1;
  __syncthreads();
}

struct View {
  int size;
  float* data;
};
static __global__ void store_in(View view) { view.data[0] = view.size; }
static __global__ void ignore(float*) {}
__attribute__((no_sanitize("undefined"))) static __device__ int quotient(int a, int b) {
  return a / b;
}
static __global__ void divide(int* out, int by) { *out = quotient(*out, by); }

static __global__ void print_size() { printf("%zu\n", sizeof(int)); }

static __device__ int descend(int depth) {
  volatile char frame[4096];
  frame[0] = 1;
  return depth == 0 ? 0 : descend(depth - 1) + frame[0];
}
static __global__ void recurse(int depth) { descend(depth); }

CASE(wild_pointers) {
  constexpr cudaError_t illegal = cudaErrorIllegalAddress;
  for (const int64_t index : {int64_t{1} << 22, int64_t{-1} * (1 << 18), int64_t{1} << 55}) {
    EXPECT(OUTCOME(store_at<<<64, 256>>>(upload(tens(4)), index)) == illegal);
  }
  std::vector<float> host = tens(4);
  EXPECT(OUTCOME(store_in<<<1, 1>>>({4, host.data()})) == illegal);
  EXPECT(OUTCOME(ignore<<<1, 1>>>(host.data())) == cudaSuccess);
  EXPECT(host == tens(4));
  float* freed = upload(tens(1 << 20));
  cudaFree(freed);
  EXPECT(OUTCOME(store_at<<<1, 1>>>(freed, 0)) == illegal);
  EXPECT(OUTCOME(recurse<<<1, 1>>>(1 << 20)) == illegal);
  EXPECT(OUTCOME(store_at<<<64, 256>>>(upload(tens(4)), 3)) == cudaSuccess);
}

CASE(refusals) {
#ifdef __x86_64__  // Other processors do not trap.
  EXPECT(OUTCOME(divide<<<1, 1>>>(upload(std::vector<int>{1}), 0)) == cudaErrorNotSupported);
#endif
  EXPECT(OUTCOME(print_size<<<1, 1>>>()) == cudaErrorNotSupported);
  EXPECT(take_findings("texsim does not cover") >= 1);  // Although findings were off.
  void* untyped = reinterpret_cast<void*>(ignore);
  EXPECT(cudaLaunchKernel(untyped, 1, 1, nullptr, 0, nullptr) == cudaErrorNotSupported);
  EXPECT(take_findings("texsim does not cover") == 1);
}

CASE(huge_requests) {
  void* memory = nullptr;
  size_t pitch = 0;
  cudaPitchedPtr volume{};
  for (const size_t size : {size_t{1} << 40, size_t{1} << 63, SIZE_MAX}) {
    EXPECT(cudaMalloc(&memory, size) == cudaErrorMemoryAllocation);
    EXPECT(cudaMallocHost(&memory, size) == cudaErrorMemoryAllocation);
    EXPECT(cudaMallocManaged(&memory, size) == cudaErrorMemoryAllocation);
    EXPECT(cudaMallocPitch(&memory, &pitch, size, size) == cudaErrorMemoryAllocation);
    EXPECT(cudaMalloc3D(&volume, {1, size, size}) == cudaErrorMemoryAllocation);
    EXPECT(cudaMemset2D(upload(tens(4)), size, 0, 4, size) == cudaErrorInvalidValue);
    EXPECT(empty_array({size, size, 0}) == nullptr);
  }
  EXPECT(take_findings("fails with") == 7);
  EXPECT(cudaMalloc(&memory, 4) == cudaSuccess);
}

CASE(allocations_never_overlap) {
  std::vector<std::pair<char*, size_t>> live;
  uint32_t random = 1;
  const auto next = [&] { return (random = random * 1664525 + 1013904223) >> 8; };
  bool apart = true;
  for (int step = 0; step < 2000; ++step) {
    if (!live.empty() && next() % 2 == 0) {
      std::swap(live[next() % live.size()], live.back());
      cudaFree(live.back().first);
      live.pop_back();
      continue;
    }
    const size_t bytes = 1 + next() % (1 << next() % 23);
    char* start = nullptr;
    apart &= cudaMalloc(&start, bytes) == cudaSuccess && reinterpret_cast<size_t>(start) % 512 == 0;
    for (const auto& [other, size] : live) apart &= start + bytes <= other || other + size <= start;
    live.emplace_back(start, bytes);
  }
  EXPECT(apart);
}

static __global__ void sum_and_queue(float* sum, unsigned* tickets) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  atomicAdd(sum, 1.0F / (i + 1));
  tickets[atomicAdd(&tickets[0], 1) + 1] = i;
}

CASE(atomics_are_in_order) {
  constexpr unsigned count = 1 << 16;
  float* sum = upload(std::vector<float>(1));
  unsigned* tickets = upload(std::vector<unsigned>(count + 1));
  sum_and_queue<<<count / 64, 64>>>(sum, tickets);
  float expected = 0;
  std::vector<unsigned> in_order = {count};
  for (unsigned i = 0; i < count; ++i) {
    expected += 1.0F / (i + 1);
    in_order.push_back(i);
  }
  EXPECT(download(sum, 1)[0] == expected);
  EXPECT(download(tickets, count + 1) == in_order);
}

static __global__ void set(float* to, float value) { *to = value; }
static __global__ void copy(float* to, const float* from) { *to = *from; }

CASE(a_kernel_cast_at_its_launch) {
  float* to = upload(tens(1));
  float value = 7;
  void* arguments[] = {static_cast<void*>(&to), &value};
  EXPECT(cudaLaunchKernel((void*)set, 1, 1, arguments) == cudaSuccess);
  EXPECT(download(to, 1)[0] == 7);
  value = 8;
  cudaLaunchKernel(reinterpret_cast<const void*>(&set), 1, 1, arguments, 0, nullptr);
  EXPECT(download(to, 1)[0] == 8);
}

CASE(integer_intrinsics) {
  EXPECT(ON_DEVICE(__byte_perm(0x33221180, 0x77665544, 0x8f31) == 0x80773311) == 1);
  EXPECT(ON_DEVICE(__hadd(-3, 0)) == -2);
  EXPECT(ON_DEVICE(__float2ll_rn(-2.5F)) == -2);
  EXPECT(ON_DEVICE(__double2uint_ru(-7.5)) == 0);
}

CASE(prefetching) {
  char* managed = nullptr;
  cudaMallocManaged(&managed, 64);
  const cudaMemLocation gpu{cudaMemLocationTypeDevice, 0};
  EXPECT(cudaMemPrefetchAsync(managed, 64, gpu, 0) == cudaSuccess);
  EXPECT(cudaMemPrefetchAsync(managed, 65, gpu, 0) == cudaErrorInvalidValue);
  EXPECT(cudaMemPrefetchAsync(upload(tens(16)), 64, gpu, 0) == cudaErrorInvalidValue);
  EXPECT(cudaMemPrefetchAsync(managed, 64, {gpu.type, 3}, 0) == cudaErrorInvalidDevice);
  EXPECT(take_findings("cudaMemPrefetchAsync fails") == 3);
}

CASE(missing_synchronisation_shows) {
  float* values = nullptr;
  cudaMallocManaged(&values, 8);
  cudaStream_t producer = nullptr;
  cudaStream_t consumer = nullptr;
  cudaStreamCreate(&producer);
  cudaStreamCreate(&consumer);
  set<<<1, 1, 0, producer>>>(values, 7);
  EXPECT(values[0] == 0);
  copy<<<1, 1, 0, consumer>>>(values + 1, values);
  cudaDeviceSynchronize();
  EXPECT(values[0] == 7 && values[1] == 0);
  EXPECT(take_findings("[stream-race]") > 0);
}

static __device__ float variable = 1;

CASE(the_host_has_only_a_stand_in) {
  FINDS("host-access", variable = 2);
  EXPECT(ON_DEVICE(variable) == 1);
  EXPECT(OUTCOME(set<<<1, 1>>>(&variable, 3)) == cudaErrorIllegalAddress);
}

CASE(several_host_threads) {
  float* values = upload(tens(4));
  std::vector<std::thread> threads;
  threads.reserve(4);
  for (int i = 0; i < 4; ++i) {
    threads.emplace_back([=] {
      for (int round = 1; round <= 100; ++round)
        set<<<1, 1, 0, cudaStreamPerThread>>>(values + i, round + i);
      cudaStreamSynchronize(cudaStreamPerThread);
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT(download(values, 4) == std::vector<float>{100, 101, 102, 103});
}
