// Races between streams, and between a stream and the host. Each piece of memory remembers which
// bytes recent work used, and new work is held against all that its clock does not include.
#pragma once

#include <vector>

#include "clock.h"
#include "image.h"

namespace texsim {

struct Memory;

struct Run {
  size_t begin, end;
  unsigned kinds;

  bool operator==(const Run&) const = default;
};
using Runs = std::vector<Run>;  // In order, and apart.

struct Use {
  Stamp stamp;
  const char* what;
  Site site;
  Runs runs;
};

// The host's own access, made while work was queued that has yet to show what it uses.
struct HostUse {
  uint64_t work_issued;
  Trace trace;
  Run run;
  bool has_raced;
};

// For the work that is running.
void add_use(Memory& memory, Runs runs);
void add_host_use(Memory& memory, const Access& access);

// Whether what the running work reads there could race with other work, now or later.
bool is_contested(const Memory& memory);
// Whether the host can use it without a race, until more work is queued.
bool is_settled(const Memory& memory);

}  // namespace texsim
