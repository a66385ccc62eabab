// Zeroed memory straight from the system, which costs nothing until it is touched.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>

namespace texsim {

using Pages = std::shared_ptr<std::byte>;

Pages map_pages(size_t bytes);

// For a large range of which little is used, and whose first contents do not matter.
Pages reserve_pages(size_t bytes);

// For texsim's own records, which need no alignment to a page and are mostly small.
Pages zeroed(size_t bytes);

}  // namespace texsim
