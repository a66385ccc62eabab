#include "shadow.h"

#include <algorithm>
#include <cstring>
#include <mutex>

namespace texsim {

Shadow::Shadow(size_t bytes)
    : bytes_((bytes + 3) / 4 * 4),
      words_(zeroed(bytes_ * 2)),
      touched_(zeroed(bytes / page_bytes + 1)) {}

std::atomic<uint64_t>& Shadow::byte_cell(size_t offset) {
  if (!has_single_bytes_.load(std::memory_order_acquire)) {
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    if (!single_bytes_) single_bytes_ = zeroed(bytes_ * 8);
    has_single_bytes_ = true;
  }
  std::atomic<uint64_t>& word = word_cell(offset);
  uint64_t held = word.load(std::memory_order_relaxed);
  if ((held & Cell::split) == 0) held = word.fetch_or(Cell::split, std::memory_order_relaxed);
  std::atomic<uint64_t>& cell = cells(single_bytes_)[offset];
  uint64_t empty = 0;
  if (held != Cell::split && cell.load(std::memory_order_relaxed) == 0)
    cell.compare_exchange_strong(empty, held & ~Cell::split, std::memory_order_relaxed);
  return cell;
}

Runs Shadow::runs() const {
  const auto value = [](const std::atomic<uint64_t>& cell) {
    return Cell{cell.load(std::memory_order_relaxed)};
  };
  Runs runs;
  Run run{};
  const auto add = [&](size_t offset, size_t bytes, unsigned kinds) {
    if ((kinds & writes) != 0) kinds = writes;
    if (run.end != offset || run.kinds != kinds) {
      if (run.kinds != 0) runs.push_back(run);
      run = {offset, offset, kinds};
    }
    run.end += bytes;
  };
  for (size_t page = 0; page < bytes_; page += page_bytes) {
    if (!touched()[page / page_bytes]) continue;
    // Most pages are used in one way throughout.
    const size_t end = std::min(page + page_bytes, bytes_);
    uint64_t any = 0, all = ~uint64_t{0};
    for (size_t at = page; at < end; at += 4) {
      any |= value(word_cell(at)).bits;
      all &= value(word_cell(at)).bits;
    }
    if (!Cell{any}.has(Cell::split) && Cell{any}.kinds() == Cell{all}.kinds()) {
      add(page, end - page, Cell{all}.kinds());
      continue;
    }
    for (size_t at = page; at < end; at += 4) {
      const Cell word = value(word_cell(at));
      if (!word.has(Cell::split)) add(at, 4, word.kinds());
      for (size_t i = at; word.has(Cell::split) && i < at + 4; ++i)
        add(i, 1, word.kinds() | value(cells(single_bytes_)[i]).kinds());
    }
  }
  add(0, 0, 0);
  return runs;
}

void Shadow::clear() {
  for (size_t page = 0; page < bytes_; page += page_bytes) {
    if (!touched()[page / page_bytes].load(std::memory_order_relaxed)) continue;
    const size_t bytes = std::min(page_bytes, bytes_ - page);
    std::memset(words_.get() + page * 2, 0, bytes * 2);
    if (single_bytes_) std::memset(single_bytes_.get() + page * 8, 0, bytes * 8);
  }
  std::memset(touched_.get(), 0, (bytes_ + page_bytes - 1) / page_bytes);
}

}  // namespace texsim
