// The end of the program: its leaks, its status in a strict run, and where it crashed.
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "device.h"
#include "faults.h"

namespace texsim {

// A program that gives up has not got as far as releasing anything.
void at_exit(int status) {
  constexpr int status_of_findings = 66;
  if (status != 0) return;
  report_leaks();
  const char* strict = std::getenv("TEXSIM_STRICT");
  if (!has_printed_findings() || !strict || *strict == '\0' || std::strcmp(strict, "0") == 0)
    return;
  std::fflush(nullptr);
  std::fputs("texsim: TEXSIM_STRICT is set, so these findings fail the run\n", stderr);
  _exit(status_of_findings);
}

void report_crash(int signal, const void* address) {
  const bool is_null = signal == SIGSEGV && reinterpret_cast<uintptr_t>(address) < 4096;
  report(
      rule::host_crash, site_of_caller(),
      format("host code crashed: %s%s", strsignal(signal), is_null ? ", at a null pointer" : ""));
}

}  // namespace texsim
