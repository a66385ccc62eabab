// The little that the harness does differently on texsim. On a GPU these do nothing.
#pragma once

#include "calls.h"

namespace harness::simulator {

// Sends texsim's findings to the runner.
void report_findings();

// Keeps texsim quiet about what the harness does on purpose.
class Muted {
 public:
  Muted();
  ~Muted();  // NOLINT(performance-trivially-destructible): it is on one back end only
  Muted(const Muted&) = delete;
  Muted& operator=(const Muted&) = delete;
};

// Tells texsim that the program has still not written this memory, although the harness has.
void forget_writes(const Memory& memory);

}  // namespace harness::simulator
