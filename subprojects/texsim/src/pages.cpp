#include "pages.h"

#include <cstdlib>
#include <new>

namespace texsim {

Pages map_pages(size_t bytes) {
  void* start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
  return {static_cast<std::byte*>(start), [bytes](std::byte* pages) { munmap(pages, bytes); }};
}

Pages reserve_pages(size_t bytes) { return map_pages(bytes); }

Pages zeroed(size_t bytes) {
  if (bytes > 1 << 20) {
    Pages pages = map_pages(bytes);
    madvise(pages.get(), bytes, MADV_HUGEPAGE);
    return pages;
  }
  void* start = std::calloc(bytes + 1, 1);
  if (!start) throw std::bad_alloc();
  return {static_cast<std::byte*>(start), std::free};
}

}  // namespace texsim
