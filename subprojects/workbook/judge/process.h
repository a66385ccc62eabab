// Runs other programs, within limits.
#pragma once

#include <functional>
#include <future>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "files.h"

namespace workbook {

struct Limits {
  double seconds = 10;
  size_t output_bytes = size_t{1} << 20;
  size_t memory_bytes = size_t{4} << 30;  // resident, in all of its processes
  size_t file_bytes = size_t{256} << 20;
  size_t threads = 1024;  // in all of its processes
};

struct Command {
  std::vector<std::string> words;
  fs::path directory = ".";
  std::vector<std::string> environment{};  // NAME=value, on top of ours
  std::optional<Limits> limits{};
  bool channel = false;  // whether the program gets the pipe of protocol.h
  std::function<void(std::string_view)> on_output{};
  bool shell_status = false;  // it is a wrapper, which reports a signal as status 128 + the signal
};

struct Outcome {
  enum End { exited, signalled, out_of_time, too_much_output, out_of_memory, too_many_threads };

  End end = exited;
  int code = 0;          // the exit status, or the signal
  std::string output;    // stdout and stderr together
  std::string messages;  // what came through that pipe

  bool ok() const { return end == exited && code == 0; }
};

// Nothing that the command started outlives the call. Throws Cancelled on Ctrl-C or `stop`.
Outcome run(const Command& command, const std::stop_token& stop = {});

// Runs it on our own stdin, stdout and stderr. Returns its status as a shell would.
int run_attached(const Command& command);

// Turns Ctrl-C, SIGTERM and SIGHUP into Cancelled, so that destructors run.
void catch_interrupts();
void throw_if_interrupted();

// Where PATH finds it, or nothing.
std::optional<fs::path> find_program(const std::string& name);

// For std::async. A browser's judge has one thread.
#ifdef __wasm__
inline constexpr auto alongside = std::launch::deferred;
#else
inline constexpr auto alongside = std::launch::async;
#endif

// Calls work(0) to work(count - 1) on all cores, and passes on the first exception.
void in_parallel(size_t count, const std::function<void(size_t)>& work);

}  // namespace workbook
