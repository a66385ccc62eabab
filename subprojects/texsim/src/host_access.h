// The checks on the loads and stores of host code.
#pragma once

#include <atomic>

#include "access.h"

namespace texsim {

// A range that only grows, and that any thread can test without a lock.
struct Watched {
  std::atomic<uintptr_t> start = UINTPTR_MAX, end = 0;

  void widen(const void* more, size_t bytes);
  bool contains(const void* address) const {
    const auto number = reinterpret_cast<uintptr_t>(address);
    return number >= start.load(std::memory_order_relaxed) &&
           number < end.load(std::memory_order_relaxed);
  }
};

// Outside these, no address has anything to do with the device.
inline Watched watched_arena, watched_variables, watched_registered;

// Counts the changes that can make an access wrong that was right before.
inline std::atomic<uint64_t> host_rights_changed = 1;

// How many of Thrust's algorithms this thread is inside.
inline thread_local int thrust_depth = 0;

void check_host_access(const Access& access);

inline bool is_unguarded_null(const void* address) {
  return Range(nullptr, platform::unguarded_null_bytes).contains(address);
}

inline bool is_watched(const void* address) {
  return is_unguarded_null(address) || watched_arena.contains(address) ||
         watched_variables.contains(address) || watched_registered.contains(address);
}

}  // namespace texsim
