// How Linux tells of a fault, and of the end of the program.
#include <unistd.h>

#include <array>
#include <cstdlib>

#include "block.h"

namespace texsim {
namespace {

constexpr std::array fault_signals = {SIGSEGV, SIGBUS, SIGILL, SIGFPE};
struct sigaction handlers_put_aside[fault_signals.size()];

void restore_handlers() {
  for (size_t i = 0; i < fault_signals.size(); ++i)
    sigaction(fault_signals[i], &handlers_put_aside[i], nullptr);
}

void on_signal(int signal, siginfo_t* info, void*) {
  auto* runner = static_cast<BlockRunner*>(running.worker);
  // Not a kernel's doing. The instruction faults again, into the program's own handler.
  if (!runner || !runner->is_in_thread()) return restore_handlers();
  stop_at_signal(signal, info->si_addr);
}

void at_crash(int signal, siginfo_t* info, void*) {
  alarm(5);  // Finding the line allocates, and the crash may have left the heap locked.
  // A signal that texsim raises has been explained already.
  if (info->si_code > 0) report_crash(signal, info->si_addr);
  std::raise(signal);
}

// This runs before the program's own constructors, so at_exit runs after all destructors.
__attribute__((constructor)) void watch_the_ending() {
  on_exit([](int status, void*) { at_exit(status); }, nullptr);
  static std::byte own_stack[256 << 10];
  const stack_t stack{own_stack, 0, sizeof own_stack};
  struct sigaction action{}, before{};
  action.sa_sigaction = at_crash;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
  sigaction(SIGSEGV, nullptr, &before);
  if (before.sa_handler != SIG_DFL) return;  // A sanitizer has more to say.
  sigaltstack(&stack, nullptr);
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL}) sigaction(signal, &action, nullptr);
}

}  // namespace

FaultTrap::FaultTrap() {
  struct sigaction action{};
  action.sa_sigaction = on_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK |
                    SA_NODEFER;  // The handler leaves by a jump, which unblocks nothing.
  for (size_t i = 0; i < fault_signals.size(); ++i)
    sigaction(fault_signals[i], &action, &handlers_put_aside[i]);
}

FaultTrap::~FaultTrap() { restore_handlers(); }

}  // namespace texsim
