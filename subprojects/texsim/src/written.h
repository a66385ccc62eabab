// Which bytes of an allocation have been written, a bit for each.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>

#include "pages.h"

namespace texsim {

class Written {
 public:
  // Counts nothing as written.
  void reset(size_t bytes) {
    bits_ = zeroed(bytes / 8 + 8);
    ++resets_;
  }
  unsigned resets() const { return resets_; }

  void mark_all() { bits_.reset(); }
  bool is_all() const { return !bits_; }

  // Several threads may mark at once.
  void mark(size_t offset, size_t bytes) {
    each_word(offset, bytes, [](std::atomic_ref<uint64_t> word, uint64_t mask) {
      if ((word.load(std::memory_order_relaxed) & mask) != mask)
        word.fetch_or(mask, std::memory_order_relaxed);
      return true;
    });
  }

  bool covers(size_t offset, size_t bytes) const {
    return each_word(offset, bytes, [](std::atomic_ref<uint64_t> word, uint64_t mask) {
      return (word.load(std::memory_order_relaxed) & mask) == mask;
    });
  }

  bool misses(size_t offset, size_t bytes) const {
    return bits_ && each_word(offset, bytes, [](std::atomic_ref<uint64_t> word, uint64_t mask) {
             return (word.load(std::memory_order_relaxed) & mask) == 0;
           });
  }

 private:
  template <class Visit>
  bool each_word(size_t offset, size_t bytes, Visit visit) const {
    auto* words = reinterpret_cast<uint64_t*>(bits_.get());
    while (words && bytes > 0) {
      const size_t count = std::min(bytes, 64 - offset % 64);
      if (!visit(std::atomic_ref(words[offset / 64]), ~uint64_t{0} >> (64 - count) << offset % 64))
        return false;
      offset += count;
      bytes -= count;
    }
    return true;
  }

  Pages bits_;  // Null when everything counts as written.
  unsigned resets_ = 0;
};

}  // namespace texsim
