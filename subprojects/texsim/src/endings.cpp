// The end of the program: its leaks, its status in a strict run, and where it crashed.
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "device.h"

namespace texsim {
namespace {

constexpr int status_of_findings = 66;

// A program that gives up has not got as far as releasing anything.
void at_exit(int status, void*) {
  if (status != 0) return;
  report_leaks();
  const char* strict = std::getenv("TEXSIM_STRICT");
  if (!has_printed_findings() || !strict || *strict == '\0' || std::strcmp(strict, "0") == 0)
    return;
  std::fflush(nullptr);
  std::fputs("texsim: TEXSIM_STRICT is set, so these findings fail the run\n", stderr);
  _exit(status_of_findings);
}

void at_crash(int signal, siginfo_t* info, void*) {
  alarm(5);  // Finding the line allocates, and the crash may have left the heap locked.
  if (info->si_code > 0) {  // Not raised by texsim, which has then said why.
    const bool is_null = signal == SIGSEGV && reinterpret_cast<uintptr_t>(info->si_addr) < 4096;
    report(
        rule::host_crash, site_of_caller(),
        format("host code crashed: %s%s", strsignal(signal), is_null ? ", at a null pointer" : ""));
  }
  std::raise(signal);
}

// This runs before the program's own constructors, so at_exit runs after all destructors.
__attribute__((constructor)) void watch_the_ending() {
  on_exit(at_exit, nullptr);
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
}  // namespace texsim
