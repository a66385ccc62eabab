// Makes the mistakes that people make with textures, and prints what comes of each. Built with
// nvcc and run on an H100 it wrote h100.txt; built with texsimcc it must print the same.
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>

#include "../show.h"
#include "parts.h"

// A fault ruins its CUDA context, so each part has a process of its own.
static void apart(const char* name, void (*part)()) {
  std::printf("# %s\n", name);
  std::fflush(stdout);
  if (fork() == 0) {
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    part();
    std::_Exit(0);
  }
  int status = 0;
  wait(&status);
  if (status != 0) std::puts("the host crashed");
}

int main() {
  apart("silent mistakes", silent_mistakes);
  apart("refused calls", refused_calls);
  apart("refused driver calls", refused_driver_calls);
  apart("accepted calls", accepted_calls);
  for (const Fault* fault = faults; fault->name; ++fault) apart(fault->name, fault->provoke);
}
