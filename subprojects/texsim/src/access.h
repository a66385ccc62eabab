// A load or store, as the compiler's instrumentation reports it.
#pragma once

#include <texsim/site.h>

#include <texsim/site.h>

#include <cstddef>
#include <cstdint>
#include <string>

#include "platform.h"

namespace texsim {

// Bits, so that a set of them is a number.
enum Kinds : unsigned { reads = 1, writes = 2, updates = 4 };  // An update is atomic.

// Where a function was called from.
struct Caller {
  const void* return_address;
  const void* const* frame;
};
#ifdef __wasm__
// WebAssembly has no return addresses. The program sets this before each of its own calls.
extern "C" const Site* texsim_place;
#define TEXSIM_CALLER (texsim::Caller{texsim::texsim_place, nullptr})
#else
#define TEXSIM_CALLER                          \
  (texsim::Caller{__builtin_return_address(0), \
                  *static_cast<const void* const* const*>(__builtin_frame_address(0))})
#endif

// A sanitizer passes a value that is wider than a pointer by its address.
inline uint64_t sanitizer_value(uintptr_t handle, unsigned bits) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return bits > 8 * sizeof handle ? *reinterpret_cast<const uint64_t*>(handle) : handle;
}

struct Access {
  const std::byte* start;
  size_t bytes;
  Kinds kind;
  Caller caller;
};

// Checks an access by the host or by a kernel, on behalf of the function's caller.
#define TEXSIM_CHECK(address, bytes, kind) texsim::check_any(address, bytes, kind, TEXSIM_CALLER)
void check_any(const void* start, size_t bytes, Kinds kind, Caller caller);

struct Range {
  uintptr_t start = 0;
  size_t bytes = 0;

  constexpr Range() = default;
  Range(const volatile void* start, size_t bytes)
      : start(reinterpret_cast<uintptr_t>(start)), bytes(bytes) {}

  size_t offset_of(const void* address) const {
    return reinterpret_cast<uintptr_t>(address) - start;
  }
  bool contains(const void* address) const { return offset_of(address) < bytes; }
  bool holds(const void* address, size_t count) const {
    return contains(address) && count <= bytes - offset_of(address);
  }
  bool is_near(const void* address, size_t margin) const {
    return offset_of(address) + margin < bytes + 2 * margin;
  }
};

// "reads", "writes" or "updates".
const char* verb_for(unsigned kinds);

// "writes element 7 of NAME". Elements have the access's size.
std::string describe_access(const Access& access, Range range, const std::string& name);
// The same, and how many elements there are.
std::string describe_overrun(const Access& access, Range range, const std::string& name);

}  // namespace texsim
