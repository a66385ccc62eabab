#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "system.h"

namespace texsim {
namespace {

constexpr size_t max_message_bytes = 16 << 20;

// Lines that start with a space quote the program, which can say anything.
bool tells_of_breakage(const std::string& messages) {
  for (const std::string& line : split(messages, "\n")) {
    if (line[0] != ' ' &&
        mentions(line, {"No space left on device", "Disk quota exceeded", "File too large",
                        "Read-only file system", "Input/output error", "Cannot allocate memory",
                        "out of memory", "memory exhausted", "Resource temporarily unavailable",
                        "Too many open files", "cannot execute", "cannot open output file",
                        "signal terminated program", "terminated with signal", "due to signal",
                        "internal compiler error", "error while loading shared libraries"}))
      return true;
  }
  return false;
}

}  // namespace

Outcome run(const Arguments& command) {
  std::vector<char*> argv;
  for (const std::string& argument : command) argv.push_back(const_cast<char*>(argument.c_str()));
  argv.push_back(nullptr);
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) fail("cannot run " + command[0]);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
  pid_t child = 0;
  const int error = posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  std::string messages;
  char block[4096];
  for (ssize_t count = 0; (count = read(ends[0], block, sizeof block)) != 0;) {
    if (count < 0 && errno != EINTR) break;
    if (count > 0 && messages.size() < max_message_bytes) messages.append(block, count);
  }
  close(ends[0]);
  if (error != 0) fail("cannot run " + command[0], error);
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) fail("cannot wait for " + command[0]);
  }
  if (status == 0) return {Status::built, messages};
  const bool broke =
      !WIFEXITED(status) || WEXITSTATUS(status) == 127 || tells_of_breakage(messages);
  return {broke ? Status::failed : Status::wrong, messages};
}

}  // namespace texsim
