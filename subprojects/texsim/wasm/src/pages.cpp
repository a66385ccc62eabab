#include "pages.h"

#include <cstdlib>
#include <cstring>
#include <new>

namespace texsim {

Pages reserve_pages(size_t bytes) {
  void* start = nullptr;
  if (posix_memalign(&start, 4096, bytes) != 0) throw std::bad_alloc();
  return {static_cast<std::byte*>(start), std::free};
}

Pages map_pages(size_t bytes) {
  Pages pages = reserve_pages(bytes);
  std::memset(pages.get(), 0, bytes);
  return pages;
}

Pages zeroed(size_t bytes) { return map_pages(bytes + 1); }

}  // namespace texsim
