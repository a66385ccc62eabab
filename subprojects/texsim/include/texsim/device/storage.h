// Where texsimcc puts a kernel's shared variables and local arrays, so that each has a name and
// empty space on both sides, and an access that misses it can be told from one to its neighbour.
//
//   __shared__ float s[8];   struct S { float s[8]; };
//                            static thread_local auto& s = shared<decltype(S::s), ...>("s");
//   float w[4] = {...};      float W[4] = {...}; Local<decltype(W)> L(W, "w"); auto& w = L.value();
#pragma once

#include <stddef.h>

#include <type_traits>

// For texsim's own code in the user's file, whose loads and stores need no check.
#define TEXSIM_UNCHECKED __attribute__((no_sanitize("thread")))

// Each kernel has a local class of this name. This one stands for code outside any kernel.
struct texsim_device;

namespace texsim {

// A block runs on one host thread from start to end, so shared memory is that thread's own.
void* shared_memory(const void* variable, size_t bytes, const char* name);
void* dynamic_shared_memory();

template <class Kernel>
inline size_t static_shared_bytes = 0;
template <class T, class Kernel, class Declaration, int index>
inline const size_t shared_variable = static_shared_bytes<Kernel> += sizeof(T);

template <class T, class Kernel, class Declaration, int index>
T& shared(const char* name) {
  return *static_cast<T*>(
      shared_memory(&shared_variable<T, Kernel, Declaration, index>, sizeof(T), name));
}

// `extern __shared__ float tile[]` becomes `float (&tile)[] = DynamicShared()`.
struct DynamicShared {
  template <class T>
  operator T&() const {
    return *static_cast<T*>(dynamic_shared_memory());
  }
};

// A thread's local arrays are a list, the newest first.
struct LocalArray {
  static constexpr size_t margin_bytes = 256;

  LocalArray(void* start, void* initial, size_t bytes, const char* name) noexcept;
  LocalArray(const LocalArray&) = delete;
  LocalArray& operator=(const LocalArray&) = delete;
  ~LocalArray();

  void* start;
  size_t bytes;
  const char* name;
  const LocalArray* outer = nullptr;
};

template <class T, bool can_move = std::is_trivially_copyable<T>::value>
class Local {
 public:
  TEXSIM_UNCHECKED Local(void* initial, const char* name)
      : array_(bytes_ + LocalArray::margin_bytes, initial, sizeof(T), name) {}
  TEXSIM_UNCHECKED T& value() { return *static_cast<T*>(array_.start); }

 private:
  alignas(T) alignas(16) unsigned char bytes_[sizeof(T) + 2 * LocalArray::margin_bytes];
  LocalArray array_;
};

template <class T>
class Local<T, false> {
 public:
  Local(void* array, const char*) : array_(static_cast<T*>(array)) {}
  T& value() { return *array_; }

 private:
  T* array_;
};

// Unused bytes before or after a device variable.
struct Gaps {
  static constexpr size_t bytes = 256;
  Gaps(const char* zeroed, const char* initialised, const char* constant);
};

// A static variable inside a device function is device memory.
bool add_device_static(const volatile void* start, size_t bytes);

}  // namespace texsim
