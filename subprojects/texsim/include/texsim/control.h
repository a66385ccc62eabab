// For test harnesses that run programs on texsim.
#pragma once

#include <cuda_runtime_api.h>

#include "site.h"

namespace texsim {

// An error is something that CUDA forbids or leaves undefined. A warning is advice.
enum class Severity { warning, error, not_covered };

struct Finding {
  Severity severity;
  const char* rule;
  const char* file;  // Null if the place is not known.
  int line;
  const char* text;  // The whole printed line, with no newline.
};

// The handler gets a warning once for each rule and place, and an error in every launch or call
// that makes it. It gets what texsim does not cover even while findings are off. The default, or
// nullptr, prints each finding once to stderr, unless TEXSIM_MUTE names its rule.
void set_finding_handler(void (*handler)(const Finding&));

// While findings are off none is reported, and what is created then never counts as a leak.
void set_findings_enabled(bool enabled);

// The place of the runtime call or launch under way. Code that texsimcc did not compile has none.
Site call_site();

// What findings call an allocation or array, such as "the result", in place of its line.
void name_allocation(const void* allocation, const char* name);

// Makes an allocation or array count as never written, whatever was copied into it so far.
void forget_writes(const void* allocation);
void forget_writes(cudaArray_const_t array);

// Reports what is still allocated. This also happens when the program exits with status 0.
void report_leaks();

// Drops all memory, objects and queued work. Unlike cudaDeviceReset, it also clears a fault.
void restart_device();

// Texture fetches made by the kernels that have run so far.
unsigned long long fetch_count();

struct Fetch {
  unsigned block;  // Its index in the grid, x fastest.
  float x, y, z;   // As given. The index of tex1Dfetch is x, and a layer is left out.
};

// Sees every fetch, one at a time and in the blocks' order. nullptr turns it off.
void set_fetch_observer(void (*observer)(const Fetch&));

// In the kernels that have run so far, the threads that used a texture, a surface or an
// allocation, and the warps that had such a thread.
struct Lanes {
  unsigned long long warps, busy;
};
Lanes lane_count();

}  // namespace texsim
