// Counts fetches, loads and stores as a GPU would issue them. The n-th time that each lane of a
// warp reaches an instruction is one request of that warp.
#pragma once

#include <texsim/site.h>

#include "access.h"

namespace texsim {

// While this is set, one host thread runs every block.
inline bool is_counting = false;

void count_access(const Access& access);
void count_fetch(Site site);
void count_surface_access(Site site, size_t bytes, Kinds kind);
void count_copy(size_t bytes);
void count_block();

}  // namespace texsim
