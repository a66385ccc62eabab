// The common case of track(): whole words that no other thread has a conflicting claim on.
#pragma once

#include "kernel.h"

namespace texsim {

// False if another host thread changed the cell first.
inline bool replace(std::atomic<uint64_t>& place, Cell old, Cell next, const Region& region) {
  if (!region.shared && !running.is_alone)
    return next.bits == old.bits || place.compare_exchange_strong(old.bits, next.bits);
  place.store(next.bits, std::memory_order_relaxed);
  return true;
}

// False if track() must look. Recording part of an access twice does no harm.
__attribute__((always_inline)) inline bool track_quickly(const Region& region, const void* start,
                                                         size_t bytes, Kinds kind) {
  size_t offset = region.range.offset_of(start);
  if ((offset | bytes) % 4 != 0) return false;
  if (kind == writes) running.worker->begin_store(start);
  const uint64_t unusual =
      Cell::split | Cell::agreed | Cell::others * (kind == writes ? 7U : unsigned{writes});
  for (const size_t end = offset + bytes; offset < end; offset += 4) {
    std::atomic<uint64_t>& place = region.shadow->word_cell(offset);
    const Cell old{place.load(std::memory_order_relaxed)};
    // Two blocks have read it, so whoever writes it races with one of them.
    constexpr uint64_t blocks = Cell::by_block | Cell::other_blocks;
    if (kind == reads && (old.bits & (7 * blocks | Cell::split)) == reads * blocks) continue;
    if (!old.has(Cell::by_block * writes)) {
      if (region.shared && kind != writes) return false;
      region.shadow->touch(offset);
    }
    const Cell cell = old.passed_to(running.accessor);
    if (cell.has(unusual) || !replace(place, old, cell.with(kind), region)) return false;
  }
  return true;
}

}  // namespace texsim
