// What the harness asks of texsim. On a GPU these do nothing.
#pragma once

#include <string>
#include <vector>

#include "counts.h"

namespace harness::simulator {

// Sends texsim's findings to the judge.
void report_findings();

// The first finding of an error since the last call, as a failure's message, or nothing.
std::string take_error();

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

// What findings are to call device memory that the checks hand in.
void name_memory(const void* address, const char* name);

std::vector<Fetch> fetches_during(const std::function<void()>& work);
// Sends the judge what texsim counts during the work.
void send_counts(const std::string& what, const std::function<void()>& work);

// For each warp that has any.
double busy_lanes_during(const std::function<void()>& work);

// Of the program's call that is under way: "halo.cu:32".
std::string call_site();

}  // namespace harness::simulator
