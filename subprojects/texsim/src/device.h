// All that the simulated GPU holds, and the frame round every runtime call.
#pragma once

#include <cuda_runtime_api.h>

#include <array>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "arrays.h"
#include "memory.h"
#include "objects.h"
#include "refusals.h"
#include "streams.h"

namespace texsim {

// The live things of one kind, by the pointer that the program holds.
template <class T>
class Handles {
 public:
  T* add(std::shared_ptr<T> thing) { return live_.emplace(thing.get(), thing).first->second.get(); }
  T* find(const T* handle) const {
    const auto found = live_.find(handle);
    return found == live_.end() ? nullptr : found->second.get();
  }
  void remove(const T* handle) { live_.erase(handle); }
  auto begin() const { return live_.begin(); }
  auto end() const { return live_.end(); }

 private:
  std::map<const T*, std::shared_ptr<T>> live_;
};

// What cudaDeviceReset throws away.
struct Context {
  cudaError_t fault = cudaSuccess;  // A kernel's, which every later call returns.
  size_t bytes_in_use = 0;
  Handles<cudaArray> arrays;
  Handles<cudaMipmappedArray> mipmaps;
  std::vector<std::weak_ptr<Memory>> freed_under_objects;
  std::vector<std::unique_ptr<Object>> objects;  // By handle. A destroyed one stays until replaced.
  std::deque<cudaTextureObject_t> retiring_handles;
  std::set<cudaTextureObject_t> free_handles;
  Handles<CUstream_st> streams;
  Handles<CUevent_st> events;
  CUstream_st legacy_stream;
  std::map<uint64_t, CUstream_st> per_thread_streams;
  std::deque<std::shared_ptr<Work>> pending;
  Work* running_work = nullptr;
  Clock blocking_work;                        // What the default stream waits for.
  std::deque<std::shared_ptr<Memory>> freed;  // The latest, whose addresses are kept unused.
  std::set<const void*> host_statics_in_copies;
  bool holds_leaks = true;
  bool was_refused_a_copy = false, was_refused_a_resource = false;
  std::array<size_t, 3> limits = {1024, 8650752, 8 << 20};  // By cudaLimit.
  std::map<void (*)(), size_t> dynamic_shared_limits;       // Of the kernels that have set one.
};

class DeviceMutex {
 public:
  void lock();
  bool try_lock();
  void unlock();

 private:
  std::recursive_mutex mutex_;
  int depth_ = 0;
};

struct Device : Context {
  DeviceMutex mutex;
  std::map<const std::byte*, std::shared_ptr<Memory>> allocations;  // By address.
  std::vector<Memory*> symbols;
  std::set<const std::byte*> gaps;  // The starts of those round the symbols.
  std::set<std::string> reported;
  unsigned long long work_issued = 0;
  unsigned long long launches = 0;
  unsigned long long fetches = 0;
  Lanes lanes{};
  std::map<const void*, size_t> heap;  // What kernels allocated, and their static variables.
  Clock known_to_any_thread;
  int host_threads = 0;
};

// Never destroyed, because the program's own static destructors still call the runtime.
inline Device& device() {
  static Device& instance = *new Device;
  return instance;
}

const cudaDeviceProp& properties();

// Inside a runtime call, a failure is a thrown cudaError_t. This is for one that has its finding.
[[noreturn]] void fail(cudaError_t error);
// For what texsim does not cover.
[[noreturn]] void refuse(const std::string& what);
// For what CUDA refuses. `facts` has the call's numbers, and `slip` what they point to, if
// anything.
[[noreturn]] void deny(const refusal::Refusal& reason, const std::string& facts,
                       const char* slip = nullptr);

// The arguments after the reason are the facts, as for printf.
#define TEXSIM_REQUIRE(condition, reason, ...) \
  ((condition) ? void() : texsim::deny(texsim::refusal::reason, texsim::format(__VA_ARGS__)))
#define TEXSIM_GIVEN(pointer, what) TEXSIM_REQUIRE(pointer, null_argument, "%s is null", what)

void require_device(int number);
// The bytes of shared memory that a block of this kernel may have.
size_t shared_limit(const Kernel& kernel);

// Runs the body of a runtime call: alone, not after a fault, and keeping its error as the last.
cudaError_t run_call(void (*body)(const void* closure), const void* closure);

template <class Body>
cudaError_t api(const Body& body) {
  return run_call([](const void* closure) { (*static_cast<const Body*>(closure))(); }, &body);
}

// Stores a result through the caller's pointer.
template <class T, class Value>
void give(T* result, const Value& value) {
  TEXSIM_GIVEN(result, "the pointer for the result");
  *result = value;
}

template <class T>
T& look_up(const Handles<T>& handles, const T* handle, const char* kind) {
  if (T* found = handles.find(handle)) return *found;
  TEXSIM_REQUIRE(handle, no_handle, "the %s is null", kind);
  report(
      rule::dead_handle, call_site(),
      format("this %s was released or never created; on a GPU the call can crash the host", kind));
  fail(cudaErrorInvalidResourceHandle);
}

}  // namespace texsim
