// The host's buffers from new and malloc, so that a copy which overruns one can be told.
#pragma once

#include "access.h"

namespace texsim {

void add_host_block(void* start, size_t bytes);
void remove_host_block(void* start);
// The buffer round an address, or an empty range. Those of under 64 bytes are not known.
Range host_block_at(const void* address);

}  // namespace texsim
