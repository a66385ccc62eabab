#include "arena.h"

#include <algorithm>

#include "host_access.h"

namespace texsim {
namespace {

// Four times the largest capacity leaves room for the margins and for what was freed lately.
constexpr size_t arena_bytes = 4 * platform::most_device_bytes;
constexpr size_t least_margin = 256 << 10;

size_t slot_bytes(size_t bytes) { return round_up(bytes, 64 << 10) + 2 * Arena::margin(bytes); }

}  // namespace

Arena& arena() {
  static Arena& instance = *new Arena;
  return instance;
}

Arena::Arena() : pages_(reserve_pages(arena_bytes)) {
  madvise(pages_.get(), arena_bytes, MADV_NOHUGEPAGE);
  gaps_[chunk_bytes] = arena_bytes;
  watched_arena.widen(pages_.get(), arena_bytes);
}

size_t Arena::margin(size_t bytes) {
  return round_up(std::min<size_t>(bytes, 64 << 20), least_margin);
}

std::byte* Arena::allocate(size_t bytes) {
  for (const size_t from : {next_, size_t{0}}) {
    for (auto [gap, gap_end] : gaps_) {
      const size_t start = std::max(gap, from);
      const size_t end = start + slot_bytes(bytes);
      if (end > gap_end) continue;
      gaps_.erase(gap);
      if (gap < start) gaps_[gap] = start;
      if (end < gap_end) gaps_[end] = gap_end;
      next_ = end;
      std::byte* allocation = pages_.get() + start + margin(bytes);
      if (bytes > chunk_bytes) madvise(allocation, bytes, MADV_HUGEPAGE);
      return allocation;
    }
  }
  throw std::bad_alloc();
}

void Arena::release(std::byte* allocation, size_t bytes) {
  const size_t start = allocation - margin(bytes) - pages_.get();
  size_t end = start + slot_bytes(bytes);
  madvise(pages_.get() + start, end - start, MADV_DONTNEED);
  if (bytes > chunk_bytes) madvise(allocation, bytes, MADV_NOHUGEPAGE);
  if (const auto after = gaps_.extract(end)) end = after.mapped();
  const auto next = gaps_.lower_bound(start);
  const bool joins_previous = next != gaps_.begin() && std::prev(next)->second == start;
  gaps_[joins_previous ? std::prev(next)->first : start] = end;
}

bool Arena::contains(const void* address) const {
  return reinterpret_cast<size_t>(address) - reinterpret_cast<size_t>(pages_.get()) < arena_bytes;
}

}  // namespace texsim
