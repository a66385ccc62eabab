#include "host_blocks.h"

#include <malloc.h>

#include <atomic>
#include <cstdlib>
#include <map>
#include <new>
#include <thread>

namespace texsim {
namespace {

// Smaller blocks are most of a program's allocations, and include the nodes of the map below.
constexpr size_t least_block_bytes = 64;

// Not a mutex, which host_threads.cpp would take for the program's own synchronisation.
class Blocks {
 public:
  Blocks() {
    while (is_taken_.test_and_set(std::memory_order_acquire)) std::this_thread::yield();
  }
  Blocks(const Blocks&) = delete;
  Blocks& operator=(const Blocks&) = delete;
  ~Blocks() { is_taken_.clear(std::memory_order_release); }

  std::map<const void*, size_t>* operator->() const {
    static auto* const all = new std::map<const void*, size_t>;
    return all;
  }

 private:
  static inline std::atomic_flag is_taken_;
};

}  // namespace

void add_host_block(void* start, size_t bytes) {
  if (start && bytes >= least_block_bytes) Blocks()->insert_or_assign(start, bytes);
}

void remove_host_block(void* start) {
  if (malloc_usable_size(start) < least_block_bytes) return;
  // The node is freed once the map is free again.
  const auto node = Blocks()->extract(start);
}

Range host_block_at(const void* address) {
  const Blocks blocks;
  const auto next = blocks->upper_bound(address);
  if (next == blocks->begin()) return {};
  const Range block(std::prev(next)->first, std::prev(next)->second);
  return block.contains(address) ? block : Range();
}

}  // namespace texsim

// The other forms of new and delete call these. AddressSanitizer has its own, and does the
// checking.
#ifndef TEXSIM_SANITIZED
__attribute__((noinline)) void* operator new(size_t bytes) {
  void* start = std::malloc(bytes);
  if (!start) throw std::bad_alloc();
  texsim::add_host_block(start, bytes);
  return start;
}

__attribute__((noinline)) void operator delete(void* start) noexcept {
  texsim::remove_host_block(start);
  std::free(start);
}

void operator delete(void* start, size_t) noexcept { operator delete(start); }
#endif
