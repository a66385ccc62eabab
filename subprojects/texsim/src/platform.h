// What depends on whether texsim runs under Linux, or as WebAssembly in 32 bits of memory.
#pragma once

#include <cstddef>
#include <cstdint>

namespace texsim::platform {

#ifdef __wasm__
inline constexpr size_t most_device_bytes = 128 << 20;
// Linux refuses any access below this. Here texsim has to.
inline constexpr uintptr_t unguarded_null_bytes = 64 << 10;
// No program has its constants below the first, and no memory is at or above the second.
inline constexpr uintptr_t lowest_constant = 1 << 25;
inline constexpr int address_bits = 30;
#else
inline constexpr size_t most_device_bytes = size_t{16} << 30;
inline constexpr uintptr_t unguarded_null_bytes = 0;
// Small numbers are addresses too, in a program that is not position-independent.
inline constexpr uintptr_t lowest_constant = uintptr_t{1} << 32;
inline constexpr int address_bits = 48;
#endif

}  // namespace texsim::platform
