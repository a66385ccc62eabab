// The address range that allocations come from. Each has a margin on both sides, and an address is
// not given out again until the whole range has been gone through, so a stray or stale pointer does
// not land in another allocation.
#pragma once

#include <map>

#include "pages.h"

namespace texsim {

class Arena {
 public:
  Arena();

  std::byte* allocate(size_t bytes);
  void release(std::byte* start, size_t bytes);
  bool contains(const void* address) const;
  void rewind() { next_ = 0; }

  static size_t margin(size_t bytes);

 private:
  Pages pages_;
  std::map<size_t, size_t> gaps_;  // From the start of each to its end.
  size_t next_ = 0;
};

Arena& arena();

// A GPU maps memory in chunks, and packs allocations of up to half of one together.
inline constexpr size_t chunk_bytes = size_t{2} << 20;

inline size_t round_up(size_t value, size_t step) { return (value + step - 1) / step * step; }

}  // namespace texsim
