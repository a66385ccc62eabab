// How a step of the build ended.
#pragma once

#include <stdexcept>
#include <string>

namespace texsim {

// texsimcc's exit status.
enum class Status { built = 0, wrong = 1, not_covered = 3, failed = 4 };

struct Outcome {
  Status status = Status::built;
  std::string messages = {};

  bool ok() const { return status == Status::built; }
};

// Any other exception means that texsimcc or the machine failed.
struct NotCovered : std::runtime_error {
  explicit NotCovered(const std::string& what)
      : std::runtime_error("texsim does not cover " + what) {}
};

}  // namespace texsim
