// What the speed chapters' main() functions need: random data on the device, and a clock.
#pragma once

#include <cstdio>
#include <vector>

#include "cuda_check.h"

#ifdef __TEXSIM__
#include <texsim/counts.h>
#endif

// Device memory that holds random values from 0 to 1.
class DeviceNoise {
 public:
  explicit DeviceNoise(size_t count) : bytes_(count * sizeof(float)) {
    std::vector<float> values(count);
    unsigned state = 1;
    for (float& value : values) {
      state = state * 1664525 + 1013904223;
      value = (state >> 8) * 0x1p-24f;
    }
    CUDA_CHECK(cudaMalloc(&data_, bytes_));
    CUDA_CHECK(cudaMemcpy(data_, values.data(), bytes_, cudaMemcpyHostToDevice));
  }
  ~DeviceNoise() { cudaFree(data_); }
  DeviceNoise(const DeviceNoise&) = delete;
  DeviceNoise& operator=(const DeviceNoise&) = delete;

  float* data() const { return data_; }
  size_t bytes() const { return bytes_; }

 private:
  size_t bytes_;
  float* data_ = nullptr;
};

#ifdef __TEXSIM__
// A time on the CPU would say nothing about a GPU.
template <class Work>
void print_time(const char* name, const Work& work) {
  std::printf("%s: texsim counts", name);
  const char* separator = " ";
  for (const texsim::Count& count : texsim::count(work)) {
    if (count.value == "0") continue;
    std::printf("%s%s %s", separator, count.value.c_str(), count.name.c_str());
    separator = ", ";
  }
  std::printf("\n");
}
#else
// Does the work twice and times the second run, because the first also loads the kernels.
template <class Work>
void print_time(const char* name, const Work& work) {
  cudaEvent_t start, stop;
  CUDA_CHECK(cudaEventCreate(&start));
  CUDA_CHECK(cudaEventCreate(&stop));
  work();
  CUDA_CHECK(cudaEventRecord(start));
  work();
  CUDA_CHECK(cudaEventRecord(stop));
  CUDA_CHECK(cudaEventSynchronize(stop));
  float ms = 0;
  CUDA_CHECK(cudaEventElapsedTime(&ms, start, stop));
  std::printf("%s: %.3f ms\n", name, ms);
  CUDA_CHECK(cudaEventDestroy(start));
  CUDA_CHECK(cudaEventDestroy(stop));
}
#endif

// The yardstick for work that reads and writes each value once.
inline void print_copy_time(const DeviceNoise& from, const DeviceNoise& to) {
  print_time("a copy of the data", [&] {
    CUDA_CHECK(cudaMemcpy(to.data(), from.data(), from.bytes(), cudaMemcpyDeviceToDevice));
  });
}
