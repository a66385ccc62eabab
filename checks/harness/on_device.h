// For functions that take device pointers. These CUDA calls are the check's own, so they are not
// among the learner's.
#pragma once

#include <memory>
#include <vector>

#include "cuda_check.h"
#include "expect.h"
#include "simulator.h"

namespace harness {

template <class T>
class OnDevice {
 public:
  explicit OnDevice(size_t count) : data_(nullptr, cudaFree) {
    void* address = nullptr;
    CUDA_CHECK(cudaMalloc(&address, count * sizeof(T)));
    data_.reset(static_cast<T*>(address));
    CUDA_CHECK(cudaMemset(address, poison_byte, count * sizeof(T)));
    CUDA_CHECK(cudaDeviceSynchronize());
  }

  explicit OnDevice(const std::vector<T>& values) : OnDevice(values.size()) {
    CUDA_CHECK(
        cudaMemcpy(data(), values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice));
    simulator::name_memory(data(), "the input");
    CUDA_CHECK(cudaDeviceSynchronize());
  }

  T* data() const { return data_.get(); }

  // Waits for every stream first.
  std::vector<T> read(size_t count, size_t first = 0) const {
    std::vector<T> values(count);
    CUDA_CHECK(cudaDeviceSynchronize());
    CUDA_CHECK(
        cudaMemcpy(values.data(), data() + first, count * sizeof(T), cudaMemcpyDeviceToHost));
    return values;
  }

 private:
  std::unique_ptr<T, cudaError_t (*)(void*)> data_;
};

// What `write` leaves in fresh device memory for `count` floats. It must not write past them.
template <class Write>
Values written_by(size_t count, const Write& write) {
  // On a GPU, spare memory behind the result shows what texsim sees for itself.
  const size_t guard = simulated ? 0 : count + 1024;
  const OnDevice<float> result(count + guard);
  simulator::name_memory(result.data(), "the result");
  const std::vector<float> untouched = result.read(guard, count);
  write(result.data());
  if (result.read(guard, count) != untouched) {
    throw Violation{"writes-past-end", "writes past the end of its result."};
  }
  return result.read(count);
}

}  // namespace harness
