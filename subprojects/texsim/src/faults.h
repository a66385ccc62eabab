// Turns the signals that a kernel raises into CUDA errors.
#pragma once

#include <csignal>

#include "pages.h"

namespace texsim {

// The program's own handlers are put aside only while a kernel runs.
class FaultTrap {
 public:
  FaultTrap();
  FaultTrap(const FaultTrap&) = delete;
  FaultTrap& operator=(const FaultTrap&) = delete;
  ~FaultTrap();
};

// Where a host thread handles a fault, which may be the overflow of its stack.
struct FaultStack {
  static constexpr size_t bytes = 256 << 10;
  Pages pages = reserve_pages(bytes);

  // Returns the stack that this thread had before.
  stack_t take() const {
    const stack_t own{pages.get(), 0, bytes};
    stack_t before{};
    sigaltstack(&own, &before);
    return before;
  }
};

// Ends the running kernel.
[[noreturn]] void stop_at_signal(int signal, const void* address);

// Tells of a crash of host code.
void report_crash(int signal, const void* address);

// Tells of leaks, and fails a strict run.
void at_exit(int status);

}  // namespace texsim
