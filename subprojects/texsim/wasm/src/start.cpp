// How a program starts and ends. This is linked first, so its variable is the first after the
// constants.
#include <emscripten/stack.h>
#include <pthread.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>

#include "../host.h"
#include "faults.h"
#include "findings.h"
#include "image.h"

using namespace texsim;

extern "C" {

char texsim_first_variable = 1;

// texsimcc renames the program's main() to one of the first two.
__attribute__((weak)) int texsim_plain_main();
__attribute__((weak)) int texsim_main(int argc, char** argv);
__attribute__((weak)) int __wrap_main(int argc, char** argv);
void __wasm_call_ctors();
int __main_void();
void _emscripten_stack_restore(uintptr_t top);

}  // extern "C"

namespace {

int exit_status = 0;

int program_main(int argc, char** argv) {
  return texsim_main ? texsim_main(argc, argv) : texsim_plain_main();
}

void run_program(void*) try {
  std::atexit([] { at_exit(exit_status); });
  __wasm_call_ctors();
  std::exit(exit_status = __main_void());
} catch (const std::exception& error) {
  std::fflush(stdout);
  std::fprintf(stderr, "terminate called after throwing an exception\n  what():  %s\n",
               error.what());
  std::abort();
}

}  // namespace

FaultTrap::FaultTrap() = default;
FaultTrap::~FaultTrap() = default;

int main(int argc, char** argv) {
  return __wrap_main ? __wrap_main(argc, argv) : program_main(argc, argv);
}

extern "C" {

void _start() {
  const uintptr_t top = emscripten_stack_get_current();
  const int signal = host::guarded(run_program, nullptr);
  _emscripten_stack_restore(top);
  if (signal != SIGABRT) report_crash(signal, &top);
  host::raise(signal);
}

void __wrap_exit(int status) { std::exit(exit_status = status); }

// libc++ states alignments that always hold.
void __ubsan_handle_alignment_assumption(void*, uintptr_t, uintptr_t, uintptr_t) {}

// texsimcc puts this into every loop.
void texsim_tick() {
  static unsigned count = 0;
  if (++count % (1 << 14) == 0) host::tick();
}

// For a harness, which looks up main() and nothing else.
void* dlsym(void*, const char* name) {
  const bool has_main = std::strcmp(name, "main") == 0 && (texsim_main || texsim_plain_main);
  return has_main ? reinterpret_cast<void*>(program_main) : nullptr;
}

int __wrap_pthread_create(pthread_t*, const pthread_attr_t*, void* (*)(void*), void*) {
  announce_refusal(site_of_caller(), "host threads in a browser");
  return EAGAIN;
}

}  // extern "C"
