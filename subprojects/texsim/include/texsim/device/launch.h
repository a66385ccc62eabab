// What texsimcc turns kernels, launches and device variables into:
//
//   __global__ void f(int n) { BODY }    void f(int n) {
//                                          struct device { static void f(int n) { BODY } };
//                                          void* arguments[] = {&n};
//                                          texsim::launch(0, 0, &device::f, arguments);
//                                        }
//   f<<<grid, block>>>(7)                (texsim::Configuration(site, grid, block), f(7))
//
// So overloads, templates, conversions and copies of the arguments are plain C++, as with nvcc.
#pragma once

#include <type_traits>
#include <utility>

#include "../cuda/streams.h"
#include "../site.h"
#include "casts.h"
#include "storage.h"

namespace texsim {

struct Parameter {
  enum Kind { number, pointer, pointer_to_const, record };
  size_t bytes;
  Kind kind;
};

struct Kernel {
  void (*body)();
  void (*invoke)(void (*body)(), void* const* arguments);
  const Parameter* parameters;
  size_t parameter_count;
  unsigned max_threads;  // From __launch_bounds__, or 0.
  size_t static_shared_bytes;
};

// Lives from a launch's <<< to the end of its statement.
struct Configuration {
  Configuration(Site site, dim3 grid, dim3 block, size_t shared_bytes = 0,
                cudaStream_t stream = nullptr);
  Configuration(const Configuration&) = delete;
  Configuration& operator=(const Configuration&) = delete;
  ~Configuration();

  // The innermost one, which is about to launch this kernel.
  static Configuration& take(const Kernel& kernel);

  CallSite site;
  dim3 grid, block;
  size_t shared_bytes;
  cudaStream_t stream;
  Configuration* outer;
  const Kernel* kernel = nullptr;
  cudaError_t status = cudaSuccess;
  bool only_asks = false;  // Then the kernel fills in `answer`, and is not launched.
  Kernel answer{};
};

// A thread gets the bytes of its arguments, and no constructor or destructor runs for them.
template <class T>
using Argument = std::conditional_t<std::is_trivially_copyable<T>::value, T, T&>;

template <class T>
struct Bytes {
  alignas(T) unsigned char bytes[sizeof(T)];  // NOLINT(bugprone-sizeof-expression)
};

template <class P>
P copy_of(void* argument, Bytes<std::remove_reference_t<P>>&& copy = {}) {
  __builtin_memcpy(copy.bytes, argument, sizeof copy.bytes);
  return *reinterpret_cast<std::remove_reference_t<P>*>(copy.bytes);
}

template <class Indices, class... P>
struct Invoker;

template <size_t... I, class... P>
struct Invoker<std::index_sequence<I...>, P...> {
  TEXSIM_UNCHECKED static void invoke(void (*body)(), [[maybe_unused]] void* const* arguments) {
    reinterpret_cast<void (*)(P...)>(body)(
        (std::is_reference<P>::value ? copy_of<P>(arguments[I])
                                     : *static_cast<std::remove_reference_t<P>*>(arguments[I]))...);
  }
};

template <class T>
inline constexpr Parameter::Kind kind_of =
    std::is_class<T>::value || std::is_reference<T>::value ? Parameter::record : Parameter::number;
template <class T>
inline constexpr Parameter::Kind kind_of<T*> =
    std::is_function<T>::value ? Parameter::number
    : std::is_const<T>::value  ? Parameter::pointer_to_const
                               : Parameter::pointer;

// `cudaLaunchKernel` is called from here, inside the user's object file, as nvcc's code calls it.
template <class... P>
void launch(unsigned max_threads, size_t shared_bytes, void (*body)(P...), void** arguments) {
  static constexpr Parameter parameters[] = {
      {sizeof(Bytes<std::remove_reference_t<P>>), kind_of<P>}..., {}};
  const Kernel kernel{reinterpret_cast<void (*)()>(body),
                      Invoker<std::index_sequence_for<P...>, P...>::invoke,
                      parameters,
                      sizeof...(P),
                      max_threads,
                      shared_bytes};
  Configuration& c = Configuration::take(kernel);
  if (!c.only_asks)
    c.status = cudaLaunchKernel(&kernel, c.grid, c.block, arguments, c.shared_bytes, c.stream);
}

constexpr unsigned launch_bounds(unsigned max_threads, unsigned = 0, unsigned = 0) {
  return max_threads;
}

// One of these follows each __device__, __constant__ or __managed__ variable.
struct Symbol {
  enum Space { device, read_only, managed };
  Symbol(const volatile void* address, size_t bytes, Space space, const char* name);

  // Only a C cast can drop a __restrict__.
  template <class T>
  Symbol(T& variable, Space space, const char* name)
      : Symbol((const volatile void*)__builtin_addressof(variable), sizeof(Bytes<T>),
               std::is_const<T>::value ? read_only : space, name) {}
};

// These replace printf and a failed assert in device code, and still work on the host.
int print(Site site, const char* pattern, ...);
struct DevicePrintf {
  // Where a GPU's float arithmetic gives a NaN, that of x86 gives one with a minus sign.
  template <class T>
  static T as_printed(T value) {
    if constexpr (std::is_same<T, float>::value) {
      if (__builtin_bit_cast(unsigned, value) == 0xffc00000 && on_device()) return -value;
    }
    return value;
  }
  template <class... T>
  int operator()(const char* pattern, T... values) const {
    const int length = print(site, pattern, as_printed(values)...);
    return on_device() ? static_cast<int>(sizeof...(T)) : length;
  }
  Site site;
};
[[noreturn]] void device_assert_fail(const char* condition, const char* file, unsigned line,
                                     const char* function);

template <class... P, size_t... I>
void call_with(void (*kernel)(P...), [[maybe_unused]] void** arguments, std::index_sequence<I...>) {
  kernel(*static_cast<P*>(arguments[I])...);
}

}  // namespace texsim

template <class... P>
cudaError_t cudaLaunchKernel(void (*kernel)(P...), dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes = 0, cudaStream_t stream = nullptr,
                             texsim::Site site = {__builtin_FILE(), __builtin_LINE()}) {
  texsim::Configuration configuration(site, grid, block, shared_bytes, stream);
  texsim::call_with(kernel, arguments, std::index_sequence_for<P...>());
  return configuration.status;
}
