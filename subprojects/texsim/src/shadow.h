// Who has touched each word of a piece of memory, in one launch or one block.
#pragma once

#include <atomic>
#include <vector>

#include "cell.h"
#include "pages.h"
#include "uses.h"

namespace texsim {

class Shadow {
 public:
  explicit Shadow(size_t bytes);

  std::atomic<uint64_t>& word_cell(size_t offset) const { return cells(words_)[offset / 4]; }
  std::atomic<uint64_t>& byte_cell(size_t offset);
  // Comes before a cell's first change, so that the untouched ones need never be looked at.
  void touch(size_t offset) {
    // A store every time would keep the cores fighting over these few cache lines.
    std::atomic<bool>& is_touched = touched()[offset / page_bytes];
    if (!is_touched.load(std::memory_order_relaxed))
      is_touched.store(true, std::memory_order_relaxed);
  }

  Runs runs() const;
  void clear();

 private:
  static constexpr size_t page_bytes = 1024;

  static std::atomic<uint64_t>* cells(const Pages& pages) {
    return reinterpret_cast<std::atomic<uint64_t>*>(pages.get());
  }
  std::atomic<bool>* touched() const {
    return reinterpret_cast<std::atomic<bool>*>(touched_.get());
  }

  size_t bytes_;
  Pages words_, touched_, single_bytes_;
  std::atomic<bool> has_single_bytes_ = false;
};

}  // namespace texsim
