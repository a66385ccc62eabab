// Processes and files. Failures throw std::runtime_error.
#pragma once

#include <cerrno>

#include <string>

#include "options.h"
#include "status.h"

namespace texsim {

[[noreturn]] void fail(const std::string& what, int error = errno);

// Runs a compiler, with no shell, and collects what it prints. A failure is the program's fault
// unless the compiler died or ran out of something.
Outcome run(const Arguments& command);

std::string read_file(const std::string& path);
void write_file(const std::string& path, const std::string& text);

// Under TMPDIR, and removed with all that is in it.
class TemporaryDirectory {
 public:
  TemporaryDirectory();
  TemporaryDirectory(const TemporaryDirectory&) = delete;
  TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;
  ~TemporaryDirectory();

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

}  // namespace texsim
