// What is remembered of one word of memory, to find races on it.
#pragma once

#include "access.h"

namespace texsim {

// A thread of a kernel, and when it last met the others. Time counts a block's meetings.
struct Accessor {
  unsigned block = 0, thread = 0;
  unsigned time = 0, met_block = 0, met_warp = 0;
};

// The last thread to touch the word, and the Kinds of access that it, its warp and its block have
// made. When another takes its place, those become the kinds of other lanes, warps or blocks, until
// a meeting orders them.
struct Cell {
  static constexpr unsigned last_time = (1 << 14) - 1, block_mask = (1 << 19) - 1;

  // Multiply by Kinds to get a field's bits.
  static constexpr uint64_t by_thread = 1 << 0, by_warp = 1 << 3, by_block = 1 << 6;
  static constexpr uint64_t other_lanes = 1 << 9, other_warps = 1 << 12, other_blocks = 1 << 15;
  static constexpr uint64_t own = by_thread | by_warp | by_block;
  static constexpr uint64_t others = other_lanes | other_warps | other_blocks;

  static constexpr uint64_t agreed = 1 << 18;  // Several threads wrote it, and must write the same.
  static constexpr uint64_t fetched = 1 << 19;  // Read through a texture or a surface.
  static constexpr uint64_t split = 1 << 20;  // Its bytes have cells, which start as copies of it.

  uint64_t bits = 0;

  bool has(uint64_t mask) const { return (bits & mask) != 0; }
  unsigned in(uint64_t field) const { return bits / field & 7; }
  unsigned kinds() const { return in(by_block) | in(other_blocks); }
  unsigned thread() const { return bits >> 21 & 1023; }
  unsigned time() const { return bits >> 31 & last_time; }
  unsigned block() const { return bits >> 45; }

  __attribute__((always_inline)) Cell passed_to(const Accessor& next) const {
    constexpr uint64_t lanes = 7 * (by_thread | other_lanes), warps = 7 * (by_warp | other_warps);
    const auto changed = [&](uint64_t handed_on, uint64_t cleared) {
      return Cell{(bits & (2 * split - 1) & ~cleared) | (bits & handed_on) * other_lanes |
                  uint64_t{next.thread} << 21 | uint64_t{next.time} << 31 |
                  uint64_t{next.block} << 45};
    };
    if (block() != next.block) return changed(7 * by_block, lanes | warps | 7 * by_block);
    if (time() < next.met_block || next.time == last_time) return changed(0, lanes | warps);
    if ((thread() ^ next.thread) >= 32) return changed(7 * by_warp, lanes | 7 * by_warp);
    if (time() < next.met_warp) return changed(0, lanes);
    return thread() != next.thread ? changed(7 * by_thread, 7 * by_thread) : changed(0, 0);
  }

  // Reading back what one has written adds nothing for others to conflict with.
  Cell with(Kinds kind) const { return {bits | (kind == reads ? ~(bits >> 1) & own : kind * own)}; }
};

}  // namespace texsim
