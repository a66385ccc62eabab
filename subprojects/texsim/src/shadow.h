// Who has touched each word of a piece of memory, in one launch or one block.
#pragma once

#include <atomic>
#include <vector>

#include "access.h"
#include "pages.h"
#include "uses.h"

namespace texsim {

// A thread of a kernel, and when it last met the others. Time counts a block's meetings.
struct Accessor {
  unsigned block = 0, thread = 0;
  unsigned time = 0, met_block = 0, met_warp = 0;
};

// The last thread to touch a word, and the Kinds of access that it, its warp and its block have
// made. When another takes its place, those become the kinds of "other" lanes, warps or blocks,
// until a meeting orders them.
struct Cell {
  static constexpr unsigned last_time = (1 << 14) - 1, block_mask = (1 << 19) - 1;

  uint64_t by_thread : 3, by_warp : 3, by_block : 3;
  uint64_t other_lanes : 3, other_warps : 3, other_blocks : 3;
  uint64_t agreed : 1;   // Several threads wrote it, and it is theirs to write the same value.
  uint64_t fetched : 1;  // Through a texture or a surface.
  uint64_t split : 1;    // Its bytes have cells of their own, which start as copies of this one.
  uint64_t thread : 10, time : 14, block : 19;

  unsigned kinds() const { return by_block | other_blocks; }

  void pass_to(const Accessor& next) {
    if (block != next.block) {
      other_blocks |= by_block;
      by_block = by_warp = by_thread = other_warps = other_lanes = 0;
    } else if (time < next.met_block || next.time == last_time) {
      by_warp = by_thread = other_warps = other_lanes = 0;
    } else if (thread / 32 != next.thread / 32) {
      other_warps |= by_warp;
      by_warp = by_thread = other_lanes = 0;
    } else if (time < next.met_warp) {
      by_thread = other_lanes = 0;
    } else if (thread != next.thread) {
      other_lanes |= by_thread;
      by_thread = 0;
    }
    block = next.block;
    thread = next.thread;
    time = next.time;
  }

  // Reading back what one has written adds nothing for others to conflict with.
  void add(Kinds kind) {
    const auto with = [kind](unsigned kinds) {
      return kind == reads && (kinds & writes) != 0 ? kinds : kinds | kind;
    };
    by_thread = with(by_thread);
    by_warp = with(by_warp);
    by_block = with(by_block);
  }
};

class Shadow {
 public:
  explicit Shadow(size_t bytes);

  // Calls `visit(cell, value, offset, bytes)` for each cell under a range, where `value` is what
  // the cell holds. It returns false if another host thread changed the cell first.
  template <class Visit>
  __attribute__((always_inline)) void each_cell(size_t offset, size_t bytes, const Visit& visit) {
    for (const size_t end = offset + bytes; offset < end;) {
      std::atomic<uint64_t>* cell = &cells(words_)[offset / 4];
      uint64_t held = cell->load(std::memory_order_relaxed);
      if (held == 0) touched()[offset / page_bytes].store(true, std::memory_order_relaxed);
      size_t size = 4;
      if (offset % 4 != 0 || end - offset < 4 || __builtin_bit_cast(Cell, held).split) {
        size = 1;
        cell = &byte_cell(offset);
        held = cell->load(std::memory_order_relaxed);
      }
      if (visit(*cell, held, offset, size)) offset += size;
    }
  }

  Runs runs() const;
  void clear();

 private:
  static constexpr size_t page_bytes = 1024;

  static std::atomic<uint64_t>* cells(const Pages& pages) {
    return reinterpret_cast<std::atomic<uint64_t>*>(pages.get());
  }
  std::atomic<bool>* touched() const { return reinterpret_cast<std::atomic<bool>*>(touched_.get()); }
  std::atomic<uint64_t>& byte_cell(size_t offset);

  size_t bytes_;
  Pages words_, touched_, single_bytes_;
  std::atomic<bool> has_single_bytes_ = false;
};

}  // namespace texsim
