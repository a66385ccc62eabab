// Races between the threads of one launch. They are judged by barriers and atomics, so the order in
// which the threads happened to run changes nothing.
#pragma once

#include "regions.h"

namespace texsim {

// A texture does not see its kernel's stores, whatever barriers come between.
enum class Path { pointer, surface, texture };

// Records an access to a valid region, and reports it if it races.
void track(const Region& region, const Access& access, Path path = Path::pointer, Site site = {});
void track(Memory& memory, const Access& access, Path path, Site site);

// Instrumentation comes before its store. So where two threads write one place, whether they wrote
// the same is known only at the second one's next store, barrier or end, which call this.
void compare_stores();

struct SecondStore {
  Region region;
  Access access;
  Trace trace;
  Site site;
  Cell first;
  size_t offset, bytes;
  std::byte before[4];
};

}  // namespace texsim
