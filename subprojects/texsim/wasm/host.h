// What a WebAssembly process imports from whoever runs it, besides WASI.
#pragma once

#include <cstddef>

#define TEXSIM_IMPORT(name) __attribute__((import_module("host"), import_name(name)))

namespace texsim::host {

// Calls the function. Returns 0, or the signal that a trap within it would have been under Linux.
TEXSIM_IMPORT("guarded") int guarded(void (*function)(void*), void* argument);

// Ends the process as that signal would.
[[noreturn]] TEXSIM_IMPORT("raise") void raise(int signal);

// Ends the process if its time is up.
TEXSIM_IMPORT("tick") void tick();

enum class End { exited, signalled, out_of_time, too_much_output };

struct Ending {
  End end;
  int code;
  size_t output_bytes, message_bytes;  // of descriptors 1 and 2 together, and of descriptor 3
};

// Runs a program to its end, with `folder` as its root. Each of the words ends with a zero byte.
TEXSIM_IMPORT("spawn")
void spawn(const char* words, size_t bytes, const char* folder, double seconds,
           size_t most_output_bytes, Ending* ending);

// Of the program that ended last.
TEXSIM_IMPORT("collect") void collect(char* output, char* messages);

}  // namespace texsim::host
